/* Running SQL on a connection to SQLite. */
#ifndef SPF_STORE_SQLITE_STATEMENT_H
#define SPF_STORE_SQLITE_STATEMENT_H

#include <sqlite3.h>
#include <sys/types.h>

#include "store/backend.h"

typedef struct spf_sqlite {
    spf_connection base;
    sqlite3 *db;        /* NULL while not connected */
    sqlite3_file *file; /* NULL in memory */
    dev_t device;
    ino_t inode;
    bool set_to_write;
    int64_t waiting_since;
    spf_status gave_up; /* why a wait for a lock ended, whose message stands */
    struct {
        const char *sql;
        sqlite3_stmt *statement;
    } prepared[SPF_STORE_STATEMENTS];
    sqlite3_stmt *current; /* whose row may be on loan */
} spf_sqlite;

/* Turns a SQLite result into a status and a message that names the file. */
spf_status spf_sqlite_status(spf_sqlite *self, int result);

/* Ends the loan of the current row. */
void spf_sqlite_rest(spf_sqlite *self);

/* Runs statements that are not worth keeping prepared. */
spf_status spf_sqlite_execute(spf_sqlite *self, const char *sql);

/* The operations of spf_backend. */
spf_status spf_sqlite_run(bool *row, spf_connection *connection, const char *sql,
                          const spf_value *values, size_t count);
spf_status spf_sqlite_next(bool *row, spf_connection *connection);
int64_t spf_sqlite_number(spf_connection *connection, int column);
spf_status spf_sqlite_bytes(spf_span *out, spf_connection *connection, int column);

#endif
