/* Creating, recognising and opening a gallery's file. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "gallery/sqlite/statement.h"

/* Writers take turns, and one may be rebuilding a large gallery. */
enum { PATIENCE_MS = 10 * 60 * 1000 };

#define RECORD_TABLE(name)                                                                         \
    "CREATE TABLE " name "(id INTEGER PRIMARY KEY, checksum INTEGER, data BLOB);"

/* clang-format off */
static const char schema[] =
    "PRAGMA application_id = 0x53504647; PRAGMA user_version = 1;" /* "SPFG" */
    "CREATE TABLE settings(id INTEGER PRIMARY KEY, method TEXT, cropped INTEGER, revision INTEGER,"
    " derived INTEGER, calibrated INTEGER, factor REAL, false_match REAL, checksum INTEGER);"
    "CREATE TABLE person(id INTEGER PRIMARY KEY, name INTEGER, bucket INTEGER, checksum INTEGER);"
    "CREATE INDEX person_by_bucket ON person(bucket);"
    "CREATE TABLE photo(person INTEGER, id INTEGER, digest INTEGER, checksum INTEGER,"
    " PRIMARY KEY(person, id)) WITHOUT ROWID;"
    "CREATE UNIQUE INDEX photo_by_id ON photo(id);"
    RECORD_TABLE("name") RECORD_TABLE("source") RECORD_TABLE("face")
    RECORD_TABLE("code") RECORD_TABLE("detail") RECORD_TABLE("basis");
/* clang-format on */

/* The rollback journal is SQLite's default. A write-ahead log would keep a removed person while
 * any other connection is open. EXTRA also syncs the journal's removal, which is the commit. */
static const char preferences[] = "PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA;"
                                  "PRAGMA cell_size_check = ON; PRAGMA temp_store = MEMORY;";

