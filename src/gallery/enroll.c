/* Adding photos. Faces are checked, described and screened on all threads before the gallery is
 * locked, so other writers wait only while they are stored. */
#include "core/error.h"
#include "core/util.h"
#include "face/record.h"
#include "gallery/screen.h"
#include "gallery/templates.h"
#include "store/history.h"

typedef struct enrolling {
    spf_gallery *gallery;
    spf_newcomer *newcomers;
    size_t count;
    spf_method *method;
    bool described;     /* each photo's template can be stored with it */
    uint8_t *templates; /* [count] */
    uint64_t stamp;     /* of the method that made those */
    bool refresh;       /* the gallery is left without current templates */
} enrolling;

/* An empty gallery takes the caller's method. */
static spf_status choose_method(spf_transaction *transaction, enrolling *job)
{
    const spf_settings *settings = &transaction->settings;
    size_t people, photos;
    SPF_TRY(spf_store_count(&people, &photos, transaction));
    spf_method_free(job->method);
    SPF_TRY(spf_gallery_method(&job->method, job->gallery, settings,
                               photos ? spf_gallery_own_spec(job->gallery, settings)
                                      : spf_gallery_chosen_spec(job->gallery, settings)));
    job->described = !job->method->class->fit &&
                     (!photos || settings->templates == spf_method_stamp(job->method));
    return SPF_OK;
}

/* Refuses the one entry, unless the failure is the machine's. */
static spf_status refuse_on_failure(spf_newcomer *newcomer, spf_status status)
{
    if (status != SPF_OK)
        spf_newcomer_refuse(newcomer, status);
    return status == SPF_ERR_MEMORY ? status : SPF_OK;
}

static bool is_unknown_owner(spf_status status)
{
    return status == SPF_ERR_AMBIGUOUS || status == SPF_ERR_NOT_FOUND;
}

static spf_status check_entry(spf_newcomer *newcomer)
{
    const spf_enrolment *entry = newcomer->entry;
    if (!entry->face || (!entry->name && !entry->to_person))
        return SPF_FAIL(SPF_ERR_ARGUMENT, "enrolment needs a name and a face");
    if (!entry->to_person)
        SPF_TRY(spf_naming_make(&newcomer->owner.naming, entry->name, entry->id));
    SPF_TRY(spf_face_check(NULL, entry->face));
    void *record;
    size_t size;
    SPF_TRY(spf_face_encode(&record, &size, entry->face));
    newcomer->digest = spf_face_digest((spf_span){record, size});
    free(record);
    return SPF_OK;
}

static spf_status check_one(void *context, size_t index)
{
    spf_newcomer *newcomer = &((enrolling *)context)->newcomers[index];
    return refuse_on_failure(newcomer, check_entry(newcomer));
}

typedef spf_status step_fn(spf_transaction *transaction, const enrolling *job,
                           spf_newcomer *newcomer);

/* Takes a step for each entry that has not been refused. */
static spf_status for_each_entry(spf_transaction *transaction, enrolling *job, step_fn *step)
{
    SPF_TRY(choose_method(transaction, job));
    for (size_t i = 0; i < job->count; i++) {
        spf_newcomer *each = &job->newcomers[i];
        if (i % SPF_SQL_PARAMETERS == 0 && job->count > 1)
            SPF_TRY(spf_newcomers_find_new(
                each, SPF_MIN(job->count - i, (size_t)SPF_SQL_PARAMETERS), transaction));
        spf_status status = each->status ? SPF_OK : step(transaction, job, each);
        SPF_TRY(is_unknown_owner(status) ? refuse_on_failure(each, status) : status);
    }
    return SPF_OK;
}

static spf_status look_up_one(spf_transaction *transaction, const enrolling *job,
                              spf_newcomer *newcomer)
{
    (void)job;
    return spf_newcomer_look_up(newcomer, transaction);
}

static spf_status look_up_all(spf_transaction *transaction, void *job)
{
    return for_each_entry(transaction, job, look_up_one);
}

