#include "store/sqlite/statement.h"

#include <assert.h>
#include <string.h>

#include "core/error.h"
#include "store/sqlite/overlay.h"

enum { LONGEST_SQL = 1024 };

static spf_status fail_io(spf_sqlite *self, int result)
{
    if (result == SQLITE_IOERR_NOMEM)
        return SPF_FAIL_MEMORY();
    int code = sqlite3_system_errno(self->db);
    return SPF_FAIL(SPF_ERR_IO, "%s: %s", self->base.location->label,
                    code ? strerror(code) : sqlite3_errstr(result));
}

spf_status spf_sqlite_status(spf_sqlite *self, int result)
{
    const char *label = self->base.location->label;
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return SPF_OK;
    if (self->file && spf_overlay_in_use(self->file)) {
        self->base.again = true;
        return SPF_FAIL(SPF_ERR_IO, "%s changed while it was being read", label);
    }
    switch (result & 0xff) {
    case SQLITE_NOMEM:
        return SPF_FAIL_MEMORY();
    case SQLITE_TOOBIG:
        return SPF_FAIL(SPF_ERR_LIMIT, "%s: a record is too large to store", label);
    case SQLITE_BUSY:
        return self->gave_up ? self->gave_up
                             : SPF_FAIL(SPF_ERR_IO, "%s: another program holds it", label);
    case SQLITE_FULL:
        return SPF_FAIL(SPF_ERR_IO, "%s: the disk is full", label);
    case SQLITE_READONLY:
        self->base.again = result == SQLITE_READONLY_DBMOVED;
        if (self->base.again)
            return SPF_FAIL(SPF_ERR_IO, "%s was replaced during a change", label);
        return SPF_FAIL(SPF_ERR_IO, "%s: %s permission to write to it and its folder", label,
                        result == SQLITE_READONLY_ROLLBACK ? "undoing an interrupted change needs"
                                                           : "there is no");
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
    case SQLITE_PERM:
        return fail_io(self, result);
    default: /* the SQL is fixed, so any other complaint is about what the file holds */
        return SPF_DAMAGED_AT(self->base.location, "%s", sqlite3_errmsg(self->db));
    }
}

void spf_sqlite_rest(spf_sqlite *self)
{
    sqlite3_reset(self->current);
    self->current = NULL;
}

spf_status spf_sqlite_execute(spf_sqlite *self, const char *sql)
{
    spf_sqlite_rest(self);
    return spf_sqlite_status(self, sqlite3_exec(self->db, sql, NULL, NULL, NULL));
}

/* SQLite writes the parameter $1 as ?1. */
static int compile(sqlite3_stmt **out, sqlite3 *db, const char *sql)
{
    char text[LONGEST_SQL];
    size_t length = strlen(sql);
    assert(length < sizeof text);
    for (size_t i = 0; i <= length; i++)
        text[i] = (char)(sql[i] == '$' ? '?' : sql[i]);
    return sqlite3_prepare_v3(db, text, -1, SQLITE_PREPARE_PERSISTENT, out, NULL);
}

static int prepare(spf_sqlite *self, const char *sql)
{
    size_t i = 0;
    while (self->prepared[i].sql && self->prepared[i].sql != sql)
        i++;
    assert(i + 1 < SPF_STORE_STATEMENTS);
    self->prepared[i].sql = sql;
    sqlite3_stmt **statement = &self->prepared[i].statement;
    int result = *statement ? SQLITE_OK : compile(statement, self->db, sql);
    self->current = *statement;
    return result;
}

spf_status spf_sqlite_next(bool *row, spf_connection *connection)
{
    spf_sqlite *self = (spf_sqlite *)connection;
    int result = sqlite3_step(self->current);
    if (row)
        *row = result == SQLITE_ROW;
    return spf_sqlite_status(self, result);
}

spf_status spf_sqlite_run(bool *row, spf_connection *connection, const char *sql,
                          const spf_value *values, size_t count)
{
    spf_sqlite *self = (spf_sqlite *)connection;
    spf_sqlite_rest(self);
    int result = prepare(self, sql);
    for (int i = 0; i < (int)count && result == SQLITE_OK; i++)
        result = values[i].is_number
                     ? sqlite3_bind_int64(self->current, i + 1, values[i].number)
                     : sqlite3_bind_blob64(self->current, i + 1, values[i].bytes.data,
                                           values[i].bytes.size, SQLITE_STATIC);
    SPF_TRY(spf_sqlite_status(self, result));
    return spf_sqlite_next(row, connection);
}

int64_t spf_sqlite_number(spf_connection *connection, int column)
{
    return sqlite3_column_int64(((spf_sqlite *)connection)->current, column);
}

spf_status spf_sqlite_bytes(spf_span *out, spf_connection *connection, int column)
{
    spf_sqlite *self = (spf_sqlite *)connection;
    *out = (spf_span){0};
    if (sqlite3_column_type(self->current, column) != SQLITE_BLOB)
        return SPF_OK;
    const void *data = sqlite3_column_blob(self->current, column);
    if (!data && sqlite3_errcode(self->db) == SQLITE_NOMEM)
        return SPF_FAIL_MEMORY();
    *out = (spf_span){data ? data : "", (size_t)sqlite3_column_bytes(self->current, column)};
    return SPF_OK;
}
