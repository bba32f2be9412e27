/* eval --report: one HTML page that needs no other file and has no script. */
#ifndef CLI_EVAL_REPORT_H
#define CLI_EVAL_REPORT_H

#include "eval/results.h"

spf_status eval_write_report(const char *path, const spf_report *const *reports, size_t count,
                             const eval_sets *sets);

/* The page's parts. Each appends nothing that the evaluation did not measure. */

/* The CMC, ROC and open-set curves of all methods. */
void report_curves(GString *page, const spf_report *const *reports, size_t count);

/* How one method's scores are distributed. */
void report_distributions(GString *page, const spf_report *report);

spf_status report_mistakes(GString *page, const spf_report *report, const eval_sets *sets);

#endif
