/* Each new photo is searched for twice: in the gallery without its own person, and in a roster of
 * the batch's earlier photos. A face that is surely enrolled has the nearest code or almost, so
 * both searches match a far shorter list than an identification does. */
#include "gallery/resemble.h"

#include <math.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"
#include "gallery/likeness.h"
#include "search/search.h"

enum { SHORTLIST = 2, MOST_OWN_PHOTOS = 8 };

static const size_t none = SIZE_MAX;

typedef struct measuring {
    spf_resemblance *items;
    size_t count, group; /* a task searches for a group of items in one pass */
    const spf_snapshot *snapshot;
    spf_method method;        /* the snapshot's, with the shorter list */
    uint8_t *codes, *details; /* [count]; `details` is NULL if the newcomers' templates serve */
    uint32_t *places;         /* [count + 1]: 0, 1, 2 and so on, as each photo is a person here */
    size_t *previous;         /* [count]: the same person's item before it, or `none` */
} measuring;

/* As the store would resolve them: by number, else by id, else by name. */
bool spf_identity_equal(const spf_identity *a, const spf_identity *b)
{
    if (a->person || b->person)
        return a->person == b->person;
    bool by_id = *a->naming.id && *b->naming.id;
    return by_id ? strcmp(a->naming.id, b->naming.id) == 0
                 : strcmp(a->naming.name, b->naming.name) == 0;
}

static const spf_identity *owner_of(const spf_resemblance *item)
{
    return &item->newcomer->owner;
}

static int by_owner(const void *left, const void *right)
{
    const spf_resemblance *a = *(void *const *)left, *b = *(void *const *)right;
    const spf_identity *x = owner_of(a), *y = owner_of(b);
    int order = SPF_ORDER(x->person, y->person);
    order = order || x->person ? order : strcmp(x->naming.id, y->naming.id);
    order = order || x->person || *x->naming.id ? order : strcmp(x->naming.name, y->naming.name);
    return order ? order : SPF_ORDER(a, b);
}

static spf_status link_owners(measuring *job)
{
    void **sorted = spf_alloc(job->count, sizeof *sorted);
    if (!sorted)
        return SPF_FAIL_MEMORY();
    for (size_t i = 0; i < job->count; i++)
        sorted[i] = &job->items[i];
    qsort(sorted, job->count, sizeof *sorted, by_owner);
    for (size_t i = 0; i < job->count; i++) {
        const spf_resemblance *item = sorted[i], *before = sorted[i ? i - 1 : 0];
        bool linked = before < item && spf_identity_equal(owner_of(before), owner_of(item));
        job->previous[item - job->items] = linked ? (size_t)(before - job->items) : none;
    }
    free(sorted);
    return SPF_OK;
}

static uint8_t *code_of(const measuring *job, size_t index)
{
    return job->codes + index * job->method.code_size;
}

static const void *detail_of(const measuring *job, size_t index)
{
    if (!job->method.detail_size)
        return NULL;
    return job->details ? job->details + index * job->method.detail_size
                        : job->items[index].newcomer->template + job->method.code_size;
}

static spf_status take_template(void *context, size_t index)
{
    const measuring *job = context;
    const spf_newcomer *newcomer = job->items[index].newcomer;
    if (job->details)
        return spf_method_describe(code_of(job, index),
                                   job->details + index * job->method.detail_size, &job->method,
                                   newcomer->entry->face);
    memcpy(code_of(job, index), newcomer->template, job->method.code_size);
    return SPF_OK;
}

static spf_status fetch(const void **details, uint8_t *scratch, const spf_roster *roster,
                        const uint32_t *photos, size_t count)
{
    (void)scratch;
    for (size_t i = 0; i < count; i++)
        details[i] = detail_of(roster->context, photos[i]);
    return SPF_OK;
}

static spf_pair_score match_item(const measuring *job, const void *probe, size_t index)
{
    return job->method.class->match(&job->method, probe, code_of(job, index),
                                    detail_of(job, index));
}

/* Sets `self` and `own`, and makes the query leave out that person. */
static spf_status compare_with_own(const measuring *job, size_t index, spf_query *query)
{
    spf_resemblance *item = &job->items[index];
    const spf_newcomer *newcomer = item->newcomer;
    int64_t person = newcomer->owner.person ? newcomer->owner.person : newcomer->namesake;
    spf_likeness stored = {.pair.evidence = -INFINITY};
    uint32_t place;
    bool has_photos = person && spf_snapshot_find_person(&place, job->snapshot, person);
    if (has_photos) {
        spf_snapshot_skip_person(query, job->snapshot, place);
        SPF_TRY(spf_likeness_among(&stored, job->snapshot, query->probe, query->skip_from,
                                   query->skip_to));
    }
    item->self = match_item(job, query->probe, index);
    item->namesake = has_photos ? stored.pair.evidence : INFINITY;
    item->own = newcomer->namesake ? -INFINITY : stored.pair.evidence;
    /* For a rename it is the enrolled face that counts, and not the new name's other photos. */
    size_t other = newcomer->renames && has_photos ? none : job->previous[index];
    for (int i = 0; i < MOST_OWN_PHOTOS && other != none; i++, other = job->previous[other])
        item->own = fmaxf(item->own, match_item(job, query->probe, other).evidence);
    return SPF_OK;
}

