/*     score    = fit - penalty * the template's commonness
 *     evidence = fit - the sum of allowance * trait, over the traits of both faces
 *
 * The penalty keeps an average face from attracting everybody. The allowances take out what blur,
 * framing and light add to the fit of any two people, so that one threshold serves every camera. */
#include "methods/elastic/rate.h"

static const float penalty = 0.4F;

spf_pair_score spf_elastic_score(float fit, const spf_traits *probe, const spf_traits *enrolled,
                                 const spf_elastic_calibration *calibration)
{
    float allowed = 0;
    for (int trait = 0; trait < SPF_TRAITS; trait++)
        allowed += calibration->allowances[trait] * (float)(probe->of[trait] + enrolled->of[trait]);
    return (spf_pair_score){
        fit - penalty * (float)enrolled->of[SPF_COMMONNESS] / SPF_ONE, fit - allowed / SPF_ONE,
        probe->is_face && enrolled->is_face ? SPF_REASON_NONE : SPF_REASON_NO_FACE};
}
