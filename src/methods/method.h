/* What a recognition method provides. A method is one const spf_method_class, named in list.c.
 *
 * An enrolled photo becomes a template of two parts. Its code stays in memory for every photo. Its
 * detail, which may be empty, is fetched only when a search asks for it. Both are stored as they
 * are, so they hold no pointers and every byte is set. A face being searched for becomes a probe.
 * Codes, details and probes are aligned to SPF_ALIGN.
 *
 * Callbacks that take a const method run on many threads at once. */
#ifndef SPF_METHODS_METHOD_H
#define SPF_METHODS_METHOD_H

#include <spectroface/eval.h>

#include "face/face.h"
#include "methods/options.h"
#include "methods/roster.h"

typedef struct spf_method spf_method;

/* The enrolled faces, person by person. They may be read in any order, again, and on any thread. */
typedef struct spf_face_source {
    size_t people, photos;
    const uint32_t *person; /* [photos]: ascending, from 0 */
    spf_status (*read)(spf_face **out, void *context, size_t photo); /* free what it gives */
    void *context;
} spf_face_source;

/* One search. The fields after `ranking` start as 1, false and 0. */
typedef struct spf_query {
    const void *probe;
    uint32_t skip_from, skip_to; /* search as if these photos were not enrolled: none, one photo or
                                    one person's, and never all */
    bool exhaustive;             /* score everybody, with no shortlist */
    spf_ranking ranking; /* offer each person scored, once. Nothing may depend on its capacity. */

    /* For a calibrated method, about its best candidate. */
    double stranger_rate; /* how often a stranger would score this high in such a roster */
    bool contested;       /* the runner-up fits about as well */

    uint32_t votes[SPF_MAX_VOTERS]; /* the person whom each of the method's voters chose */
} spf_query;

static inline bool spf_query_skips(const spf_query *query, size_t photo)
{
    return photo >= query->skip_from && photo < query->skip_to;
}

typedef struct spf_method_class {
    spf_method_info info;
    const spf_option *options; /* ends with a NULL name */
    size_t state_size;         /* method->state: zeroed, aligned, then given the options' values */

    /* Checks the options together, builds tables, and sets the method's sizes. */
    spf_status (*init)(spf_method *method);
    /* Optional. Releases what the state holds, also after a failed init. */
    void (*release)(spf_method *method);

    /* Both or neither, for a method that is fitted to the enrolled faces, of which there is at
     * least one. `fit` delivers a basis to store, for free(). `load` is called once, before any
     * face is described: it checks an unaligned basis (SPF_ERR_DAMAGED), copies it, and may set the
     * sizes. */
    spf_status (*fit)(void **basis, size_t *size, const spf_method *method,
                      const spf_face_source *faces, const spf_runtime *runtime);
    spf_status (*load)(spf_method *method, const void *basis, size_t size);

    /* Writes a template. Both parts arrive zeroed. */
    spf_status (*describe)(void *code, void *detail, const spf_method *method,
                           const spf_face *face);
    /* Optional. Writes a probe; without it, a face's code is its probe. */
    spf_status (*prepare)(void *probe, const spf_method *method, const spf_face *face);

    /* Answers up to SPF_QUERY_BATCH queries, each as if it came alone. The roster is not empty. */
    spf_status (*search)(spf_query *queries, size_t count, const spf_method *method,
                         const spf_roster *roster);

    /* Optional. Sets out->regions and out->count for a finished query about `face`. */
    spf_status (*explain)(spf_explanation *out, const spf_method *method, const spf_roster *roster,
                          const spf_query *query, const spf_face *face);
    /* Optional. See spf_method_illustrate(). The method has been fitted to `faces`. */
    spf_status (*illustrate)(const spf_method *method, const spf_face_source *faces,
                             const spf_face *face, spf_picture_fn *receive, void *user);
} spf_method_class;

enum { SPF_QUERY_BATCH = 32 };

struct spf_method {
    const spf_method_class *class;
    char spec[SPF_SPEC_SIZE]; /* one spelling: the options that differ from their presets */
    spf_isa isa;
    void *state;

    /* Set by init or load. Sizes are in bytes, and are then rounded up to SPF_ALIGN. */
    size_t code_size, detail_size;
    size_t probe_size;                /* only with `prepare` */
    size_t voters;                    /* how many of a query's `votes` it sets */
    int voter_number[SPF_MAX_VOTERS]; /* the paper's number for each */
};

/* Ends with NULL. The default method is first. */
extern const spf_method_class *const spf_method_classes[];

spf_status spf_method_create(spf_method **out, const char *spec, spf_isa isa);
void spf_method_free(spf_method *method);

/* Whether a normalised spec names the same method, whatever its options. */
bool spf_method_is_kind(const spf_method *method, const char *spec);

/* Gives a fitted method a stored basis. */
spf_status spf_method_load(spf_method *method, const void *basis, size_t size);

/* Fits the method and loads the result, which it also delivers, for free(), if `basis` is not NULL.
 * Does nothing to a method that is not fitted. */
spf_status spf_method_fit(void **basis, size_t *size, spf_method *method,
                          const spf_face_source *faces, const spf_runtime *runtime);

spf_status spf_method_describe(void *code, void *detail, const spf_method *method,
                               const spf_face *face);
spf_status spf_method_prepare(void *probe, const spf_method *method, const spf_face *face);

/* Runs the method's search and sorts each ranking. */
spf_status spf_method_search(spf_query *queries, size_t count, const spf_method *method,
                             const spf_roster *roster);

#endif
