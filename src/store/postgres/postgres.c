/* The gallery's tables are in the schema "spectroface", with two more:
 *
 *   format   one row, with the format's version. Writers take turns by locking it.
 *   receipt  a random number for each commit of the last hour
 *
 * Readers see one moment by REPEATABLE READ, and send their first statement along with BEGIN and
 * their last without waiting, so that learning the revision takes one round trip.
 *
 * If the connection is lost during a commit, the writer connects again, takes the lock, which the
 * lost transaction holds until its fate is settled, and looks for its receipt. */
#include "store/postgres/postgres.h"

#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "core/error.h"
#include "store/postgres/link.h"

#define SQL_INT "bigint"
#define SQL_BLOB "bytea"
#define SQL_CLUSTERED ""
#include "store/schema.h"

/* Milliseconds for a server to come back and say what became of a commit. */
enum { LONGEST_DOUBT = 30000, BETWEEN_TRIES = 100 };

bool spf_is_postgres_uri(const char *path)
{
    const char *slash = strchr(path, '/');
    bool has_scheme = slash && slash > path && slash[-1] == ':' &&
                      (slash[1] == '/' || strncmp(path, "postgres", 8) == 0);
    return has_scheme || strstr(path, "password=");
}

static const char *value_of(const PQconninfoOption *options, const char *key)
{
    for (; options && options->keyword; options++)
        if (options->val && strcmp(options->keyword, key) == 0)
            return options->val;
    return "";
}

/* libpq's own complaint would quote the URI. An @ or / in a password would spill it into the other
 * parts, which are shown. */
spf_status spf_postgres_label(char *out, size_t size, const char *uri)
{
    if (strncmp(uri, "postgresql://", 13) != 0 && strncmp(uri, "postgres://", 11) != 0)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "a gallery's URI must begin with postgresql://");
    SPF_TRY(spf_libpq_load());
    PQconninfoOption *options = spf_pq.conninfoParse(uri, NULL);
    const char *user = value_of(options, "user"), *host = value_of(options, "host");
    const char *port = value_of(options, "port"), *database = value_of(options, "dbname");
    const char *service = value_of(options, "service");
    bool sound = options && !strchr(host, '@') && !port[strspn(port, "0123456789,")] &&
                 !strchr(database, '@');
    snprintf(out, size, "postgresql://%s%s%s%s%s/%s%s%s", user, *user ? "@" : "", host,
             *port ? ":" : "", port, database, *service ? "?service=" : "", service);
    spf_pq.conninfoFree(options);
    return sound ? SPF_OK
                 : SPF_FAIL(SPF_ERR_ARGUMENT,
                            "the PostgreSQL URI is not well formed; in a password, write @ as %%40,"
                            " / as %%2F and %% as %%25");
}

/* Runs a statement that gives a number, or 0 if it gives no row. */
static spf_status ask(int64_t *out, spf_link *self, const char *sql, const spf_value *value)
{
    bool row;
    SPF_TRY(spf_link_run(&row, &self->base, sql, value, value != NULL));
    *out = row ? spf_link_number(&self->base, 0) : 0;
    return SPF_OK;
}

