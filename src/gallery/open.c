/* Opening, describing, copying and closing a gallery. */
#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"
#include "gallery/snapshot.h"
#include "store/copy.h"
#include "store/history.h"

spf_gallery_options spf_gallery_defaults(void)
{
    return (spf_gallery_options){.mode = SPF_OPEN_READ};
}

/* Taking it twice is then an error, not a deadlock. */
static void init_checked(pthread_mutex_t *mutex)
{
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ERRORCHECK);
    pthread_mutex_init(mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

spf_status spf_gallery_open(spf_gallery **out, const char *path, const spf_gallery_options *options)
{
    SPF_REQUIRE(out);
    *out = NULL;
    spf_gallery_options chosen = options ? *options : spf_gallery_defaults();
    SPF_REQUIRE((unsigned)chosen.mode <= SPF_OPEN_CREATE && (!path || *path));
    SPF_TRY(spf_runtime_check(&chosen.runtime));

    spf_gallery *gallery = malloc(sizeof *gallery);
    if (!gallery)
        return SPF_FAIL_MEMORY();
    *gallery = (spf_gallery){.lock = PTHREAD_MUTEX_INITIALIZER,
                             .writable = !path || chosen.mode != SPF_OPEN_READ,
                             .runtime = chosen.runtime};
    init_checked(&gallery->updating);
    spf_status status =
        chosen.method ? spf_method_normalise(gallery->method, chosen.method) : SPF_OK;
    if (status == SPF_OK)
        status = spf_store_open(&gallery->store, path, chosen.mode, &gallery->runtime);
    if (status == SPF_OK)
        *out = gallery;
    else
        spf_gallery_close(gallery);
    return status;
}

void spf_gallery_close(spf_gallery *gallery)
{
    if (!gallery)
        return;
    spf_snapshot_release(gallery->latest);
    for (size_t i = 0; i < SPF_COUNT(gallery->loaded); i++)
        spf_method_free(gallery->loaded[i]);
    spf_store_close(gallery->store);
    pthread_mutex_destroy(&gallery->updating);
    pthread_mutex_destroy(&gallery->lock);
    free(gallery);
}

const char *spf_gallery_label(const spf_gallery *gallery)
{
    return gallery ? spf_store_label(gallery->store) : NULL;
}

typedef struct description {
    spf_gallery_info *info;
    const spf_gallery *gallery;
} description;

static spf_status describe(spf_transaction *transaction, void *context)
{
    const description *job = context;
    const spf_settings *settings = &transaction->settings;
    spf_gallery_info *out = job->info;
    spf_method_facts own;
    spf_method_info searching = {0};
    SPF_TRY(spf_gallery_method_facts(&own, settings));
    if (spf_method_check(&searching, spf_gallery_chosen_spec(job->gallery, settings)) ==
        SPF_ERR_MEMORY)
        return SPF_ERR_MEMORY;
    *out = (spf_gallery_info){.format = transaction->format,
                              .cropped = settings->cropped,
                              .site_calibrated = own.known && settings->calibrated == own.stamp,
                              .revision = settings->revision,
                              .detector = searching.detector};
    snprintf(out->method, sizeof out->method, "%s", spf_gallery_own_spec(job->gallery, settings));
    memcpy(out->model, settings->model, sizeof out->model);
    return spf_store_count(&out->people, &out->photos, transaction);
}

spf_status spf_gallery_describe(spf_gallery_info *out, spf_gallery *gallery)
{
    SPF_REQUIRE(out && gallery);
    return spf_gallery_read(gallery, describe, &(description){out, gallery});
}

static spf_status tell_state(void *context, const spf_snapshot *snapshot)
{
    spf_gallery_state *out = context;
    const spf_method *method = snapshot->method;
    *out = (spf_gallery_state){
        .revision = snapshot->settings.revision,
        .lineage = snapshot->lineage,
        .people = spf_snapshot_people(snapshot),
        .next_photo = snapshot->next_photo,
        .detector = method->class->info.detector,
        .cropped = snapshot->settings.cropped,
        .lowest_false_match = method->calibration ? method->class->info.lowest_false_match : 0};
    memcpy(out->method, method->spec, sizeof out->method);
    return SPF_OK;
}

spf_status spf_gallery_poll(spf_gallery_state *out, spf_gallery *gallery)
{
    SPF_REQUIRE(out && gallery);
    return spf_snapshot_use(gallery, tell_state, out);
}

spf_status spf_gallery_copy(spf_gallery *gallery, const char *path)
{
    SPF_REQUIRE(gallery && path && *path);
    return spf_store_copy(gallery->store, path, &gallery->runtime);
}
