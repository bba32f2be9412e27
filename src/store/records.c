/* SQLite's secure_delete zeroes a row where it lies, but not the copies that are left in a page's
 * unused space when a b-tree is rebalanced, and a VACUUM would cost as much as the gallery is
 * large. So these tables are never rebalanced: rows are only appended, which moves no others, and
 * are erased by emptying them where they are. No index holds their contents. */
#include "store/records.h"

#include "core/error.h"

#define OF_PHOTO "id FROM photo"
#define OF_NOBODY(table) "id FROM " table

/* `owners` selects the numbers that may be in use, which also tells what a photo takes with it. */
#define TABLE(name, since, what, owners_sql)                                                       \
    {                                                                                              \
        .noun = (what), .owners = (owners_sql), .format = (since),                                 \
        .put = "INSERT INTO " name " VALUES($1, $2, $3)",                                          \
        .get = "SELECT id, checksum, data FROM " name " WHERE id = $1",                            \
        .get_many = "SELECT id, checksum, data FROM " name " WHERE id IN " SPF_SQL_LIST,           \
        .scan = "SELECT id, checksum, data FROM " name " WHERE id >= $1 ORDER BY id",              \
        .all = "SELECT id, checksum, data FROM " name " ORDER BY id",                              \
        .erase = "UPDATE " name " SET checksum = NULL, data = NULL WHERE id = $1",                 \
        .erase_all = "DELETE FROM " name, .last = "SELECT max(id) FROM " name,                     \
        .strays = "SELECT id FROM " name " WHERE length(data) > 0 EXCEPT SELECT " owners_sql       \
    }

static const struct table {
    const char *noun, *owners;
    int format;
    const char *put, *get, *get_many, *scan, *all, *erase, *erase_all, *last, *strays;
} tables[SPF_RECORD_KINDS] = {
    [SPF_RECORD_NAME] = TABLE("name", 1, "name", "name FROM person"),
    [SPF_RECORD_SOURCE] = TABLE("source", 1, "the source of photo", OF_PHOTO),
    [SPF_RECORD_FACE] = TABLE("face", 1, "the face of photo", OF_PHOTO),
    [SPF_RECORD_CODE] = TABLE("code", 1, "the template of photo", OF_PHOTO),
    [SPF_RECORD_DETAIL] = TABLE("detail", 1, "the template of photo", OF_PHOTO),
    [SPF_RECORD_BASIS] = TABLE("basis", 1, "basis", OF_NOBODY("basis")),
    [SPF_RECORD_NOTE] = TABLE("note", 2, "note", "note FROM visit"),
    [SPF_RECORD_KEY] = TABLE("api_key", 2, "key", OF_NOBODY("api_key")),
    [SPF_RECORD_HISTORY] = TABLE("history", 2, "change", OF_NOBODY("history")),
    [SPF_RECORD_SETTINGS] = TABLE("settings", 2, "settings", OF_NOBODY("settings")),
};

/* It covers the key, so that a record is not sound in another's place. */
static int64_t checksum(spf_record_key key, spf_span bytes)
{
    return spf_sql_checksum(key.kind, key.id, (int64_t)spf_store_hash(bytes, key.stamp));
}

spf_status spf_sql_record(spf_span *out, const spf_transaction *transaction, int column,
                          spf_record_key key)
{
    SPF_TRY(spf_sql_bytes(out, transaction, column + 1));
    if (out->data && spf_sql_number(transaction, column) != checksum(key, *out))
        *out = (spf_span){0};
    return SPF_OK;
}

spf_status spf_store_put(spf_transaction *transaction, spf_record_key key, spf_span bytes)
{
    transaction->next_id[key.kind] = key.id + 1;
    return spf_sql(NULL, transaction, tables[key.kind].put, "iib", key.id, checksum(key, bytes),
                   bytes);
}

spf_status spf_store_get(spf_span *out, spf_transaction *transaction, spf_record_key key)
{
    bool row;
    SPF_TRY(spf_sql(&row, transaction, tables[key.kind].get, "i", key.id));
    if (row)
        SPF_TRY(spf_sql_record(out, transaction, 1, key));
    if (row && out->data)
        return SPF_OK;
    return SPF_DAMAGED(transaction, "%s %lld is missing or altered; %s", tables[key.kind].noun,
                       (long long)key.id,
                       key.stamp ? "rebuild the gallery" : "remove the photo and enrol it again");
}

static spf_status give_rows(spf_transaction *transaction, bool row, spf_record_key key,
                            spf_record_fn *receive, void *context)
{
    while (row) {
        spf_span bytes;
        key.id = spf_sql_number(transaction, 0);
        SPF_TRY(spf_sql_record(&bytes, transaction, 1, key));
        if (bytes.data)
            SPF_TRY(receive(context, key.id, bytes));
        SPF_TRY(spf_sql_next(&row, transaction));
    }
    return SPF_OK;
}

spf_status spf_store_scan(spf_transaction *transaction, spf_record_key key, spf_record_fn *receive,
                          void *context)
{
    bool row = false;
    if (transaction->format >= tables[key.kind].format)
        SPF_TRY(spf_sql(&row, transaction, tables[key.kind].scan, "i", key.id));
    return give_rows(transaction, row, key, receive, context);
}

spf_status spf_store_get_many(spf_transaction *transaction, spf_record_key key, const int64_t *ids,
                              size_t count, spf_record_fn *receive, void *context)
{
    bool row;
    SPF_TRY(spf_sql_list(&row, transaction, tables[key.kind].get_many, ids, count));
    return give_rows(transaction, row, key, receive, context);
}

spf_status spf_store_erase(spf_transaction *transaction, spf_record_kind kind, int64_t id)
{
    return spf_sql(NULL, transaction, tables[kind].erase, "i", id);
}

spf_status spf_store_erase_all(spf_transaction *transaction, spf_record_kind kind)
{
    return spf_sql(NULL, transaction, tables[kind].erase_all, "");
}

spf_status spf_store_erase_of_photo(spf_transaction *transaction, int64_t photo)
{
    for (spf_record_kind kind = 0; kind < SPF_RECORD_KINDS; kind++)
        if (strcmp(tables[kind].owners, OF_PHOTO) == 0)
            SPF_TRY(spf_store_erase(transaction, kind, photo));
    return SPF_OK;
}

spf_status spf_store_next_id(int64_t *out, spf_transaction *transaction, spf_record_kind kind)
{
    int64_t last = transaction->next_id[kind] - 1;
    if (last < 0) {
        bool row;
        SPF_TRY(spf_sql(&row, transaction, tables[kind].last, ""));
        last = spf_sql_number(transaction, 0);
    }
    if (last < 0 || last >= INT32_MAX)
        return SPF_DAMAGED(transaction, "a record has the number %lld", (long long)last);
    *out = last + 1;
    return SPF_OK;
}

spf_status spf_store_check_records(spf_transaction *transaction)
{
    spf_connection *connection = transaction->connection;
    bool stray = false;
    if (connection->backend->check)
        SPF_TRY(connection->backend->check(connection));
    for (spf_record_kind kind = 0; kind < SPF_RECORD_KINDS && !stray; kind++)
        if (transaction->format >= tables[kind].format)
            SPF_TRY(spf_sql(&stray, transaction, tables[kind].strays, ""));
    return stray ? SPF_DAMAGED(transaction, "it holds a record that belongs to nobody") : SPF_OK;
}

spf_table_sql spf_record_table(spf_record_kind kind)
{
    return (spf_table_sql){tables[kind].all, tables[kind].put, "iib", tables[kind].format};
}
