/* How a visit's false-match rate is shared out, so that many frames do not give a stranger many
 * chances. Attempts to name a face are counted from 0. */
#ifndef SPF_TRACK_BUDGET_H
#define SPF_TRACK_BUDGET_H

#include <stddef.h>

/* The part of the visit's rate that this attempt may use. All of them add up to less than 1. */
double spf_budget_share(size_t attempt);

/* Seconds to leave before this attempt, unless a clearly better frame comes. */
double spf_budget_pause(size_t attempt);

/* No pause is longer. */
#define SPF_LONGEST_PAUSE 2.0

#endif
