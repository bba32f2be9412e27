/* How a visit's false-match rate is shared out, so that many frames do not give a stranger many
 * chances. */
#ifndef SPF_TRACK_BUDGET_H
#define SPF_TRACK_BUDGET_H

#include <stddef.h>
#include <stdint.h>

/* Starts as all zero. */
typedef struct spf_budget {
    size_t searches; /* which set the pace */
    size_t attempts; /* those of them that could have given a name */

    /* Photos that are enrolled during the visit have had no attempts yet. */
    int64_t first_new_photo; /* 0 for none */
    size_t attempts_at_new_photos;
} spf_budget;

/* Pays for an attempt whose best candidate is this photo, or 0 for none. Gives the part of the
 * visit's rate that it may use. The parts for any one photo add up to less than 1. */
double spf_budget_pay(spf_budget *budget, int64_t photo);

/* Photos from this number on have just been enrolled. */
void spf_budget_add_photos(spf_budget *budget, int64_t first_photo);

/* Seconds to leave before the next search, unless a clearly better frame comes. */
double spf_budget_pause(const spf_budget *budget);

/* No pause is longer. */
#define SPF_LONGEST_PAUSE 2.0

#endif
