/* If a stranger passes attempt k with a chance of at most r_k, they pass any with a chance of at
 * most the sum of the r_k, however the frames depend on each other (Boole's inequality).
 *
 * The first attempts decide nearly all visits, and get most of the rate. What is left is spread
 * over all later ones, the j-th of them getting
 *
 *     rest * (1 / log2(j + 2) - 1 / log2(j + 3))
 *
 * which sums to `rest` and falls very slowly. So somebody who stays for a minute can still be
 * named, by a match that is strong enough. */
#include "track/budget.h"

#include <math.h>
#include <stdbool.h>

#include "core/util.h"

static const struct {
    double share, pause;
} first[] = {{0.5, 0}, {0.22, 0.3}, {0.11, 0.6}, {0.06, 1.2}};
static const double rest = 0.11;

static double share_of(size_t attempt)
{
    const size_t listed = SPF_COUNT(first);
    if (attempt < listed)
        return first[attempt].share;
    double j = (double)(attempt - listed);
    return rest * (1 / log2(j + 2) - 1 / log2(j + 3));
}

double spf_budget_pay(spf_budget *budget, int64_t photo)
{
    size_t at_any = budget->attempts++, at_new = budget->attempts_at_new_photos++;
    bool is_new = budget->first_new_photo && photo >= budget->first_new_photo;
    return share_of(is_new ? at_new : at_any);
}

void spf_budget_add_photos(spf_budget *budget, int64_t first_photo)
{
    *budget = (spf_budget){.attempts = budget->attempts, .first_new_photo = first_photo};
}

double spf_budget_pause(const spf_budget *budget)
{
    return budget->searches < SPF_COUNT(first) ? first[budget->searches].pause : SPF_LONGEST_PAUSE;
}
