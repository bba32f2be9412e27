/* What is wrong with a face, if anything. spf_face_check() puts the same into words. */
#ifndef SPF_FACE_QUALITY_H
#define SPF_FACE_QUALITY_H

#include "face/face.h"

typedef enum spf_face_fault {
    SPF_FAULT_NONE,
    SPF_FAULT_SMALL,
    SPF_FAULT_DARK,
    SPF_FAULT_BLURRED,
    SPF_FAULT_NO_FACE
} spf_face_fault;

typedef struct spf_face_quality {
    spf_face_fault fault; /* spf_last_error() then has the reason */
    int light;            /* the level that its highlights reach, 0 to 255 */
    double quality;       /* as from spf_face_check() */
} spf_face_quality;

/* It runs no network. */
spf_status spf_face_measure(spf_face_quality *out, const spf_face *face);

#endif
