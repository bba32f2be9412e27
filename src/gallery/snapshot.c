/* Loading a gallery for searching. Codes are read at once and details as searches ask for them.
 * Whatever is missing, out of date, damaged or another method's is derived from the faces instead.
 */
#include "gallery/snapshot.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "gallery/face_record.h"
#include "gallery/templates.h"

/* Copies each stored detail, or reads the face that it must be derived from. */
static spf_status read_stored(uint8_t *const *out, spf_face **faces, const spf_snapshot *snapshot,
                              const uint32_t *photos, size_t count)
{
    spf_store *store = snapshot->gallery->store;
    for (size_t i = 0; i < count; i++) {
        int64_t id = snapshot->census.photo_id[photos[i]];
        spf_span detail;
        spf_status status =
            spf_template_get(&detail, store, snapshot->index.method, SPF_RECORD_DETAIL, id);
        if (status == SPF_OK)
            memcpy(out[i], detail.data, detail.size);
        else
            SPF_TRY(status == SPF_ERR_DAMAGED ? spf_face_fetch(&faces[i], store, id) : status);
    }
    return SPF_OK;
}

static spf_status derive_detail(void *detail, const spf_method *method, const spf_face *face)
{
    void *code = spf_alloc(1, method->code_size);
    spf_status status = code ? spf_method_describe(code, detail, method, face) : SPF_FAIL_MEMORY();
    free(code);
    return status;
}

/* A photo's records never change, so they may be read from a later revision. */
static spf_status read_details(uint8_t *const *out, void *context, const uint32_t *photos,
                               size_t count)
{
    const spf_snapshot *snapshot = context;
    spf_face *faces[SPF_FETCH_BATCH] = {0};
    spf_transaction transaction;
    SPF_TRY(spf_transaction_begin(&transaction, snapshot->gallery, false));
    spf_status status =
        spf_transaction_end(&transaction, read_stored(out, faces, snapshot, photos, count));
    for (size_t i = 0; i < count; i++) {
        if (status == SPF_OK && faces[i])
            status = derive_detail(out[i], snapshot->index.method, faces[i]);
        spf_face_free(faces[i]);
    }
    return status;
}

typedef struct code_loading {
    spf_snapshot *snapshot;
    bool *loaded;
} code_loading;

static void load_code(void *context, int64_t id, spf_span code)
{
    code_loading *job = context;
    spf_index *index = &job->snapshot->index;
    uint32_t photo;
    if (code.size != index->method->code_size ||
        !spf_census_find_photo(&photo, &job->snapshot->census, id))
        return;
    memcpy(index->codes + photo * code.size, code.data, code.size);
    job->loaded[photo] = true;
}

static spf_status load_codes(spf_snapshot *snapshot, spf_store *store)
{
    spf_index *index = &snapshot->index;
    const spf_face_source *faces = &snapshot->census.faces;
    SPF_TRY(spf_index_reserve(index, faces));
    code_loading job = {snapshot, spf_zalloc(faces->photos, sizeof *job.loaded)};
    if (!job.loaded)
        return SPF_FAIL_MEMORY();
    spf_status status =
        spf_store_scan(store, spf_template_key(index->method, SPF_RECORD_CODE, 0), load_code, &job);
    for (size_t photo = 0; photo < faces->photos && status == SPF_OK; photo++)
        if (!job.loaded[photo])
            status = spf_index_describe(index, faces, photo);
    free(job.loaded);
    return status;
}

static spf_status load(spf_snapshot *snapshot, const spf_transaction *transaction)
{
    const spf_gallery *gallery = snapshot->gallery;
    const spf_settings *settings = &transaction->settings;
    spf_index *index = &snapshot->index;
    SPF_TRY(spf_census_take(&snapshot->census, transaction->store));
    SPF_TRY(*gallery->method
                ? spf_method_create(&index->method, gallery->method, gallery->runtime.isa)
                : spf_transaction_method(&index->method, transaction));
    if (spf_method_is_kind(index->method, settings->method) &&
        settings->calibrated == index->method->class->info.version)
        snapshot->site = (spf_correction){settings->factor, settings->false_match};

    if (spf_templates_current(settings, index->method)) {
        spf_status status = spf_templates_load_basis(index->method, transaction->store);
        if (status != SPF_ERR_DAMAGED)
            return status == SPF_OK ? load_codes(snapshot, transaction->store) : status;
    }
    return spf_index_derive(index, &snapshot->census.faces, &gallery->runtime);
}

static spf_status renew(spf_gallery *gallery, const spf_transaction *transaction)
{
    spf_snapshot_release(gallery->latest);
    gallery->latest = NULL;
    spf_snapshot *snapshot = malloc(sizeof *snapshot);
    if (!snapshot)
        return SPF_FAIL_MEMORY();
    *snapshot = (spf_snapshot){1, gallery, transaction->settings.revision,
                               .index = {.read_details = read_details, .context = snapshot}};
    spf_status status = load(snapshot, transaction);
    if (status == SPF_OK)
        gallery->latest = snapshot;
    else
        spf_snapshot_release(snapshot);
    return status;
}

/* *out may need releasing also after a failure. */
static spf_status acquire(spf_snapshot **out, spf_gallery *gallery)
{
    spf_transaction transaction;
    SPF_TRY(spf_transaction_begin(&transaction, gallery, false));
    bool current = gallery->latest && gallery->latest->revision == transaction.settings.revision;
    spf_status status = current ? SPF_OK : renew(gallery, &transaction);
    *out = gallery->latest;
    if (*out)
        (*out)->holders++;
    return spf_transaction_end(&transaction, status);
}

static bool has_changed(spf_gallery *gallery, int64_t revision)
{
    spf_transaction transaction;
    return spf_transaction_begin(&transaction, gallery, false) == SPF_OK &&
           spf_transaction_end(&transaction, SPF_OK) == SPF_OK &&
           transaction.settings.revision != revision;
}

spf_status spf_snapshot_use(spf_gallery *gallery, spf_snapshot_fn *work, void *context)
{
    spf_status status;
    bool again;
    do {
        spf_snapshot *snapshot = NULL;
        status = acquire(&snapshot, gallery);
        if (status == SPF_OK)
            status = work(context, snapshot);
        again = snapshot && (status == SPF_ERR_DAMAGED || status == SPF_ERR_NOT_FOUND) &&
                has_changed(gallery, snapshot->revision);
        spf_snapshot_release(snapshot);
    } while (again);
    return status;
}

void spf_snapshot_release(spf_snapshot *snapshot)
{
    if (!snapshot || --snapshot->holders > 0)
        return;
    spf_index_clear(&snapshot->index);
    spf_census_clear(&snapshot->census);
    free(snapshot);
}
