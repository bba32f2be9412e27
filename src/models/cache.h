/* Models as the runtime has optimised them, kept in $XDG_CACHE_HOME/spectroface or
 * ~/.cache/spectroface. Optimising is most of the time that loading takes. The cache only ever
 * saves time, so nothing here fails. */
#ifndef SPF_MODELS_CACHE_H
#define SPF_MODELS_CACHE_H

#include "models/file.h"

typedef struct spf_cache_entry {
    char path[SPF_PATH_SIZE]; /* empty if this user has no cache */
    uint64_t key;
} spf_cache_entry;

/* The entry for a model with this hash, under this version of the runtime, on this kind of CPU. */
void spf_cache_locate(spf_cache_entry *out, const char *sha256, const char *runtime_version);

/* Maps an entry that is whole and this user's own, for as long as the process lasts; else NULL. */
const void *spf_cache_read(size_t *size, const spf_cache_entry *entry);

/* A file with no name in any folder, which `path` opens. */
typedef struct spf_cache_draft {
    int file;
    char path[32];
} spf_cache_draft;

/* After true, call spf_cache_end(). If that is told to keep the draft, it becomes the entry. */
bool spf_cache_begin(spf_cache_draft *out, const spf_cache_entry *entry);
void spf_cache_end(const spf_cache_draft *draft, const spf_cache_entry *entry, bool keep);

#endif
