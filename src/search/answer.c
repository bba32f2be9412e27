/* Searching for faces and wording what was found. */
#include "search/answer.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "search/batch.h"

const char *spf_verdict_name(spf_verdict verdict)
{
    static const char *const names[] = {"unknown", "match", "nearest"};
    return (size_t)verdict < SPF_COUNT(names) ? names[verdict] : NULL;
}

const char *spf_reason_name(spf_reason reason)
{
    static const char *const names[] = {"none",   "not_a_face",      "obscured",  "contested",
                                        "unlike", "nobody_enrolled", "seen_twice"};
    return (size_t)reason < SPF_COUNT(names) ? names[reason] : NULL;
}

spf_search_options spf_search_defaults(void)
{
    return (spf_search_options){.top = 3};
}

void spf_answers_clear(spf_answer *answers, size_t count)
{
    for (size_t i = 0; answers && i < count; i++) {
        free(answers[i].candidates);
        answers[i] = (spf_answer){0};
    }
}

void spf_answers_exclude_twins(spf_answer *answers, size_t count)
{
    for (size_t i = 0; answers && i < count; i++)
        for (size_t j = 0; j < i && answers[i].verdict == SPF_MATCH; j++) {
            const spf_candidate *earlier = answers[j].candidates, *later = answers[i].candidates;
            if (answers[j].verdict != SPF_MATCH || strcmp(earlier->name, later->name) != 0)
                continue;
            spf_answer *worse = &answers[later->score > earlier->score ? j : i];
            worse->verdict = SPF_UNKNOWN;
            worse->reason = SPF_REASON_SEEN_TWICE;
        }
}

spf_candidate spf_legend_candidate(spf_legend legend, spf_hit hit)
{
    spf_candidate candidate = {.score = hit.score, .photo = legend.photos[hit.photo]};
    snprintf(candidate.name, sizeof candidate.name, "%s", legend.names[hit.person]);
    return candidate;
}

typedef struct job {
    spf_answer *answers;
    const spf_inquiry *inquiry;
    const spf_method *method;
    const spf_roster *roster;
    spf_rule rule;
    size_t top;
} job;

static spf_status ask(spf_face **face, spf_query *query, void *context, size_t index)
{
    (void)query;
    *face = spf_face_retain(((job *)context)->inquiry->faces[index]);
    return SPF_OK;
}

static spf_status tell(void *context, size_t index, const spf_query *query)
{
    const job *work = context;
    const spf_inquiry *inquiry = work->inquiry;
    spf_answer *answer = &work->answers[index];
    *answer = spf_decide(&work->rule, query);
    size_t wanted = SPF_MAX(work->top, query->contested ? 2U : 1U);
    size_t count = SPF_MIN(wanted, query->ranking.count);
    answer->candidates = spf_zalloc(count, sizeof *answer->candidates);
    if (!answer->candidates)
        return SPF_FAIL_MEMORY();
    for (; answer->count < count; answer->count++)
        answer->candidates[answer->count] =
            spf_legend_candidate(inquiry->legend, query->ranking.hits[answer->count]);

    if (!inquiry->explanation || !work->method->class->explain || count == 0)
        return SPF_OK;
    spf_query listed = *query;
    listed.ranking.count = count;
    return work->method->class->explain(inquiry->explanation, work->method, work->roster, &listed,
                                        inquiry->faces[index]);
}

spf_status spf_inquiry_answer(spf_answer *out, const spf_inquiry *inquiry, const spf_method *method,
                              const spf_roster *roster, const spf_runtime *runtime)
{
    spf_search_options options = inquiry->options ? *inquiry->options : spf_search_defaults();
    job work = {out, inquiry, method, roster, .top = options.top};
    SPF_TRY(spf_rule_make(&work.rule, method, options.false_match, inquiry->preset));
    work.rule.closed_set = options.closed_set;
    work.rule.site = inquiry->site;
    for (size_t i = 0; i < inquiry->count; i++)
        out[i] = (spf_answer){0};
    spf_batch batch = {inquiry->count, SPF_MAX(options.top, 2U), ask, tell, &work};
    spf_status status = spf_batch_run(&batch, method, roster, runtime);
    if (status != SPF_OK)
        spf_answers_clear(out, inquiry->count);
    return status;
}
