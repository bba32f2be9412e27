/* The records that hold everything personal, and their erasure.
 *
 * secure_delete zeroes a row where it lies, but not the copies that SQLite leaves in a page's
 * unused space when it rebalances a b-tree, and a VACUUM would cost as much as the gallery is
 * large. So these tables are never rebalanced: rows are only appended, which moves no others, and
 * are erased by emptying them where they are. No index holds their contents. */
#include <xxhash.h>

#include "core/error.h"
#include "gallery/sqlite/statement.h"

#define TABLE(name, noun)                                                                          \
    {                                                                                              \
        noun, "INSERT INTO " name " VALUES(?, ?, ?)",                                              \
            "SELECT checksum, data FROM " name " WHERE id = ?",                                    \
            "SELECT checksum, data, id FROM " name,                                                \
            "UPDATE " name " SET checksum = NULL, data = NULL WHERE id = ?", "DELETE FROM " name,  \
            "SELECT max(id) FROM " name                                                            \
    }

static const struct table {
    const char *noun, *put, *get, *scan, *erase, *erase_all, *last;
} tables[] = {
    [SPF_RECORD_NAME] = TABLE("name", "name"),
    [SPF_RECORD_SOURCE] = TABLE("source", "the source of photo"),
    [SPF_RECORD_FACE] = TABLE("face", "the face of photo"),
    [SPF_RECORD_CODE] = TABLE("code", "the template of photo"),
    [SPF_RECORD_DETAIL] = TABLE("detail", "the template of photo"),
    [SPF_RECORD_BASIS] = TABLE("basis", "basis"),
};

uint64_t spf_store_hash(spf_span bytes, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes.data, bytes.size, seed);
}

int64_t spf_sql_checksum(int64_t a, int64_t b, int64_t c)
{
    int64_t numbers[] = {a, b, c};
    return (int64_t)spf_store_hash((spf_span){numbers, sizeof numbers}, 0);
}

/* It covers the key, so that a record is not sound in another's place. */
static int64_t checksum(spf_record_key key, spf_span bytes)
{
    return spf_sql_checksum(key.kind, key.id, (int64_t)spf_store_hash(bytes, key.stamp));
}

spf_status spf_sql_record(spf_span *out, spf_store *store, int column, spf_record_key key)
{
    sqlite3_stmt *row = store->current;
    *out = (spf_span){0};
    if (sqlite3_column_type(row, column + 1) != SQLITE_BLOB)
        return SPF_OK;
    spf_span bytes = {sqlite3_column_blob(row, column + 1), 0};
    if (!bytes.data && sqlite3_errcode(store->db) == SQLITE_NOMEM)
        return SPF_FAIL_MEMORY();
    bytes.size = (size_t)sqlite3_column_bytes(row, column + 1);
    bytes.data = bytes.size ? bytes.data : "";
    if (sqlite3_column_int64(row, column) == checksum(key, bytes))
        *out = bytes;
    return SPF_OK;
}

spf_status spf_store_put(spf_store *store, spf_record_key key, spf_span bytes)
{
    return spf_sql(NULL, store, tables[key.kind].put, "iib", key.id, checksum(key, bytes), bytes);
}

spf_status spf_store_get(spf_span *out, spf_store *store, spf_record_key key)
{
    sqlite3_stmt *row;
    SPF_TRY(spf_sql(&row, store, tables[key.kind].get, "i", key.id));
    if (row)
        SPF_TRY(spf_sql_record(out, store, 0, key));
    if (row && out->data)
        return SPF_OK;
    return SPF_DAMAGED(store, "%s %lld is missing or altered; %s", tables[key.kind].noun,
                       (long long)key.id,
                       key.stamp ? "rebuild the gallery" : "remove the photo and enrol it again");
}

spf_status spf_store_scan(spf_store *store, spf_record_key key, spf_record_fn *visit, void *context)
{
    sqlite3_stmt *row;
    SPF_TRY(spf_sql(&row, store, tables[key.kind].scan, ""));
    while (row) {
        spf_span bytes;
        key.id = sqlite3_column_int64(row, 2);
        SPF_TRY(spf_sql_record(&bytes, store, 0, key));
        if (bytes.data)
            visit(context, key.id, bytes);
        SPF_TRY(spf_sql_next(&row, store));
    }
    return SPF_OK;
}

spf_status spf_store_erase(spf_store *store, spf_record_kind kind, int64_t id)
{
    return spf_sql(NULL, store, tables[kind].erase, "i", id);
}

spf_status spf_store_erase_all(spf_store *store, spf_record_kind kind)
{
    return spf_sql(NULL, store, tables[kind].erase_all, "");
}

spf_status spf_store_next_id(int64_t *out, spf_store *store, spf_record_kind kind)
{
    sqlite3_stmt *row;
    SPF_TRY(spf_sql(&row, store, tables[kind].last, ""));
    int64_t last = sqlite3_column_int64(row, 0);
    if (last < 0 || last >= INT32_MAX)
        return SPF_DAMAGED(store, "a record has the number %lld", (long long)last);
    *out = last + 1;
    return SPF_OK;
}
