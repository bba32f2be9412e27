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
            if (answers[j].verdict != SPF_MATCH || earlier->person != later->person ||
                strcmp(earlier->name, later->name) != 0)
                continue;
            spf_answer *worse = &answers[later->score > earlier->score ? j : i];
            worse->verdict = SPF_UNKNOWN;
            worse->reason = SPF_REASON_SEEN_TWICE;
        }
}

spf_candidate spf_labels_candidate(spf_labels labels, spf_hit hit)
{
    const char *name = labels.names[hit.person];
    spf_candidate candidate = {
        .score = hit.score, .photo = labels.photos[hit.photo], .person = labels.people[hit.person]};
    snprintf(candidate.name, sizeof candidate.name, "%s", name);
    snprintf(candidate.id, sizeof candidate.id, "%s", name + strlen(name) + 1);
    return candidate;
}

typedef struct job {
    spf_answer *answers;
    const spf_request *request;
    const spf_method *method;
    const spf_roster *roster;
    spf_rule rule;
    size_t top;
} job;

static spf_status ask(spf_face **face, spf_query *query, void *context, size_t index)
{
    (void)query;
    *face = spf_face_retain(((job *)context)->request->faces[index]);
    return SPF_OK;
}

static spf_status tell(void *context, size_t index, const spf_query *query)
{
    const job *work = context;
    const spf_request *request = work->request;
    spf_answer *answer = &work->answers[index];
    *answer = spf_decide(&work->rule, query);
    size_t wanted = SPF_MAX(work->top, query->contested ? 2U : 1U);
    size_t count = SPF_MIN(wanted, query->ranking.count);
    answer->candidates = spf_zalloc(count, sizeof *answer->candidates);
    if (!answer->candidates)
        return SPF_FAIL_MEMORY();
    for (; answer->count < count; answer->count++)
        answer->candidates[answer->count] =
            spf_labels_candidate(request->labels, query->ranking.hits[answer->count]);

    if (!request->explanation || !work->method->class->explain || count == 0)
        return SPF_OK;
    spf_query listed = *query;
    listed.ranking.count = count;
    return work->method->class->explain(request->explanation, work->method, work->roster, &listed,
                                        request->faces[index]);
}

spf_status spf_request_answer(spf_answer *out, const spf_request *request, const spf_method *method,
                              const spf_roster *roster, const spf_runtime *runtime)
{
    spf_search_options options = request->options ? *request->options : spf_search_defaults();
    job work = {out, request, method, roster, .top = options.top};
    SPF_TRY(spf_rule_make(&work.rule, method, options.false_match, request->preset));
    work.rule.closed_set = options.closed_set;
    work.rule.site = request->site;
    for (size_t i = 0; i < request->count; i++)
        out[i] = (spf_answer){0};
    spf_batch batch = {request->count, SPF_MAX(options.top, 2U), ask, tell, &work};
    spf_status status = spf_batch_run(&batch, method, roster, runtime);
    if (status != SPF_OK)
        spf_answers_clear(out, request->count);
    return status;
}
