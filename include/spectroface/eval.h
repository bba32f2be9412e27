/* Measuring a method on labelled faces, by the steps that a gallery takes. */
#ifndef SPECTROFACE_EVAL_H
#define SPECTROFACE_EVAL_H

#include <spectroface/search.h>

typedef struct spf_samples {
    const spf_sample *items;
    size_t count;
} spf_samples;

typedef struct spf_protocol {
    spf_samples enroll;
    spf_samples probe;     /* left empty when per_person is set */
    spf_samples strangers; /* searched for and never enrolled; their names are ignored */
    spf_samples padding;   /* further people, enrolled in every run and never searched for */
    size_t per_person; /* above 0: each run enrols this many of a person's `enroll` photos, drawn at
                          random, and searches for the rest; default 0 */
    size_t people;     /* above 0: each run enrols this many people, drawn at random, and the
                          others' probes are strangers; default 0 */
    size_t runs;       /* default 1 */
    uint64_t seed;     /* default 1 */
    double false_match; /* default 0, for SPF_IDENTIFY_FALSE_MATCH */
    bool pairs; /* also score each probe against each person, for error rates of pairs: against the
                   first 1,000 people, up to 2 million pairs in all; default true */
    spf_runtime runtime;
} spf_protocol;

SPF_API spf_protocol spf_protocol_defaults(void);

/* A fraction with its 95% Wilson interval. Runs reuse the photos, so the interval counts each photo
 * once. All three are NAN where there was nothing to count. */
typedef struct spf_rate {
    double value, low, high;
} spf_rate;

/* One search. Samples point into the protocol's arrays. */
typedef struct spf_trial {
    const spf_sample *probe;
    const spf_sample *best; /* the first candidate's photo; NULL if the probe has no face */
    const spf_sample *own;  /* a photo of the probe's own person; NULL if not enrolled */
    size_t run;
    bool stranger;
    size_t rank; /* of the probe's own person, from 1; 0 if not among the first SPF_MAX_RANK */
    spf_verdict verdict;
    bool contested;
    double score, stranger_rate; /* as in spf_answer */
    size_t photo;  /* the probe's place among the protocol's enroll, probe and strangers together */
    size_t person; /* the same for one person's probes; 0 for the protocol's strangers */
} spf_trial;

/* One probe against one person, whose best-fitting photo is `enrolled`. */
typedef struct spf_pair {
    const spf_sample *probe, *enrolled;
    float score;
    bool same;
} spf_pair;

/* At this threshold, the share of impostors and of genuine attempts that pass. */
typedef struct spf_point {
    double threshold, false_accept, true_accept;
} spf_point;

#define SPF_MAX_RANK 20
#define SPF_MAX_VOTERS 16
#define SPF_CURVE_POINTS 61

typedef struct spf_report {
    char method[SPF_SPEC_SIZE];
    size_t runs;
    size_t people, enrolled, probes, strangers; /* in the first run */
    size_t no_face;                             /* of those probes; each is a miss */
    size_t not_enrolled; /* of those probes, the ones whose person has no enrolled photo: misses */
    size_t refused;      /* the first run's photos to enrol that had no face or too poor a one */

    spf_rate rank1;           /* over all runs */
    double rank1_spread;      /* its standard deviation between runs */
    double cmc[SPF_MAX_RANK]; /* [k]: own person among the first k + 1 */

    size_t voters; /* features that each choose a person, for a method that votes */
    int voter_number[SPF_MAX_VOTERS];
    double voter_rank1[SPF_MAX_VOTERS];

    /* Decisions; NAN for a method that is not calibrated. */
    double false_match;
    spf_rate matched;         /* probes that got their own name */
    spf_rate misnamed;        /* probes that got somebody else's */
    spf_rate strangers_named; /* strangers who got any */

    /* Curves, at false-accept rates of 10^(k/10 - 6) where there are impostors enough to tell. */
    size_t roc_count, open_set_count;
    spf_point roc[SPF_CURVE_POINTS]; /* of pairs; the threshold is a score */
    /* Strangers named against probes named rightly. The threshold is a stranger rate, or for a
     * method that is not calibrated a score. */
    spf_point open_set[SPF_CURVE_POINTS];
    double equal_error; /* of pairs; NAN without them */

    spf_trial *trials;
    size_t trial_count;
    spf_pair *pairs; /* run by run, probe by probe */
    size_t pair_count;

    uint64_t seed;
    uint64_t protocol_hash; /* of who is in which photo, the splits and the seed */
} spf_report;

/* Runs the protocol. The report refers to its samples; release it with spf_report_free(). */
SPF_API spf_status spf_evaluate(spf_report **out, const char *method, const spf_protocol *protocol);
SPF_API void spf_report_free(spf_report *report);

#define SPF_MAX_CUSTOM_FEATURES 1048576

/* A method of the caller's, whose features are compared by Euclidean distance. The callbacks run on
 * the calling thread, and a failure of theirs ends the evaluation. */
typedef struct spf_custom_method {
    const char *name; /* for the report */

    /* May be NULL. Starts each run with its enrolled faces, whose people are numbered from 0. */
    spf_status (*fit)(void *user, spf_face *const *faces, const uint32_t *people, size_t count);

    /* Gives a face's features, which must last until the next call. They are finite, and as many
     * for each face of a run. */
    spf_status (*describe)(const float **values, size_t *count, void *user, const spf_face *face);

    bool feature_line; /* classify as `classifier=nfl` does */
    void *user;
} spf_custom_method;

/* spf_evaluate() for such a method, on one thread. */
SPF_API spf_status spf_evaluate_custom(spf_report **out, const spf_custom_method *method,
                                       const spf_protocol *protocol);

typedef enum spf_success {
    SPF_SUCCESS_RANK1, /* the member is the first candidate */
    SPF_SUCCESS_NAMED  /* and is matched */
} spf_success;

typedef struct spf_comparison {
    size_t searches;                /* for members, that both reports have */
    size_t only_first, only_second; /* of those, where only that method succeeded */
    double gain;                    /* the second's share of successes less the first's */
    double p_value; /* how often equally good methods would differ this much, either way */
} spf_comparison;

/* A paired permutation test, which takes people and not photos as independent. `gain` and `p_value`
 * are NAN where there is nothing to compare, as for the names of a method that is not calibrated.
 * SPF_ERR_ARGUMENT: the reports are of different protocols. */
SPF_API spf_status spf_report_compare(spf_comparison *out, const spf_report *first,
                                      const spf_report *second, spf_success success);

/* The share of genuine pairs accepted where `false_accept` (0.1, 0.01 and so on) of impostors' are;
 * NAN if there are too few pairs to tell. */
SPF_API double spf_report_true_accept(const spf_report *report, double false_accept);

#endif
