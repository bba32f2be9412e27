/* The stranger rate of a search follows from its lead:
 *
 *     lead = the best person's evidence - rival_share * (the rival's - usual_rival)
 *
 * The rival, or runner-up, stands in for the gallery's size. The best stranger's evidence grows
 * with the number of people who resemble the probe, and the second best grows with it, while the
 * gap between the two keeps its distribution. A count of people could not tell a thousand
 * colleagues from a thousand web photos. A rival counts as no less than usual, so a gallery of one
 * is covered too. Among few people the rival is a poor guide to what they share, so a table may
 * be stricter there, and give that margin back as the gallery grows. */
#include "search/rate.h"

#include <math.h>

#include "core/util.h"

spf_pair_score spf_score_of_person(spf_pair_score best, size_t photos, const spf_rate_table *table)
{
    float chance = photos > 1 ? table->photo_bias * (float)log((double)photos) : 0;
    return (spf_pair_score){best.score - chance, best.evidence - chance, best.reason};
}

spf_top_two spf_top_two_empty(void)
{
    spf_pair_score nobody = {-INFINITY, -INFINITY, SPF_REASON_NOBODY_ENROLLED};
    return (spf_top_two){nobody, nobody, 0};
}

void spf_top_two_offer(spf_top_two *top, spf_pair_score person)
{
    if (person.score > top->best.score)
        *top = (spf_top_two){person, top->best, top->people};
    else if (person.score > top->rival.score)
        top->rival = person;
}

/* A rival beyond any stranger is the same person enrolled again, and counts no further. */
float spf_top_two_lead(const spf_top_two *top, const spf_rate_table *table)
{
    float rival = table->rival_by_score > 0 ? top->rival.score : top->rival.evidence;
    rival = SPF_CLAMP(rival, table->usual_rival, table->leads[SPF_DECADES]);
    float decades = log10f((float)SPF_CLAMP(top->people, 5, 500) / 5);
    return top->best.evidence - table->rival_share * (rival - table->usual_rival) +
           table->size_credit * decades;
}

/* The logarithm of the rate runs straight between the calibrated leads, and on beyond the last. */
double spf_top_two_rate(const spf_top_two *top, const spf_rate_table *table)
{
    const float *leads = table->leads;
    float lead = spf_top_two_lead(top, table);
    if (top->best.reason != SPF_REASON_NONE || lead <= leads[0])
        return 1;
    int decade = 0;
    while (decade < SPF_DECADES - 1 && lead > leads[decade + 1])
        decade++;
    return pow(10, -decade - (double)(lead - leads[decade]) / (leads[decade + 1] - leads[decade]));
}

bool spf_top_two_contested(const spf_top_two *top, const spf_rate_table *table)
{
    return top->best.reason == SPF_REASON_NONE && top->rival.evidence >= table->leads[2] &&
           top->best.evidence - top->rival.evidence < table->close_margin;
}
