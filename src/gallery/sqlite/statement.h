/* Running SQL on a gallery's file. */
#ifndef SPF_GALLERY_SQLITE_STATEMENT_H
#define SPF_GALLERY_SQLITE_STATEMENT_H

#include <sqlite3.h>

#include "gallery/store.h"

/* More than the store has statements. */
enum { SPF_SQL_STATEMENTS = 80 };

struct spf_store {
    sqlite3 *db;
    struct {
        const char *sql;
        sqlite3_stmt *statement;
    } prepared[SPF_SQL_STATEMENTS];
    sqlite3_stmt *current; /* whose row may be on loan */
    char label[];
};

/* Turns a SQLite result into a status and a message that names the file. */
spf_status spf_sql_status(const spf_store *store, int result);

/* Runs one statement, a string constant, up to its first row: *row is NULL if it has none, and is
 * on loan until the next statement. `row` may be NULL. `types` has a letter for each parameter:
 * i for int64_t, d for double, t for const char *, b for spf_span. */
spf_status spf_sql(sqlite3_stmt **row, spf_store *store, const char *sql, const char *types, ...);

/* Moves to the next row, or sets *row to NULL. */
spf_status spf_sql_next(sqlite3_stmt **row, spf_store *store);

/* Ends the loan of the current row. */
void spf_sql_rest(spf_store *store);

/* The record in the columns (checksum, data) from `column` on. NULL data if it is not sound. */
spf_status spf_sql_record(spf_span *out, spf_store *store, int column, spf_record_key key);

/* The checksum of a row of numbers. */
int64_t spf_sql_checksum(int64_t a, int64_t b, int64_t c);

#endif
