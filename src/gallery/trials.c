/* Every photo plays a stranger: it is searched for with its own person left out, and compared with
 * other people one at a time. A photo of somebody who has another one enrolled also plays a member
 * in both ways, which shows what a threshold costs. */
#include "gallery/trials.h"

#include "core/error.h"
#include "core/util.h"
#include "search/batch.h"
#include "search/search.h"

enum { MOST_ENROLLED_PHOTOS = 10000, MOST_PAIRS = 100000 };

#define NONE UINT32_MAX

typedef struct trial {
    const spf_sample *sample; /* or NULL for an enrolled photo */
    uint32_t photo, person;   /* or NONE */
    bool member;
} trial;

typedef struct session {
    const spf_snapshot *snapshot;
    trial *trials;
    size_t count;
    size_t opponents;              /* the people whom each stranger is compared with */
    spf_outcome *searches, *pairs; /* [count] and [count][opponents]; unused ones have no name */
} session;

static spf_status ask(spf_face **face, spf_query *query, void *context, size_t index)
{
    const session *job = context;
    const trial *one = &job->trials[index];
    if (!one->member && one->person != NONE)
        spf_snapshot_skip_person(query, job->snapshot, one->person);
    if (one->sample) {
        *face = spf_face_retain(one->sample->face);
        return SPF_OK;
    }
    if (one->member) {
        query->skip_from = one->photo;
        query->skip_to = one->photo + 1;
    }
    return spf_snapshot_face(face, job->snapshot, one->photo);
}

/* The query's roster starts with the person at place `first`. */
static spf_outcome outcome_of(const session *job, const trial *one, const spf_query *query,
                              size_t first)
{
    const spf_labels *labels = &job->snapshot->labels;
    size_t best = first + query->ranking.hits[0].person;
    bool counts = !query->contested && (!one->member || best == one->person);
    return (spf_outcome){one->member, counts ? query->stranger_rate : 1,
                         one->sample ? one->sample->name : labels->names[one->person],
                         labels->names[best]};
}

/* As spf_gallery_verify() would. */
static spf_status compare(spf_outcome *out, const session *job, const trial *one, const void *probe,
                          uint32_t person)
{
    const spf_snapshot *snapshot = job->snapshot;
    spf_person_roster alone;
    SPF_TRY(spf_person_roster_open(&alone, snapshot, person));
    spf_hit hit;
    spf_query query = {.probe = probe, .ranking = {&hit, .capacity = 1}};
    if (one->member && !one->sample) {
        query.skip_from = one->photo - snapshot->roster.first[person];
        query.skip_to = query.skip_from + 1;
    }
    spf_status status = spf_method_search(&query, 1, snapshot->method, &alone.roster);
    if (status == SPF_OK)
        *out = outcome_of(job, one, &query, person);
    spf_person_roster_close(&alone);
    return status;
}

/* In a large gallery each stranger meets another stretch of the people. */
static spf_status tell(void *context, size_t index, const spf_query *query)
{
    const session *job = context;
    const trial *one = &job->trials[index];
    const spf_roster *roster = &job->snapshot->roster;
    spf_outcome *pairs = job->pairs + index * job->opponents;
    job->searches[index] = outcome_of(job, one, query, 0);
    if (one->member)
        return compare(pairs, job, one, query->probe, one->person);
    for (size_t i = 0; i < job->opponents; i++) {
        uint32_t person = (uint32_t)((index * job->opponents + i) % roster->people);
        if (person != one->person && !spf_roster_removed(roster, person))
            SPF_TRY(compare(&pairs[i], job, one, query->probe, person));
    }
    return SPF_OK;
}

static void add_trials(session *job, trial one, bool member)
{
    if (one.person == NONE || spf_snapshot_people(job->snapshot) > 1)
        job->trials[job->count++] = one;
    one.member = true;
    if (member)
        job->trials[job->count++] = one;
}

