/* Answers as callers get them. */
#ifndef SPF_SEARCH_ANSWER_H
#define SPF_SEARCH_ANSWER_H

#include "search/decision.h"

/* Whom the places in a roster stand for. */
typedef struct spf_labels {
    const char *const *names; /* [people]: the name, a NUL, and the id */
    const uint32_t *people;   /* [people]: their numbers */
    const uint32_t *photos;   /* [photos]: likewise */
} spf_labels;

spf_candidate spf_labels_candidate(spf_labels labels, spf_hit hit);

/* Answers for each face, and if `explanation` is not NULL sets its regions for the only one. After
 * a failure out[] holds nothing. `options` may be NULL; `preset` is the default false-match rate.
 */
typedef struct spf_request {
    const spf_face *const *faces;
    size_t count;
    const spf_search_options *options;
    double preset;
    spf_correction site;
    spf_labels labels;
    spf_explanation *explanation;
} spf_request;

spf_status spf_request_answer(spf_answer *out, const spf_request *request, const spf_method *method,
                              const spf_roster *roster, const spf_runtime *runtime);

#endif
