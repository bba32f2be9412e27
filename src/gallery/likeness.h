/* Judging enrolled photos against each other by a calibrated method's evidence. */
#ifndef SPF_GALLERY_LIKENESS_H
#define SPF_GALLERY_LIKENESS_H

#include "gallery/snapshot.h"

/* The evidence that about one pair of strangers in 10^decades reaches. */
float spf_likeness_level(const spf_snapshot *snapshot, double decades);

/* Whether two photos with this evidence clearly show different faces. */
bool spf_likeness_is_unlike(const spf_snapshot *snapshot, float evidence);

typedef struct spf_likeness {
    spf_pair_score pair; /* with an evidence of -INFINITY if there was no photo to compare */
    uint32_t photo;      /* its place in the roster */
} spf_likeness;

/* The probe's best fit among the last few of the photos at the places `from` to `to` - 1. */
spf_status spf_likeness_among(spf_likeness *out, const spf_snapshot *snapshot, const void *probe,
                              uint32_t from, uint32_t to);

#endif
