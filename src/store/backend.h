/* What a database provides so that a gallery can be kept in it: transactions, and a way to run SQL.
 * The statements, checksums and rules for rows stand once, in the files beside this one. */
#ifndef SPF_STORE_BACKEND_H
#define SPF_STORE_BACKEND_H

#include <spectroface/gallery.h>
#include <stdatomic.h>

#include "search/decision.h"

enum {
    SPF_STORE_FORMAT = 2,
    SPF_SQL_PARAMETERS = 16,   /* of one statement, at most */
    SPF_STORE_STATEMENTS = 160 /* more than the store has */
};

/* Bytes on loan; not aligned. */
typedef struct spf_span {
    const void *data;
    size_t size;
} spf_span;

/* A statement's parameter: a number, or bytes, which are SQL's NULL if `data` is. */
typedef struct spf_value {
    bool is_number;
    int64_t number;
    spf_span bytes;
} spf_value;

/* What a gallery says of itself. It is stored as it is, so it has no gaps. */
typedef struct spf_settings {
    int64_t sequence;        /* counts the changes that matter to searches */
    int64_t revision;        /* random, and new with each of them */
    int64_t photos_sequence; /* of the last one that a fitted method depends on */
    int64_t people, photos;  /* counts; in format 1 use spf_store_count() */
    int64_t cropped;
    uint64_t templates;  /* the stamp of the method that all photos have templates of, or 0 */
    uint64_t calibrated; /* the stamp of the method that the corrections were fitted to, or 0 */
    spf_correction for_searches, for_pairs;
    char model[72];             /* the hash of the method's model, or empty */
    char method[SPF_SPEC_SIZE]; /* empty until the first enrolment */
} spf_settings;

/* Where a gallery is; shared by the connections to it. */
typedef struct spf_location {
    char *address; /* an absolute path or a URI; NULL for memory */
    char *label;   /* for messages */
    spf_runtime runtime;
    _Atomic uint64_t file_version; /* for the SQLite back end */
} spf_location;

typedef enum spf_access {
    SPF_ACCESS_READ,        /* waits for no writer, but may have to be run again */
    SPF_ACCESS_STEADY_READ, /* may wait for a writer, and may hold one up */
    SPF_ACCESS_WRITE,
    SPF_ACCESS_CREATE /* writes, and accepts a blank database, whose format is 0 */
} spf_access;

typedef struct spf_backend spf_backend;

/* The start of each back end's own struct. One thread uses it at a time. */
typedef struct spf_connection {
    const spf_backend *backend;
    spf_location *location;
    int format; /* set by `begin` */
    bool again; /* the transaction failed for a passing reason, and changed nothing */
    bool away;  /* it failed because the server cannot be reached */
    struct spf_connection *next_idle;
} spf_connection;

struct spf_backend {
    size_t size; /* of a connection, which starts as zero but for its first two fields */
    size_t most_connections; /* that one handle opens */
    bool remote;             /* each question to it is a round trip */

    /* Connects if need be. `end` follows whatever the outcome. */
    spf_status (*begin)(spf_connection *connection, spf_access access);
    /* Commits, or else undoes everything and keeps the last error's message. */
    spf_status (*end)(spf_connection *connection, bool commit);
    void (*disconnect)(spf_connection *connection);

    /* Runs a statement, a string constant with the parameters $1, $2 and so on, up to its first
     * row. With `row` NULL it gives none, and its failure may show only in a later call. */
    spf_status (*run)(bool *row, spf_connection *connection, const char *sql,
                      const spf_value *values, size_t count);
    spf_status (*next)(bool *row, spf_connection *connection);
    /* A column of the current row. What is no number reads as 0, and what is no bytes as NULL. */
    int64_t (*number)(spf_connection *connection, int column);
    spf_status (*bytes)(spf_span *out, spf_connection *connection, int column);

    /* Brings the tables from connection->format to SPF_STORE_FORMAT, within the transaction. */
    spf_status (*upgrade)(spf_connection *connection);
    /* Optional. Reads the settings of format 1. */
    spf_status (*old_settings)(spf_settings *out, spf_connection *connection);
    /* Optional. Checks the database's own structure. */
    spf_status (*check)(spf_connection *connection);
};

/* For a loop that waits for a lock, and has done so for `waited` milliseconds. SPF_ERR_CANCELLED if
 * the progress callback asks to stop, and SPF_ERR_IO after ten minutes. */
spf_status spf_location_keep_waiting(const spf_location *location, int64_t waited);

/* A clock for that. */
int64_t spf_milliseconds(void);

/* Fails with "GALLERY is damaged: " and the words given. */
void spf_location_set_damaged(const spf_location *location, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
#define SPF_DAMAGED_AT(location, ...)                                                              \
    (spf_location_set_damaged(location, __VA_ARGS__), (spf_status)SPF_ERR_DAMAGED)

/* SPF_ERR_FORMAT for a format that this release does not know. */
spf_status spf_location_check_format(const spf_location *location, int64_t format);

spf_status spf_fail_exists(const char *label);

/* Fails with the message for errno. */
spf_status spf_fail_system(const char *label);

uint64_t spf_store_hash(spf_span bytes, uint64_t seed);

#endif
