/* The server's keys, as the gallery keeps them. */
#include <spectroface/keys.h>
#include <string.h>

#include "attendance/site.h"
#include "core/error.h"
#include "core/util.h"
#include "gallery/handle.h"
#include "store/site.h"

/* A write may be run again after it has taken effect, and must not store the key twice. */
static spf_status take_number(void *wanted, const spf_key_row *row)
{
    if (memcmp(((spf_key_row *)wanted)->hash, row->hash, sizeof row->hash) == 0)
        ((spf_key_row *)wanted)->number = row->number;
    return SPF_OK;
}

static spf_status add(spf_transaction *transaction, void *context)
{
    spf_key_row *row = context;
    row->number = 0;
    SPF_TRY(spf_store_keys(transaction, take_number, row));
    return row->number ? SPF_OK : spf_store_add_key(transaction, row);
}

spf_status spf_gallery_add_key(spf_gallery *gallery, spf_key *key)
{
    SPF_REQUIRE(gallery && key && (unsigned)key->role <= SPF_ROLE_KIOSK);
    spf_key_row row = {.role = key->role, .made = spf_now()};
    memcpy(row.hash, key->hash, sizeof row.hash);
    SPF_TRY(key->label[0] ? spf_name_normalise(row.label, key->label) : SPF_OK);
    SPF_TRY(spf_gallery_write(gallery, add, &row));
    key->number = row.number;
    key->created = row.made;
    return SPF_OK;
}

static spf_status revoke_key(spf_transaction *transaction, void *number)
{
    return spf_store_delete_key(transaction, *(int64_t *)number);
}

spf_status spf_gallery_revoke_key(spf_gallery *gallery, int64_t number)
{
    SPF_REQUIRE(gallery);
    return spf_gallery_write(gallery, revoke_key, &number);
}

typedef struct listing {
    spf_key *keys;
    size_t count, capacity;
} listing;

static spf_status hold_key(void *context, const spf_key_row *row)
{
    listing *list = context;
    spf_key *keys = spf_grow(list->keys, &list->capacity, list->count, sizeof *keys);
    if (!keys)
        return SPF_FAIL_MEMORY();
    list->keys = keys;
    spf_key *key = &keys[list->count++];
    *key = (spf_key){.number = row->number, .role = (spf_role)row->role, .created = row->made};
    memcpy(key->hash, row->hash, sizeof key->hash);
    memcpy(key->label, row->label, sizeof key->label);
    return SPF_OK;
}

static spf_status read_keys(spf_transaction *transaction, void *list)
{
    ((listing *)list)->count = 0;
    return spf_store_keys(transaction, hold_key, list);
}

spf_status spf_gallery_keys(spf_gallery *gallery, spf_key_fn *receive, void *user)
{
    SPF_REQUIRE(gallery && receive);
    listing list = {0};
    spf_status status = spf_gallery_read(gallery, read_keys, &list);
    for (size_t i = 0; i < list.count && status == SPF_OK; i++)
        receive(user, &list.keys[i]);
    free(list.keys);
    return status;
}
