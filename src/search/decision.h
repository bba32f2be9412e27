/* From a finished search to a verdict. */
#ifndef SPF_SEARCH_DECISION_H
#define SPF_SEARCH_DECISION_H

#include "methods/method.h"

/* A site's own correction of the shipped stranger rate. All zero for none. */
typedef struct spf_correction {
    double factor;      /* above 1 is stricter */
    double false_match; /* the rate that it was fitted at */
} spf_correction;

typedef struct spf_rule {
    double false_match; /* NAN for a method that is not calibrated */
    bool closed_set;
    spf_correction site;
} spf_rule;

/* Checks a caller's false-match rate, or takes `preset` for 0. The other fields become zero. */
spf_status spf_rule_make(spf_rule *out, const spf_method *method, double false_match,
                         double preset);

/* The same for work that only a calibrated method can do. */
spf_status spf_rule_make_calibrated(spf_rule *out, const spf_method *method, double false_match,
                                    double preset);

double spf_correction_apply(spf_correction site, double stranger_rate);

/* An answer without its candidates. */
spf_answer spf_decide(const spf_rule *rule, const spf_query *query);

/* How many strangers' searches it takes to show that a threshold may be loosened. */
size_t spf_correction_trials_needed(double false_match);

/* Fits a correction to the shipped rates that strangers got, in ascending order. */
spf_correction spf_correction_fit(const double *rates, size_t count, double false_match,
                                  bool may_loosen);

#endif
