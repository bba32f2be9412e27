#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr1() and secure_getenv() */
#include "models/file.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "core/util.h"

/* Where installed files lie, seen from the folder that holds this code: in a build or a Python
 * package, beside the shared library, and beside the program's bin/. So any prefix works. */
static const char *const nearby[] = {"models", "spectroface", "../" SPF_LIBDIR "/spectroface"};

static bool join(char out[SPF_PATH_SIZE], const char *folder, const char *name)
{
    int length = snprintf(out, SPF_PATH_SIZE, "%s/%s", folder, name);
    return length > 0 && length < SPF_PATH_SIZE;
}

static bool exists(char path[SPF_PATH_SIZE], const char *folder, const char *name)
{
    return join(path, folder, name) && access(path, F_OK) == 0;
}

static const char *setting(const char *variable)
{
    const char *value = secure_getenv(variable);
    return value && *value ? value : NULL;
}

spf_status spf_models_folder(char out[SPF_PATH_SIZE])
{
    SPF_REQUIRE(out);
    const char *chosen = setting("SPECTROFACE_MODELS");
    const char *data = setting("XDG_DATA_HOME"), *home = setting("HOME");
    if (chosen ? snprintf(out, SPF_PATH_SIZE, "%s", chosen) < SPF_PATH_SIZE
        : data ? join(out, data, "spectroface/models")
               : home && join(out, home, ".local/share/spectroface/models"))
        return SPF_OK;
    return SPF_FAIL(SPF_ERR_NOT_FOUND, "set SPECTROFACE_MODELS to a folder for the models");
}

bool spf_user_cache_path(char path[SPF_PATH_SIZE], const char *name)
{
    char folder[SPF_PATH_SIZE];
    const char *cache = setting("XDG_CACHE_HOME"), *home = setting("HOME");
    return cache ? join(path, cache, name)
                 : home && join(folder, home, ".cache") && join(path, folder, name);
}

/* The folder of the shared library, or of the program that it is linked into. */
static bool own_folder(char out[SPF_PATH_SIZE])
{
    Dl_info info;
    struct link_map *object = NULL;
    dladdr1(nearby, &info, (void **)&object, RTLD_DL_LINKMAP);
    if (!realpath(object && *object->l_name ? object->l_name : "/proc/self/exe", out))
        return false;
    *strrchr(out, '/') = '\0';
    return true;
}

static bool find_for_user(char path[SPF_PATH_SIZE], const char *name)
{
    char folder[SPF_PATH_SIZE];
    return spf_models_folder(folder) == SPF_OK && exists(path, folder, name);
}

static bool find_installed(char path[SPF_PATH_SIZE], const char *name)
{
    char own[SPF_PATH_SIZE], folder[SPF_PATH_SIZE];
    if (own_folder(own))
        for (size_t i = 0; i < SPF_COUNT(nearby); i++)
            if (join(folder, own, nearby[i]) && exists(path, folder, name))
                return true;
    /* For a program that links the static library. */
    return exists(path, SPF_PREFIX "/" SPF_LIBDIR "/spectroface", name);
}

bool spf_model_file_find(char path[SPF_PATH_SIZE], const char *name)
{
    return find_for_user(path, name) ||
           (!setting("SPECTROFACE_MODELS") && find_installed(path, name));
}

bool spf_runtime_file_find(char path[SPF_PATH_SIZE], const char *name)
{
    const char *chosen = setting("SPECTROFACE_ONNXRUNTIME");
    if (chosen)
        return snprintf(path, SPF_PATH_SIZE, "%s", chosen) < SPF_PATH_SIZE;
    return find_for_user(path, name) || find_installed(path, name);
}

static void hash(spf_model_file *file)
{
    struct sha256_ctx state;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&state);
    sha256_update(&state, file->size, file->bytes);
    sha256_digest(&state, sizeof digest, digest);
    for (size_t i = 0; i < sizeof digest; i++)
        snprintf(file->sha256 + 2 * i, 3, "%02x", digest[i]);
}

static spf_status read_all(spf_model_file *out, int descriptor, const char *path)
{
    struct stat about;
    if (fstat(descriptor, &about) != 0 || !S_ISREG(about.st_mode))
        return SPF_FAIL(SPF_ERR_FORMAT, "%s is not an ordinary file", path);
    if (about.st_size > SPF_MAX_MODEL_BYTES)
        return SPF_FAIL(SPF_ERR_LIMIT, "%s is larger than %d MiB", path, SPF_MAX_MODEL_BYTES >> 20);
    size_t size = (size_t)about.st_size;
    out->bytes = malloc(size + 1);
    if (!out->bytes)
        return SPF_FAIL_MEMORY();
    ssize_t got = 1;
    while (out->size < size &&
           (got = read(descriptor, (char *)out->bytes + out->size, size - out->size)) > 0)
        out->size += (size_t)got;
    ((char *)out->bytes)[out->size] = '\0';
    return got < 0 ? SPF_FAIL(SPF_ERR_IO, "%s: %s", path, strerror(errno)) : SPF_OK;
}

spf_status spf_model_file_read(spf_model_file *out, const char *path)
{
    *out = (spf_model_file){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        spf_status status = errno == ENOENT ? SPF_ERR_NOT_FOUND : SPF_ERR_IO;
        return SPF_FAIL(status, "%s: %s", path, strerror(errno));
    }
    spf_status status = read_all(out, descriptor, path);
    close(descriptor);
    if (status == SPF_OK) {
        hash(out);
    } else {
        free(out->bytes);
        out->bytes = NULL;
    }
    return status;
}
