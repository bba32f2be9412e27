/* Who is who in a protocol, and who plays which part in each of its runs. */
#ifndef SPF_EVAL_CAST_H
#define SPF_EVAL_CAST_H

#include <spectroface/eval.h>

#include "methods/method.h"

#define SPF_NOBODY UINT32_MAX

typedef struct spf_member {
    const spf_sample *sample;
    uint32_t identity; /* the same for the same name; padding shares none with the others */
    bool enrollable;
} spf_member;

typedef struct spf_cast {
    const spf_protocol *protocol;
    spf_member *enroll, *probe, *padding; /* as many as the protocol has; one allocation */
    size_t identities;
} spf_cast;

spf_status spf_cast_create(spf_cast *out, const spf_protocol *protocol);
void spf_cast_clear(spf_cast *cast);

typedef struct spf_role {
    const spf_sample *sample;
    uint32_t person; /* in the run's roster, or SPF_NOBODY */
    bool stranger;
} spf_role;

/* One run. It must not move, since `faces` points back at it. */
typedef struct spf_draw {
    spf_face_source faces;
    const spf_sample **enrolled; /* [faces.photos] */
    uint32_t *person;            /* [faces.photos] */
    size_t unpadded;             /* people before the padding */
    size_t refused;
    spf_role *probes; /* strangers too */
    size_t probe_count;
} spf_draw;

/* Draws the same run for the same seed, whatever the method. Clear it also after a failure. */
spf_status spf_draw_create(spf_draw *out, const spf_cast *cast, size_t run);
void spf_draw_clear(spf_draw *draw);

#endif
