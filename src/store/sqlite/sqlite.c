/* Connections and transactions on a file.
 *
 * The file has a rollback journal, SQLite's default. A write-ahead log would keep a removed person
 * while any other connection is open, would need write access for reading, and would be applied to
 * whatever file is copied to that path. overlay.c spares readers the waits that this costs. */
#include "store/sqlite/sqlite.h"

#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "core/util.h"
#include "store/sqlite/format.h"
#include "store/sqlite/overlay.h"

static int wait_for_lock(void *context, int waits)
{
    spf_sqlite *self = context;
    if (waits == 0)
        self->waiting_since = spf_milliseconds();
    usleep(waits < 10 ? 100 : 1000);
    self->gave_up =
        spf_location_keep_waiting(self->base.location, spf_milliseconds() - self->waiting_since);
    return self->gave_up == SPF_OK;
}

static void disconnect(spf_connection *connection)
{
    spf_sqlite *self = (spf_sqlite *)connection;
    for (size_t i = 0; self->prepared[i].sql; i++)
        sqlite3_finalize(self->prepared[i].statement);
    sqlite3_close(self->db);
    *self = (spf_sqlite){.base = *connection};
}

/* A file that may not be written is opened for reading. Nothing is read yet. */
static spf_status open_database(spf_sqlite *self, const char *path)
{
    const char *vfs = NULL;
    if (path && !(vfs = spf_overlay_vfs()))
        return SPF_FAIL_MEMORY();
    SPF_TRY(
        spf_sqlite_status(self, sqlite3_open_v2(path ? path : ":memory:", &self->db,
                                                SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, vfs)));
    if (path)
        sqlite3_file_control(self->db, "main", SQLITE_FCNTL_FILE_POINTER, &self->file);
    sqlite3_extended_result_codes(self->db, 1);
    sqlite3_busy_handler(self->db, wait_for_lock, self);
    sqlite3_db_config(self->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(self->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(self->db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    return spf_sqlite_execute(self, "PRAGMA cell_size_check = ON; PRAGMA temp_store = MEMORY");
}

static spf_status connect(spf_sqlite *self)
{
    spf_status status = self->db ? SPF_OK : open_database(self, self->base.location->address);
    if (status != SPF_OK)
        disconnect(&self->base);
    return status;
}

/* Connects to whatever file is at the path now. */
static spf_status follow_path(spf_sqlite *self, bool may_be_blank)
{
    const spf_location *location = self->base.location;
    struct stat info;
    spf_status status =
        stat(location->address, &info) == 0 ? SPF_OK : spf_fail_system(location->label);
    if (status != SPF_OK || info.st_dev != self->device || info.st_ino != self->inode)
        disconnect(&self->base);
    SPF_TRY(status);
    if (!S_ISREG(info.st_mode))
        return SPF_FAIL(SPF_ERR_FORMAT, "%s is not a Spectroface gallery, but a %s",
                        location->label, S_ISDIR(info.st_mode) ? "folder" : "device or pipe");
    SPF_TRY(connect(self));
    self->device = info.st_dev;
    self->inode = info.st_ino;
    /* SQLite trusts its cached pages while the file's count of changes is the same, which it may be
     * in another gallery that was copied over this one. */
    sqlite3_db_release_memory(self->db);
    return spf_sqlite_recognise(self, may_be_blank);
}

/* EXTRA also syncs the journal's removal, which is the commit. */
static spf_status set_to_write(spf_sqlite *self)
{
    if (!self->set_to_write)
        SPF_TRY(spf_sqlite_execute(self, "PRAGMA page_size = 8192; PRAGMA secure_delete = ON;"
                                         "PRAGMA synchronous = EXTRA"));
    self->set_to_write = true;
    return SPF_OK;
}

static spf_status begin(spf_connection *connection, spf_access access)
{
    spf_sqlite *self = (spf_sqlite *)connection;
    bool writes = access >= SPF_ACCESS_WRITE, row;
    self->gave_up = SPF_OK;
    SPF_TRY(connection->location->address ? follow_path(self, access == SPF_ACCESS_CREATE)
                                          : connect(self));
    if (!sqlite3_get_autocommit(self->db))
        SPF_TRY(spf_sqlite_execute(self, "ROLLBACK"));
    if (writes)
        SPF_TRY(set_to_write(self));
    if (self->file)
        spf_overlay_allow(self->file, access == SPF_ACCESS_READ);
    /* A writer takes its lock first: waiting for it while holding a read lock could deadlock. */
    SPF_TRY(spf_sqlite_run(NULL, connection, writes ? "BEGIN IMMEDIATE" : "BEGIN", NULL, 0));
    SPF_TRY(spf_sqlite_run(&row, connection, "PRAGMA user_version", NULL, 0));
    int64_t format = spf_sqlite_number(connection, 0);
    connection->format = (int)format;
    if (format == 0 && access == SPF_ACCESS_CREATE)
        return SPF_OK;
    return spf_location_check_format(connection->location, format);
}

static spf_status end(spf_connection *connection, bool commit)
{
    spf_sqlite *self = (spf_sqlite *)connection;
    if (!self->db)
        return SPF_OK;
    spf_status status = commit ? spf_sqlite_run(NULL, connection, "COMMIT", NULL, 0) : SPF_OK;
    spf_sqlite_rest(self);
    /* Some errors have already rolled back. */
    if (!sqlite3_get_autocommit(self->db))
        sqlite3_exec(self->db, "ROLLBACK", NULL, NULL, NULL);
    /* If memory ran out even for that, a file must not stay locked. */
    if (!sqlite3_get_autocommit(self->db) && self->file)
        disconnect(connection);
    return status;
}

void spf_sqlite_sync_folder(const char *path)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

const spf_backend spf_sqlite_backend = {
    .size = sizeof(spf_sqlite),
    .most_connections = SIZE_MAX,
    .begin = begin,
    .end = end,
    .disconnect = disconnect,
    .run = spf_sqlite_run,
    .next = spf_sqlite_next,
    .number = spf_sqlite_number,
    .bytes = spf_sqlite_bytes,
    .upgrade = spf_sqlite_upgrade,
    .old_settings = spf_sqlite_old_settings,
    .check = spf_sqlite_check,
};
