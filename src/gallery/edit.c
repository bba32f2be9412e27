/* Removing and renaming. */
#include "core/error.h"
#include "gallery/templates.h"

/* Ends a change that took photos away from people. A basis that was fitted to them goes in the same
 * change, and is fitted anew afterwards. */
static spf_status finish_regrouping(spf_transaction *transaction, spf_status status)
{
    spf_method *method = NULL;
    if (status == SPF_OK)
        status = spf_transaction_method(&method, transaction);
    bool stale =
        method && (method->class->fit || !spf_templates_current(&transaction->settings, method));
    spf_method_free(method);
    if (stale)
        status = spf_templates_drop(transaction);
    transaction->changed = true;
    SPF_TRY(spf_transaction_end(transaction, status));
    if (stale)
        spf_templates_refresh(transaction->gallery);
    return SPF_OK;
}

static spf_status find_enrolled(spf_person_row *out, const spf_transaction *transaction,
                                const char *name)
{
    char spelling[SPF_NAME_SIZE];
    SPF_TRY(spf_name_normalise(spelling, name));
    SPF_TRY(spf_store_find_person(out, transaction->store, spelling));
    return out->id ? SPF_OK : spf_gallery_lacks(transaction->gallery, spelling);
}

/* Deletes a person. Their photos go to `heir`, if that is not 0 and does not have them already. */
static spf_status dissolve(spf_store *store, int64_t person, int64_t heir)
{
    for (;;) {
        spf_photo_row photo, same = {0};
        SPF_TRY(spf_store_find_photo(&photo, store, (spf_photo_row){.person = person}));
        if (!photo.id)
            return spf_store_delete_person(store, person);
        if (heir)
            SPF_TRY(spf_store_find_photo(&same, store, (spf_photo_row){0, heir, photo.digest}));
        if (heir && !same.id)
            SPF_TRY(spf_store_move_photo(store, photo, heir));
        else
            SPF_TRY(spf_store_delete_photo(store, photo));
    }
}

spf_status spf_gallery_remove(spf_gallery *gallery, const char *name)
{
    SPF_REQUIRE(gallery && name);
    spf_transaction transaction;
    spf_person_row person;
    SPF_TRY(spf_transaction_begin(&transaction, gallery, true));
    spf_status status = find_enrolled(&person, &transaction, name);
    if (status == SPF_OK)
        status = dissolve(transaction.store, person.id, 0);
    return finish_regrouping(&transaction, status);
}

static spf_status remove_photo(const spf_transaction *transaction, int64_t id)
{
    spf_store *store = transaction->store;
    spf_photo_row photo, other;
    SPF_TRY(spf_transaction_photo(&photo, transaction, id));
    SPF_TRY(spf_store_delete_photo(store, photo));
    SPF_TRY(spf_store_find_photo(&other, store, (spf_photo_row){.person = photo.person}));
    return other.id ? SPF_OK : spf_store_delete_person(store, photo.person);
}

spf_status spf_gallery_remove_photo(spf_gallery *gallery, int64_t photo)
{
    SPF_REQUIRE(gallery);
    spf_transaction transaction;
    SPF_TRY(spf_transaction_begin(&transaction, gallery, true));
    return finish_regrouping(&transaction, remove_photo(&transaction, photo));
}

spf_status spf_gallery_rename(spf_gallery *gallery, const char *name, const char *new_name,
                              bool merge)
{
    SPF_REQUIRE(gallery && name && new_name);
    char spelling[SPF_NAME_SIZE];
    SPF_TRY(spf_name_normalise(spelling, new_name));
    spf_transaction transaction;
    spf_person_row person, holder;
    SPF_TRY(spf_transaction_begin(&transaction, gallery, true));
    spf_store *store = transaction.store;
    spf_status status = find_enrolled(&person, &transaction, name);
    if (status == SPF_OK)
        status = spf_store_find_person(&holder, store, spelling);
    if (status != SPF_OK || holder.id == person.id)
        return spf_transaction_end(&transaction, status);
    if (holder.id && merge)
        return finish_regrouping(&transaction, dissolve(store, person.id, holder.id));

    transaction.changed = true;
    status = holder.id ? SPF_FAIL(SPF_ERR_EXISTS, "%s already has somebody called \"%s\"",
                                  spf_store_label(store), spelling)
                       : spf_store_name_person(store, &person, spelling);
    return spf_transaction_end(&transaction, status);
}
