/* Reading the last committed state of a file that a writer has locked.
 *
 * A writer overwrites a page only after the page's old content is in the journal, and commits by
 * deleting the journal (sqlite.org/atomiccommit.html). So for as long as one journal exists, the
 * committed state is the file with the journal's pages laid over it. While there is none, and the
 * file's count of changes stays the same, it is the file alone.
 *
 * A reader that is refused its lock goes on without one. It reads each page from the file, then
 * looks for it in the journal, and then checks that the writer has not moved on. If it has, the
 * read fails, and the store runs the transaction again. Nothing here writes, and writers work as
 * usual.
 *
 * A journal (sqlite.org/fileformat2.html) is a series of segments, each at a multiple of the sector
 * size: a header of one sector, then records of a page's number, content and checksum. A header
 * gets its magic number and count of records just before the first of those pages is overwritten.
 */
#include "store/sqlite/overlay.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/util.h"

enum { CHANGE_COUNT_AT = 24 };

/* The fields of a segment's header, by offset. */
enum { RECORDS = 8, NONCE = 12, FILE_PAGES = 16, SECTOR_SIZE = 20, PAGE_SIZE = 24, HEADER = 28 };

/* Where a journal holds each page. A long change's is kept from one transaction to the next. */
typedef struct journal_index {
    uint8_t first_header[HEADER]; /* which is different for each journal */
    uint32_t pages, page_size, sector_size;
    int64_t *offsets; /* [pages]: 0 for a page that it lacks; NULL until the first segment */
    int64_t next_segment;
} journal_index;

typedef struct overlay {
    sqlite3_file base;
    sqlite3_file *real; /* follows this struct */
    const char *journal_path;
    bool allowed, used;
    bool active; /* SQLite believes that it has a read lock */
    int journal; /* while active: a descriptor, or -1 if there was none */
    uint8_t change_count[4];
    journal_index index;
} overlay;

static bool read_at(int file, void *out, size_t size, int64_t offset)
{
    return pread(file, out, size, (off_t)offset) == (ssize_t)size;
}

static void forget(journal_index *index)
{
    free(index->offsets);
    *index = (journal_index){0};
}

static bool start_index(journal_index *index, const uint8_t header[HEADER])
{
    memcpy(index->first_header, header, HEADER);
    index->pages = spf_big_endian(header + FILE_PAGES);
    index->page_size = spf_big_endian(header + PAGE_SIZE);
    index->sector_size = spf_big_endian(header + SECTOR_SIZE);
    if (index->page_size < 512 || index->sector_size < HEADER)
        return false;
    index->offsets = spf_zalloc(index->pages, sizeof *index->offsets);
    return index->offsets;
}

static bool index_segment(journal_index *index, int journal, uint32_t records)
{
    int64_t sector = index->sector_size, at = index->next_segment + sector;
    for (uint32_t i = 0; i < records; i++, at += 4 + (int64_t)index->page_size + 4) {
        uint8_t number[4];
        if (!read_at(journal, number, sizeof number, at))
            return false;
        uint32_t page = spf_big_endian(number) - 1;
        if (page < index->pages && !index->offsets[page])
            index->offsets[page] = at + 4;
    }
    index->next_segment = (at + sector - 1) / sector * sector;
    return true;
}

/* Takes in the segments that have been completed since the last call. */
static bool catch_up(journal_index *index, int journal)
{
    static const uint8_t magic[] = {0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7};
    uint8_t header[HEADER];
    while (read_at(journal, header, HEADER, index->next_segment) &&
           memcmp(header, magic, sizeof magic) == 0) {
        /* The header may have been caught while it was being written. */
        if (!read_at(journal, header, HEADER, index->next_segment) ||
            (!index->offsets && !start_index(index, header)) ||
            !index_segment(index, journal, spf_big_endian(header + RECORDS)))
            return false;
    }
    return true;
}

static bool read_change_count(uint8_t out[4], const overlay *self)
{
    return self->real->pMethods->xRead(self->real, out, 4, CHANGE_COUNT_AT) == SQLITE_OK;
}

/* Whether all that has been read so far is of one committed state. */
static bool still_holds(const overlay *self)
{
    struct stat info;
    uint8_t count[4];
    if (self->journal >= 0)
        return fstat(self->journal, &info) == 0 && info.st_nlink > 0;
    return stat(self->journal_path, &info) != 0 && errno == ENOENT &&
           read_change_count(count, self) && memcmp(count, self->change_count, sizeof count) == 0;
}

static int activate(overlay *self)
{
    uint8_t header[HEADER];
    self->used = true;
    self->journal = open(self->journal_path, O_RDONLY | O_CLOEXEC);
    if (self->journal < 0 || !read_at(self->journal, header, HEADER, 0) ||
        memcmp(header, self->index.first_header, HEADER) != 0)
        forget(&self->index);
    self->active =
        self->journal >= 0 || (read_change_count(self->change_count, self) && still_holds(self));
    return self->active ? SQLITE_OK : SQLITE_IOERR_LOCK;
}

static void deactivate(overlay *self)
{
    if (self->active && self->journal >= 0)
        close(self->journal);
    self->active = false;
}

