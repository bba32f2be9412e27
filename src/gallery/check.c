/* Verifying a whole gallery. Templates that are out of date are no damage. */
#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"
#include "gallery/templates.h"
#include "store/history.h"
#include "store/people.h"
#include "store/visits.h"

typedef struct checking {
    spf_gallery *gallery;
    spf_transaction *transaction;
    spf_method *method; /* if the templates are its own and it could be loaded */
    uint64_t stamp;     /* of the templates, if they are current */
    spf_numbers photos;
    size_t people;
    int64_t last_person;
} checking;

static spf_status note_member(void *context, const spf_person_row *person, spf_photo_row photo,
                              spf_photo_records records)
{
    checking *job = context;
    job->people += person->about.person != job->last_person;
    job->last_person = person->about.person;
    if (person->damaged)
        return SPF_NAME_DAMAGED(job->transaction, person->about.person, photo.id);
    if (photo.id && !records.source.data)
        return SPF_DAMAGED(
            job->transaction,
            "the source of photo %lld is altered; remove the photo and enrol it again",
            (long long)photo.id);
    return photo.id ? spf_numbers_add(&job->photos, photo.id) : SPF_OK;
}

static spf_status check_lists(checking *job)
{
    spf_transaction *transaction = job->transaction;
    size_t people, photos, people_rows, photo_rows;
    job->people = job->photos.count = 0;
    job->last_person = 0;
    SPF_TRY(spf_store_people(transaction, 1, INT64_MAX, (spf_record_key){.kind = SPF_RECORD_SOURCE},
                             note_member, job));
    SPF_TRY(spf_store_count(&people, &photos, transaction));
    SPF_TRY(spf_store_count_rows(&people_rows, &photo_rows, transaction));
    bool agree = job->people == people && people == people_rows && job->photos.count == photos &&
                 photos == photo_rows;
    return agree ? SPF_OK : SPF_LISTS_DISAGREE(transaction);
}

static spf_status check_template(const checking *job, spf_record_kind kind, int64_t photo,
                                 size_t size)
{
    spf_span bytes;
    SPF_TRY(spf_store_get(&bytes, job->transaction, (spf_record_key){kind, photo, job->stamp}));
    if (size && bytes.size != size)
        return SPF_DAMAGED(job->transaction, "the template of photo %lld has the wrong size",
                           (long long)photo);
    return SPF_OK;
}

static spf_status check_photo(const checking *job, int64_t photo)
{
    const spf_method *method = job->method;
    spf_face *face;
    SPF_TRY(spf_store_face(&face, job->transaction, photo));
    spf_face_free(face);
    if (job->stamp)
        SPF_TRY(check_template(job, SPF_RECORD_CODE, photo, method ? method->code_size : 0));
    if (method && method->detail_size)
        SPF_TRY(check_template(job, SPF_RECORD_DETAIL, photo, method->detail_size));
    return SPF_OK;
}

/* A method with a model is not loaded, so that a check works without it. */
static spf_status find_templates(checking *job)
{
    const spf_settings *settings = &job->transaction->settings;
    spf_method_facts own;
    SPF_TRY(spf_gallery_method_facts(&own, settings));
    job->stamp = job->photos.count > 0 && settings->templates == own.stamp ? own.stamp : 0;
    spf_method_free(job->method);
    job->method = NULL;
    if (!job->stamp || *settings->model)
        return SPF_OK;
    SPF_TRY(spf_gallery_method(&job->method, job->gallery, settings, settings->method));
    return spf_templates_load_basis(job->method, job->transaction);
}

static spf_status accept_visit(void *context, const spf_visit_row *visit)
{
    (void)context, (void)visit;
    return SPF_OK;
}

static spf_status check(spf_transaction *transaction, void *context)
{
    checking *job = context;
    job->transaction = transaction;
    SPF_TRY(spf_store_check_records(transaction));
    SPF_TRY(spf_store_visits(transaction, 0, INT64_MIN, INT64_MAX, accept_visit, NULL));
    SPF_TRY(check_lists(job));
    SPF_TRY(find_templates(job));
    for (size_t i = 0; i < job->photos.count; i++) {
        SPF_TRY(check_photo(job, job->photos.items[i]));
        SPF_TRY(spf_progress(&job->gallery->runtime, i + 1, job->photos.count));
    }
    return SPF_OK;
}

spf_status spf_gallery_check(spf_gallery *gallery)
{
    SPF_REQUIRE(gallery);
    checking job = {.gallery = gallery};
    spf_status status = spf_store_read_steadily(gallery->store, check, &job);
    spf_method_free(job.method);
    free(job.photos.items);
    return status;
}
