/* From the fit of a pair to its score and evidence. */
#ifndef SPF_ELASTIC_RATE_H
#define SPF_ELASTIC_RATE_H

#include "methods/elastic/traits.h"
#include "methods/score.h"

/* tools/fit_elastic makes these. */
typedef struct spf_elastic_calibration {
    float allowances[SPF_TRAITS];
    spf_rate_table table;
} spf_elastic_calibration;

extern const spf_elastic_calibration spf_elastic_calibrated;

spf_pair_score spf_elastic_score(float fit, const spf_traits *probe, const spf_traits *enrolled,
                                 const spf_elastic_calibration *calibration);

#endif
