/* Statements, transactions and errors. */
#include "gallery/sqlite/statement.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"

const char *spf_store_label(const spf_store *store)
{
    return store->label;
}

void spf_store_blame(const spf_store *store, const char *format, ...)
{
    char words[SPF_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    spf_error_set("%s is damaged: %s", store->label, words);
}

spf_status spf_sql_status(const spf_store *store, int result)
{
    const char *cause = sqlite3_errstr(result);
    switch (result & 0xff) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return SPF_OK;
    case SQLITE_NOMEM:
        return SPF_FAIL_MEMORY();
    case SQLITE_TOOBIG:
        return SPF_FAIL(SPF_ERR_LIMIT, "%s: a record is too large to store", store->label);
    case SQLITE_BUSY:
        return SPF_FAIL(SPF_ERR_IO, "%s: another program has held it too long", store->label);
    case SQLITE_FULL:
        return SPF_FAIL(SPF_ERR_IO, "%s: the disk is full", store->label);
    case SQLITE_READONLY:
        return SPF_FAIL(SPF_ERR_IO, "%s: %s permission to write to it and its folder", store->label,
                        result == SQLITE_READONLY_ROLLBACK ? "undoing an interrupted change needs"
                                                           : "there is no");
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
    case SQLITE_PERM:
        if (result == SQLITE_IOERR_NOMEM)
            return SPF_FAIL_MEMORY();
        if (sqlite3_system_errno(store->db))
            cause = strerror(sqlite3_system_errno(store->db));
        return SPF_FAIL(SPF_ERR_IO, "%s: %s", store->label, cause);
    default: /* the SQL is fixed, so any other complaint is about what the file holds */
        return SPF_DAMAGED(store, "%s", sqlite3_errmsg(store->db));
    }
}

void spf_sql_rest(spf_store *store)
{
    sqlite3_reset(store->current);
    store->current = NULL;
}

static int prepare(spf_store *store, const char *sql)
{
    size_t i = 0;
    while (store->prepared[i].sql && store->prepared[i].sql != sql)
        i++;
    assert(i + 1 < SPF_SQL_STATEMENTS);
    store->prepared[i].sql = sql;
    sqlite3_stmt **statement = &store->prepared[i].statement;
    int result = *statement ? SQLITE_OK
                            : sqlite3_prepare_v3(store->db, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                                 statement, NULL);
    store->current = *statement;
    return result;
}

static int bind(sqlite3_stmt *statement, int place, char type, va_list *arguments)
{
    if (type == 'i')
        return sqlite3_bind_int64(statement, place, va_arg(*arguments, int64_t));
    if (type == 'd')
        return sqlite3_bind_double(statement, place, va_arg(*arguments, double));
    if (type == 't')
        return sqlite3_bind_text(statement, place, va_arg(*arguments, const char *), -1,
                                 SQLITE_STATIC);
    spf_span bytes = va_arg(*arguments, spf_span);
    return sqlite3_bind_blob64(statement, place, bytes.data, bytes.size, SQLITE_STATIC);
}

spf_status spf_sql_next(sqlite3_stmt **row, spf_store *store)
{
    int result = sqlite3_step(store->current);
    if (row)
        *row = result == SQLITE_ROW ? store->current : NULL;
    return spf_sql_status(store, result);
}

spf_status spf_sql(sqlite3_stmt **row, spf_store *store, const char *sql, const char *types, ...)
{
    spf_sql_rest(store);
    int result = prepare(store, sql);
    va_list arguments;
    va_start(arguments, types);
    for (int i = 0; types[i] && result == SQLITE_OK; i++)
        result = bind(store->current, i + 1, types[i], &arguments);
    va_end(arguments);
    SPF_TRY(spf_sql_status(store, result));
    return spf_sql_next(row, store);
}

spf_status spf_store_begin(spf_store *store, bool write)
{
    /* A writer takes its lock first: waiting for it while holding a read lock could deadlock. */
    return spf_sql(NULL, store, write ? "BEGIN IMMEDIATE" : "BEGIN", "");
}

spf_status spf_store_end(spf_store *store, spf_status status)
{
    if (status == SPF_OK)
        status = spf_sql(NULL, store, "COMMIT", "");
    spf_sql_rest(store);
    /* Some errors have already rolled back. This keeps the first error's message. */
    if (!sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return status;
}
