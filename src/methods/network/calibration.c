/* Whatever two pictures share, such as glasses, a lamp or a pane of wired glass, pulls their
 * embeddings the same way. Three terms take that out, with u a direction and A the axes:
 *
 *     score    = (u1.u2 - Au1.Au2) / sqrt((1 - |Au1|^2) (1 - |Au2|^2))
 *     evidence = score - per_loss * loss1 * loss2 - per_shading * max(0, shading1.shading2 -
 * chance)
 *
 * The axes damp the directions in which known conditions pull. The other two need not know a
 * condition. A network gives a short embedding where it makes out little of a face, which catches
 * whatever hides it. Light and reflections fool the network without that, but show in the shading.
 * Both terms are products, because what only one of the pictures has is not shared.
 *
 * The constants were chosen on `london` under conditions that the axes had not seen. */
#include "methods/network/calibration.h"

#include "core/util.h"

static const float per_loss = 1.4F, per_shading = 0.3F, chance = 0.08F;

/* Half the usual distance from the usual shading. A face much nearer than this shares little. */
static const float faint_shading = 1.6F * SPF_SHADING_UNIT;

/* A face that has lost this much is the likely cause of a refusal. Two that have lost the second
 * amount look alike whoever they are. */
static const float obscured_loss = 0.35F, hopeless_loss = 0.5F;

void spf_embedding_finish(spf_embedding *face, const spf_appearance *appearance,
                          const spf_network_calibration *calibration)
{
    float usual = calibration->usual_length;
    face->loss = appearance->length < usual ? 1 - appearance->length / usual : 0;
    for (int i = 0; i < SPF_NUISANCE_AXES; i++)
        face->along[i] = spf_dot(face->direction, calibration->axes[i], calibration->dimensions);
    face->kept = sqrtf(fmaxf(1 - spf_dot(face->along, face->along, SPF_NUISANCE_AXES), 1e-3F));
    for (int i = 0; i < SPF_SHADING_SIZE; i++)
        face->shading[i] = (float)appearance->shading[i] - calibration->usual_shading[i];
    float energy = spf_dot(face->shading, face->shading, SPF_SHADING_SIZE);
    float gain = 1 / sqrtf(energy + faint_shading * faint_shading);
    for (int i = 0; i < SPF_SHADING_SIZE; i++)
        face->shading[i] *= gain;
}

spf_pair_score spf_embedding_score(const spf_embedding *a, const spf_embedding *b,
                                   size_t dimensions, const spf_network_calibration *calibration)
{
    float score = (spf_dot(a->direction, b->direction, dimensions) -
                   spf_dot(a->along, b->along, SPF_NUISANCE_AXES)) /
                  (a->kept * b->kept);
    float shared = spf_dot(a->shading, b->shading, SPF_SHADING_SIZE);
    float evidence = score - per_loss * a->loss * b->loss - per_shading * fmaxf(shared - chance, 0);
    bool obscured =
        fminf(a->loss, b->loss) > hopeless_loss ||
        (fmaxf(a->loss, b->loss) > obscured_loss && evidence < calibration->table.leads[1]);
    return (spf_pair_score){score, evidence, obscured ? SPF_REASON_OBSCURED : SPF_REASON_NONE};
}