static spf_status is_enrolled(bool *out, const spf_snapshot *snapshot, uint32_t person,
                              const spf_face *face)
{
    const uint32_t *first = snapshot->roster.first;
    for (uint32_t photo = first[person]; photo < first[person + 1] && !*out; photo++) {
        spf_face *stored;
        SPF_TRY(spf_snapshot_face(&stored, snapshot, photo));
        *out = spf_face_equal(stored, face);
        spf_face_free(stored);
    }
    return SPF_OK;
}

static spf_status add_sample(session *job, const spf_sample *sample)
{
    spf_person *people;
    size_t count;
    uint32_t person;
    bool enrolled = false;
    SPF_TRY(
        spf_gallery_people_with(&people, &count, job->snapshot->gallery, sample->name, sample->id));
    bool known = count == 1 && spf_snapshot_find_person(&person, job->snapshot, people->person);
    spf_people_free(people);
    if (count > 1) /* which gives the error */
        SPF_TRY(spf_gallery_find(&(spf_person){0}, job->snapshot->gallery, sample->name, NULL));
    if (known)
        SPF_TRY(is_enrolled(&enrolled, job->snapshot, person, sample->face));
    if (!enrolled)
        add_trials(job, (trial){sample, NONE, .person = known ? person : NONE}, known);
    return SPF_OK;
}

static spf_status list_trials(session *job, spf_samples samples)
{
    const spf_roster *roster = &job->snapshot->roster;
    size_t photos = job->snapshot->photos, count = SPF_MIN(photos, MOST_ENROLLED_PHOTOS);
    uint32_t *places = spf_snapshot_photos(job->snapshot);
    if (!places)
        return SPF_FAIL_MEMORY();
    for (size_t i = 0; i < count; i++) {
        uint32_t photo = places[(uint64_t)i * photos / count], person = roster->person[photo];
        add_trials(job, (trial){NULL, photo, .person = person},
                   roster->first[person + 1] - roster->first[person] > 1);
    }
    free(places);
    for (size_t i = 0; i < samples.count && count > 0; i++)
        if (samples.items[i].face)
            SPF_TRY(add_sample(job, &samples.items[i]));
    return SPF_OK;
}

static void drop_unused(spf_outcomes *outcomes, size_t places)
{
    for (size_t i = 0; i < places; i++)
        if (outcomes->items[i].best)
            outcomes->items[outcomes->count++] = outcomes->items[i];
}

static spf_status run(spf_outcomes *searches, spf_outcomes *pairs, session *job)
{
    const spf_snapshot *snapshot = job->snapshot;
    job->opponents =
        SPF_MIN(spf_divide_up(MOST_PAIRS, SPF_MAX(job->count, 1)), snapshot->roster.people);
    job->searches = searches->items = spf_zalloc(job->count, sizeof(spf_outcome));
    job->pairs = pairs->items = spf_zalloc(job->count * job->opponents, sizeof(spf_outcome));
    if (!job->searches || !job->pairs)
        return SPF_FAIL_MEMORY();
    SPF_TRY(spf_batch_run(&(spf_batch){job->count, 1, ask, tell, job}, snapshot->method,
                          &snapshot->roster, &snapshot->gallery->runtime));
    searches->count = job->count;
    drop_unused(pairs, job->count * job->opponents);
    return SPF_OK;
}

spf_status spf_trials_run(spf_outcomes *searches, spf_outcomes *pairs, const spf_snapshot *snapshot,
                          spf_samples samples)
{
    *searches = *pairs = (spf_outcomes){0};
    size_t photos = SPF_MIN(snapshot->photos, MOST_ENROLLED_PHOTOS) + samples.count;
    session job = {snapshot, .trials = spf_alloc(photos, 2 * sizeof(trial))};
    spf_status status = job.trials ? list_trials(&job, samples) : SPF_FAIL_MEMORY();
    if (status == SPF_OK)
        status = run(searches, pairs, &job);
    free(job.trials);
    return status;
}
