/* How often a stranger would score as high as a search's best candidate. */
#ifndef SPF_ELASTIC_RATE_H
#define SPF_ELASTIC_RATE_H

#include "methods/roster.h"

enum { SPF_RIVALS = 3 };

/* What a search found, as far as the decision goes. */
typedef struct spf_standing {
    size_t people;                /* who were searched */
    float scores[1 + SPF_RIVALS]; /* of the first of them, best first */
} spf_standing;

/* A stranger's lead exceeds `start` + `scale` * x in at most exp(-x) of searches. */
typedef struct spf_tail {
    double start, scale;
} spf_tail;

extern const spf_tail spf_elastic_tail;

/* How far the best score is above what the gallery's size and the rivals account for. */
double spf_standing_lead(const spf_standing *standing);

double spf_stranger_rate(const spf_standing *standing, spf_tail tail);

/* Whether the runner-up fits about as well as the best. */
bool spf_standing_contested(const spf_standing *standing, spf_tail tail);

/* A person's score, from that of the best of so many photos. */
float spf_person_score(float best, size_t photos);

#endif