static spf_status describe(uint8_t *template, const spf_method *method, const spf_face *face)
{
    return spf_method_describe(template, template + method->code_size, method, face);
}

static spf_status describe_one(void *context, size_t index)
{
    const enrolling *job = context;
    spf_newcomer *newcomer = &job->newcomers[index];
    if (!spf_newcomer_is_wanted(newcomer))
        return SPF_OK;
    uint8_t *template = job->templates + index * spf_template_size(job->method);
    newcomer->template = template;
    return refuse_on_failure(newcomer, describe(template, job->method, newcomer->entry->face));
}

/* Everything that changes nothing. */
static spf_status prepare(enrolling *job)
{
    const spf_runtime *runtime = &job->gallery->runtime;
    SPF_TRY(spf_parallel_for(runtime, job->count, check_one, job));
    SPF_TRY(spf_gallery_read(job->gallery, look_up_all, job));
    if (job->described) {
        job->stamp = spf_method_stamp(job->method);
        job->templates = spf_alloc(job->count, spf_template_size(job->method));
        if (!job->templates)
            return SPF_FAIL_MEMORY();
        SPF_TRY(spf_parallel_for(runtime, job->count, describe_one, job));
    }
    if (!job->method->calibration)
        return SPF_OK;
    return spf_newcomers_screen(job->newcomers, job->count, job->gallery, job->stamp);
}

static bool takes_namesake(const spf_newcomer *newcomer)
{
    return newcomer->namesake && (newcomer->photo || newcomer->namesake_fits);
}

/* Finds or adds the entry's person. */
static spf_status settle_person(spf_transaction *transaction, const spf_newcomer *newcomer)
{
    spf_person_row person, namesake;
    SPF_TRY(spf_newcomer_find_owner(&person, newcomer, transaction));
    bool known = person.about.person;
    if (!known && takes_namesake(newcomer)) {
        SPF_TRY(spf_store_person(&namesake, transaction, newcomer->namesake));
        if (!*namesake.about.id) {
            memcpy(namesake.about.id, person.about.id, sizeof namesake.about.id);
            person = namesake;
        }
    }
    newcomer->entry->new_person = !person.about.person;
    if (!known)
        SPF_TRY(spf_store_put_person(transaction, &person));
    newcomer->entry->person = person.about.person;
    return SPF_OK;
}

/* Before a photo is added, makes the settings true of the gallery with it. */
static spf_status settle_templates(spf_transaction *transaction, const enrolling *job,
                                   const spf_face *face)
{
    spf_settings *settings = &transaction->settings;
    uint64_t stamp = job->described ? spf_method_stamp(job->method) : 0;
    if (settings->templates && settings->templates != stamp)
        SPF_TRY(spf_templates_drop(transaction));
    if (settings->photos == 0) {
        spf_settings_adopt(settings, job->method);
        settings->cropped = face->cropped;
        settings->templates = stamp;
    }
    return SPF_OK;
}

/* The prepared template may be missing or stale, if the gallery has changed meanwhile. */
static spf_status store_template(spf_transaction *transaction, const enrolling *job,
                                 const spf_newcomer *newcomer)
{
    const spf_enrolment *entry = newcomer->entry;
    if (newcomer->template && job->stamp == spf_method_stamp(job->method))
        return spf_template_put(transaction, job->method, entry->photo, newcomer->template);
    uint8_t *template = spf_alloc(1, spf_template_size(job->method));
    spf_status status = template ? describe(template, job->method, entry->face) : SPF_FAIL_MEMORY();
    if (status == SPF_OK)
        status = spf_template_put(transaction, job->method, entry->photo, template);
    free(template);
    return status;
}

static spf_status store_face(spf_transaction *transaction, const spf_newcomer *newcomer)
{
    spf_enrolment *entry = newcomer->entry;
    spf_photo_row photo = {.person = entry->person, .digest = newcomer->digest};
    void *record;
    size_t size;
    SPF_TRY(spf_face_encode(&record, &size, entry->face));
    spf_status status = spf_store_add_photo(transaction, &photo, (spf_span){record, size},
                                            entry->source ? entry->source : "");
    free(record);
    entry->photo = photo.id;
    return status;
}

