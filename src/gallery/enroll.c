/* Adding photos. Faces are checked and described on all threads before the gallery is locked, so
 * other writers wait only while they are stored. */
#include <stdio.h>

#include "core/error.h"
#include "core/util.h"
#include "face/record.h"
#include "gallery/find.h"
#include "gallery/templates.h"
#include "store/history.h"

typedef struct enrolling {
    spf_gallery *gallery;
    spf_enrolment *entries;
    size_t count;
    spf_method *method;
    bool described;     /* each photo's template can be stored with it, and is in `templates` */
    uint8_t *templates; /* [count] */
    bool *accepted;     /* [count]: passed the checks that need no gallery */
    bool refresh;       /* the gallery is left without current templates */
} enrolling;

static void set_outcome(spf_enrolment *entry, spf_status status)
{
    *entry = (spf_enrolment){entry->name,      entry->face,     entry->source,
                             .status = status, .id = entry->id, .to_person = entry->to_person};
    if (status != SPF_OK)
        snprintf(entry->reason, sizeof entry->reason, "%s", spf_last_error());
}

/* An empty gallery takes the caller's method. */
static spf_status choose_method(spf_transaction *transaction, void *context)
{
    enrolling *job = context;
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

static uint8_t *template_of(const enrolling *job, size_t index)
{
    return job->templates + index * spf_template_size(job->method);
}

static spf_status check_and_describe(const enrolling *job, size_t index)
{
    const spf_enrolment *entry = &job->entries[index];
    spf_naming naming;
    if (!entry->face || (!entry->name && !entry->to_person))
        return SPF_FAIL(SPF_ERR_ARGUMENT, "enrolment needs a name and a face");
    if (!entry->to_person)
        SPF_TRY(spf_naming_make(&naming, entry->name, entry->id));
    SPF_TRY(spf_face_check(NULL, entry->face));
    if (!job->described)
        return SPF_OK;
    uint8_t *template = template_of(job, index);
    return spf_method_describe(template, template + job->method->code_size, job->method,
                               entry->face);
}

static spf_status prepare_one(void *context, size_t index)
{
    const enrolling *job = context;
    spf_status status = check_and_describe(job, index);
    set_outcome(&job->entries[index], status);
    job->accepted[index] = status == SPF_OK;
    return status == SPF_ERR_MEMORY ? status : SPF_OK;
}

static spf_status prepare_all(enrolling *job)
{
    free(job->templates);
    job->templates = spf_alloc(job->count, job->described ? spf_template_size(job->method) : 0);
    if (!job->templates)
        return SPF_FAIL_MEMORY();
    return spf_parallel_for(&job->gallery->runtime, job->count, prepare_one, job);
}

/* Somebody of that name who has no id and has this very photo, as when a list gains its ids. */
static spf_status find_unnumbered(spf_person_row *out, spf_transaction *transaction,
                                  const char *name, uint64_t digest)
{
    spf_numbers found = {0};
    spf_photo_row same = {0};
    spf_status status = spf_store_find_people(&found, transaction, name, "");
    for (size_t i = 0; i < found.count && status == SPF_OK && !same.id; i++) {
        status = spf_store_person(out, transaction, found.items[i]);
        if (status == SPF_OK && !*out->about.id)
            status = spf_store_find_photo(&same, transaction, found.items[i], digest);
    }
    if (!same.id)
        *out = (spf_person_row){0};
    free(found.items);
    return status;
}

/* Finds or adds the entry's person. */
static spf_status settle_person(spf_transaction *transaction, spf_enrolment *entry, uint64_t digest)
{
    spf_person_row person;
    spf_naming naming;
    if (entry->to_person) {
        entry->person = entry->to_person;
        return spf_store_person(&person, transaction, entry->to_person);
    }
    SPF_TRY(spf_naming_make(&naming, entry->name, entry->id));
    SPF_TRY(spf_find_person(&person, transaction, naming.name, naming.id));
    if (!person.about.person) {
        if (*naming.id)
            SPF_TRY(find_unnumbered(&person, transaction, naming.name, digest));
        entry->new_person = !person.about.person;
        memcpy(person.about.name, naming.name, sizeof naming.name);
        memcpy(person.about.id, naming.id, sizeof naming.id);
        SPF_TRY(spf_store_put_person(transaction, &person));
    }
    entry->person = person.about.person;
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

static spf_status add(spf_transaction *transaction, const enrolling *job, size_t index,
                      spf_span record)
{
    spf_enrolment *entry = &job->entries[index];
    spf_photo_row photo = {.digest = spf_face_digest(record)}, same = {0};
    SPF_TRY(settle_person(transaction, entry, photo.digest));
    photo.person = entry->person;
    if (!entry->new_person)
        SPF_TRY(spf_store_find_photo(&same, transaction, photo.person, photo.digest));
    entry->photo = same.id;
    if (same.id)
        return SPF_OK;
    SPF_TRY(settle_templates(transaction, job, entry->face));
    SPF_TRY(spf_store_add_photo(transaction, &photo, record, entry->source ? entry->source : ""));
    entry->photo = photo.id;
    entry->added = true;
    return job->described
               ? spf_template_put(transaction, job->method, photo.id, template_of(job, index))
               : SPF_OK;
}

static spf_status store_one(spf_transaction *transaction, const enrolling *job, size_t index)
{
    spf_enrolment *entry = &job->entries[index];
    void *record;
    size_t size;
    set_outcome(entry, SPF_OK);
    SPF_TRY(spf_face_encode(&record, &size, entry->face));
    spf_status status = add(transaction, job, index, (spf_span){record, size});
    free(record);
    if (status != SPF_ERR_AMBIGUOUS && status != SPF_ERR_NOT_FOUND)
        return status;
    set_outcome(entry, status);
    return SPF_OK;
}

static spf_status store_all(spf_transaction *transaction, void *context)
{
    enrolling *job = context;
    uint64_t prepared_for = job->method && job->described ? spf_method_stamp(job->method) : 0;
    SPF_TRY(choose_method(transaction, job));
    if (job->described && prepared_for != spf_method_stamp(job->method))
        SPF_TRY(prepare_all(job)); /* the gallery has been rebuilt meanwhile */
    for (size_t i = 0; i < job->count; i++)
        if (job->accepted[i])
            SPF_TRY(store_one(transaction, job, i));
    job->refresh = !job->described && transaction->settings.photos > 0;
    return SPF_OK;
}

static spf_status enrol_all(enrolling *job)
{
    if (!job->accepted)
        return SPF_FAIL_MEMORY();
    SPF_TRY(spf_gallery_read(job->gallery, choose_method, job));
    SPF_TRY(prepare_all(job));
    return spf_gallery_write(job->gallery, store_all, job);
}

spf_status spf_gallery_enroll_batch(spf_gallery *gallery, spf_enrolment *entries, size_t count,
                                    bool more)
{
    SPF_REQUIRE(gallery && (entries || count == 0));
    enrolling job = {gallery, entries, count, .accepted = spf_zalloc(count, sizeof *job.accepted)};
    spf_status status = enrol_all(&job);
    free(job.accepted);
    free(job.templates);
    spf_method_free(job.method);
    for (size_t i = 0; i < count && status != SPF_OK; i++)
        set_outcome(&entries[i], status);
    return status == SPF_OK && job.refresh && !more ? spf_templates_refresh(gallery) : status;
}

spf_status spf_gallery_enroll(spf_gallery *gallery, const char *name, const spf_face *face)
{
    spf_enrolment entry = {.name = name, .face = face};
    SPF_TRY(spf_gallery_enroll_batch(gallery, &entry, 1, false));
    return entry.status == SPF_OK ? SPF_OK : SPF_FAIL(entry.status, "%s", entry.reason);
}