/* SQLite reads a whole page, or a part of the first. */
static bool lay_over(overlay *self, void *out, size_t size, int64_t offset)
{
    journal_index *index = &self->index;
    if (!catch_up(index, self->journal))
        return false;
    if (!index->offsets || offset / index->page_size >= index->pages)
        return true;
    int64_t at = index->offsets[offset / index->page_size], within = offset % index->page_size;
    return !at || (within + (int64_t)size <= index->page_size &&
                   read_at(self->journal, out, size, at + within));
}

static int file_read(sqlite3_file *file, void *out, int size, sqlite3_int64 offset)
{
    overlay *self = (overlay *)file;
    int result = self->real->pMethods->xRead(self->real, out, size, offset);
    if (!self->active)
        return result;
    bool sound = result == SQLITE_OK &&
                 (self->journal < 0 || lay_over(self, out, (size_t)size, offset)) &&
                 still_holds(self);
    return sound ? SQLITE_OK : SQLITE_IOERR_READ;
}

static int file_lock(sqlite3_file *file, int level)
{
    overlay *self = (overlay *)file;
    if (self->active)
        return level == SQLITE_LOCK_SHARED ? SQLITE_OK : SQLITE_IOERR_LOCK;
    int result = self->real->pMethods->xLock(self->real, level);
    if (result == SQLITE_BUSY && level == SQLITE_LOCK_SHARED && self->allowed)
        return activate(self);
    if (self->index.offsets)
        forget(&self->index);
    return result;
}

static int file_unlock(sqlite3_file *file, int level)
{
    overlay *self = (overlay *)file;
    if (!self->active)
        return self->real->pMethods->xUnlock(self->real, level);
    if (level == SQLITE_LOCK_NONE)
        deactivate(self);
    return SQLITE_OK;
}

/* Told that a writer is at work, SQLite does not try to undo the journal. */
static int file_check_reserved(sqlite3_file *file, int *out)
{
    overlay *self = (overlay *)file;
    *out = 1;
    return self->active ? SQLITE_OK : self->real->pMethods->xCheckReservedLock(self->real, out);
}

static int file_close(sqlite3_file *file)
{
    overlay *self = (overlay *)file;
    deactivate(self);
    forget(&self->index);
    return self->real->pMethods->xClose(self->real);
}

/* The other operations go straight to the real file. */
#define PASS_ON(name, method, parameters, ...)                                                     \
    static int name parameters                                                                     \
    {                                                                                              \
        sqlite3_file *real = ((overlay *)file)->real;                                              \
        return real->pMethods->method(__VA_ARGS__);                                                \
    }

/* clang-format off */
PASS_ON(file_write, xWrite, (sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset),
        real, bytes, size, offset)
PASS_ON(file_truncate, xTruncate, (sqlite3_file *file, sqlite3_int64 size), real, size)
PASS_ON(file_sync, xSync, (sqlite3_file *file, int flags), real, flags)
PASS_ON(file_size, xFileSize, (sqlite3_file *file, sqlite3_int64 *out), real, out)
PASS_ON(file_control, xFileControl, (sqlite3_file *file, int what, void *data), real, what, data)
PASS_ON(file_sector_size, xSectorSize, (sqlite3_file *file), real)
PASS_ON(file_traits, xDeviceCharacteristics, (sqlite3_file *file), real)
/* clang-format on */

static const sqlite3_io_methods methods = {
    .iVersion = 1,
    .xClose = file_close,
    .xRead = file_read,
    .xWrite = file_write,
    .xTruncate = file_truncate,
    .xSync = file_sync,
    .xFileSize = file_size,
    .xLock = file_lock,
    .xUnlock = file_unlock,
    .xCheckReservedLock = file_check_reserved,
    .xFileControl = file_control,
    .xSectorSize = file_sector_size,
    .xDeviceCharacteristics = file_traits,
};

static sqlite3_vfs *system_vfs;

static int open_file(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags,
                     int *out_flags)
{
    (void)vfs;
    if (!(flags & SQLITE_OPEN_MAIN_DB))
        return system_vfs->xOpen(system_vfs, path, file, flags, out_flags);
    overlay *self = (overlay *)file;
    *self = (overlay){.real = (sqlite3_file *)(self + 1),
                      .journal_path = sqlite3_filename_journal(path)};
    int result = system_vfs->xOpen(system_vfs, path, self->real, flags, out_flags);
    if (result == SQLITE_OK)
        self->base.pMethods = &methods;
    return result;
}

static sqlite3_vfs overlay_vfs;

/* It is the system's but for opening. */
static void register_vfs(void)
{
    system_vfs = sqlite3_vfs_find("unix");
    overlay_vfs = *system_vfs;
    overlay_vfs.zName = "spectroface";
    overlay_vfs.szOsFile += (int)sizeof(overlay);
    overlay_vfs.xOpen = open_file;
    sqlite3_vfs_register(&overlay_vfs, false);
}

const char *spf_overlay_vfs(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (sqlite3_initialize() != SQLITE_OK)
        return NULL;
    pthread_once(&once, register_vfs);
    return overlay_vfs.zName;
}

void spf_overlay_allow(sqlite3_file *file, bool allowed)
{
    overlay *self = (overlay *)file;
    self->allowed = allowed;
    self->used = false;
}

bool spf_overlay_in_use(const sqlite3_file *file)
{
    return ((const overlay *)file)->used;
}
