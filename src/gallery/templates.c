/* Storing what is derived from the faces. */
#include "gallery/templates.h"

#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"
#include "gallery/census.h"

spf_record_key spf_template_key(const spf_method *method, spf_record_kind kind, int64_t id)
{
    spf_span spec = {method->spec, strlen(method->spec)};
    return (spf_record_key){kind, id, spf_store_hash(spec, (uint64_t)method->class->info.version)};
}

bool spf_templates_current(const spf_settings *settings, const spf_method *method)
{
    return settings->derived == method->class->info.version &&
           strcmp(settings->method, method->spec) == 0;
}

spf_status spf_template_put(spf_store *store, const spf_method *method, int64_t photo,
                            const uint8_t *template)
{
    if (method->detail_size)
        SPF_TRY(spf_store_put(store, spf_template_key(method, SPF_RECORD_DETAIL, photo),
                              (spf_span){template + method->code_size, method->detail_size}));
    return spf_store_put(store, spf_template_key(method, SPF_RECORD_CODE, photo),
                         (spf_span){template, method->code_size});
}

spf_status spf_template_get(spf_span *out, spf_store *store, const spf_method *method,
                            spf_record_kind kind, int64_t photo)
{
    SPF_TRY(spf_store_get(out, store, spf_template_key(method, kind, photo)));
    if (out->size != (kind == SPF_RECORD_CODE ? method->code_size : method->detail_size))
        return SPF_DAMAGED(store, "the template of photo %lld has the wrong size",
                           (long long)photo);
    return SPF_OK;
}

spf_status spf_templates_load_basis(spf_method *method, spf_store *store)
{
    if (!method->class->fit)
        return SPF_OK;
    spf_span basis;
    SPF_TRY(spf_store_get(&basis, store, spf_template_key(method, SPF_RECORD_BASIS, 1)));
    return spf_method_load(method, basis.data, basis.size);
}

spf_status spf_templates_drop(spf_transaction *transaction)
{
    transaction->settings.derived = 0;
    transaction->changed = true;
    for (spf_record_kind kind = SPF_RECORD_CODE; kind <= SPF_RECORD_BASIS; kind++)
        SPF_TRY(spf_store_erase_all(transaction->store, kind));
    return SPF_OK;
}

/* Photos are described this many side by side, and then stored. */
enum { CHUNK = 128 };

typedef struct derivation {
    spf_method *method;
    spf_census census;
    const spf_runtime *runtime;
    uint32_t photos[CHUNK];
    uint8_t *templates;
} derivation;

static spf_status describe_one(void *context, size_t index)
{
    derivation *job = context;
    uint8_t *template = job->templates + index * spf_template_size(job->method);
    spf_face *face;
    SPF_TRY(job->census.faces.read(&face, &job->census, job->photos[index]));
    spf_status status =
        spf_method_describe(template, template + job->method->code_size, job->method, face);
    spf_face_free(face);
    return status;
}

static spf_status store_basis(derivation *job)
{
    void *basis = NULL;
    size_t size = 0;
    SPF_TRY(spf_method_fit(&basis, &size, job->method, &job->census.faces, job->runtime));
    spf_status status =
        basis ? spf_store_put(job->census.store, spf_template_key(job->method, SPF_RECORD_BASIS, 1),
                              (spf_span){basis, size})
              : SPF_OK;
    free(basis);
    return status;
}

static spf_status store_all(derivation *job)
{
    const spf_census *census = &job->census;
    if (census->faces.photos == 0)
        return SPF_OK;
    SPF_TRY(store_basis(job));
    size_t size = spf_template_size(job->method), done = 0;
    job->templates = spf_alloc(CHUNK, size);
    if (!job->templates)
        return SPF_FAIL_MEMORY();
    for (int64_t id = 1; id < census->next_id;) {
        size_t count = 0;
        for (; id < census->next_id && count < CHUNK; id++)
            count += spf_census_find_photo(&job->photos[count], census, id);
        SPF_TRY(spf_parallel_for(job->runtime, count, describe_one, job));
        for (size_t i = 0; i < count; i++)
            SPF_TRY(spf_template_put(census->store, job->method, census->photo_id[job->photos[i]],
                                     job->templates + i * size));
        SPF_TRY(spf_progress(job->runtime, done += count, census->faces.photos));
    }
    return SPF_OK;
}

static spf_status derive(spf_transaction *transaction, spf_method *method)
{
    SPF_TRY(spf_templates_drop(transaction));
    derivation job = {.method = method, .runtime = &transaction->gallery->runtime};
    spf_status status = spf_census_take(&job.census, transaction->store);
    if (status == SPF_OK)
        status = store_all(&job);
    free(job.templates);
    spf_census_clear(&job.census);
    memcpy(transaction->settings.method, method->spec, sizeof method->spec);
    transaction->settings.derived = method->class->info.version;
    return status;
}

void spf_templates_refresh(spf_gallery *gallery)
{
    spf_transaction transaction;
    if (spf_transaction_begin(&transaction, gallery, true) != SPF_OK)
        return;
    spf_method *method;
    spf_status status = spf_transaction_method(&method, &transaction);
    if (status == SPF_OK && !spf_templates_current(&transaction.settings, method))
        status = derive(&transaction, method);
    spf_method_free(method);
    spf_transaction_end(&transaction, status);
}

static spf_status rebuild(spf_transaction *transaction, const char *spec)
{
    spf_method *method;
    SPF_TRY(spec ? spf_method_create(&method, spec, transaction->gallery->runtime.isa)
                 : spf_transaction_method(&method, transaction));
    if (!spf_method_is_kind(method, transaction->settings.method))
        transaction->settings.calibrated = 0;
    spf_status status = derive(transaction, method);
    spf_method_free(method);
    return status;
}

spf_status spf_gallery_rebuild(spf_gallery *gallery, const char *method)
{
    SPF_REQUIRE(gallery);
    spf_transaction transaction;
    SPF_TRY(spf_transaction_begin(&transaction, gallery, true));
    return spf_transaction_end(&transaction, rebuild(&transaction, method));
}
