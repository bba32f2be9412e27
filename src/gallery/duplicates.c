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
    spf_snapshot_skip_person(query, snapshot, snapshot->census.person[photo]);
    return spf_gallery_face(face, snapshot->gallery, snapshot->census.photo_id[photo]);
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
        self.person = job->snapshot->census.person[self.photo];
        *seen =
            self.person < hit.person ? (sighting){self, hit, rate} : (sighting){hit, self, rate};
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
    spf_legend legend = spf_snapshot_legend(job->snapshot);
    for (size_t i = 0; i < pairs; i++)
        job->found[i] = (spf_duplicate){spf_legend_candidate(legend, seen[i].earlier),
                                        spf_legend_candidate(legend, seen[i].later), seen[i].rate};
    job->found_count = pairs;
    return SPF_OK;
}

static spf_status search(hunt *job, size_t asked)
{
    const spf_snapshot *snapshot = job->snapshot;
    size_t count = 0;
    for (size_t i = 0; i < asked && snapshot->index.roster.people > 1; i++) {
        job->photos[count] = (uint32_t)i;
        /* A photo that has been removed is nobody's duplicate. */
        count +=
            !job->ids || spf_census_find_photo(&job->photos[count], &snapshot->census, job->ids[i]);
    }
    SPF_TRY(spf_batch_run(&(spf_batch){count, 2, ask, tell, job}, snapshot->index.method,
                          &snapshot->index.roster, &snapshot->gallery->runtime));
    return gather(job, 2 * count);
}

static spf_status hunt_in(void *context, const spf_snapshot *snapshot)
{
    hunt *job = context;
    size_t asked = job->ids ? job->id_count : snapshot->index.roster.photos;
    double preset = false_pairs / (double)SPF_MAX(asked, 1U);
    SPF_TRY(spf_rule_make_calibrated(
        &job->rule, snapshot->index.method, job->false_match,
        SPF_CLAMP(preset, SPF_VERIFY_FALSE_MATCH, SPF_IDENTIFY_FALSE_MATCH)));
    job->rule.site = snapshot->site;
    job->snapshot = snapshot;
    job->photos = spf_alloc(asked, sizeof *job->photos);
    job->sightings = spf_alloc(asked, 2 * sizeof *job->sightings);
    spf_status status = job->photos && job->sightings ? search(job, asked) : SPF_FAIL_MEMORY();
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