static float evidence_of(const spf_query *query)
{
    bool trusted = query->ranking.count > 0 && query->best.reason == SPF_REASON_NONE;
    return trusted ? query->best.evidence : -INFINITY;
}

/* Leaves out the photo, those after it, and the run of its person's photos before it. */
static spf_status search_earlier(measuring *job, spf_query *queries, size_t first, size_t count)
{
    size_t end = first + count;
    for (size_t i = 0; i < count; i++) {
        size_t from = first + i;
        while (from > 0 && job->previous[from] == from - 1)
            from--;
        queries[i].skip_from = (uint32_t)from;
        queries[i].skip_to = (uint32_t)end;
    }
    spf_roster earlier = {end, end, job->places, job->places, job->codes, fetch, .context = job};
    SPF_TRY(spf_method_search(queries, count, &job->method, &earlier));
    for (size_t i = 0; i < count; i++) {
        job->items[first + i].earlier = evidence_of(&queries[i]);
        job->items[first + i].earlier_index = queries[i].ranking.hits->photo;
    }
    return SPF_OK;
}

static spf_status make_probe(void *probe, const measuring *job, size_t index)
{
    const spf_method *method = &job->method;
    if (!method->class->probe_of_template)
        return spf_method_prepare(probe, method, job->items[index].newcomer->entry->face);
    method->class->probe_of_template(probe, method, code_of(job, index), detail_of(job, index));
    return SPF_OK;
}

static spf_status search_group(measuring *job, size_t first, size_t count, uint8_t *probes)
{
    const spf_method *method = &job->method;
    spf_query queries[SPF_QUERY_BATCH];
    spf_hit hits[SPF_QUERY_BATCH] = {0};
    bool all_allowed = true;
    for (size_t i = 0; i < count; i++) {
        uint8_t *probe = probes + i * method->probe_size;
        SPF_TRY(make_probe(probe, job, first + i));
        queries[i] = (spf_query){probe, .ranking = {&hits[i], .capacity = 1}};
        SPF_TRY(compare_with_own(job, first + i, &queries[i]));
        all_allowed &= job->items[first + i].newcomer->entry->allow_lookalike;
    }
    if (all_allowed)
        return SPF_OK;
    SPF_TRY(spf_method_search(queries, count, method, &job->snapshot->roster));
    for (size_t i = 0; i < count; i++) {
        job->items[first + i].enrolled = evidence_of(&queries[i]);
        job->items[first + i].place = hits[i].person;
    }
    return search_earlier(job, queries, first, count);
}

static spf_status measure_group(void *context, size_t group)
{
    measuring *job = context;
    size_t first = group * job->group, count = SPF_MIN(job->group, job->count - first);
    uint8_t *probes = spf_alloc(count, job->method.probe_size);
    spf_status status = probes ? search_group(job, first, count, probes) : SPF_FAIL_MEMORY();
    free(probes);
    return status;
}

static spf_status measure(measuring *job, bool reuse)
{
    if (!job->codes || !job->places || !job->previous || (!reuse && !job->details))
        return SPF_FAIL_MEMORY();
    for (size_t i = 0; i <= job->count; i++)
        job->places[i] = (uint32_t)i;
    SPF_TRY(link_owners(job));
    const spf_runtime *runtime = &job->snapshot->gallery->runtime;
    SPF_TRY(spf_parallel_for(reuse ? NULL : runtime, job->count, take_template, job));
    job->group =
        SPF_CLAMP(job->count / (4 * spf_parallel_width(runtime)), 1U, (size_t)SPF_QUERY_BATCH);
    return spf_parallel_for(runtime, spf_divide_up(job->count, job->group), measure_group, job);
}

spf_status spf_resemblance_measure(spf_resemblance *items, size_t count,
                                   const spf_snapshot *snapshot, bool reuse)
{
    const spf_method *method = snapshot->method;
    measuring job = {items,
                     count,
                     .snapshot = snapshot,
                     .codes = spf_alloc(count, method->code_size),
                     .details = reuse ? NULL : spf_alloc(count, method->detail_size),
                     .places = spf_alloc(count + 1, sizeof *job.places),
                     .previous = spf_alloc(count, sizeof *job.previous)};
    spf_method_copy(&job.method, method);
    job.method.shortlist = SHORTLIST;
    spf_status status = measure(&job, reuse);
    free(job.codes);
    free(job.details);
    free(job.places);
    free(job.previous);
    return status;
}
