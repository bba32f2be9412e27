/* libpq's pipeline mode, with all values in binary and rows handed over one by one. */
#include "store/postgres/link.h"

#include <assert.h>
#include <endian.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/error.h"

enum { BYTEA = 17, BIGINT = 20, BINARY = 1 };
enum { MOST_UNANSWERED = 256, POLL_MILLISECONDS = 100 };

/* A forked child must not say goodbye on its parent's socket. */
static void detach_socket(const spf_link *self)
{
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (nothing >= 0) {
        dup2(nothing, spf_pq.socket(self->server));
        close(nothing);
    }
}

void spf_link_close(spf_connection *connection)
{
    spf_link *self = (spf_link *)connection;
    if (!self->server)
        return;
    if (self->process != getpid())
        detach_socket(self);
    spf_pq.clear(self->rows);
    spf_pq.finish(self->server);
    *self = (spf_link){.base = *connection, .refused = self->refused};
}

/* Closes the connection, and fails with the first line of the cause. */
static spf_status fail(spf_link *self, spf_status status, const char *what, const char *cause)
{
    spf_error_set("%s%s%.*s", self->base.location->label, what, (int)strcspn(cause, "\n"), cause);
    spf_link_close(&self->base);
    return status;
}

static spf_status fail_lost(spf_link *self, const char *cause)
{
    self->base.again = true;
    self->refused = false;
    return fail(self, SPF_ERR_IO, ": the connection was lost: ", cause);
}

static spf_status fail_away(spf_link *self, const char *cause)
{
    self->base.away = true;
    return fail(self, SPF_ERR_IO, " cannot be reached: ", cause);
}

/* `sent` is what one of libpq's calls gave. */
static spf_status check_sent(spf_link *self, int sent)
{
    return sent > 0 ? SPF_OK : fail_lost(self, spf_pq.errorMessage(self->server));
}

/* The classes of error are in PostgreSQL's manual, appendix A. */
static spf_status fail_with(spf_link *self, const PGresult *result)
{
    const char *code = spf_pq.resultErrorField(result, PG_DIAG_SQLSTATE);
    const char *cause = spf_pq.resultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (!code || !cause || strncmp(code, "08", 2) == 0 || strncmp(code, "57P", 3) == 0)
        return fail_lost(self, cause ? cause : spf_pq.errorMessage(self->server));
    self->refused = true;
    self->base.again = strncmp(code, "40", 2) == 0; /* a conflict with another transaction */
    if (strcmp(code, "42P01") == 0 || strcmp(code, "3F000") == 0)
        return fail(self, SPF_ERR_NOT_FOUND, " has no gallery: ", cause);
    if (strncmp(code, "23", 2) == 0 || strncmp(code, "XX", 2) == 0)
        return fail(self, SPF_ERR_DAMAGED, " is damaged: ", cause);
    return fail(self, SPF_ERR_IO, ": ", cause);
}

static void ignore_notice(void *context, const char *message)
{
    (void)context, (void)message;
}

/* Plans are kept, and one that reads a small table whole would stay as the table grows. The server
 * notices a client that has gone in 11 s, and frees the lock that it may hold. */
static const char session[] =
    "SELECT set_config('search_path', 'spectroface', false),"
    " set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),"
    " set_config('tcp_keepalives_idle', '5', false),"
    " set_config('tcp_keepalives_interval', '2', false),"
    " set_config('tcp_keepalives_count', '3', false),"
    " CASE current_setting('synchronous_commit') WHEN 'off'"
    " THEN set_config('synchronous_commit', 'on', false) END";

