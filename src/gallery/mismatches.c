/* Finding people who have two faces: each photo is compared with its person's earlier ones, as
 * enrolment compared it. */
#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "gallery/likeness.h"

typedef struct search {
    spf_duplicate *found;
    size_t found_count;

    const spf_snapshot *snapshot;
    uint32_t *photos;   /* [snapshot->photos]: their places */
    spf_likeness *fits; /* of each of those */
} search;

static spf_status compare_one(void *context, size_t index)
{
    const search *job = context;
    const spf_snapshot *snapshot = job->snapshot;
    uint32_t photo = job->photos[index];
    uint32_t first = snapshot->roster.first[snapshot->roster.person[photo]];
    job->fits[index] = (spf_likeness){.pair.evidence = -INFINITY};
    if (photo == first)
        return SPF_OK;
    void *probe = spf_alloc(1, snapshot->method->probe_size);
    spf_status status = probe ? spf_snapshot_probe(probe, snapshot, photo) : SPF_FAIL_MEMORY();
    if (status == SPF_OK)
        status = spf_likeness_among(&job->fits[index], snapshot, probe, first, photo);
    free(probe);
    return status;
}

static spf_status gather(search *job)
{
    const spf_snapshot *snapshot = job->snapshot;
    size_t count = 0;
    for (size_t i = 0; i < snapshot->photos; i++)
        count += spf_likeness_is_unlike(snapshot, job->fits[i].pair.evidence);
    job->found = spf_zalloc(count, sizeof *job->found);
    if (!job->found)
        return SPF_FAIL_MEMORY();
    for (size_t i = 0; i < snapshot->photos; i++) {
        spf_likeness fit = job->fits[i];
        if (!spf_likeness_is_unlike(snapshot, fit.pair.evidence))
            continue;
        spf_hit earlier = {snapshot->roster.person[fit.photo], fit.photo, fit.pair.score};
        spf_hit later = {earlier.person, job->photos[i], fit.pair.score};
        job->found[job->found_count++] =
            (spf_duplicate){spf_labels_candidate(snapshot->labels, earlier),
                            spf_labels_candidate(snapshot->labels, later), NAN};
    }
    return SPF_OK;
}

static spf_status search_in(void *context, const spf_snapshot *snapshot)
{
    search *job = context;
    spf_rule rule;
    SPF_TRY(spf_rule_make_calibrated(&rule, snapshot->method, 0, SPF_IDENTIFY_FALSE_MATCH));
    job->snapshot = snapshot;
    job->photos = spf_snapshot_photos(snapshot);
    job->fits = spf_alloc(snapshot->photos, sizeof *job->fits);
    spf_status status = job->photos && job->fits ? SPF_OK : SPF_FAIL_MEMORY();
    if (status == SPF_OK)
        status = spf_parallel_for(&snapshot->gallery->runtime, snapshot->photos, compare_one, job);
    if (status == SPF_OK)
        status = gather(job);
    free(job->photos);
    free(job->fits);
    return status;
}

spf_status spf_gallery_mismatches(spf_duplicate **out, size_t *count, spf_gallery *gallery)
{
    SPF_REQUIRE(out && count);
    search job = {0};
    *out = NULL;
    *count = 0;
    SPF_REQUIRE(gallery);
    SPF_TRY(spf_snapshot_use(gallery, search_in, &job));
    *out = job.found;
    *count = job.found_count;
    return SPF_OK;
}
