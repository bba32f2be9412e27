/* Adding photos. Faces are checked and described on all threads, while one stores them in order. */
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"
#include "gallery/face_record.h"
#include "gallery/templates.h"

/* Entries go through in chunks. This many keeps the threads busy, and the templates in the cache.
 */
enum { CHUNK = 64, SLOTS = 2 * CHUNK };

typedef struct prepared {
    char name[SPF_NAME_SIZE];
    void *record;
    size_t size;
    uint8_t *template;
} prepared;

typedef struct enrolling {
    spf_transaction transaction;
    spf_method *method;
    bool empty;   /* nobody is enrolled yet */
    bool in_step; /* each new photo's template can be stored with it */
    spf_enrolment *entries;
    size_t stored, readied; /* entries so far */
    prepared slots[SLOTS];  /* entry i has slot i % SLOTS */
    uint8_t *templates;
} enrolling;

static spf_status prepare(prepared *ready, const enrolling *job, const spf_enrolment *entry)
{
    free(ready->record);
    ready->record = NULL;
    if (!entry->name || !entry->face)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "enrolment needs a name and a face");
    SPF_TRY(spf_name_normalise(ready->name, entry->name));
    SPF_TRY(spf_face_check(NULL, entry->face));
    SPF_TRY(spf_face_encode(&ready->record, &ready->size, entry->face));
    if (!job->in_step)
        return SPF_OK;
    return spf_method_describe(ready->template, ready->template + job->method->code_size,
                               job->method, entry->face);
}

static spf_status store_photo(enrolling *job, const prepared *ready, const char *source,
                              spf_photo_row photo)
{
    spf_store *store = job->transaction.store;
    SPF_TRY(spf_store_add_photo(store, photo));
    SPF_TRY(spf_store_put(store, (spf_record_key){SPF_RECORD_FACE, photo.id, 0},
                          (spf_span){ready->record, ready->size}));
    SPF_TRY(spf_store_put(store, (spf_record_key){SPF_RECORD_SOURCE, photo.id, 0},
                          (spf_span){source, strnlen(source, SPF_NAME_SIZE - 1)}));
    if (job->in_step)
        return spf_template_put(store, job->method, photo.id, ready->template);
    return job->transaction.changed ? SPF_OK : spf_templates_drop(&job->transaction);
}

static spf_status add(enrolling *job, spf_enrolment *entry, const prepared *ready)
{
    spf_store *store = job->transaction.store;
    spf_person_row person;
    SPF_TRY(spf_store_find_person(&person, store, ready->name));
    entry->new_person = !person.id;
    if (entry->new_person)
        SPF_TRY(spf_store_name_person(store, &person, ready->name));

    spf_photo_row photo = {0, person.id, spf_face_digest((spf_span){ready->record, ready->size})};
    spf_photo_row same;
    SPF_TRY(spf_store_find_photo(&same, store, photo));
    entry->photo = same.id;
    if (same.id)
        return SPF_OK;
    SPF_TRY(spf_store_next_id(&photo.id, store, SPF_RECORD_FACE));
    SPF_TRY(store_photo(job, ready, entry->source ? entry->source : "", photo));
    if (job->empty)
        job->transaction.settings.cropped = entry->face->cropped;
    job->empty = false;
    job->transaction.changed = entry->added = true;
    entry->photo = photo.id;
    return SPF_OK;
}

static spf_status store_readied(enrolling *job)
{
    for (; job->stored < job->readied; job->stored++)
        if (job->entries[job->stored].status == SPF_OK)
            SPF_TRY(add(job, &job->entries[job->stored], &job->slots[job->stored % SLOTS]));
    return SPF_OK;
}

/* Task 0 stores the last chunk, and each of the others prepares an entry of the next. */
static spf_status advance(void *context, size_t task)
{
    enrolling *job = context;
    if (task == 0)
        return store_readied(job);
    size_t index = job->readied + task - 1;
    spf_enrolment *entry = &job->entries[index];
    entry->status = prepare(&job->slots[index % SLOTS], job, entry);
    if (entry->status != SPF_OK)
        snprintf(entry->reason, sizeof entry->reason, "%s", spf_last_error());
    return entry->status == SPF_ERR_MEMORY ? entry->status : SPF_OK;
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

static spf_status enrol_all(enrolling *job, size_t count)
{
    SPF_TRY(choose_method(job));
    size_t slots = SPF_MIN(count, SLOTS), size = spf_template_size(job->method);
    job->templates = spf_alloc(slots, size);
    if (!job->templates)
        return SPF_FAIL_MEMORY();
    for (size_t i = 0; i < slots; i++)
        job->slots[i].template = job->templates + i * size;
    /* For one photo, starting threads would cost more than it saves. */
    const spf_runtime *runtime = count > 1 ? &job->transaction.gallery->runtime : NULL;
    while (job->readied < count) {
        size_t chunk = SPF_MIN(count - job->readied, CHUNK);
        SPF_TRY(spf_parallel_for(runtime, 1 + chunk, advance, job));
        job->readied += chunk;
    }
    return store_readied(job);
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
    enrolling job = {.entries = entries};
    spf_status status = spf_transaction_begin(&job.transaction, gallery, true);
    if (status == SPF_OK)
        status = spf_transaction_end(&job.transaction, enrol_all(&job, count));
    for (size_t i = 0; i < SLOTS; i++)
        free(job.slots[i].record);
    free(job.templates);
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
