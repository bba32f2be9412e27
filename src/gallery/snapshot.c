/* Each search reads the gallery's revision, and takes the latest snapshot if that has the same.
 * Otherwise it makes the next one, while searches under way keep theirs. */
#include "gallery/snapshot.h"

#include "core/error.h"
#include "core/util.h"

enum { MOST_RUNS = 8 };

typedef struct acquisition {
    spf_gallery *gallery;
    uint64_t snapshots_made; /* before the transaction began */
    spf_snapshot *snapshot;
} acquisition;

/* Takes the latest snapshot, and tells whether it has that revision. */
static bool take_latest(acquisition *job, int64_t revision)
{
    spf_snapshot_release(job->snapshot);
    pthread_mutex_lock(&job->gallery->lock);
    job->snapshot = job->gallery->latest;
    if (job->snapshot)
        job->snapshot->holders++;
    pthread_mutex_unlock(&job->gallery->lock);
    return job->snapshot && job->snapshot->settings.revision == revision;
}

static void publish(spf_gallery *gallery, spf_snapshot *snapshot)
{
    snapshot->holders++;
    pthread_mutex_lock(&gallery->lock);
    spf_snapshot *earlier = gallery->latest;
    gallery->latest = snapshot;
    gallery->snapshots_made++;
    pthread_mutex_unlock(&gallery->lock);
    spf_snapshot_release(earlier);
}

static spf_status update(acquisition *job, spf_transaction *transaction)
{
    spf_gallery *gallery = job->gallery;
    if (take_latest(job, transaction->settings.revision))
        return SPF_OK;
    spf_snapshot *earlier = job->snapshot;
    if (earlier && job->snapshots_made != gallery->snapshots_made &&
        earlier->settings.sequence > transaction->settings.sequence) {
        job->snapshots_made = gallery->snapshots_made;
        transaction->connection->again = true; /* another thread has seen a later state */
        return SPF_FAIL(SPF_ERR_IO, "%s changes too fast to be read", transaction->label);
    }
    spf_status status = spf_snapshot_load(&job->snapshot, gallery, transaction, earlier);
    if (status == SPF_OK)
        publish(gallery, job->snapshot);
    spf_snapshot_release(earlier);
    return status;
}

static spf_status acquire(spf_transaction *transaction, void *context)
{
    acquisition *job = context;
    if (take_latest(job, transaction->settings.revision))
        return SPF_OK;
    if (pthread_mutex_lock(&job->gallery->updating) != 0)
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "%s cannot be searched by a callback while it is being loaded",
                        transaction->label);
    spf_status status = update(job, transaction);
    pthread_mutex_unlock(&job->gallery->updating);
    return status;
}

/* On running again it keeps the first failure's message, unless something has changed. */
spf_status spf_snapshot_use(spf_gallery *gallery, spf_snapshot_fn *work, void *context)
{
    acquisition job = {.gallery = gallery};
    spf_status status = SPF_OK;
    char message[SPF_ERROR_SIZE];
    int64_t failed_revision = -1;
    for (int run = 0; run < MOST_RUNS; run++) {
        job.snapshots_made = gallery->snapshots_made;
        spf_status acquired = spf_gallery_read(gallery, acquire, &job);
        if (acquired != SPF_OK || job.snapshot->settings.revision == failed_revision) {
            status = acquired != SPF_OK ? acquired : SPF_FAIL(status, "%s", message);
            break;
        }
        status = work(context, job.snapshot);
        if (status != SPF_ERR_NOT_FOUND && status != SPF_ERR_DAMAGED)
            break;
        failed_revision = job.snapshot->settings.revision;
        memcpy(message, spf_last_error(), sizeof message);
    }
    spf_snapshot_release(job.snapshot);
    return status;
}

bool spf_snapshot_find_person(uint32_t *out, const spf_snapshot *snapshot, int64_t person)
{
    const spf_roster *roster = &snapshot->roster;
    for (*out = (uint32_t)roster->people; (*out)-- > 0;)
        if (roster->numbers[*out] == person)
            return !spf_roster_removed(roster, *out);
    return false;
}

uint32_t *spf_snapshot_photos(const spf_snapshot *snapshot)
{
    const spf_roster *roster = &snapshot->roster;
    uint32_t *places = spf_zalloc(snapshot->photos, sizeof *places);
    for (uint32_t photo = 0, count = 0; places && photo < roster->photos; photo++)
        if (!spf_roster_removed(roster, roster->person[photo]))
            places[count++] = photo;
    return places;
}

spf_status spf_snapshot_face(spf_face **out, const spf_snapshot *snapshot, uint32_t photo)
{
    return spf_gallery_face(out, snapshot->gallery, snapshot->labels.photos[photo]);
}

static spf_status probe_of_template(void *out, const spf_snapshot *snapshot, uint32_t photo)
{
    const spf_method *method = snapshot->method;
    const spf_roster *roster = &snapshot->roster;
    const void *detail = NULL;
    uint8_t *scratch = spf_alloc(1, method->detail_size);
    if (!scratch)
        return SPF_FAIL_MEMORY();
    spf_status status =
        method->detail_size ? roster->fetch(&detail, scratch, roster, &photo, 1) : SPF_OK;
    if (status == SPF_OK)
        method->class->probe_of_template(out, method, roster->codes + photo * method->code_size,
                                         detail);
    free(scratch);
    return status;
}

spf_status spf_snapshot_probe(void *out, const spf_snapshot *snapshot, uint32_t photo)
{
    if (snapshot->method->class->probe_of_template)
        return probe_of_template(out, snapshot, photo);
    spf_face *face;
    SPF_TRY(spf_snapshot_face(&face, snapshot, photo));
    spf_status status = spf_method_prepare(out, snapshot->method, face);
    spf_face_free(face);
    return status;
}

spf_status spf_person_roster_open(spf_person_roster *out, const spf_snapshot *snapshot,
                                  uint32_t person)
{
    const spf_roster *all = &snapshot->roster;
    uint32_t first = all->first[person], photos = all->first[person + 1] - first;
    *out =
        (spf_person_roster){.bounds = {0, photos}, .zeros = spf_zalloc(photos, sizeof(uint32_t))};
    if (!out->zeros)
        return SPF_FAIL_MEMORY();
    out->roster = (spf_roster){.people = 1,
                               .photos = photos,
                               .person = out->zeros,
                               .first = out->bounds,
                               .codes = all->codes + first * snapshot->method->code_size,
                               .fetch = all->fetch,
                               .context = all->context,
                               .reader = all->reader,
                               .offset = first};
    return SPF_OK;
}

void spf_person_roster_close(spf_person_roster *alone)
{
    free(alone->zeros);
}
