/* Format 1 has its settings as one row of columns:
 *
 *   method      the gallery's spec
 *   cropped
 *   revision    rises with each change
 *   derived     the method's version that the stored templates have, or 0
 *   calibrated  the version that `factor` and `false_match`, the site's correction, were fitted to
 *   checksum    the hash of those six numbers as doubles, seeded with the hash of `method`
 *
 * A method's stamp there is the hash of its spec, seeded with its version. Faces have no chroma. */
#include "store/sqlite/format.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core/error.h"
#include "store/sqlite/overlay.h"

#define SQL_INT "INTEGER"
#define SQL_BLOB "BLOB"
#define SQL_CLUSTERED " WITHOUT ROWID"
#include "store/schema.h"

/* It reads through SQLite's own descriptor: closing a second one would drop the locks of this
 * process's other connections. */
spf_status spf_sqlite_recognise(spf_sqlite *self, bool may_be_blank)
{
    static const uint8_t blank[72];
    uint8_t header[sizeof blank] = {0};
    int result = self->file->pMethods->xRead(self->file, header, sizeof header, 0);
    if (result == SQLITE_IOERR_SHORT_READ && may_be_blank && !memcmp(header, blank, sizeof blank))
        return SPF_OK;
    SPF_TRY(spf_sqlite_status(self, result == SQLITE_IOERR_SHORT_READ ? SQLITE_OK : result));
    if (memcmp(header, "SQLite format 3", 16) != 0 || memcmp(header + 68, "SPFG", 4) != 0)
        return SPF_FAIL(SPF_ERR_FORMAT, "%s is not a Spectroface gallery",
                        self->base.location->label);
    return spf_location_check_format(self->base.location, spf_big_endian(header + 60));
}

/* SQLite keeps its notes of where the tables lie while this number stays the same. A random one
 * makes it look again when another gallery is copied over the file. */
static spf_status set_random_schema_version(spf_sqlite *self)
{
    uint32_t random;
    char sql[64];
    sqlite3_randomness(sizeof random, &random);
    snprintf(sql, sizeof sql, "PRAGMA schema_version = %u", random >> 2);
    sqlite3_db_config(self->db, SQLITE_DBCONFIG_DEFENSIVE, 0, NULL);
    spf_status status = spf_sqlite_execute(self, sql);
    sqlite3_db_config(self->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    return status;
}

spf_status spf_sqlite_upgrade(spf_connection *connection)
{
    spf_sqlite *self = (spf_sqlite *)connection;
    SPF_TRY(spf_sqlite_execute(self, connection->format == 0
                                         ? "PRAGMA application_id = 0x53504647;" SPF_TABLES_SINCE_1
                                         : "DROP TABLE settings"));
    SPF_TRY(spf_sqlite_execute(self, SPF_TABLES_SINCE_2 "PRAGMA user_version = 2"));
    return set_random_schema_version(self);
}

/* Two files of format 1 may have the same revision, so their times tell them apart. A file's time
 * moves in ticks of up to 10 ms, and can be relied on only once that tick is over. While a writer
 * is at work the time moves, though the file is still the same one. */
static spf_status file_version(uint64_t *out, spf_sqlite *self)
{
    enum { TICK_MICROSECONDS = 11000 };
    spf_location *location = self->base.location;
    *out = location->file_version;
    if (*out && spf_overlay_in_use(self->file))
        return SPF_OK;
    struct stat info;
    struct timespec now;
    if (stat(location->address, &info) != 0)
        return spf_fail_system(location->label);
    clock_gettime(CLOCK_REALTIME, &now);
    double age = difftime(now.tv_sec, info.st_ctim.tv_sec) * 1e6 +
                 (double)(now.tv_nsec - info.st_ctim.tv_nsec) / 1e3;
    if (age >= 0 && age < TICK_MICROSECONDS)
        usleep((useconds_t)(TICK_MICROSECONDS - age));
    int64_t facts[] = {(int64_t)self->inode, info.st_ctim.tv_sec, info.st_ctim.tv_nsec};
    location->file_version = *out = spf_store_hash((spf_span){facts, sizeof facts}, 0);
    return SPF_OK;
}

static uint64_t stamp_of(const char *spec, size_t length, double version)
{
    return version > 0 && version < 1e9
               ? spf_store_hash((spf_span){spec, length}, (uint64_t)version)
               : 0;
}

spf_status spf_sqlite_old_settings(spf_settings *out, spf_connection *connection)
{
    enum { CROPPED, REVISION, DERIVED, CALIBRATED, FACTOR, FALSE_MATCH, NUMBERS };
    spf_sqlite *self = (spf_sqlite *)connection;
    bool row;
    SPF_TRY(spf_sqlite_run(&row, connection,
                           "SELECT cropped, revision, derived, calibrated, factor, false_match,"
                           " checksum, method FROM settings WHERE id = 1",
                           NULL, 0));
    if (!row || sqlite3_column_type(self->current, NUMBERS + 1) != SQLITE_TEXT)
        return SPF_DAMAGED_AT(connection->location, "its settings are missing");
    const char *method = (const char *)sqlite3_column_text(self->current, NUMBERS + 1);
    if (!method)
        return SPF_FAIL_MEMORY();
    double numbers[NUMBERS];
    for (int i = 0; i < NUMBERS; i++)
        numbers[i] = sqlite3_column_double(self->current, i);
    uint64_t seed = spf_store_hash((spf_span){method, strlen(method)}, 0), version;
    uint64_t checksum = spf_store_hash((spf_span){numbers, sizeof numbers}, seed);
    if ((uint64_t)spf_sqlite_number(connection, NUMBERS) != checksum)
        return SPF_DAMAGED_AT(connection->location, "its settings are altered");
    SPF_TRY(file_version(&version, self));
    spf_correction site = {numbers[FACTOR], numbers[FALSE_MATCH]};
    *out = (spf_settings){.revision = (int64_t)((checksum ^ version) >> 1),
                          .cropped = numbers[CROPPED] != 0,
                          .templates = stamp_of(method, strlen(method), numbers[DERIVED]),
                          .calibrated = stamp_of(method, strcspn(method, ":"), numbers[CALIBRATED]),
                          .for_searches = site,
                          .for_pairs = site};
    snprintf(out->method, sizeof out->method, "%s", method);
    return SPF_OK;
}

spf_status spf_sqlite_check(spf_connection *connection)
{
    spf_sqlite *self = (spf_sqlite *)connection;
    bool row;
    SPF_TRY(spf_sqlite_run(&row, connection, "PRAGMA integrity_check(1)", NULL, 0));
    const char *finding = row ? (const char *)sqlite3_column_text(self->current, 0) : NULL;
    if (!finding)
        return SPF_FAIL_MEMORY();
    const char *last_line = strrchr(finding, '\n');
    if (strcmp(finding, "ok") != 0)
        return SPF_DAMAGED_AT(connection->location, "%s", last_line ? last_line + 1 : finding);
    return SPF_OK;
}
