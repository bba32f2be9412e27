/* If a stranger passes attempt k with a chance of at most r_k, they pass any with a chance of at
 * most the sum of the r_k, however the frames depend on each other (Boole's inequality).
 *
 * The first attempts decide nearly all visits, and get most of the rate. What is left is spread
 * over all later ones, the j-th of them getting
 *
 *     rest * (1 / log2(j + 2) - 1 / log2(j + 3))
 *
 * which sums to `rest` and falls very slowly. So somebody who takes off a mask after a minute can
 * still be named, by a match that is strong enough. */
#include "track/budget.h"

#include <math.h>

#include "core/util.h"

static const struct {
    double share, pause;
} first[] = {{0.5, 0}, {0.22, 0.3}, {0.11, 0.6}, {0.06, 1.2}};
static const double rest = 0.11;

double spf_budget_share(size_t attempt)
{
    if (attempt < SPF_COUNT(first))
        return first[attempt].share;
    double j = (double)(attempt - SPF_COUNT(first));
    return rest * (1 / log2(j + 2) - 1 / log2(j + 3));
}

double spf_budget_pause(size_t attempt)
{
    return attempt < SPF_COUNT(first) ? first[attempt].pause : SPF_LONGEST_PAUSE;
}
