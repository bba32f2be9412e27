/* From the two best people of a search to a stranger rate. */
#ifndef SPF_SEARCH_RATE_H
#define SPF_SEARCH_RATE_H

#include "methods/score.h"

/* A person's score, from that of the best of so many photos. */
spf_pair_score spf_score_of_person(spf_pair_score best, size_t photos, const spf_rate_table *table);

/* The two people with the best scores so far. */
typedef struct spf_top_two {
    spf_pair_score best, rival;
    size_t people; /* in the gallery */
} spf_top_two;

spf_top_two spf_top_two_empty(void);

/* Of equal scores the one offered first wins. */
void spf_top_two_offer(spf_top_two *top, spf_pair_score person);

/* How far the best evidence is above what the rival's accounts for. */
float spf_top_two_lead(const spf_top_two *top, const spf_rate_table *table);

/* How often a stranger would lead by as much: the false positive identification rate. */
double spf_top_two_rate(const spf_top_two *top, const spf_rate_table *table);

/* Whether the rival would be a match too, and fits about as well. */
bool spf_top_two_contested(const spf_top_two *top, const spf_rate_table *table);

#endif