spf_status spf_link_connect(spf_link *self)
{
    if (self->server && self->process == getpid())
        return SPF_OK;
    spf_link_close(&self->base);
    /* A dead network is noticed in 11 s, with or without data on the way. What the URI says comes
     * last, and so overrides these. */
    const char *keys[] = {
        "fallback_application_name", "connect_timeout",  "keepalives_idle", "keepalives_interval",
        "keepalives_count",          "tcp_user_timeout", "dbname",          NULL};
    const char *values[] = {"spectroface",
                            getenv("PGCONNECT_TIMEOUT") ? NULL : "5",
                            "5",
                            "2",
                            "3",
                            "11000",
                            self->base.location->address,
                            NULL};
    self->refused = false;
    self->process = getpid();
    self->server = spf_pq.connectdbParams(keys, values, true);
    if (!self->server)
        return SPF_FAIL_MEMORY();
    if (spf_pq.status(self->server) != CONNECTION_OK)
        return fail_away(self, spf_pq.errorMessage(self->server));
    spf_pq.setNoticeProcessor(self->server, ignore_notice, NULL);
    SPF_TRY(check_sent(self, spf_pq.setnonblocking(self->server, true) == 0 &&
                                 spf_pq.enterPipelineMode(self->server)));
    self->urgent = true;
    SPF_TRY(spf_link_send_last(self, session));
    return spf_link_finish(self);
}

static spf_status wait_for_answer(spf_link *self)
{
    const spf_location *location = self->base.location;
    for (int64_t start = 0; spf_pq.isBusy(self->server);) {
        int unsent = spf_pq.flush(self->server);
        SPF_TRY(check_sent(self, unsent >= 0));
        struct pollfd socket = {spf_pq.socket(self->server), unsent ? POLLIN | POLLOUT : POLLIN, 0};
        start = start ? start : spf_milliseconds();
        poll(&socket, 1, POLL_MILLISECONDS);
        SPF_TRY(check_sent(self, spf_pq.consumeInput(self->server)));
        int64_t waited = spf_pq.isBusy(self->server) ? spf_milliseconds() - start : 0;
        self->refused = false;
        if (self->urgent && waited > SPF_POSTGRES_PATIENCE)
            return fail_away(self, "it gives no answer");
        spf_status status = spf_location_keep_waiting(location, waited);
        if (status != SPF_OK) {
            spf_link_close(&self->base);
            return status;
        }
    }
    return SPF_OK;
}

/* Puts the next result in `rows`, or NULL at the end of a statement. */
static spf_status take_result(spf_link *self)
{
    spf_pq.clear(self->rows);
    self->rows = NULL;
    self->row = 0;
    SPF_TRY(wait_for_answer(self));
    self->rows = spf_pq.getResult(self->server);
    if (!self->rows) {
        self->unanswered--;
        self->until_format -= self->until_format > 0;
        return check_sent(self, spf_pq.status(self->server) == CONNECTION_OK);
    }
    ExecStatusType kind = spf_pq.resultStatus(self->rows);
    bool failed =
        kind == PGRES_FATAL_ERROR || kind == PGRES_PIPELINE_ABORTED || kind == PGRES_BAD_RESPONSE;
    return failed ? fail_with(self, self->rows) : SPF_OK;
}

static spf_status check_format(spf_link *self)
{
    bool has_row = spf_pq.ntuples(self->rows) > 0;
    spf_status status = spf_location_check_format(self->base.location,
                                                  has_row ? spf_link_number(&self->base, 0) : 0);
    if (status != SPF_OK)
        spf_link_close(&self->base);
    return status;
}

/* Takes the answers to all statements but the last `kept`. */
static spf_status drain(spf_link *self, size_t kept)
{
    while (self->unanswered > kept) {
        SPF_TRY(take_result(self));
        if (self->until_format == 1 && self->rows &&
            spf_pq.resultStatus(self->rows) == PGRES_TUPLES_OK)
            SPF_TRY(check_format(self));
    }
    return SPF_OK;
}

static spf_status check_open(spf_link *self)
{
    return self->server
               ? SPF_OK
               : SPF_FAIL(SPF_ERR_IO, "%s: the connection is closed", self->base.location->label);
}

spf_status spf_link_send(spf_link *self, const char *sql)
{
    SPF_TRY(check_open(self));
    self->unanswered++;
    return check_sent(self,
                      spf_pq.sendQueryParams(self->server, sql, 0, NULL, NULL, NULL, NULL, BINARY));
}

