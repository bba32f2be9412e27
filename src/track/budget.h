/* How a visit's false-match rate is spent, so that many frames do not give a stranger many tries.
 */
#ifndef SPF_TRACK_BUDGET_H
#define SPF_TRACK_BUDGET_H

#include <stddef.h>

typedef struct spf_allowance {
    double per_visit;
    double lowest; /* that the method's calibration supports */
} spf_allowance;

/* Starts as all zero. */
typedef struct spf_budget {
    size_t looks;
    double spent;
} spf_budget;

/* Seconds to leave before the next look, unless a better frame comes. May be INFINITY. */
double spf_budget_pause(const spf_budget *budget);

/* Pays for the next look, and gives the stranger rate up to which it is a match; 0 if it is none.
 */
double spf_budget_look(spf_budget *budget, spf_allowance rate);

/* The same for asking, during that look, whether the face is of somebody who was just lost. */
double spf_budget_link(spf_budget *budget, spf_allowance rate);

/* The budget of a new visit that may yet be the same stranger's as an earlier one. */
spf_budget spf_budget_after(const spf_budget *earlier);

#endif
