/* Adding photos. Faces are checked and described on all threads, then stored in order. */
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"
#include "gallery/face_record.h"
#include "gallery/templates.h"

typedef struct prepared {
    char name[SPF_NAME_SIZE];
    void *record;
    size_t size;
} prepared;

typedef struct enrolling {
    spf_transaction transaction;
    spf_method *method;
    bool empty;   /* nobody is enrolled yet */
    bool in_step; /* each new photo's template can be stored with it */
    spf_enrolment *entries;
    prepared *ready;
    uint8_t *templates;
} enrolling;

static spf_status prepare_or_refuse(enrolling *job, size_t index)
{
    const spf_enrolment *entry = &job->entries[index];
    prepared *ready = &job->ready[index];
    if (!entry->name || !entry->face)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "enrolment needs a name and a face");
    SPF_TRY(spf_name_normalise(ready->name, entry->name));
    SPF_TRY(spf_face_check(NULL, entry->face));
    SPF_TRY(spf_face_encode(&ready->record, &ready->size, entry->face));
    if (!job->in_step)
        return SPF_OK;
    uint8_t *template = job->templates + index * spf_template_size(job->method);
    return spf_method_describe(template, template + job->method->code_size, job->method,
                               entry->face);
}

static spf_status prepare(void *context, size_t index)
{
    enrolling *job = context;
    spf_enrolment *entry = &job->entries[index];
    entry->status = prepare_or_refuse(job, index);
    if (entry->status != SPF_OK)
        snprintf(entry->reason, sizeof entry->reason, "%s", spf_last_error());
    return entry->status == SPF_ERR_MEMORY ? entry->status : SPF_OK;
}

static spf_status store_photo(enrolling *job, size_t index, spf_photo_row photo)
{
    spf_store *store = job->transaction.store;
    const prepared *ready = &job->ready[index];
    const char *source = job->entries[index].source ? job->entries[index].source : "";
    SPF_TRY(spf_store_add_photo(store, photo));
    SPF_TRY(spf_store_put(store, (spf_record_key){SPF_RECORD_FACE, photo.id, 0},
                          (spf_span){ready->record, ready->size}));
    SPF_TRY(spf_store_put(store, (spf_record_key){SPF_RECORD_SOURCE, photo.id, 0},
                          (spf_span){source, strnlen(source, SPF_NAME_SIZE - 1)}));
    if (job->in_step)
        return spf_template_put(store, job->method, photo.id,
                                job->templates + index * spf_template_size(job->method));
    return job->transaction.changed ? SPF_OK : spf_templates_drop(&job->transaction);
}

static spf_status add(enrolling *job, size_t index)
{
    spf_store *store = job->transaction.store;
    spf_enrolment *entry = &job->entries[index];
    const prepared *ready = &job->ready[index];
    spf_person_row person;
    SPF_TRY(spf_store_find_person(&person, store, ready->name));
    entry->new_person = !person.id;
    if (entry->new_person)
        SPF_TRY(spf_store_name_person(store, &person, ready->name));

    spf_photo_row same,
        photo = {0, person.id, spf_face_digest((spf_span){ready->record, ready->size})};
    SPF_TRY(spf_store_find_photo(&same, store, photo));
    entry->photo = same.id;
    if (same.id)
        return SPF_OK;
    SPF_TRY(spf_store_next_id(&photo.id, store, SPF_RECORD_FACE));
    SPF_TRY(store_photo(job, index, photo));
    if (job->empty)
        job->transaction.settings.cropped = entry->face->cropped;
    job->empty = false;
    job->transaction.changed = entry->added = true;
    entry->photo = photo.id;
    return SPF_OK;
}

static spf_status enrol_some(enrolling *job, size_t count)
{
    memset(job->ready, 0, count * sizeof *job->ready);
    spf_status status = spf_parallel_for(&job->transaction.gallery->runtime, count, prepare, job);
    for (size_t i = 0; i < count; i++) {
        if (status == SPF_OK && job->entries[i].status == SPF_OK)
            status = add(job, i);
        free(job->ready[i].record);
    }
    return status;
}

/* An empty gallery takes the caller's method, and has no templates that could be out of date. */
static spf_status choose_method(enrolling *job)
{
    spf_transaction *transaction = &job->transaction;
    spf_settings *settings = &transaction->settings;
    spf_photo_row any;
    SPF_TRY(spf_store_find_photo(&any, transaction->store, (spf_photo_row){0}));
    job->empty = !any.id;
    const char *chosen = transaction->gallery->method;
    if (job->empty && *chosen && strcmp(chosen, settings->method) != 0)
        *settings = (spf_settings){.revision = settings->revision};
    SPF_TRY(spf_transaction_method(&job->method, transaction));
    if (job->empty) {
        memcpy(settings->method, job->method->spec, sizeof settings->method);
        settings->derived = job->method->class->info.version;
    }
    job->in_step = !job->method->class->fit && spf_templates_current(settings, job->method);
    return SPF_OK;
}

static spf_status enrol_all(enrolling *job, spf_enrolment *entries, size_t count)
{
    SPF_TRY(choose_method(job));
    size_t most = SPF_MIN(count, SPF_TEMPLATES_AT_ONCE);
    job->ready = spf_alloc(most, sizeof *job->ready);
    job->templates = spf_alloc(most, spf_template_size(job->method));
    if (!job->ready || !job->templates)
        return SPF_FAIL_MEMORY();
    for (size_t done = 0; done < count; done += most) {
        job->entries = entries + done;
        SPF_TRY(enrol_some(job, SPF_MIN(most, count - done)));
    }
    return SPF_OK;
}

static void reset(spf_enrolment *entries, size_t count, spf_status status)
{
    for (spf_enrolment *entry = entries; count > 0; entry++, count--) {
        *entry = (spf_enrolment){entry->name, entry->face, entry->source, .status = status};
        if (status != SPF_OK)
            snprintf(entry->reason, sizeof entry->reason, "%s", spf_last_error());
    }
}

spf_status spf_gallery_enroll_batch(spf_gallery *gallery, spf_enrolment *entries, size_t count,
                                    bool more)
{
    SPF_REQUIRE(gallery && (entries || count == 0));
    reset(entries, count, SPF_OK);
    enrolling job = {0};
    spf_status status = spf_transaction_begin(&job.transaction, gallery, true);
    if (status == SPF_OK)
        status = spf_transaction_end(&job.transaction, enrol_all(&job, entries, count));
    free(job.templates);
    free(job.ready);
    spf_method_free(job.method);
    if (status != SPF_OK)
        reset(entries, count, status);
    else if (!more && !job.in_step && !job.empty)
        spf_templates_refresh(gallery);
    return status;
}

spf_status spf_gallery_enroll(spf_gallery *gallery, const char *name, const spf_face *face)
{
    spf_enrolment entry = {.name = name, .face = face};
    SPF_TRY(spf_gallery_enroll_batch(gallery, &entry, 1, false));
    return entry.status == SPF_OK ? SPF_OK : SPF_FAIL(entry.status, "%s", entry.reason);
}
