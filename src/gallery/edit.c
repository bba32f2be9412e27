/* Adding a person, and changing their name, id or consent. */
#include "core/error.h"
#include "core/util.h"
#include "gallery/find.h"
#include "gallery/remove.h"

/* The fields that are not NULL are set. */
typedef struct edit {
    int64_t person; /* 0 for a new one */
    const char *name, *id;
    const int64_t *consent;
    const char *note;
    int64_t added;
} edit;

/* An id is one person's. Somebody without one must not take a name that is in use, since nothing
 * that users type would tell the two apart. */
static spf_status check_distinct(spf_transaction *transaction, const spf_person *person)
{
    spf_numbers found = {0};
    spf_status status = spf_store_find_people(&found, transaction, person->name, person->id);
    bool taken = found.count > 1 || (found.count == 1 && found.items[0] != person->person);
    free(found.items);
    if (status != SPF_OK || !taken)
        return status;
    return SPF_FAIL(SPF_ERR_EXISTS, "%s already has somebody %s \"%s\"", transaction->label,
                    *person->id ? "with the id" : "called",
                    *person->id ? person->id : person->name);
}

static spf_status set_fields(spf_person *person, const edit *job)
{
    if (job->name)
        SPF_TRY(spf_name_normalise(person->name, job->name));
    if (job->id)
        SPF_TRY(spf_id_normalise(person->id, job->id));
    if (!job->consent)
        return SPF_OK;
    person->consent = *job->consent;
    *person->consent_note = '\0';
    spf_status status = *job->note ? spf_name_normalise(person->consent_note, job->note) : SPF_OK;
    return status == SPF_OK ? SPF_OK
                            : SPF_FAIL(status, "a note of consent is spelled like a name, and %s",
                                       spf_last_error());
}

static spf_status apply(spf_transaction *transaction, void *context)
{
    edit *job = context;
    spf_person_row row = {0};
    if (job->person)
        SPF_TRY(spf_store_person(&row, transaction, job->person));
    if (row.damaged && !job->name)
        return SPF_NAME_DAMAGED(transaction, job->person, 0);
    spf_person before = row.about, *after = &row.about;
    SPF_TRY(set_fields(after, job));
    bool renamed = strcmp(before.name, after->name) != 0 || strcmp(before.id, after->id) != 0;
    if (renamed)
        SPF_TRY(check_distinct(transaction, after));
    if (renamed || before.consent != after->consent ||
        strcmp(before.consent_note, after->consent_note) != 0)
        SPF_TRY(spf_store_put_person(transaction, &row));
    job->added = after->person;
    return SPF_OK;
}

spf_status spf_gallery_add_person(int64_t *out, spf_gallery *gallery, const char *name,
                                  const char *id)
{
    SPF_REQUIRE(out);
    *out = 0;
    SPF_REQUIRE(gallery && name);
    edit job = {.name = name, .id = id};
    SPF_TRY(spf_gallery_write(gallery, apply, &job));
    *out = job.added;
    return SPF_OK;
}

static spf_status change(spf_gallery *gallery, edit *job)
{
    if (job->person == 0)
        return SPF_FAIL(SPF_ERR_NOT_FOUND, "%s has no person 0", spf_store_label(gallery->store));
    return spf_gallery_write(gallery, apply, job);
}

spf_status spf_gallery_set_name(spf_gallery *gallery, int64_t person, const char *name)
{
    SPF_REQUIRE(gallery && name);
    return change(gallery, &(edit){person, .name = name});
}

spf_status spf_gallery_set_id(spf_gallery *gallery, int64_t person, const char *id)
{
    SPF_REQUIRE(gallery);
    return change(gallery, &(edit){person, .id = id ? id : ""});
}

spf_status spf_gallery_set_consent(spf_gallery *gallery, int64_t person, int64_t when,
                                   const char *note)
{
    SPF_REQUIRE(gallery && when >= 0);
    return change(gallery, &(edit){person, .consent = &when, .note = note ? note : ""});
}

typedef struct renaming {
    spf_naming from, to;
    bool merge;
} renaming;

static spf_status rename_or_merge(spf_transaction *transaction, void *context)
{
    const renaming *job = context;
    spf_person_row person, holder;
    SPF_TRY(spf_require_person(&person, transaction, &job->from));
    SPF_TRY(spf_find_person(&holder, transaction, job->to.name, ""));
    if (!holder.about.person || holder.about.person == person.about.person)
        return apply(transaction, &(edit){person.about.person, .name = job->to.name});
    if (!job->merge)
        return SPF_FAIL(SPF_ERR_EXISTS, "%s already has somebody called \"%s\"", transaction->label,
                        job->to.name);
    return spf_merge_into(transaction, &person, &holder);
}

spf_status spf_gallery_rename(spf_gallery *gallery, const char *name, const char *new_name,
                              bool merge)
{
    SPF_REQUIRE(gallery && name && new_name);
    renaming job = {.merge = merge};
    SPF_TRY(spf_naming_make(&job.from, name, NULL));
    SPF_TRY(spf_naming_make(&job.to, new_name, NULL));
    return spf_gallery_regroup(gallery, rename_or_merge, &job);
}
