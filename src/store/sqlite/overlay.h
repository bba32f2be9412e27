/* A layer under SQLite that lets a reader go on while a writer has the file locked. */
#ifndef SPF_STORE_SQLITE_OVERLAY_H
#define SPF_STORE_SQLITE_OVERLAY_H

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

/* The name to open files with, or NULL if SQLite cannot start. */
const char *spf_overlay_vfs(void);

/* For the file's next transaction, which then only reads. It may fail with any error at any point,
 * and should be tried again if spf_overlay_in_use(). */
void spf_overlay_allow(sqlite3_file *file, bool allowed);

/* Whether the transaction under way, or the last one, met a writer. */
bool spf_overlay_in_use(const sqlite3_file *file);

/* A number in one of SQLite's files. */
static inline uint32_t spf_big_endian(const uint8_t bytes[4])
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

#endif
