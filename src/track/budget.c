/* If a stranger passes test k with a chance of at most r_k, they pass any with a chance of at most
 * the sum of the r_k, however the frames depend on each other (Boole's inequality). So each test is
 * given a part of the visit's rate, and there is none once that is used up.
 *
 * The first look gets the most, since it decides nearly all visits. The pauses grow so that the
 * looks see different poses and some are left for a person who stays. A look may be joined by a
 * link, which costs a quarter as much again and so leaves fewer looks. */
#include "track/budget.h"

#include <math.h>

#include "core/util.h"

static const struct {
    double share, pause;
} looks[] = {{0.45, 0}, {0.25, 0.3}, {0.12, 0.6}, {0.06, 1.2},
             {0.04, 3}, {0.03, 10},  {0.02, 60},  {0.02, INFINITY}};
static const double link_share = 0.25;

double spf_budget_pause(const spf_budget *budget)
{
    return budget->looks < SPF_COUNT(looks) ? looks[budget->looks].pause : INFINITY;
}

/* A part too small for the calibration is raised, which leaves fewer looks. */
static double pay(spf_budget *budget, spf_allowance rate, size_t look, double fraction)
{
    if (look >= SPF_COUNT(looks))
        return 0;
    double part = fmax(rate.per_visit * looks[look].share * fraction, rate.lowest);
    if (budget->spent + part > rate.per_visit)
        return 0;
    budget->spent += part;
    return part;
}

double spf_budget_look(spf_budget *budget, spf_allowance rate)
{
    return pay(budget, rate, budget->looks++, 1);
}

double spf_budget_link(spf_budget *budget, spf_allowance rate)
{
    return pay(budget, rate, budget->looks - 1, link_share);
}

/* It is more likely somebody else's, so it keeps the later looks. */
spf_budget spf_budget_after(const spf_budget *earlier)
{
    return (spf_budget){.looks = SPF_MIN(earlier->looks, 2)};
}
