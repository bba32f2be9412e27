/* Reading files. They are copied rather than mapped, because a camera program that rewrites a
 * mapped file would kill the process. */
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "core/util.h"

/* How long a named pipe may be without a writer before it counts as empty. */
enum { WRITER_MILLISECONDS = 2000 };

spf_status spf_fail_errno(int code)
{
    spf_status status = code == ENOENT || code == ENOTDIR ? SPF_ERR_NOT_FOUND
                        : code == ENOMEM                  ? SPF_ERR_MEMORY
                                                          : SPF_ERR_IO;
    return SPF_FAIL(status, "%s", g_strerror(code));
}

spf_status spf_fail_at(const char *path, spf_status status)
{
    /* A long path is cut, to leave room for the cause. */
    return status == SPF_OK ? SPF_OK : SPF_FAIL(status, "%.700s: %s", path, spf_last_error());
}

void spf_bytes_clear(spf_bytes *bytes)
{
    if (!bytes)
        return;
    free(bytes->data);
    *bytes = (spf_bytes){0};
}

/* Reads on until there are `size` bytes or the file ends. */
static spf_status read_up_to(spf_bytes *bytes, int file, size_t size)
{
    uint8_t *data = realloc(bytes->data, size);
    if (!data)
        return SPF_FAIL_MEMORY();
    bytes->data = data;
    while (bytes->size < size) {
        ssize_t got = read(file, data + bytes->size, size - bytes->size);
        if (got == 0)
            break;
        if (got > 0)
            bytes->size += (size_t)got;
        else if (errno != EINTR)
            return spf_fail_errno(errno);
    }
    return SPF_OK;
}

static spf_status read_all(spf_bytes *out, int file, size_t limit, spf_head_check *check)
{
    struct stat info;
    if (fstat(file, &info) != 0)
        return spf_fail_errno(errno);
    if (S_ISFIFO(info.st_mode))
        poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, WRITER_MILLISECONDS);
    size_t wanted = SPF_HEAD_BYTES;
    SPF_TRY(read_up_to(out, file, wanted));
    SPF_TRY(check(out->data, out->size));
    while (out->size == wanted) {
        if (out->size > limit || (uint64_t)info.st_size > limit)
            return SPF_FAIL(SPF_ERR_LIMIT, "the file is larger than the limit of %zu MB",
                            limit >> 20);
        wanted = SPF_MIN(SPF_MAX((size_t)info.st_size, 2 * wanted), limit) + 1;
        SPF_TRY(read_up_to(out, file, wanted));
    }
    return SPF_OK;
}

/* Standard input can be read only once, but a command may load its photo again to draw on it. */
static spf_status read_standard_input(spf_bytes *out, size_t limit, spf_head_check *check)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static spf_bytes kept;
    pthread_mutex_lock(&lock);
    spf_status status =
        kept.data ? check(kept.data, kept.size) : read_all(&kept, STDIN_FILENO, limit, check);
    if (status == SPF_OK) {
        *out = (spf_bytes){malloc(kept.size), kept.size};
        status = out->data ? SPF_OK : SPF_FAIL_MEMORY();
    }
    if (status == SPF_OK)
        memcpy(out->data, kept.data, kept.size);
    else
        spf_bytes_clear(&kept);
    pthread_mutex_unlock(&lock);
    return status;
}

spf_status spf_file_read(spf_bytes *out, const char *path, size_t limit, spf_head_check *check)
{
    *out = (spf_bytes){0};
    if (strcmp(path, "-") == 0)
        return read_standard_input(out, limit, check);
    /* Opening a pipe that nobody writes to would otherwise wait for ever. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (file < 0)
        return spf_fail_errno(errno);
    spf_status status =
        fcntl(file, F_SETFL, 0) == 0 ? read_all(out, file, limit, check) : spf_fail_errno(errno);
    close(file);
    if (status != SPF_OK)
        spf_bytes_clear(out);
    return status;
}

bool spf_file_is_photo(const char *path)
{
    if (spf_has_photo_extension(path))
        return true;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return true;
    uint8_t head[SPF_HEAD_BYTES];
    ssize_t size = read(file, head, sizeof head);
    close(file);
    return size < 0 || spf_kind_of(head, (size_t)size) != SPF_KIND_NONE;
}
