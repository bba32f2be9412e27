/* A connection to the server, on which statements are sent without waiting for earlier ones.
 *
 * Any failure closes it, which undoes the transaction and leaves nothing half read. */
#ifndef SPF_STORE_POSTGRES_LINK_H
#define SPF_STORE_POSTGRES_LINK_H

#include <sys/types.h>

#include "store/backend.h"
#include "store/postgres/libpq.h"

enum { SPF_POSTGRES_PATIENCE = 5000 }; /* milliseconds for a server to show that it is there */

typedef struct spf_link {
    spf_connection base;
    PGconn *server; /* NULL while not connected */
    pid_t process;  /* that connected */
    const char *prepared[SPF_STORE_STATEMENTS];
    size_t unanswered; /* statements, counting one whose rows are being read */
    PGresult *rows;
    int row;
    bool urgent;         /* the next answer must come within SPF_POSTGRES_PATIENCE */
    size_t until_format; /* statements up to and including the one that gives the format, or 0 */
    bool refused;        /* the last failure was the server's answer, not its absence */
} spf_link;

/* Does nothing if it is connected. */
spf_status spf_link_connect(spf_link *self);
void spf_link_close(spf_connection *connection);

/* Sends a statement that has no parameters and is not worth preparing. */
spf_status spf_link_send(spf_link *self, const char *sql);

/* Sends a transaction's last statement at once. */
spf_status spf_link_send_last(spf_link *self, const char *sql);

/* Waits until all that was sent has succeeded. */
spf_status spf_link_finish(spf_link *self);

/* The operations of spf_backend. */
spf_status spf_link_run(bool *row, spf_connection *connection, const char *sql,
                        const spf_value *values, size_t count);
spf_status spf_link_next(bool *row, spf_connection *connection);
int64_t spf_link_number(spf_connection *connection, int column);
spf_status spf_link_bytes(spf_span *out, spf_connection *connection, int column);

#endif
