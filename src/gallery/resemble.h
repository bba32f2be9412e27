/* Measuring whom new photos resemble, in the gallery and among each other. */
#ifndef SPF_GALLERY_RESEMBLE_H
#define SPF_GALLERY_RESEMBLE_H

#include "gallery/newcomer.h"
#include "gallery/snapshot.h"

/* The evidence is -INFINITY where there was nobody, or the pair cannot be trusted. Other people may
 * not be looked for if the entry allows a lookalike. */
typedef struct spf_resemblance {
    spf_newcomer *newcomer;
    spf_pair_score self;  /* against its own template */
    float own;            /* against its person's other photos */
    float namesake;       /* against its namesake's; INFINITY if they have none */
    float enrolled;       /* against the nearest other person in the gallery, */
    uint32_t place;       /* who has this place in the roster */
    float earlier;        /* against the nearest earlier photo of the batch, */
    size_t earlier_index; /* which may be the same person's */
} spf_resemblance;

bool spf_identity_equal(const spf_identity *a, const spf_identity *b);

/* Fills in items[] for their newcomers. Their templates are used if `reuse`, which says that they
 * are the snapshot's method's. */
spf_status spf_resemblance_measure(spf_resemblance *items, size_t count,
                                   const spf_snapshot *snapshot, bool reuse);

#endif
