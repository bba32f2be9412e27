/* Which photos one run of a protocol enrols, and which it searches for. */
#ifndef SPF_EVAL_SPLIT_H
#define SPF_EVAL_SPLIT_H

#include "eval/labels.h"
#include "methods/method.h"

#define SPF_NOBODY UINT32_MAX

typedef struct spf_split_photo {
    const spf_sample *sample;
    uint32_t person; /* among this run's enrolled people, or SPF_NOBODY */
    bool stranger;
    size_t number, identity; /* of a probe, as in spf_trial */
} spf_split_photo;

/* It must not move, since `faces` points back at it. */
typedef struct spf_split {
    spf_face_source faces;
    const spf_sample **enrolled; /* [faces.photos] */
    uint32_t *person;            /* [faces.photos] */
    size_t unpadded;             /* people before the padding */
    size_t refused;
    spf_split_photo *probes; /* strangers too */
    size_t probe_count;
} spf_split;

/* The same seed gives the same split, whatever the method. Clear it also after a failure. */
spf_status spf_split_create(spf_split *out, const spf_labels *labels, size_t run);
void spf_split_clear(spf_split *split);

#endif
