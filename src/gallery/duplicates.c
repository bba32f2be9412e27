/* Finding people who are enrolled twice: each photo is searched for with its own person left out.
 */
#include "core/error.h"
#include "core/util.h"
#include "gallery/snapshot.h"
#include "search/batch.h"

/* By default a gallery without duplicates lists a pair at most about one time in five, until the
 * rate reaches that of a verification. */
static const double false_pairs = 0.2;

typedef struct sighting {
    spf_hit earlier, later; /* by person */
    double rate;            /* 0 to 1 for a pair to list, else 2 */
} sighting;

typedef struct hunt {
    const int64_t *ids;
    size_t id_count;
    double false_match;
    spf_duplicate *found;
    size_t found_count;

    const spf_snapshot *snapshot;
    spf_rule rule;
    uint32_t *photos;
    sighting *sightings; /* two a photo: somebody enrolled three times is a contested match */
} hunt;

static spf_status ask(spf_face **face, spf_query *query, void *context, size_t index)
{
    const hunt *job = context;
    const spf_snapshot *snapshot = job->snapshot;
    uint32_t photo = job->photos[index];
    spf_snapshot_skip_person(query, snapshot, snapshot->roster.person[photo]);
    return spf_snapshot_face(face, snapshot, photo);
}

static spf_status tell(void *context, size_t index, const spf_query *query)
{
    const hunt *job = context;
    double rate = spf_decide(&job->rule, query).stranger_rate;
    size_t listed = rate > job->rule.false_match ? 0 : query->contested ? 2 : 1;
    for (size_t i = 0; i < 2; i++) {
        sighting *seen = &job->sightings[2 * index + i];
        *seen = (sighting){.rate = 2};
        if (i >= listed || i >= query->ranking.count)
            continue;
        spf_hit hit = query->ranking.hits[i], self = hit;
        self.photo = job->photos[index];
        self.person = job->snapshot->roster.person[self.photo];
        const uint32_t *numbers = job->snapshot->labels.people;
        *seen = numbers[self.person] < numbers[hit.person] ? (sighting){self, hit, rate}
                                                           : (sighting){hit, self, rate};
    }
    return SPF_OK;
}

static int by_people(const sighting *x, const sighting *y)
{
    int order = SPF_ORDER(x->earlier.person, y->earlier.person);
    return order ? order : SPF_ORDER(x->later.person, y->later.person);
}

static int surest_first(const void *a, const void *b)
{
    const sighting *x = a, *y = b;
    int order = SPF_ORDER(x->rate, y->rate);
    order = order ? order : SPF_ORDER(y->later.score, x->later.score);
    return order ? order : by_people(x, y);
}

static int by_people_then_surest(const void *a, const void *b)
{
    int order = by_people(a, b);
    return order ? order : surest_first(a, b);
}

static spf_status gather(hunt *job, size_t count)
{
    sighting *seen = job->sightings;
    size_t pairs = 0;
    qsort(seen, count, sizeof *seen, by_people_then_surest);
    for (size_t i = 0; i < count; i++)
        if (seen[i].rate <= 1 && (pairs == 0 || by_people(&seen[pairs - 1], &seen[i]) != 0))
            seen[pairs++] = seen[i];
    qsort(seen, pairs, sizeof *seen, surest_first);

    job->found = spf_zalloc(pairs, sizeof *job->found);
    if (!job->found)
        return SPF_FAIL_MEMORY();
    spf_labels labels = job->snapshot->labels;
    for (size_t i = 0; i < pairs; i++)
        job->found[i] = (spf_duplicate){spf_labels_candidate(labels, seen[i].earlier),
                                        spf_labels_candidate(labels, seen[i].later), seen[i].rate};
    job->found_count = pairs;
    return SPF_OK;
}

static int ascending(const void *a, const void *b)
{
    return SPF_ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

/* Keeps those of job->photos that were asked for. One that has been removed is nobody's duplicate.
 */
static spf_status choose_photos(size_t *count, hunt *job)
{
    int64_t *ids = spf_alloc(job->id_count, sizeof *ids);
    if (!ids)
        return SPF_FAIL_MEMORY();
    qsort(memcpy(ids, job->ids, job->id_count * sizeof *ids), job->id_count, sizeof *ids,
          ascending);
    *count = 0;
    for (size_t i = 0; i < job->snapshot->photos; i++) {
        int64_t id = job->snapshot->labels.photos[job->photos[i]];
        if (bsearch(&id, ids, job->id_count, sizeof id, ascending))
            job->photos[(*count)++] = job->photos[i];
    }
    free(ids);
    return SPF_OK;
}

static spf_status search(hunt *job)
{
    const spf_snapshot *snapshot = job->snapshot;
    size_t count = spf_snapshot_people(snapshot) > 1 ? snapshot->photos : 0;
    if (job->ids && count > 0)
        SPF_TRY(choose_photos(&count, job));
    SPF_TRY(spf_batch_run(&(spf_batch){count, 2, ask, tell, job}, snapshot->method,
                          &snapshot->roster, &snapshot->gallery->runtime));
    return gather(job, 2 * count);
}

static spf_status hunt_in(void *context, const spf_snapshot *snapshot)
{
    hunt *job = context;
    size_t asked = job->ids ? job->id_count : snapshot->photos;
    double preset = false_pairs / (double)SPF_MAX(asked, 1U);
    SPF_TRY(spf_rule_make_calibrated(
        &job->rule, snapshot->method, job->false_match,
        SPF_CLAMP(preset, SPF_VERIFY_FALSE_MATCH, SPF_IDENTIFY_FALSE_MATCH)));
    job->rule.site = snapshot->for_searches;
    job->snapshot = snapshot;
    job->photos = spf_snapshot_photos(snapshot);
    job->sightings = spf_alloc(SPF_MIN(asked, snapshot->photos), 2 * sizeof *job->sightings);
    spf_status status = job->photos && job->sightings ? search(job) : SPF_FAIL_MEMORY();
    free(job->sightings);
    free(job->photos);
    return status;
}

spf_status spf_gallery_duplicates(spf_duplicate **out, size_t *count, spf_gallery *gallery,
                                  const int64_t *photos, size_t photo_count, double false_match)
{
    SPF_REQUIRE(out && count);
    hunt job = {.ids = photos, .id_count = photo_count, .false_match = false_match};
    *out = NULL;
    *count = 0;
    SPF_REQUIRE(gallery);
    SPF_TRY(spf_snapshot_use(gallery, hunt_in, &job));
    *out = job.found;
    *count = job.found_count;
    return SPF_OK;
}

void spf_duplicates_free(spf_duplicate *duplicates)
{
    free(duplicates);
}
