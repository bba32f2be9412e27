/* Storing what is derived from the faces. */
#include "gallery/templates.h"

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"
#include "gallery/faces.h"
#include "store/people.h"

spf_status spf_template_put(spf_transaction *transaction, const spf_method *method, int64_t photo,
                            const uint8_t *template)
{
    uint64_t stamp = spf_method_stamp(method);
    if (method->detail_size)
        SPF_TRY(spf_store_put(transaction, (spf_record_key){SPF_RECORD_DETAIL, photo, stamp},
                              (spf_span){template + method->code_size, method->detail_size}));
    return spf_store_put(transaction, (spf_record_key){SPF_RECORD_CODE, photo, stamp},
                         (spf_span){template, method->code_size});
}

static spf_record_key basis_key(const spf_method *method)
{
    return (spf_record_key){SPF_RECORD_BASIS, 1, spf_method_stamp(method)};
}

spf_status spf_templates_load_basis(spf_method *method, spf_transaction *transaction)
{
    if (!method->class->fit)
        return SPF_OK;
    spf_span basis;
    SPF_TRY(spf_store_get(&basis, transaction, basis_key(method)));
    return spf_method_load(method, basis.data, basis.size);
}

spf_status spf_templates_drop(spf_transaction *transaction)
{
    transaction->settings.templates = 0;
    SPF_TRY(spf_store_erase_all(transaction, SPF_RECORD_CODE));
    SPF_TRY(spf_store_erase_all(transaction, SPF_RECORD_DETAIL));
    return spf_store_erase_all(transaction, SPF_RECORD_BASIS);
}

void spf_settings_adopt(spf_settings *settings, const spf_method *method)
{
    strncpy(settings->method, method->spec, sizeof settings->method);
    strncpy(settings->model, method->model, sizeof settings->model);
    if (settings->calibrated != spf_method_stamp(method))
        settings->calibrated = 0;
}

/* Photos are described this many side by side, and then stored. */
enum { CHUNK = 128 };

typedef struct derivation {
    spf_transaction *transaction;
    spf_method *method;
    const spf_runtime *runtime;
    uint32_t *person, *ids; /* of each photo */
    size_t people, photos;
    int64_t last_person;
    spf_stored_faces faces;
    size_t done;
    uint8_t *templates; /* of one chunk */
} derivation;

static spf_status list_photo(void *context, const spf_person_row *person, spf_photo_row photo,
                             spf_photo_records records)
{
    (void)records;
    derivation *job = context;
    if (!photo.id)
        return SPF_OK;
    if (job->photos == (size_t)job->transaction->settings.photos)
        return SPF_LISTS_DISAGREE(job->transaction);
    job->people += person->about.person != job->last_person;
    job->last_person = person->about.person;
    job->person[job->photos] = (uint32_t)job->people - 1;
    job->ids[job->photos++] = (uint32_t)photo.id;
    return SPF_OK;
}

static spf_status store_basis(derivation *job)
{
    void *basis = NULL;
    size_t size = 0;
    SPF_TRY(spf_method_fit(&basis, &size, job->method, &job->faces.source, job->runtime));
    spf_status status =
        basis ? spf_store_put(job->transaction, basis_key(job->method), (spf_span){basis, size})
              : SPF_OK;
    free(basis);
    return status;
}

static spf_status describe_one(void *context, size_t index)
{
    derivation *job = context;
    uint8_t *template = job->templates + index * spf_template_size(job->method);
    spf_face *face;
    SPF_TRY(job->faces.source.read(&face, &job->faces, job->done + index));
    spf_status status =
        spf_method_describe(template, template + job->method->code_size, job->method, face);
    spf_face_free(face);
    return status;
}

static int ascending(const void *a, const void *b)
{
    return SPF_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* A fit reads the faces person by person, but records are put in the order of their numbers. */
static spf_status store_templates(derivation *job)
{
    size_t size = spf_template_size(job->method);
    job->templates = spf_alloc(CHUNK, size);
    if (!job->templates)
        return SPF_FAIL_MEMORY();
    qsort(job->ids, job->photos, sizeof *job->ids, ascending);
    while (job->done < job->photos) {
        size_t count = SPF_MIN(job->photos - job->done, CHUNK);
        SPF_TRY(spf_parallel_for(job->runtime, count, describe_one, job));
        for (size_t i = 0; i < count; i++)
            SPF_TRY(spf_template_put(job->transaction, job->method, job->ids[job->done++],
                                     job->templates + i * size));
        SPF_TRY(spf_progress(job->runtime, job->done, job->photos));
    }
    return SPF_OK;
}

static spf_status store_all(derivation *job)
{
    SPF_TRY(spf_store_people(job->transaction, 1, INT64_MAX,
                             (spf_record_key){.kind = SPF_RECORD_SOURCE}, list_photo, job));
    if (job->photos == 0)
        return SPF_OK;
    spf_stored_faces_init(&job->faces, job->transaction, job->people, job->photos, job->person,
                          job->ids);
    SPF_TRY(store_basis(job));
    return store_templates(job);
}

static spf_status derive(spf_transaction *transaction, spf_method *method,
                         const spf_runtime *runtime)
{
    spf_settings *settings = &transaction->settings;
    SPF_TRY(spf_templates_drop(transaction));
    derivation job = {transaction, method, runtime,
                      .person = spf_alloc((size_t)settings->photos, sizeof *job.person),
                      .ids = spf_alloc((size_t)settings->photos, sizeof *job.ids)};
    spf_status status = job.person && job.ids ? store_all(&job) : SPF_FAIL_MEMORY();
    free(job.templates);
    free(job.person);
    free(job.ids);
    spf_settings_adopt(settings, method);
    settings->templates = spf_method_stamp(method);
    settings->photos_sequence = settings->sequence + 1;
    return status;
}

static spf_status refresh(spf_transaction *transaction, void *context)
{
    spf_gallery *gallery = context;
    const spf_settings *settings = &transaction->settings;
    if (settings->photos == 0)
        return SPF_OK;
    spf_method *method;
    SPF_TRY(spf_gallery_method(&method, gallery, settings, settings->method));
    spf_status status = settings->templates == spf_method_stamp(method)
                            ? SPF_OK
                            : derive(transaction, method, &gallery->runtime);
    spf_method_free(method);
    return status;
}

spf_status spf_templates_refresh(spf_gallery *gallery)
{
    spf_status status = spf_gallery_write(gallery, refresh, gallery);
    if (status != SPF_OK)
        spf_error_set("the change was made, but the templates are not renewed: %s",
                      spf_last_error());
    return status;
}

typedef struct rebuilding {
    spf_gallery *gallery;
    const char *spec;
} rebuilding;

/* It takes whichever model is installed now. */
static spf_status rebuild(spf_transaction *transaction, void *context)
{
    const rebuilding *job = context;
    const spf_runtime *runtime = &job->gallery->runtime;
    spf_method *method;
    SPF_TRY(spf_method_create(
        &method, job->spec ? job->spec : spf_gallery_own_spec(job->gallery, &transaction->settings),
        runtime->isa));
    spf_status status = derive(transaction, method, runtime);
    spf_method_free(method);
    return status;
}

spf_status spf_gallery_rebuild(spf_gallery *gallery, const char *method)
{
    SPF_REQUIRE(gallery);
    return spf_gallery_write(gallery, rebuild, &(rebuilding){gallery, method});
}