spf_status spf_link_send_last(spf_link *self, const char *sql)
{
    SPF_TRY(spf_link_send(self, sql));
    return check_sent(self, spf_pq.pipelineSync(self->server) && spf_pq.flush(self->server) >= 0);
}

spf_status spf_link_finish(spf_link *self)
{
    SPF_TRY(check_sent(self, spf_pq.sendFlushRequest(self->server)));
    SPF_TRY(drain(self, 0));
    self->urgent = false;
    return SPF_OK;
}

/* Writes the statement's name, and prepares it if it is new. */
static spf_status prepare(char name[16], spf_link *self, const char *sql, const spf_value *values,
                          size_t count)
{
    unsigned place = 0;
    while (self->prepared[place] && self->prepared[place] != sql)
        place++;
    assert(place + 1 < SPF_STORE_STATEMENTS);
    snprintf(name, 16, "s%u", place);
    if (self->prepared[place])
        return SPF_OK;
    Oid types[SPF_SQL_PARAMETERS];
    for (size_t i = 0; i < count; i++)
        types[i] = values[i].is_number ? BIGINT : BYTEA;
    self->prepared[place] = sql;
    self->unanswered++;
    return check_sent(self, spf_pq.sendPrepare(self->server, name, sql, (int)count, types));
}

static spf_status send_prepared(spf_link *self, const char *sql, const spf_value *values,
                                size_t count)
{
    char name[16];
    uint64_t numbers[SPF_SQL_PARAMETERS];
    const char *bytes[SPF_SQL_PARAMETERS];
    int sizes[SPF_SQL_PARAMETERS], formats[SPF_SQL_PARAMETERS];
    SPF_TRY(check_open(self));
    SPF_TRY(prepare(name, self, sql, values, count));
    for (size_t i = 0; i < count; i++) {
        numbers[i] = htobe64((uint64_t)values[i].number);
        spf_span value =
            values[i].is_number ? (spf_span){&numbers[i], sizeof numbers[i]} : values[i].bytes;
        if (value.size > INT32_MAX / 4)
            return fail(self, SPF_ERR_LIMIT, ": ", "a record is too large to store");
        bytes[i] = value.data;
        sizes[i] = (int)value.size;
        formats[i] = BINARY;
    }
    self->unanswered++;
    return check_sent(self, spf_pq.sendQueryPrepared(self->server, name, (int)count, bytes, sizes,
                                                     formats, BINARY));
}

spf_status spf_link_next(bool *row, spf_connection *connection)
{
    spf_link *self = (spf_link *)connection;
    self->row++;
    while (self->unanswered > 0 && (!self->rows || self->row >= spf_pq.ntuples(self->rows)))
        SPF_TRY(take_result(self));
    *row = self->rows != NULL;
    return SPF_OK;
}

spf_status spf_link_run(bool *row, spf_connection *connection, const char *sql,
                        const spf_value *values, size_t count)
{
    spf_link *self = (spf_link *)connection;
    SPF_TRY(send_prepared(self, sql, values, count));
    if (!row)
        return self->unanswered < MOST_UNANSWERED ? SPF_OK : spf_link_finish(self);
    SPF_TRY(check_sent(self, spf_pq.sendFlushRequest(self->server)));
    SPF_TRY(drain(self, 1));
    spf_pq.setSingleRowMode(self->server);
    SPF_TRY(spf_link_next(row, connection));
    self->urgent = false;
    return SPF_OK;
}

spf_status spf_link_bytes(spf_span *out, spf_connection *connection, int column)
{
    const spf_link *self = (spf_link *)connection;
    *out = (spf_span){0};
    if (!spf_pq.getisnull(self->rows, self->row, column))
        *out = (spf_span){spf_pq.getvalue(self->rows, self->row, column),
                          (size_t)spf_pq.getlength(self->rows, self->row, column)};
    return SPF_OK;
}

int64_t spf_link_number(spf_connection *connection, int column)
{
    spf_span bytes;
    uint64_t number = 0;
    spf_link_bytes(&bytes, connection, column);
    if (bytes.data && bytes.size == sizeof number)
        memcpy(&number, bytes.data, sizeof number);
    return (int64_t)be64toh(number);
}
