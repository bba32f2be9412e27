/* Asking who a face is. */
#ifndef SPECTROFACE_SEARCH_H
#define SPECTROFACE_SEARCH_H

#include <spectroface/gallery.h>

#define SPF_IDENTIFY_FALSE_MATCH 0.01 /* of strangers' photos get a name, per search */
#define SPF_VERIFY_FALSE_MATCH 0.001  /* of pairs of different people are accepted */

typedef enum spf_verdict {
    SPF_UNKNOWN, /* nobody fits well enough, or two people fit about equally */
    SPF_MATCH,   /* a calibrated claim that the face is the first candidate's */
    SPF_NEAREST  /* the first candidate is the closest, which claims nothing */
} spf_verdict;

/* "unknown", "match" or "nearest"; NULL for any other value. */
SPF_API const char *spf_verdict_name(spf_verdict verdict);

/* Why a verdict is SPF_UNKNOWN. */
typedef enum spf_reason {
    SPF_REASON_NONE,            /* it is not */
    SPF_REASON_NO_FACE,         /* the picture does not look like a face */
    SPF_REASON_OBSCURED,        /* too little of the face shows */
    SPF_REASON_CONTESTED,       /* two people fit about equally */
    SPF_REASON_UNLIKE,          /* nobody fits well enough */
    SPF_REASON_NOBODY_ENROLLED, /* the gallery is empty */
    SPF_REASON_SEEN_TWICE       /* another face in the photo fits the same person better */
} spf_reason;

/* "none", "not_a_face", "obscured", "contested", "unlike", "nobody_enrolled" or "seen_twice"; NULL
 * for any other value. */
SPF_API const char *spf_reason_name(spf_reason reason);

typedef struct spf_candidate {
    char name[SPF_NAME_SIZE];
    double score;  /* higher is more alike */
    int64_t photo; /* the person's photo that fits best */
    int64_t person;
    char id[SPF_ID_SIZE]; /* empty for none */
} spf_candidate;

typedef struct spf_answer {
    spf_verdict verdict;
    double stranger_rate; /* how often a stranger would score this high; NAN if not calibrated */
    double false_match;   /* the rate that a match must not exceed; NAN if not calibrated */
    bool contested;       /* the first two candidates fit about equally, so both are listed */
    size_t count;         /* of candidates; 0 only if nobody is enrolled */
    spf_candidate *candidates; /* best first */
    spf_reason reason;
} spf_answer;

SPF_API void spf_answers_clear(spf_answer *answers, size_t count);

typedef struct spf_search_options {
    size_t top;         /* candidates to list at most, which never changes a verdict; default 3 */
    bool closed_set;    /* everybody is enrolled, so answer SPF_NEAREST; default false */
    double false_match; /* default 0, for SPF_IDENTIFY_FALSE_MATCH or SPF_VERIFY_FALSE_MATCH.
                           SPF_ERR_ARGUMENT if the method's calibration does not support it. */
} spf_search_options;

SPF_API spf_search_options spf_search_defaults(void);

/* Answers for `count` faces, each independently of the others. A batch is faster than single calls.
 * Release out[] with spf_answers_clear(). */
SPF_API spf_status spf_gallery_identify(spf_answer *out, spf_gallery *gallery,
                                        spf_face *const *faces, size_t count,
                                        const spf_search_options *options);

/* For the answers to the faces of one photo: where several match one person, the best stays and the
 * others become SPF_UNKNOWN. */
SPF_API void spf_answers_exclude_twins(spf_answer *answers, size_t count);

/* Is this face the named person's? Only SPF_MATCH means yes. SPF_ERR_NOT_FOUND also if they have no
 * photo. */
SPF_API spf_status spf_gallery_verify(spf_answer *out, spf_gallery *gallery, const char *name,
                                      const spf_face *face, const spf_search_options *options);
SPF_API spf_status spf_gallery_verify_person(spf_answer *out, spf_gallery *gallery, int64_t person,
                                             const spf_face *face,
                                             const spf_search_options *options);

/* Are these two faces one person's? The answer's one candidate has an empty name.
 * Release it, like spf_gallery_verify()'s, with spf_answers_clear(). */
SPF_API spf_status spf_compare(spf_answer *out, const char *method, const spf_face *a,
                               const spf_face *b, const spf_search_options *options);

typedef struct spf_duplicate {
    spf_candidate first, second; /* in order of enrolment, both with the pair's score */
    double stranger_rate;
} spf_duplicate;

/* Lists people who seem to be enrolled twice, the surest pair first. It searches for the given
 * photos, or with `photos` NULL for all, among everybody else. `false_match` is per photo; 0 stands
 * for 0.2 over the number of photos, but 0.001 to 0.01. Release *out with spf_duplicates_free(). */
SPF_API spf_status spf_gallery_duplicates(spf_duplicate **out, size_t *count, spf_gallery *gallery,
                                          const int64_t *photos, size_t photo_count,
                                          double false_match);

/* Lists the photos that are clearly unlike their person's earlier ones, each as `second` with the
 * nearest of those as `first`, and NAN for the rate. Release *out in the same way. */
SPF_API spf_status spf_gallery_mismatches(spf_duplicate **out, size_t *count, spf_gallery *gallery);
SPF_API void spf_duplicates_free(spf_duplicate *duplicates);

typedef struct spf_calibration {
    double false_match; /* the rate that was fitted */
    double factor;      /* on the shipped stranger rate: above 1 is stricter */
    size_t strangers;   /* searches made with the face's own person left out */
    size_t needed;      /* with fewer, or under 20 people, it can only become stricter */
    size_t named_before, named_after;
    size_t members; /* searches for a further photo of an enrolled person */
    size_t refused_before, refused_after;

    /* The same for comparisons with one person, at SPF_VERIFY_FALSE_MATCH. Their threshold only
     * becomes stricter. */
    double verify_factor;
    size_t verify_strangers, verify_named_before, verify_named_after;
    size_t verify_members, verify_refused_before, verify_refused_after;
} spf_calibration;

/* Refits the thresholds for identifying and for verifying, from the enrolled photos and any further
 * ones from the same site, of members or not, and stores them. `false_match` is for the first, and
 * 0 stands for SPF_IDENTIFY_FALSE_MATCH.
 * SPF_ERR_ARGUMENT: fewer than 10 photos, or two people who look like one. */
SPF_API spf_status spf_gallery_calibrate(spf_calibration *out, spf_gallery *gallery,
                                         const spf_sample *samples, size_t count,
                                         double false_match);

/* Returns to the shipped thresholds. */
SPF_API spf_status spf_gallery_uncalibrate(spf_gallery *gallery);

#define SPF_MAX_REGIONS 256

/* A part of the probe, in the pixels of its spf_face_image(). */
typedef struct spf_region {
    float x, y, width, height;
    int candidate;  /* whom it favours, as an index into the answer's; -1 for none of them */
    float strength; /* 0 to 1 */
    char label[24]; /* such as "eyes"; empty for the cells of a grid */
} spf_region;

typedef struct spf_explanation {
    spf_answer answer; /* release with spf_answers_clear() */
    size_t count;      /* of regions; 0 for a method that takes the face as a whole */
    spf_region regions[SPF_MAX_REGIONS];
} spf_explanation;

/* Identifies one face and tells which of its parts spoke for which candidate. */
SPF_API spf_status spf_gallery_explain(spf_explanation *out, spf_gallery *gallery,
                                       const spf_face *face, const spf_search_options *options);

#endif
