/* Trying a gallery on its site's own photos, to see what the shipped stranger rate does there. */
#ifndef SPF_GALLERY_TRIALS_H
#define SPF_GALLERY_TRIALS_H

#include <spectroface/eval.h>

#include "gallery/snapshot.h"

/* One search, or one comparison with one person. */
typedef struct spf_outcome {
    bool member;             /* the right answer is a match */
    double rate;             /* as shipped; 1 if it could never give the name that it counts for */
    const char *name, *best; /* of the face and of the first candidate, on loan */
} spf_outcome;

typedef struct spf_outcomes {
    spf_outcome *items;
    size_t count;
} spf_outcomes;

/* Free the items of both, also after a failure. */
spf_status spf_trials_run(spf_outcomes *searches, spf_outcomes *pairs, const spf_snapshot *snapshot,
                          spf_samples samples);

#endif