static spf_status store_one(spf_transaction *transaction, const enrolling *job,
                            spf_newcomer *newcomer)
{
    spf_enrolment *entry = newcomer->entry;
    spf_photo_row same = {0};
    SPF_TRY(settle_person(transaction, newcomer));
    if (!entry->new_person)
        SPF_TRY(spf_store_find_photo(&same, transaction, entry->person, newcomer->digest));
    entry->photo = same.id;
    entry->added = !same.id;
    if (same.id)
        return SPF_OK;
    SPF_TRY(settle_templates(transaction, job, entry->face));
    SPF_TRY(store_face(transaction, newcomer));
    return job->described ? store_template(transaction, job, newcomer) : SPF_OK;
}

static spf_status store_all(spf_transaction *transaction, void *context)
{
    enrolling *job = context;
    SPF_TRY(for_each_entry(transaction, job, store_one));
    job->refresh = !job->described && transaction->settings.photos > 0;
    return SPF_OK;
}

static void foresee(const spf_newcomer *newcomer)
{
    spf_enrolment *entry = newcomer->entry;
    entry->person = takes_namesake(newcomer) ? newcomer->namesake : newcomer->owner.person;
    entry->new_person = !entry->person;
    entry->photo = newcomer->photo;
    entry->added = !entry->photo;
}

/* `failure` is that of the whole batch. */
static void set_outcome(spf_newcomer *newcomer, spf_status failure)
{
    spf_enrolment *entry = newcomer->entry;
    if (failure != SPF_OK)
        spf_newcomer_refuse(newcomer, failure);
    entry->status = newcomer->status;
    if (entry->status == SPF_OK)
        return;
    entry->added = entry->new_person = false;
    entry->photo = entry->person = 0;
}

static spf_status enrol(enrolling *job, spf_enrolment *entries, bool for_real)
{
    job->newcomers = spf_zalloc(job->count, sizeof *job->newcomers);
    spf_status status = job->newcomers ? SPF_OK : SPF_FAIL_MEMORY();
    for (size_t i = 0; i < job->count; i++) {
        spf_newcomer newcomer = {.entry = &entries[i]};
        entries[i].reason[0] = '\0';
        if (job->newcomers)
            job->newcomers[i] = newcomer;
        else
            set_outcome(&newcomer, status);
    }
    SPF_TRY(status);
    status = prepare(job);
    if (status == SPF_OK && for_real)
        status = spf_gallery_write(job->gallery, store_all, job);
    for (size_t i = 0; i < job->count; i++) {
        if (!for_real)
            foresee(&job->newcomers[i]);
        set_outcome(&job->newcomers[i], status);
    }
    free(job->newcomers);
    free(job->templates);
    spf_method_free(job->method);
    return status;
}

spf_status spf_gallery_enroll_batch(spf_gallery *gallery, spf_enrolment *entries, size_t count,
                                    bool more)
{
    SPF_REQUIRE(gallery && (entries || count == 0));
    enrolling job = {gallery, .count = count};
    SPF_TRY(enrol(&job, entries, true));
    return job.refresh && !more ? spf_templates_refresh(gallery) : SPF_OK;
}

spf_status spf_gallery_enroll_preview(spf_gallery *gallery, spf_enrolment *entries, size_t count)
{
    SPF_REQUIRE(gallery && (entries || count == 0));
    return enrol(&(enrolling){gallery, .count = count}, entries, false);
}

spf_status spf_gallery_enroll(spf_gallery *gallery, const char *name, const spf_face *face)
{
    spf_enrolment entry = {.name = name, .face = face};
    SPF_TRY(spf_gallery_enroll_batch(gallery, &entry, 1, false));
    return entry.status == SPF_OK ? SPF_OK : SPF_FAIL(entry.status, "%s", entry.reason);
}
