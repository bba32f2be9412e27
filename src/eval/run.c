/* A run enrols and searches through the same index, batch and decision as a gallery. Labels come in
 * only afterwards, to mark the answers. */
#include "eval/run.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "methods/vote/vote.h"
#include "search/batch.h"
#include "search/index.h"

enum { MOST_PAIRS = 2000000, MOST_PAIRED_PEOPLE = 1000 };

typedef struct job {
    spf_run *run;
    const spf_rule *rule;
    spf_split split;
    spf_index index;
    size_t *searched; /* the probes that have a face */
    size_t searches, paired_people;
    atomic_size_t voter_hits[SPF_MAX_VOTERS];
} job;

static spf_status ask(spf_face **face, spf_query *query, void *context, size_t index)
{
    const job *work = context;
    *face = spf_face_retain(work->split.probes[work->searched[index]].sample->face);
    query->exhaustive = work->paired_people > 0;
    return SPF_OK;
}

static spf_status record_trial(void *context, size_t index, const spf_query *query)
{
    job *work = context;
    uint32_t person = work->split.probes[work->searched[index]].person;
    spf_trial *trial = &work->run->trials[work->searched[index]];
    spf_answer answer = spf_decide(work->rule, query);
    const spf_hit *hits = query->ranking.hits;
    trial->verdict = answer.verdict;
    trial->contested = answer.contested;
    trial->stranger_rate = answer.stranger_rate;
    if (query->ranking.count > 0) {
        trial->best = work->split.enrolled[hits[0].photo];
        trial->score = hits[0].score;
    }
    for (size_t i = 0; i < query->ranking.count; i++)
        if (hits[i].person == person) {
            trial->rank = i + 1;
            trial->own = work->split.enrolled[hits[i].photo];
        }
    size_t voters = spf_vote_voters((int[SPF_MAX_VOTERS]){0}, work->index.method);
    for (size_t v = 0; v < voters && query->ranking.count > 0; v++)
        work->voter_hits[v] += spf_vote_choices(query)[v] == person;
    return SPF_OK;
}

static spf_status record_pairs(void *context, size_t index, const spf_query *query)
{
    const job *work = context;
    const spf_split_photo *probe = &work->split.probes[work->searched[index]];
    spf_pair *pairs = work->run->pairs + index * work->paired_people;
    for (size_t i = 0; i < query->ranking.count; i++) {
        spf_hit hit = query->ranking.hits[i];
        pairs[hit.person] = (spf_pair){probe->sample, work->split.enrolled[hit.photo], hit.score,
                                       hit.person == probe->person};
    }
    return SPF_OK;
}

static spf_status search_probes(job *work, size_t number, const spf_runtime *runtime)
{
    const spf_split *split = &work->split;
    spf_run *run = work->run;
    run->trials = spf_zalloc(split->probe_count, sizeof *run->trials);
    work->searched = spf_zalloc(split->probe_count, sizeof *work->searched);
    if (!run->trials || !work->searched)
        return SPF_FAIL_MEMORY();
    for (; run->trial_count < split->probe_count; run->trial_count++) {
        spf_split_photo entry = split->probes[run->trial_count];
        run->trials[run->trial_count] = (spf_trial){
            .probe = entry.sample,
            .own = entry.person == SPF_NOBODY ? NULL
                                              : split->enrolled[work->index.first[entry.person]],
            .run = number,
            .stranger = entry.stranger,
            .score = NAN,
            .stranger_rate = NAN,
            .photo = entry.number,
            .person = entry.identity,
        };
        if (entry.sample->face)
            work->searched[work->searches++] = run->trial_count;
    }
    spf_batch batch = {work->searches, SPF_MAX_RANK, ask, record_trial, work};
    SPF_TRY(spf_batch_run(&batch, work->index.method, &work->index.roster, runtime));
    for (size_t v = 0; v < SPF_MAX_VOTERS; v++)
        run->voter_hits[v] = work->voter_hits[v];
    return SPF_OK;
}

/* Earlier runs are taken to have been as large as this one. */
static spf_status score_pairs(job *work, size_t number, const spf_runtime *runtime)
{
    size_t people = work->paired_people = SPF_MIN(work->split.unpadded, MOST_PAIRED_PEOPLE);
    size_t allowed = MOST_PAIRS / people, spent = SPF_MIN(number * work->searches, allowed);
    size_t probes = SPF_MIN(work->searches, allowed - spent);
    work->run->pairs = spf_zalloc(probes * people, sizeof *work->run->pairs);
    if (!work->run->pairs)
        return SPF_FAIL_MEMORY();
    work->run->pair_count = probes * people;
    spf_roster roster = spf_index_first_people(&work->index, people);
    spf_batch batch = {probes, people, ask, record_pairs, work};
    return spf_batch_run(&batch, work->index.method, &roster, runtime);
}

static spf_status perform(job *work, const spf_labels *labels, size_t number,
                          const spf_runtime *runtime)
{
    SPF_TRY(spf_split_create(&work->split, labels, number));
    if (work->split.probe_count == 0)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "no photo is left to search for");
    work->run->people = work->split.faces.people;
    work->run->enrolled = work->split.faces.photos;
    work->run->refused = work->split.refused;
    SPF_TRY(spf_index_derive(&work->index, &work->split.faces, runtime));
    SPF_TRY(search_probes(work, number, runtime));
    return labels->protocol->pairs ? score_pairs(work, number, runtime) : SPF_OK;
}

spf_status spf_run_perform(spf_run *out, spf_method *method, const spf_rule *rule,
                           const spf_labels *labels, size_t number, const spf_runtime *runtime)
{
    *out = (spf_run){0};
    job work = {.run = out, .rule = rule, .index.method = method};
    spf_status status = perform(&work, labels, number, runtime);
    free(work.searched);
    spf_index_clear(&work.index);
    spf_split_clear(&work.split);
    return status;
}
