/* Answers as callers get them. */
#ifndef SPF_SEARCH_ANSWER_H
#define SPF_SEARCH_ANSWER_H

#include "search/decision.h"

/* Whom a roster's numbers stand for. */
typedef struct spf_legend {
    char *const *names;    /* [people] */
    const int64_t *photos; /* [photos] */
} spf_legend;

spf_candidate spf_legend_candidate(spf_legend legend, spf_hit hit);

/* Answers for each face, and if `explanation` is not NULL sets its regions for the only one. After
 * a failure out[] holds nothing. `options` may be NULL; `preset` is the default false-match rate.
 */
typedef struct spf_inquiry {
    const spf_face *const *faces;
    size_t count;
    const spf_search_options *options;
    double preset;
    spf_correction site;
    spf_legend legend;
    spf_explanation *explanation;
} spf_inquiry;

spf_status spf_inquiry_answer(spf_answer *out, const spf_inquiry *inquiry, const spf_method *method,
                              const spf_roster *roster, const spf_runtime *runtime);

#endif
