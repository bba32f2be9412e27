/* Opening, describing and closing a gallery. */
#include "gallery/handle.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "gallery/snapshot.h"

spf_gallery_options spf_gallery_defaults(void)
{
    return (spf_gallery_options){.mode = SPF_OPEN_READ};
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
    spf_status status =
        chosen.method ? spf_method_normalise(gallery->method, chosen.method) : SPF_OK;
    if (status == SPF_OK)
        status = spf_store_open(&gallery->store, path, chosen.mode);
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
    spf_store_close(gallery->store);
    pthread_mutex_destroy(&gallery->lock);
    free(gallery);
}

spf_status spf_transaction_begin(spf_transaction *out, spf_gallery *gallery, bool write)
{
    if (write && !gallery->writable)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s was opened for reading only",
                        spf_store_label(gallery->store));
    *out = (spf_transaction){.gallery = gallery, .store = gallery->store};
    pthread_mutex_lock(&gallery->lock);
    spf_status status = spf_store_begin(out->store, write);
    if (status == SPF_OK)
        status = spf_store_read_settings(&out->settings, out->store);
    if (status != SPF_OK)
        spf_transaction_end(out, status);
    return status;
}

spf_status spf_transaction_end(spf_transaction *transaction, spf_status status)
{
    if (status == SPF_OK && transaction->changed) {
        transaction->settings.revision++;
        status = spf_store_write_settings(transaction->store, &transaction->settings);
    }
    status = spf_store_end(transaction->store, status);
    pthread_mutex_unlock(&transaction->gallery->lock);
    return status;
}

spf_status spf_transaction_method(spf_method **out, const spf_transaction *transaction)
{
    const spf_gallery *gallery = transaction->gallery;
    const char *own = transaction->settings.method;
    const char *spec = *own ? own : *gallery->method ? gallery->method : NULL;
    spf_status status = spf_method_create(out, spec, gallery->runtime.isa);
    if (status == SPF_ERR_ARGUMENT)
        return SPF_FAIL(SPF_ERR_FORMAT, "%s: %s", spf_store_label(gallery->store),
                        spf_last_error());
    return status;
}

spf_status spf_transaction_photo(spf_photo_row *out, const spf_transaction *transaction, int64_t id)
{
    if (id > 0)
        SPF_TRY(spf_store_find_photo(out, transaction->store, (spf_photo_row){.id = id}));
    if (id > 0 && out->id == id)
        return SPF_OK;
    return SPF_FAIL(SPF_ERR_NOT_FOUND, "%s has no photo %lld", spf_store_label(transaction->store),
                    (long long)id);
}

spf_status spf_gallery_lacks(const spf_gallery *gallery, const char *name)
{
    return SPF_FAIL(SPF_ERR_NOT_FOUND, "%s has nobody called \"%s\"",
                    spf_store_label(gallery->store), name);
}

static spf_status describe(spf_gallery_info *out, const spf_transaction *transaction)
{
    const spf_settings *settings = &transaction->settings;
    spf_method *method;
    SPF_TRY(spf_transaction_method(&method, transaction));
    *out = (spf_gallery_info){
        .format = SPF_STORE_FORMAT,
        .cropped = settings->cropped,
        .site_calibrated = settings->calibrated == method->class->info.version,
        .revision = settings->revision,
    };
    memcpy(out->method, method->spec, sizeof out->method);
    spf_method_info searching = method->class->info;
    spf_method_free(method);
    if (*transaction->gallery->method)
        SPF_TRY(spf_method_check(&searching, transaction->gallery->method));
    out->detector = searching.detector;
    return spf_store_count(&out->people, &out->photos, transaction->store);
}

spf_status spf_gallery_describe(spf_gallery_info *out, spf_gallery *gallery)
{
    SPF_REQUIRE(out && gallery);
    spf_transaction transaction;
    SPF_TRY(spf_transaction_begin(&transaction, gallery, false));
    return spf_transaction_end(&transaction, describe(out, &transaction));
}
