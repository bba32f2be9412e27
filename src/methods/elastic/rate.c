/* The decision.
 *
 *     score    = fit - handicap * the template's commonness
 *     evidence = fit - the sum of allowance * trait, over the traits of both faces
 *     lead     = the best person's evidence - rival_share * (the rival's - usual_rival)
 *
 * The handicap keeps an average face from attracting everybody. The allowances take out what blur,
 * framing and light add to the fit of any two people, so that one threshold serves every camera.
 *
 * The rival stands in for the gallery's size. The best stranger's evidence grows with the number of
 * people who resemble the probe, and the second best grows with it, while the gap between the two
 * keeps its distribution. A count of people could not tell a thousand colleagues from a thousand
 * web photos. A rival counts as no less than usual, so a gallery of one is covered too. */
#include "methods/elastic/rate.h"

#include <math.h>

#include "core/util.h"

static const float handicap = 0.4F;
static const float rival_share = 0.7F;
static const float close_margin = 0.06F;

/* The best of n photos of a stranger is higher by chance, by about this much times log(n). */
static const double luck = 0.015;

spf_likeness spf_likeness_of(float fit, const spf_traits *probe, const spf_traits *enrolled,
                             const spf_elastic_calibration *calibration)
{
    float allowed = 0;
    for (int trait = 0; trait < SPF_TRAITS; trait++)
        allowed += calibration->allowances[trait] * (float)(probe->of[trait] + enrolled->of[trait]);
    return (spf_likeness){fit - handicap * (float)enrolled->of[SPF_COMMONNESS] / SPF_ONE,
                          fit - allowed / SPF_ONE, probe->is_face && enrolled->is_face};
}

spf_likeness spf_likeness_among(spf_likeness best, size_t photos)
{
    float chance = photos > 1 ? (float)(luck * log((double)photos)) : 0;
    return (spf_likeness){best.score - chance, best.evidence - chance, best.of_faces};
}

spf_standing spf_standing_empty(void)
{
    spf_likeness nobody = {-INFINITY, -INFINITY, false};
    return (spf_standing){nobody, nobody};
}

void spf_standing_offer(spf_standing *standing, spf_likeness person)
{
    if (person.score > standing->best.score)
        *standing = (spf_standing){person, standing->best};
    else if (person.score > standing->rival.score)
        standing->rival = person;
}

/* A rival beyond any stranger is the same person enrolled again, and counts no further. */
float spf_standing_lead(const spf_standing *standing, const spf_elastic_calibration *calibration)
{
    float usual = calibration->usual_rival;
    float rival = SPF_CLAMP(standing->rival.evidence, usual, calibration->leads[SPF_DECADES]);
    return standing->best.evidence - rival_share * (rival - usual);
}

/* The logarithm of the rate runs straight between the calibrated leads, and on beyond the last. */
double spf_standing_rate(const spf_standing *standing, const spf_elastic_calibration *calibration)
{
    const float *leads = calibration->leads;
    float lead = spf_standing_lead(standing, calibration);
    if (!standing->best.of_faces || lead <= leads[0])
        return 1;
    int decade = 0;
    while (decade < SPF_DECADES - 1 && lead > leads[decade + 1])
        decade++;
    return pow(10, -decade - (double)(lead - leads[decade]) / (leads[decade + 1] - leads[decade]));
}

bool spf_standing_contested(const spf_standing *standing,
                            const spf_elastic_calibration *calibration)
{
    return standing->best.of_faces && standing->rival.evidence >= calibration->leads[2] &&
           standing->best.evidence - standing->rival.evidence < close_margin;
}
