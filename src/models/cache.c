/* An entry is the runtime's file followed by its checksum, which is seeded with the entry's key. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for O_TMPFILE */
#include "models/cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* Raise it with any change to rewrite.c or to the sessions' options. */
enum { REVISION = 1 };

/* The runtime arranges the weights for the widest vectors that it finds. */
static int cpu_kind(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx512f") ? 3 : __builtin_cpu_supports("avx2") ? 2 : 1;
#else
    return 0;
#endif
}

void spf_cache_locate(spf_cache_entry *out, const char *sha256, const char *runtime_version)
{
    char text[256] = "", name[48];
    snprintf(text, sizeof text, "%s %s %d %d %s", sha256, SPF_VERSION, REVISION, cpu_kind(),
             runtime_version);
    out->key = XXH3_64bits(text, strlen(text));
    snprintf(name, sizeof name, "spectroface/%016" PRIx64 ".ort", out->key);
    if (!spf_user_cache_path(out->path, name))
        out->path[0] = '\0';
}

static uint8_t *map(size_t *size, int file)
{
    struct stat about;
    if (fstat(file, &about) != 0 || !S_ISREG(about.st_mode) || about.st_uid != geteuid() ||
        about.st_size <= (off_t)sizeof(uint64_t) || about.st_size / 2 > SPF_MAX_MODEL_BYTES)
        return NULL;
    *size = (size_t)about.st_size;
    void *bytes = mmap(NULL, *size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

const void *spf_cache_read(size_t *size, const spf_cache_entry *entry)
{
    int file = open(entry->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    size_t whole;
    uint8_t *bytes = map(&whole, file);
    close(file);
    if (!bytes)
        return NULL;
    *size = whole - sizeof(uint64_t);
    uint64_t checksum = XXH3_64bits_withSeed(bytes, *size, entry->key);
    if (memcmp(bytes + *size, &checksum, sizeof checksum) == 0)
        return bytes;
    munmap(bytes, whole);
    return NULL;
}

bool spf_cache_begin(spf_cache_draft *out, const spf_cache_entry *entry)
{
    struct rlimit sizes; /* passing this limit would kill the process */
    if (!*entry->path || getrlimit(RLIMIT_FSIZE, &sizes) != 0 || sizes.rlim_cur != RLIM_INFINITY)
        return false;
    char folder[SPF_PATH_SIZE];
    if (!spf_user_cache_path(folder, ""))
        return false;
    mkdir(folder, 0700);
    if (!spf_user_cache_path(folder, "spectroface"))
        return false;
    mkdir(folder, 0700);
    out->file = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    snprintf(out->path, sizeof out->path, "/proc/self/fd/%d", out->file);
    return out->file >= 0;
}

void spf_cache_end(const spf_cache_draft *draft, const spf_cache_entry *entry, bool keep)
{
    size_t size;
    uint8_t *bytes = keep ? map(&size, draft->file) : NULL;
    if (bytes) {
        uint64_t checksum = XXH3_64bits_withSeed(bytes, size, entry->key);
        munmap(bytes, size);
        if (pwrite(draft->file, &checksum, sizeof checksum, (off_t)size) == sizeof checksum) {
            unlink(entry->path);
            (void)!linkat(AT_FDCWD, draft->path, AT_FDCWD, entry->path, AT_SYMLINK_FOLLOW);
        }
    }
    close(draft->file);
}
