/* The back end that keeps a gallery in one file, or in memory. */
#ifndef SPF_STORE_SQLITE_H
#define SPF_STORE_SQLITE_H

#include "store/backend.h"

extern const spf_backend spf_sqlite_backend;

/* Makes a new file's name last through a power cut, where the file system allows. */
void spf_sqlite_sync_folder(const char *path);

#endif
