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

#include "face/face.h"
#include "methods/array.h"
#include "methods/options.h"
#include "methods/roster.h"
#include "methods/score.h"

typedef struct spf_method spf_method;

/* The enrolled faces, person by person. They may be read in any order, again, and on any thread. */
typedef struct spf_face_source {
    size_t people, photos;
    const uint32_t *person; /* [photos]: ascending, from 0 */
    spf_status (*read)(spf_face **out, void *context, size_t photo); /* free what it gives */
    void *context;
} spf_face_source;

/* One search. */
typedef struct spf_query {
    const void *probe;
    uint32_t skip_from, skip_to; /* search as if these photos were not enrolled: none, one photo or
                                    one person's */
    bool exhaustive;             /* score everybody, with no shortlist */
    spf_ranking ranking; /* offer each person scored, once. Nothing may depend on its capacity. */
    void *extra;         /* NULL, or room for the method's `extra_size` bytes about this search */

    /* Results of a recogniser. Other methods leave 0, 1 and false. */
    spf_pair_score best, rival; /* of the first two people; -INFINITY for nobody */
    double stranger_rate;       /* how often a stranger would score this high in such a roster */
    bool contested;             /* the runner-up fits about as well */
} spf_query;

static inline bool spf_query_skips(const spf_query *query, const spf_roster *roster, size_t photo)
{
    return (photo >= query->skip_from && photo < query->skip_to) ||
           spf_roster_removed(roster, roster->person[photo]);
}

typedef struct spf_method_class {
    spf_method_info info;
    const spf_option *options; /* ends with a NULL name */
    size_t state_size;         /* method->state: zeroed, aligned, then given the options' values */

    /* Checks the options together. It reads no file and does no slow work. */
    spf_status (*init)(spf_method *method);
    /* Optional, for a method whose calibration depends on a file. Whether `open` will find one. */
    bool (*is_calibrated)(const spf_method *method);
    /* Optional. Loads what the method needs, such as a model, before any face is described. */
    spf_status (*open)(spf_method *method);
    /* Optional. Releases what the state holds, also after a failed init or open, or no open. */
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

    /* Optional. Writes the same probe from the face's template, where that is much quicker. */
    void (*probe_of_template)(void *probe, const spf_method *method, const void *code,
                              const void *detail);

    /* A recogniser has these two, and search/search.c runs them. `scan` writes the similarity of
     * the probe to each of up to SPF_SCAN_BATCH codes, which is less than 2^24 in size and picks
     * the shortlist. `match` scores one photo in full; `detail` is NULL if the method has none. */
    void (*scan)(int32_t *out, const spf_method *method, const void *probe, const uint8_t *codes,
                 size_t count);
    spf_pair_score (*match)(const spf_method *method, const void *probe, const void *code,
                            const void *detail);

    /* Any other method has this. It answers up to SPF_QUERY_BATCH queries, each as if it came
     * alone. The roster is not empty. */
    spf_status (*search)(spf_query *queries, size_t count, const spf_method *method,
                         const spf_roster *roster);

    /* Optional. Sets out->regions and out->count for a finished query about `face`. */
    spf_status (*explain)(spf_explanation *out, const spf_method *method, const spf_roster *roster,
                          const spf_query *query, const spf_face *face);
    /* Optional. See spf_method_illustrate(). The method has been fitted to `faces`. */
    spf_status (*illustrate)(const spf_method *method, const spf_face_source *faces,
                             const spf_face *face, spf_picture_fn *receive, void *user);
    /* Optional. See spf_extractor_features() and spf_extractor_basis(). */
    spf_status (*features)(spf_array *out, const spf_method *method, const void *code);
    spf_status (*basis)(spf_array *vectors, spf_array *mean, const spf_method *method);
} spf_method_class;

enum {
    SPF_QUERY_BATCH = 32,
    SPF_SCAN_BATCH = 64, /* codes that stay in the first-level cache while each query reads them */
    SPF_MODEL_HASH_SIZE = 65 /* SHA-256 in hexadecimal, and a NUL */
};

struct spf_method {
    atomic_uint holders;
    const spf_method_class *class;
    char spec[SPF_SPEC_SIZE]; /* one spelling: the options that differ from their presets */
    char template_spec[SPF_SPEC_SIZE]; /* the same without options that do not shape a template */
    spf_isa isa;
    void *state;

    /* Set by init, open or load. Sizes are in bytes, and are then rounded up to SPF_ALIGN. */
    size_t code_size, detail_size;
    size_t probe_size; /* only with `prepare` */
    size_t extra_size; /* of a query's `extra` */
    size_t shortlist;  /* people to match among up to 100, at least 2; or 0 for everybody */
    const spf_rate_table *calibration; /* NULL if the method only names the nearest person */
    char model[SPF_MODEL_HASH_SIZE];   /* the hash of its model's file, or empty */
};

/* Ends with NULL. */
extern const spf_method_class *const spf_method_classes[];

/* A method that is ready for faces: spf_method_parse(), then the class's `open`. */
spf_status spf_method_create(spf_method **out, const char *spec, spf_isa isa);

/* Loads nothing, so the result tells only its class and specs. */
spf_status spf_method_parse(spf_method **out, const char *spec, spf_isa isa);

/* A copy to change. It borrows the method's state, and other threads may retain that meanwhile. */
void spf_method_copy(spf_method *out, const spf_method *method);

/* Shares a method: it lives until each holder has called spf_method_free(). */
spf_method *spf_method_retain(spf_method *method);
void spf_method_free(spf_method *method);

/* Gives a fitted method a stored basis. */
spf_status spf_method_load(spf_method *method, const void *basis, size_t size);

/* Fits the method and loads the result, which it also delivers, for free(), if `basis` is not NULL.
 * Does nothing to a method that is not fitted. */
spf_status spf_method_fit(void **basis, size_t *size, spf_method *method,
                          const spf_face_source *faces, const spf_runtime *runtime);

spf_status spf_method_describe(void *code, void *detail, const spf_method *method,
                               const spf_face *face);
spf_status spf_method_prepare(void *probe, const spf_method *method, const spf_face *face);

/* Two methods make the same templates if this is the same. It covers the version, the model and the
 * options that shape a template, and is never 0. */
uint64_t spf_method_stamp(const spf_method *method);

#endif
