/* Error rates from searches and pairs. */
#ifndef SPF_EVAL_RATES_H
#define SPF_EVAL_RATES_H

#include <spectroface/eval.h>

/* `hits` of `tries`, which were made with at most `photos` different photos. */
spf_rate spf_rate_of(size_t hits, size_t tries, size_t photos);

/* Fills in the report's counts, rates and curves from its runs, false_match, trials and pairs. */
spf_status spf_report_measure(spf_report *report, const spf_protocol *protocol);

#endif
