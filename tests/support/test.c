/* Failing, and the files that tests use. */
#define _GNU_SOURCE /* NOLINT: for nftw() */
#include "support/test.h"

#include <ftw.h>
#include <limits.h>
#include <unistd.h>

static char scratch[PATH_MAX];
static pid_t scratch_owner;

void test_fail(const char *what, const char *detail, const char *file, int line)
{
    print_error("%s: %s\n", what, detail);
    _fail(file, line);
    abort();
}

static const char *join(const char *folder, const char *format, va_list arguments)
{
    static char paths[16][PATH_MAX];
    static size_t next;
    char *path = paths[next++ % SPF_COUNT(paths)];
    int length = snprintf(path, PATH_MAX, "%s/", folder);
    assert_that(length < PATH_MAX);
    vsnprintf(path + length, (size_t)(PATH_MAX - length), format, arguments);
    return path;
}

static void require(const char *path)
{
    if (path && access(path, R_OK) == 0)
        return;
    if (getenv("CI"))
        test_fail(path, "is missing, and CI skips nothing", __FILE__, __LINE__);
    print_message("%s is missing\n", path);
    skip();
}

const char *test_data(const char *format, ...)
{
    const char *folder = getenv("SPECTROFACE_DATA");
    va_list arguments;
    va_start(arguments, format);
    const char *path = join(folder ? folder : SPF_SOURCE_DIR "/../shared/data", format, arguments);
    va_end(arguments);
    require(path);
    return path;
}

__attribute__((constructor)) void test_hide_models(void)
{
    setenv("SPECTROFACE_MODELS", SPF_BINARY_DIR "/no-models", 1);
    setenv("SPECTROFACE_ONNXRUNTIME", SPF_BINARY_DIR "/models/libonnxruntime.so", 0);
    setenv("XDG_CACHE_HOME", SPF_BINARY_DIR "/cache", 0);
}

void test_use_models(void)
{
    char folder[PATH_MAX];
    assert_that(realpath(test_data("../models"), folder));
    require(getenv("SPECTROFACE_ONNXRUNTIME"));
    setenv("SPECTROFACE_MODELS", folder, 1);
}

bool test_method_at(spf_method_info *out, size_t index)
{
    test_hide_models();
    bool exists = spf_method_at(out, index);
    if (exists && out->detector == SPF_DETECTOR_NETWORK)
        test_use_models();
    return exists;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch(void)
{
    if (getpid() == scratch_owner)
        nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *test_scratch(const char *format, ...)
{
    if (!scratch_owner) {
        const char *folder = getenv("TMPDIR");
        snprintf(scratch, sizeof scratch, "%s/spectroface-XXXXXX", folder ? folder : "/tmp");
        assert_that(mkdtemp(scratch));
        scratch_owner = getpid();
        atexit(remove_scratch);
    }
    va_list arguments;
    va_start(arguments, format);
    const char *path = join(scratch, format, arguments);
    va_end(arguments);
    return path;
}

char *test_read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    assert_that(file && fseek(file, 0, SEEK_END) == 0);
    size_t length = (size_t)ftell(file);
    char *bytes = calloc(length + 1, 1);
    assert_that(bytes && fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, length, file) == length);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

void test_write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_that(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}
