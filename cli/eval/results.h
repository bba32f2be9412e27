/* What eval prints and writes. */
#ifndef CLI_EVAL_RESULTS_H
#define CLI_EVAL_RESULTS_H

#include "common/batch.h"

enum { EVAL_ENROLL, EVAL_PROBE, EVAL_STRANGERS, EVAL_PADDING, EVAL_SETS };
enum { EVAL_DETECTORS = SPF_DETECTOR_NETWORK + 1 };

/* The photos behind the protocols' samples. They are read once for each detector that a method
 * wants, and are NULL for any other. A set that was not given is empty. */
typedef struct eval_sets {
    cli_batch *batches[EVAL_DETECTORS][EVAL_SETS];
} eval_sets;

void eval_sets_clear(eval_sets *sets);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(eval_sets, eval_sets_clear)

/* The file that a sample of the protocol came from. */
const char *eval_sample_path(const eval_sets *sets, const spf_sample *sample);

/* One row for each method, with a paired test against the first. */
spf_status eval_print_summary(const spf_report *const *reports, size_t count, bool features);

/* One row for each search. */
void eval_print_trials(const spf_report *const *reports, size_t count, const eval_sets *sets);

spf_status eval_write_scores(const char *path, const spf_report *report, const eval_sets *sets);

#endif
