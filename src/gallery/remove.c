/* Removing photos and people, and merging people. None of it needs the gallery's model. */
#include "gallery/remove.h"

#include "core/error.h"
#include "gallery/find.h"
#include "gallery/templates.h"
#include "store/visits.h"

typedef struct regrouping {
    spf_work_fn *work;
    void *context;
    bool refresh;
} regrouping;

static spf_status regroup(spf_transaction *transaction, void *context)
{
    regrouping *job = context;
    const spf_settings *settings = &transaction->settings;
    job->refresh = false;
    SPF_TRY(job->work(transaction, job->context));
    if (settings->photos_sequence <= settings->sequence)
        return SPF_OK;
    spf_method_facts method;
    SPF_TRY(spf_gallery_method_facts(&method, settings));
    job->refresh =
        method.fitted || (method.known && !*settings->model && settings->templates != method.stamp);
    return method.fitted || !method.known ? spf_templates_drop(transaction) : SPF_OK;
}

spf_status spf_gallery_regroup(spf_gallery *gallery, spf_work_fn *work, void *context)
{
    regrouping job = {work, context, false};
    SPF_TRY(spf_gallery_write(gallery, regroup, &job));
    return job.refresh ? spf_templates_refresh(gallery) : SPF_OK;
}

/* Their visits go to `into`, if that is not 0, and so do the photos that it does not have. */
static spf_status delete_person(spf_transaction *transaction, const spf_person_row *person,
                                int64_t into)
{
    for (;;) {
        spf_photo_row photo, same = {0};
        SPF_TRY(spf_store_find_photo(&photo, transaction, person->about.person, 0));
        if (!photo.id)
            break;
        if (into)
            SPF_TRY(spf_store_find_photo(&same, transaction, into, photo.digest));
        SPF_TRY(into && !same.id ? spf_store_move_photo(transaction, photo, into)
                                 : spf_store_delete_photo(transaction, photo));
    }
    SPF_TRY(spf_store_move_visits(transaction, person->about.person, into));
    return spf_store_delete_person(transaction, person);
}

spf_status spf_merge_into(spf_transaction *transaction, const spf_person_row *person,
                          spf_person_row *into)
{
    const spf_person *gone = &person->about;
    spf_person *kept = &into->about;
    if (gone->person == kept->person)
        return SPF_OK;
    SPF_TRY(delete_person(transaction, person, kept->person));
    bool takes_id = *gone->id && !*kept->id, takes_consent = gone->consent && !kept->consent;
    if (takes_id)
        memcpy(kept->id, gone->id, sizeof kept->id);
    if (takes_consent) {
        kept->consent = gone->consent;
        memcpy(kept->consent_note, gone->consent_note, sizeof kept->consent_note);
    }
    return (takes_id || takes_consent) && !into->damaged ? spf_store_put_person(transaction, into)
                                                         : SPF_OK;
}

static spf_status merge(spf_transaction *transaction, void *context)
{
    const int64_t *numbers = context;
    spf_person_row person, into;
    SPF_TRY(spf_store_person(&person, transaction, numbers[0]));
    SPF_TRY(spf_store_person(&into, transaction, numbers[1]));
    return spf_merge_into(transaction, &person, &into);
}

spf_status spf_gallery_merge(spf_gallery *gallery, int64_t person, int64_t into)
{
    SPF_REQUIRE(gallery);
    return spf_gallery_regroup(gallery, merge, (int64_t[]){person, into});
}

static spf_status remove_named(spf_transaction *transaction, void *wanted)
{
    spf_person_row person;
    SPF_TRY(spf_require_person(&person, transaction, wanted));
    return delete_person(transaction, &person, 0);
}

spf_status spf_gallery_remove(spf_gallery *gallery, const char *name)
{
    SPF_REQUIRE(gallery && name);
    spf_naming wanted;
    SPF_TRY(spf_naming_make(&wanted, name, NULL));
    return spf_gallery_regroup(gallery, remove_named, &wanted);
}

static spf_status remove_numbered(spf_transaction *transaction, void *number)
{
    spf_person_row person;
    SPF_TRY(spf_store_person(&person, transaction, *(int64_t *)number));
    return delete_person(transaction, &person, 0);
}

spf_status spf_gallery_remove_person(spf_gallery *gallery, int64_t person)
{
    SPF_REQUIRE(gallery);
    return spf_gallery_regroup(gallery, remove_numbered, &person);
}

typedef struct photo_removal {
    int64_t photo;
    bool keep_person;
} photo_removal;

static spf_status remove_photo(spf_transaction *transaction, void *context)
{
    const photo_removal *job = context;
    spf_photo_row photo, other;
    bool has_visits;
    SPF_TRY(spf_store_photo(&photo, transaction, job->photo));
    SPF_TRY(spf_store_delete_photo(transaction, photo));
    SPF_TRY(spf_store_find_photo(&other, transaction, photo.person, 0));
    SPF_TRY(spf_store_has_visits(&has_visits, transaction, photo.person));
    if (other.id || has_visits || job->keep_person)
        return SPF_OK;
    return remove_numbered(transaction, &photo.person);
}

spf_status spf_gallery_remove_photo(spf_gallery *gallery, int64_t photo)
{
    SPF_REQUIRE(gallery);
    return spf_gallery_regroup(gallery, remove_photo, &(photo_removal){photo, false});
}

spf_status spf_gallery_remove_photo_only(spf_gallery *gallery, int64_t photo)
{
    SPF_REQUIRE(gallery);
    return spf_gallery_regroup(gallery, remove_photo, &(photo_removal){photo, true});
}
