/* From the fits of a pair's parts to its score and evidence. */
#ifndef SPF_ELASTIC_EVIDENCE_H
#define SPF_ELASTIC_EVIDENCE_H

#include "methods/elastic/traits.h"
#include "methods/score.h"

/* What the evidence allows for: each trait, summed over both faces, and then these. */
typedef enum spf_term {
    SPF_SHARED_SYMMETRY = SPF_TRAITS, /* the lesser of the two */
    SPF_SHARED_OCCLUSION,             /* the lesser of the two in each part */
    SPF_MIRROR_GAP,                   /* between a part's fits as it is and mirrored */
    SPF_OCCLUDED_GAP,                 /* that gap, as far as both parts are occluded */
    SPF_SHARED_LIGHT,                 /* light from one side, on both */
    SPF_MIXED_SIDES,                  /* what the fit owes to mirroring some parts and not others */
    SPF_ONE_SIDED, /* the gap between the whole face's fits as it is and mirrored */
    SPF_TERMS
} spf_term;

/* All that a calibration is applied to. */
typedef struct spf_elastic_pair {
    float fit, score, terms[SPF_TERMS];
    float occlusion; /* of the probe */
    bool is_face;    /* the probe is, as far as the enrolled face is one */
} spf_elastic_pair;

/* tools/fit_elastic makes these. */
typedef struct spf_elastic_calibration {
    float allowances[SPF_TERMS];
    spf_rate_table table;
} spf_elastic_calibration;

extern const spf_elastic_calibration spf_elastic_calibrated;

/* The better of a part's two fits, as a cosine. */
static inline float spf_part_fit(const spf_part_fits *fits, int part)
{
    int plain = fits->plain[part], mirrored = fits->mirrored[part];
    return (float)(plain > mirrored ? plain : mirrored) / SPF_ONE;
}

spf_elastic_pair spf_elastic_pair_of(const spf_part_fits *fits, const spf_traits *probe,
                                     const spf_traits *enrolled);

spf_pair_score spf_elastic_score(const spf_elastic_pair *pair,
                                 const spf_elastic_calibration *calibration);

#endif
