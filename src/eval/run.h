/* Carrying out one run of a protocol. */
#ifndef SPF_EVAL_RUN_H
#define SPF_EVAL_RUN_H

#include "eval/split.h"
#include "search/decision.h"

typedef struct spf_run {
    size_t people, enrolled, refused;
    size_t voter_hits[SPF_MAX_VOTERS];
    spf_trial *trials;
    size_t trial_count;
    spf_pair *pairs;
    size_t pair_count;
} spf_run;

/* Takes over `method`, which is not yet fitted. Free out->trials and out->pairs, also after a
 * failure. */
spf_status spf_run_perform(spf_run *out, spf_method *method, const spf_rule *rule,
                           const spf_labels *labels, size_t number, const spf_runtime *runtime);

#endif
