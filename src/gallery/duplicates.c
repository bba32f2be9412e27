/* Finding people who are enrolled twice: each photo is searched for with its own person left out.
 */
#include "core/error.h"
#include "core/util.h"
#include "gallery/snapshot.h"
#include "search/batch.h"

/* By default a gallery without duplicates lists a pair at most about one time in five, until the
 * rate reaches that of a verification. */
static const double false_pairs = 0.2;

typedef struct pair {
    spf_hit earlier, later; /* by person */
    double rate;            /* 0 to 1 for a pair to list, else 2 */
} pair;

typedef struct pair_search {
    const int64_t *ids;
    size_t id_count;
    double false_match;
    spf_duplicate *found;
    size_t found_count;

    const spf_snapshot *snapshot;
    spf_rule rule;
    uint32_t *photos;
    pair *pairs; /* two a photo: somebody enrolled three times is a contested match */
} pair_search;

static spf_status make_query(spf_face **face, spf_query *query, void *context, size_t index)
{
    const pair_search *job = context;
    const spf_snapshot *snapshot = job->snapshot;
    uint32_t photo = job->photos[index];
    spf_snapshot_skip_person(query, snapshot, snapshot->roster.person[photo]);
    *face = NULL;
    return spf_snapshot_probe((void *)query->probe, snapshot, photo);
}

static spf_status take_result(void *context, size_t index, const spf_query *query)
{
    const pair_search *job = context;
    double rate = spf_decide(&job->rule, query).stranger_rate;
    size_t listed = rate > job->rule.false_match ? 0 : query->contested ? 2 : 1;
    for (size_t i = 0; i < 2; i++) {
        pair *found = &job->pairs[2 * index + i];
        *found = (pair){.rate = 2};
        if (i >= listed || i >= query->ranking.count)
            continue;
        spf_hit hit = query->ranking.hits[i], self = hit;
        self.photo = job->photos[index];
        self.person = job->snapshot->roster.person[self.photo];
        const uint32_t *numbers = job->snapshot->labels.people;
        *found = numbers[self.person] < numbers[hit.person] ? (pair){self, hit, rate}
                                                            : (pair){hit, self, rate};
    }
    return SPF_OK;
}

static int by_people(const pair *x, const pair *y)
{
    int order = SPF_ORDER(x->earlier.person, y->earlier.person);
    return order ? order : SPF_ORDER(x->later.person, y->later.person);
}

static int surest_first(const void *a, const void *b)
{
    const pair *x = a, *y = b;
    int order = SPF_ORDER(x->rate, y->rate);
    order = order ? order : SPF_ORDER(y->later.score, x->later.score);
    return order ? order : by_people(x, y);
}

static int by_people_then_surest(const void *a, const void *b)
{
    int order = by_people(a, b);
    return order ? order : surest_first(a, b);
}

static spf_status gather(pair_search *job, size_t count)
{
    pair *found = job->pairs;
    size_t kept = 0;
    qsort(found, count, sizeof *found, by_people_then_surest);
    for (size_t i = 0; i < count; i++)
        if (found[i].rate <= 1 && (kept == 0 || by_people(&found[kept - 1], &found[i]) != 0))
            found[kept++] = found[i];
    qsort(found, kept, sizeof *found, surest_first);

    job->found = spf_zalloc(kept, sizeof *job->found);
    if (!job->found)
        return SPF_FAIL_MEMORY();
    spf_labels labels = job->snapshot->labels;
    for (size_t i = 0; i < kept; i++)
        job->found[i] =
            (spf_duplicate){spf_labels_candidate(labels, found[i].earlier),
                            spf_labels_candidate(labels, found[i].later), found[i].rate};
    job->found_count = kept;
    return SPF_OK;
}

/* Keeps those of job->photos that were asked for. One that has been removed is nobody's duplicate.
 */
static spf_status choose_photos(size_t *count, pair_search *job)
{
    int64_t *ids = spf_alloc(job->id_count, sizeof *ids);
    if (!ids)
        return SPF_FAIL_MEMORY();
    qsort(memcpy(ids, job->ids, job->id_count * sizeof *ids), job->id_count, sizeof *ids,
          spf_numbers_order);
    *count = 0;
    for (size_t i = 0; i < job->snapshot->photos; i++) {
        int64_t id = job->snapshot->labels.photos[job->photos[i]];
        if (bsearch(&id, ids, job->id_count, sizeof id, spf_numbers_order))
            job->photos[(*count)++] = job->photos[i];
    }
    free(ids);
    return SPF_OK;
}

static spf_status search(pair_search *job)
{
    const spf_snapshot *snapshot = job->snapshot;
    size_t count = spf_snapshot_people(snapshot) > 1 ? snapshot->photos : 0;
    if (job->ids && count > 0)
        SPF_TRY(choose_photos(&count, job));
    SPF_TRY(spf_batch_run(&(spf_batch){count, 2, make_query, take_result, job}, snapshot->method,
                          &snapshot->roster, &snapshot->gallery->runtime));
    return gather(job, 2 * count);
}

static spf_status search_in(void *context, const spf_snapshot *snapshot)
{
    pair_search *job = context;
    size_t asked = job->ids ? job->id_count : snapshot->photos;
    double preset = false_pairs / (double)SPF_MAX(asked, 1U);
    SPF_TRY(spf_rule_make_calibrated(
        &job->rule, snapshot->method, job->false_match,
        SPF_CLAMP(preset, SPF_VERIFY_FALSE_MATCH, SPF_IDENTIFY_FALSE_MATCH)));
    job->rule.site = snapshot->for_searches;
    job->snapshot = snapshot;
    job->photos = spf_snapshot_photos(snapshot);
    job->pairs = spf_alloc(SPF_MIN(asked, snapshot->photos), 2 * sizeof *job->pairs);
    spf_status status = job->photos && job->pairs ? search(job) : SPF_FAIL_MEMORY();
    free(job->pairs);
    free(job->photos);
    return status;
}

spf_status spf_gallery_duplicates(spf_duplicate **out, size_t *count, spf_gallery *gallery,
                                  const int64_t *photos, size_t photo_count, double false_match)
{
    SPF_REQUIRE(out && count);
    pair_search job = {.ids = photos, .id_count = photo_count, .false_match = false_match};
    *out = NULL;
    *count = 0;
    SPF_REQUIRE(gallery);
    SPF_TRY(spf_snapshot_use(gallery, search_in, &job));
    *out = job.found;
    *count = job.found_count;
    return SPF_OK;
}

void spf_duplicates_free(spf_duplicate *duplicates)
{
    free(duplicates);
}
