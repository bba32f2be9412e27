/*     fit      = the weighted mean over the parts of their better fit, as they are or mirrored
 *     score    = fit - penalty * the template's commonness
 *     evidence = fit + bonus - excess commonness - the sum of allowance * term
 *
 * The score ranks the people, and its penalty keeps an average face from attracting everybody.
 * Strangers score about 0.2, another photo of the person 0.3 to 0.7, and the same photo 0.9.
 *
 * The allowances take out what blur, framing, light and occlusion add to the fit of any two people,
 * so that one threshold serves every camera. These do most against what a whole site shares:
 *
 * - What lies alike on both sides, such as glasses, a mask or a mesh, raises the estimated fit of a
 *   stranger (occlusion.c).
 * - Anything else, such as dirt or lettering, fits as it is but not mirrored. So does a person's
 *   own asymmetry. That gap therefore counts against a part where both are occluded, and against
 *   the whole face as far as a pattern too faint to be noticed could explain it.
 * - A person's parts agree on whether the photo is mirrored, while a stranger's take whichever side
 *   happens to fit.
 * - A lamp on one side casts the same shadows on all faces, and shows in the pictures' brightness,
 *   which the fit ignores. */
#include "methods/elastic/evidence.h"

#include <math.h>

#include "core/util.h"

static const float penalty = 0.4F;

/* An enrolled face that is unlike a face, as under a mask, lets a probe be this much less like one.
 */
static const float faceness_slack = 0.15F;

/* Past the first shared occlusion no fit is trusted. Past the second, the probe's own occlusion is
 * given as the reason for evidence that is far too weak. */
static const float blinding = 0.7F, hindering = 0.3F;

/* A faint pattern misleads as much as a strong one, so a gap counts in full from this occlusion. */
static const float noticeable = 0.05F;

/* Strangers' whole faces have about the first of these gaps, and a pattern that goes unnoticed
 * widens it up to the second. */
static const float usual_gap = 0.05F, widest_gap = 0.2F;

/* Commonness beyond this, as a studio's soft light gives, is taken off in full. */
static const float very_common = 0.55F;

static void add_parts(spf_elastic_pair *pair, const spf_part_fits *fits, const spf_traits *probe,
                      const spf_traits *enrolled)
{
    float plain = 0, mirrored = 0;
    for (int part = 0; part < SPF_PARTS; part++) {
        float weight = spf_part_weight(part);
        float gap = (float)abs(fits->plain[part] - fits->mirrored[part]) * (1.0F / SPF_ONE);
        float shared = (float)SPF_MIN(probe->occlusion[part], enrolled->occlusion[part]) *
                       (1.0F / SPF_OCCLUDED);
        pair->fit += weight * spf_part_fit(fits, part);
        pair->occlusion += weight * (float)probe->occlusion[part] * (1.0F / SPF_OCCLUDED);
        pair->terms[SPF_SHARED_OCCLUSION] += weight * shared;
        pair->terms[SPF_MIRROR_GAP] += weight * gap;
        pair->terms[SPF_OCCLUDED_GAP] += weight * gap * fminf(shared, noticeable);
        plain += weight * (float)fits->plain[part];
        mirrored += weight * (float)fits->mirrored[part];
    }
    pair->terms[SPF_MIXED_SIDES] = pair->fit - fmaxf(plain, mirrored) / SPF_ONE;
    pair->terms[SPF_ONE_SIDED] =
        SPF_CLAMP(fabsf(plain - mirrored) / SPF_ONE, usual_gap, widest_gap);
}

/* The mean of the lesser side light, where both have it from the same side. */
static float shared_light(const int8_t *probe, const int8_t *enrolled)
{
    int sum = 0;
    for (int i = 0; i < SPF_CELLS / 2; i++)
        sum += probe[i] * enrolled[i] > 0 ? SPF_MIN(abs(probe[i]), abs(enrolled[i])) : 0;
    return 2.0F * (float)sum / (SPF_CELLS * SPF_LIGHT_UNIT);
}

spf_elastic_pair spf_elastic_pair_of(const spf_part_fits *fits, const spf_traits *probe,
                                     const spf_traits *enrolled)
{
    spf_elastic_pair pair = {0};
    for (int trait = 0; trait < SPF_TRAITS; trait++)
        pair.terms[trait] = (float)(probe->of[trait] + enrolled->of[trait]) / SPF_ONE;
    pair.terms[SPF_SHARED_SYMMETRY] =
        (float)SPF_MIN(probe->of[SPF_SYMMETRY], enrolled->of[SPF_SYMMETRY]) / SPF_ONE;
    add_parts(&pair, fits, probe, enrolled);
    pair.terms[SPF_SHARED_LIGHT] = shared_light(probe->side_light, enrolled->side_light);
    pair.score = pair.fit - penalty * (float)enrolled->of[SPF_COMMONNESS] / SPF_ONE;
    float less_face = (float)(enrolled->of[SPF_FACENESS] - probe->of[SPF_FACENESS]) / SPF_ONE;
    pair.is_face = enrolled->is_enrollable &&
                   (probe->is_face || (!enrolled->is_face && less_face < faceness_slack));
    return pair;
}

static spf_reason reason_against(const spf_elastic_pair *pair, bool hopeless)
{
    if (!pair->is_face)
        return SPF_REASON_NO_FACE;
    if (pair->terms[SPF_SHARED_OCCLUSION] > blinding || (hopeless && pair->occlusion > hindering))
        return SPF_REASON_OBSCURED;
    return SPF_REASON_NONE;
}

/* A fit beyond the strangers' reach counts again, and outweighs the allowances for a bare or
 * unusual face. That reach is about 0.6. It is further where both the symmetry and the estimated
 * fit of a stranger are high, as under a hood, and unknown under much occlusion. */
static float bonus(const spf_elastic_pair *pair)
{
    const float *terms = pair->terms;
    float reach = fminf(terms[SPF_SHARED_SYMMETRY] + 0.2F, terms[SPF_STRANGER_FIT] - 0.1F);
    float clear = 1 - terms[SPF_SHARED_OCCLUSION] / hindering;
    return 1.3F * fmaxf(pair->fit - fmaxf(reach, 0.6F), 0) * fmaxf(clear, 0);
}

spf_pair_score spf_elastic_score(const spf_elastic_pair *pair,
                                 const spf_elastic_calibration *calibration)
{
    float evidence = pair->fit + bonus(pair) - fmaxf(pair->terms[SPF_COMMONNESS] - very_common, 0);
    for (int term = 0; term < SPF_TERMS; term++)
        evidence -= calibration->allowances[term] * pair->terms[term];
    return (spf_pair_score){pair->score, evidence,
                            reason_against(pair, evidence < calibration->table.leads[1])};
}