static spf_status execute(spf_store *store, const char *sql)
{
    spf_sql_rest(store);
    return spf_sql_status(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
}

static spf_status system_failure(const char *path)
{
    return SPF_FAIL(errno == ENOENT ? SPF_ERR_NOT_FOUND : SPF_ERR_IO, "%s: %s", path,
                    strerror(errno));
}

/* A file that may not be written is opened for reading. Nothing is read yet. */
static spf_status connect(spf_store **out, const char *file, const char *label)
{
    size_t length = strlen(label) + 1;
    spf_store *store = *out = calloc(1, sizeof *store + length);
    if (!store)
        return SPF_FAIL_MEMORY();
    memcpy(store->label, label, length);
    int result =
        sqlite3_open_v2(file, &store->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    SPF_TRY(spf_sql_status(store, result));
    sqlite3_extended_result_codes(store->db, 1);
    sqlite3_busy_timeout(store->db, PATIENCE_MS);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    return SPF_OK;
}

static spf_status fill_if_blank(spf_store *store)
{
    sqlite3_stmt *table;
    SPF_TRY(spf_sql(&table, store, "SELECT 1 FROM sqlite_master", ""));
    if (table)
        return SPF_OK;
    SPF_TRY(execute(store, schema));
    return spf_store_write_settings(store, &(spf_settings){0});
}

static spf_status initialise(spf_store *store)
{
    SPF_TRY(execute(store, "PRAGMA page_size = 8192"));
    SPF_TRY(spf_store_begin(store, true));
    return spf_store_end(store, fill_if_blank(store));
}

/* The file appears whole or not at all, and if another process is first, theirs stays. */
static spf_status publish(const char *path, const void *bytes, size_t size)
{
    char draft[PATH_MAX + 8];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkstemp(draft); /* for its owner only */
    if (file < 0)
        return system_failure(path);
    errno = ENOSPC; /* what a short write means */
    bool done = write(file, bytes, size) == (ssize_t)size && fsync(file) == 0;
    done = close(file) == 0 && done;
    /* FAT has no links. */
    done = done && (link(draft, path) == 0 || errno == EEXIST || rename(draft, path) == 0);
    spf_status status = done ? SPF_OK : system_failure(path);
    unlink(draft);
    return status;
}

static spf_status create(const char *path)
{
    spf_store *blank;
    spf_status status = connect(&blank, ":memory:", path);
    if (status == SPF_OK)
        status = initialise(blank);
    if (status == SPF_OK) {
        sqlite3_int64 size;
        void *bytes = sqlite3_serialize(blank->db, "main", &size, 0);
        status = bytes ? publish(path, bytes, (size_t)size) : SPF_FAIL_MEMORY();
        sqlite3_free(bytes);
    }
    spf_store_close(blank);
    return status;
}

/* Reads the header before SQLite does, since it would recover or checkpoint another program's
 * database. It goes through SQLite's own descriptor: closing a second one would drop the locks of
 * this process's other connections. */
static spf_status recognise(spf_store *store)
{
    sqlite3_file *file = NULL;
    uint8_t header[72] = {0};
    sqlite3_file_control(store->db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    int result = file->pMethods->xRead(file, header, sizeof header, 0);
    SPF_TRY(spf_sql_status(store, result == SQLITE_IOERR_SHORT_READ ? SQLITE_OK : result));
    if (memcmp(header, "SQLite format 3", 16) != 0 || memcmp(header + 68, "SPFG", 4) != 0)
        return SPF_FAIL(SPF_ERR_FORMAT, "%s is not a Spectroface gallery", store->label);
    uint32_t format = 0;
    for (int i = 60; i < 64; i++)
        format = format << 8 | header[i];
    if (format > SPF_STORE_FORMAT)
        return SPF_FAIL(SPF_ERR_FORMAT,
                        "%s has format %u, from a newer Spectroface; this one reads up to %d",
                        store->label, format, SPF_STORE_FORMAT);
    return format ? SPF_OK : SPF_DAMAGED(store, "it has no format version");
}

static spf_status open_file(spf_store **out, const char *path, spf_open_mode mode)
{
    struct stat info;
    if (mode == SPF_OPEN_CREATE && stat(path, &info) != 0 && errno == ENOENT)
        SPF_TRY(create(path));
    /* An absolute path cannot be mistaken for a URI or ":memory:". */
    char absolute[PATH_MAX];
    if (!realpath(path, absolute) || stat(absolute, &info) != 0)
        return system_failure(path);
    if (!S_ISREG(info.st_mode))
        return SPF_FAIL(SPF_ERR_FORMAT, "%s is not a Spectroface gallery, but a %s", path,
                        S_ISDIR(info.st_mode) ? "folder" : "device or pipe");
    SPF_TRY(connect(out, absolute, path));
    if (mode == SPF_OPEN_CREATE && info.st_size == 0) { /* as mktemp leaves it */
        if (chmod(absolute, S_IRUSR | S_IWUSR) != 0)
            return system_failure(path);
        SPF_TRY(initialise(*out));
    }
    SPF_TRY(recognise(*out));
    return mode == SPF_OPEN_READ ? execute(*out, "PRAGMA query_only = ON") : SPF_OK;
}

static spf_status open_memory(spf_store **out)
{
    SPF_TRY(connect(out, ":memory:", "the gallery"));
    return initialise(*out);
}

spf_status spf_store_open(spf_store **out, const char *path, spf_open_mode mode)
{
    spf_store *store = NULL;
    spf_status status = path ? open_file(&store, path, mode) : open_memory(&store);
    if (status == SPF_OK)
        status = execute(store, preferences);
    if (status != SPF_OK)
        spf_store_close(store);
    *out = status == SPF_OK ? store : NULL;
    return status;
}

void spf_store_close(spf_store *store)
{
    if (!store)
        return;
    for (size_t i = 0; store->prepared[i].sql; i++)
        sqlite3_finalize(store->prepared[i].statement);
    sqlite3_close(store->db);
    free(store);
}

#define STRAYS(table, owners)                                                                      \
    "SELECT 1 FROM " table " WHERE length(data) > 0 AND id NOT IN (SELECT " owners ") UNION ALL "

spf_status spf_store_check(spf_store *store)
{
    sqlite3_stmt *row;
    SPF_TRY(spf_sql(&row, store, "PRAGMA integrity_check(1)", ""));
    const char *finding = row ? (const char *)sqlite3_column_text(row, 0) : NULL;
    if (!finding)
        return SPF_FAIL_MEMORY();
    const char *last_line = strrchr(finding, '\n');
    if (strcmp(finding, "ok") != 0)
        return SPF_DAMAGED(store, "%s", last_line ? last_line + 1 : finding);
    /* clang-format off */
    SPF_TRY(spf_sql(&row, store,
                    STRAYS("name", "name FROM person") STRAYS("source", "id FROM photo")
                    STRAYS("face", "id FROM photo") STRAYS("code", "id FROM photo")
                    STRAYS("detail", "id FROM photo") "SELECT 1 WHERE 0", ""));
    /* clang-format on */
    return row ? SPF_DAMAGED(store, "it holds a record that belongs to nobody") : SPF_OK;
}
