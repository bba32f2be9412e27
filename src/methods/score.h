/* What a recogniser says of one pair of faces, and the table that turns it into a stranger rate. */
#ifndef SPF_METHODS_SCORE_H
#define SPF_METHODS_SCORE_H

#include <spectroface/search.h>

/* Nothing in it depends on who else is enrolled. */
typedef struct spf_pair_score {
    float score;       /* ranks the people; finite */
    float evidence;    /* decides whether the first is a match */
    spf_reason reason; /* SPF_REASON_NONE, or why this pair can be no match whatever its evidence */
} spf_pair_score;

enum { SPF_DECADES = 4 };

/* All in units of evidence but the share. search/rate.c has the formulas. */
typedef struct spf_rate_table {
    float usual_rival;  /* the evidence that a stranger often reaches */
    float rival_share;  /* of the runner-up's evidence beyond that, which the best one loses */
    float close_margin; /* a runner-up this close to the best contests the match */
    float photo_bias;   /* the best of n photos is higher by chance, by this much times log(n) */
    float leads[SPF_DECADES + 1]; /* ascending: [k] has a stranger rate of 10^-k */
    float rival_by_score; /* 1 to take the runner-up's score for its evidence, where that tells
                             better what the gallery shares; else 0 */
    float size_credit;    /* added to the lead for each tenfold of people from 5 to 500 */
} spf_rate_table;

#endif