/* The format is checked when the first answer comes. */
static spf_status begin_read(spf_link *self)
{
    SPF_TRY(spf_link_send(self, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"));
    SPF_TRY(spf_link_run(NULL, &self->base, "SELECT version FROM spectroface.format", NULL, 0));
    self->until_format = self->unanswered;
    return SPF_OK;
}

static spf_status find_blank(bool *out, spf_link *self)
{
    int64_t tables;
    SPF_TRY(spf_link_send(self, "SELECT pg_advisory_xact_lock(1397769799)")); /* "SPFG" */
    SPF_TRY(ask(&tables, self,
                "SELECT count(*) FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace"
                " WHERE nspname = 'spectroface' AND relname = 'format'",
                NULL));
    *out = tables == 0;
    return SPF_OK;
}

static spf_status begin_write(spf_link *self, bool may_be_blank)
{
    int64_t format = 0;
    bool blank = false;
    SPF_TRY(spf_link_send(self, "BEGIN ISOLATION LEVEL READ COMMITTED"));
    SPF_TRY(spf_link_finish(self));
    if (may_be_blank)
        SPF_TRY(find_blank(&blank, self));
    if (blank) {
        self->base.format = 0;
        return SPF_OK;
    }
    SPF_TRY(ask(&format, self, "SELECT version FROM spectroface.format FOR UPDATE", NULL));
    return spf_location_check_format(self->base.location, format);
}

static spf_status begin(spf_connection *connection, spf_access access)
{
    spf_link *self = (spf_link *)connection;
    SPF_TRY(spf_link_connect(self));
    self->urgent = true;
    connection->format = SPF_STORE_FORMAT;
    return access >= SPF_ACCESS_WRITE ? begin_write(self, access == SPF_ACCESS_CREATE)
                                      : begin_read(self);
}

/* It does not wait for the answer. */
static void roll_back(spf_link *self)
{
    char message[SPF_ERROR_SIZE];
    bool again = self->base.again;
    snprintf(message, sizeof message, "%s", spf_last_error());
    if (self->server && spf_link_send_last(self, "ROLLBACK") != SPF_OK) {
        spf_error_set("%s", message);
        self->base.again = again;
    }
}

static spf_status find_receipt(int64_t *found, spf_link *self, const spf_value *receipt)
{
    *found = 0;
    spf_status status = begin(&self->base, SPF_ACCESS_CREATE);
    if (status == SPF_OK && self->base.format > 0)
        status = ask(found, self, "SELECT count(*) FROM receipt WHERE number = $1", receipt);
    roll_back(self);
    return status;
}

static spf_status settle_doubt(spf_link *self, const spf_value *receipt)
{
    const spf_location *location = self->base.location;
    int64_t start = spf_milliseconds(), found;
    spf_status status;
    while ((status = find_receipt(&found, self, receipt)) == SPF_ERR_IO &&
           spf_milliseconds() - start < LONGEST_DOUBT &&
           (status = spf_location_keep_waiting(location, spf_milliseconds() - start)) == SPF_OK)
        usleep(BETWEEN_TRIES * 1000);
    self->base.again = status == SPF_OK && !found;
    if (status != SPF_OK)
        return SPF_FAIL(status, "it is not known whether the change was made: %s",
                        spf_last_error());
    return found ? SPF_OK : SPF_FAIL(SPF_ERR_IO, "%s: the connection was lost", location->label);
}

static spf_status commit(spf_link *self)
{
    spf_value receipt = {.is_number = true};
    if (getentropy(&receipt.number, sizeof receipt.number) != 0) {
        spf_link_close(&self->base);
        return spf_fail_system(self->base.location->label);
    }
    SPF_TRY(spf_link_run(NULL, &self->base,
                         "WITH old AS (DELETE FROM receipt WHERE made < now() - interval '1 hour')"
                         " INSERT INTO receipt VALUES(clock_timestamp(), $1)",
                         &receipt, 1));
    spf_status status = spf_link_send_last(self, "COMMIT");
    if (status == SPF_OK)
        status = spf_link_finish(self);
    return status == SPF_OK || self->refused ? status : settle_doubt(self, &receipt);
}

static spf_status end(spf_connection *connection, bool commits)
{
    if (commits)
        return commit((spf_link *)connection);
    roll_back((spf_link *)connection);
    return SPF_OK;
}

/* An administrator may have made the schema. Faces and details would not compress. The planner's
 * statistics would keep samples of names, which no removal reaches. */
static spf_status create_tables(spf_connection *connection)
{
    return spf_link_send(
        (spf_link *)connection,
        "DO $$ BEGIN"
        " IF to_regnamespace('spectroface') IS NULL THEN CREATE SCHEMA spectroface; END IF;"
        "CREATE TABLE format(version bigint PRIMARY KEY); INSERT INTO format VALUES(2);"
        "CREATE TABLE receipt(made timestamptz, number bigint, PRIMARY KEY(made, "
        "number));" SPF_TABLES_SINCE_1 SPF_TABLES_SINCE_2
        "ALTER TABLE face ALTER data SET STORAGE EXTERNAL;"
        "ALTER TABLE detail ALTER data SET STORAGE EXTERNAL;"
        "ALTER TABLE name ALTER data SET STATISTICS 0;"
        "ALTER TABLE source ALTER data SET STATISTICS 0;"
        "ALTER TABLE face ALTER data SET STATISTICS 0;"
        "ALTER TABLE code ALTER data SET STATISTICS 0;"
        "ALTER TABLE detail ALTER data SET STATISTICS 0;"
        "ALTER TABLE basis ALTER data SET STATISTICS 0;"
        "ALTER TABLE note ALTER data SET STATISTICS 0;"
        "END $$");
}

const spf_backend spf_postgres_backend = {
    .size = sizeof(spf_link),
    .most_connections = 8,
    .remote = true,
    .begin = begin,
    .end = end,
    .disconnect = spf_link_close,
    .run = spf_link_run,
    .next = spf_link_next,
    .number = spf_link_number,
    .bytes = spf_link_bytes,
    .upgrade = create_tables,
};
