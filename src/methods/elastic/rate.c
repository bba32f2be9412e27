/* From scores to a stranger rate. */
#include "methods/elastic/rate.h"

#include <math.h>

#include "core/util.h"

static const double rival_floor = 0.19, rival_share = 0.7, per_log_people = 0.008;
static const double per_log_photos = 0.015, close_margin = 0.04;

double spf_standing_lead(const spf_standing *standing)
{
    size_t count = SPF_MIN(standing->people - 1, (size_t)SPF_RIVALS);
    double rivals = 0;
    for (size_t i = 1; i <= count; i++)
        rivals += standing->scores[i] / (double)count;
    return standing->scores[0] - rival_share * fmax(rivals, rival_floor) -
           per_log_people * log((double)standing->people);
}

double spf_stranger_rate(const spf_standing *standing, spf_tail tail)
{
    return -expm1(-exp((tail.start - spf_standing_lead(standing)) / tail.scale));
}

bool spf_standing_contested(const spf_standing *standing, spf_tail tail)
{
    if (standing->people < 2 || standing->scores[0] - standing->scores[1] > close_margin)
        return false;
    spf_standing alone = {1, {standing->scores[1]}};
    return spf_stranger_rate(&alone, tail) <= 0.01;
}

float spf_person_score(float best, size_t photos)
{
    return photos > 1 ? best - (float)(per_log_photos * log((double)photos)) : best;
}
