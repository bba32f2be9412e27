#include "store/site.h"

#include "core/error.h"
#include "store/records.h"

enum { KEY_HEAD = offsetof(spf_key_row, label) };

spf_status spf_store_add_key(spf_transaction *transaction, spf_key_row *key)
{
    SPF_TRY(spf_store_next_id(&key->number, transaction, SPF_RECORD_KEY));
    return spf_store_put(transaction, (spf_record_key){SPF_RECORD_KEY, key->number, 0},
                         (spf_span){key, KEY_HEAD + strnlen(key->label, sizeof key->label - 1)});
}

typedef struct key_listing {
    spf_key_row_fn *receive;
    void *context;
} key_listing;

static spf_status give_key(void *context, int64_t number, spf_span bytes)
{
    const key_listing *listing = context;
    spf_key_row key = {0};
    if (bytes.size < KEY_HEAD || bytes.size >= sizeof key)
        return SPF_OK;
    memcpy(&key, bytes.data, bytes.size);
    key.number = number;
    return listing->receive(listing->context, &key);
}

spf_status spf_store_keys(spf_transaction *transaction, spf_key_row_fn *receive, void *context)
{
    return spf_store_scan(transaction, (spf_record_key){.kind = SPF_RECORD_KEY}, give_key,
                          &(key_listing){receive, context});
}

spf_status spf_store_delete_key(spf_transaction *transaction, int64_t number)
{
    spf_span bytes;
    spf_status status =
        spf_store_get(&bytes, transaction, (spf_record_key){SPF_RECORD_KEY, number, 0});
    if (status == SPF_ERR_DAMAGED)
        return SPF_FAIL(SPF_ERR_NOT_FOUND, "%s has no key %lld", transaction->label,
                        (long long)number);
    return status == SPF_OK ? spf_store_erase(transaction, SPF_RECORD_KEY, number) : status;
}

static int64_t checksum(const char *name, spf_span value)
{
    return (int64_t)spf_store_hash(value, spf_store_hash(spf_text_span(name), 0));
}

spf_status spf_store_get_text(char *out, size_t size, spf_transaction *transaction,
                              const char *name)
{
    bool row = false;
    *out = '\0';
    if (transaction->format > 1)
        SPF_TRY(spf_sql(&row, transaction, "SELECT value, checksum FROM site WHERE name = $1", "b",
                        spf_text_span(name)));
    if (!row)
        return SPF_OK;
    spf_span value;
    SPF_TRY(spf_sql_bytes(&value, transaction, 0));
    if (!value.data || spf_sql_number(transaction, 1) != checksum(name, value))
        return SPF_DAMAGED(transaction, "the setting %s is altered", name);
    if (!spf_span_to_text(out, size, value))
        return SPF_FAIL(SPF_ERR_LIMIT, "%s: the setting %s is too long", transaction->label, name);
    return SPF_OK;
}

spf_status spf_store_put_text(spf_transaction *transaction, const char *name, const char *text)
{
    return spf_sql(NULL, transaction,
                   "INSERT INTO site VALUES($1, $2, $3)"
                   " ON CONFLICT(name) DO UPDATE SET value = $2, checksum = $3",
                   "bbi", spf_text_span(name), spf_text_span(text),
                   checksum(name, spf_text_span(text)));
}
