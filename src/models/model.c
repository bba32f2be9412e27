/* Keeps one loaded copy of each model file for the whole process. */
#include "models/model.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "core/error.h"
#include "core/util.h"
#include "models/cache.h"
#include "models/catalogue.h"
#include "models/rewrite.h"

typedef struct entry {
    spf_model model;
    struct stat file;
    struct entry *next;
} entry;

/* Entries are complete before they are listed and are never removed, so readers take no lock. */
static _Atomic(entry *) loaded;
static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;

static void lock(void)
{
    pthread_mutex_lock(&loading);
}

static void unlock(void)
{
    pthread_mutex_unlock(&loading);
}

/* A child must not inherit a load that is half done. */
static void guard_forks(void)
{
    pthread_atfork(lock, unlock, unlock);
}

static const spf_model *find_loaded(const char *path, const struct stat *file)
{
    for (const entry *at = loaded; at; at = at->next)
        if (at->file.st_dev == file->st_dev && at->file.st_ino == file->st_ino &&
            at->file.st_size == file->st_size && at->file.st_mtim.tv_sec == file->st_mtim.tv_sec &&
            at->file.st_mtim.tv_nsec == file->st_mtim.tv_nsec && strcmp(at->model.path, path) == 0)
            return &at->model;
    return NULL;
}

/* The cache is tried first, and whatever goes wrong with it, the file itself last. */
static spf_status open_session(spf_onnx_session **out, spf_onnx_shape *input,
                               spf_onnx_shape *output, spf_model_file *file, bool one_size)
{
    spf_onnx_info runtime;
    SPF_TRY(spf_onnx_load(&runtime, NULL));
    spf_cache_entry cached;
    spf_cache_locate(&cached, file->sha256, runtime.version);
    spf_onnx_source source = {.one_size = one_size, .was_saved = true};
    source.bytes = spf_cache_read(&source.size, &cached);
    if (source.bytes && spf_onnx_open(out, input, output, source) == SPF_OK)
        return SPF_OK;

    SPF_TRY(spf_model_rewrite(file));
    source = (spf_onnx_source){file->bytes, file->size, .one_size = one_size};
    spf_cache_draft draft;
    if (spf_cache_begin(&draft, &cached)) {
        spf_onnx_source saving = source;
        saving.save_to = draft.path;
        bool saved = spf_onnx_open(out, input, output, saving) == SPF_OK;
        spf_cache_end(&draft, &cached, saved);
        if (saved)
            return SPF_OK;
    }
    return spf_onnx_open(out, input, output, source);
}

static spf_status start_session(spf_model *model, spf_model_file *file, spf_model_role role)
{
    spf_onnx_shape in, out;
    SPF_TRY(open_session(&model->session, &in, &out, file, role != SPF_MODEL_DETECTOR));
    if (in.rank != 4 || in.sizes[0] > 1 || in.sizes[1] != 3 || in.sizes[2] > SPF_MAX_SIDE ||
        in.sizes[3] > SPF_MAX_SIDE)
        return SPF_FAIL(SPF_ERR_FORMAT, "it does not take 1 x 3 x height x width floats");
    model->height = (int)SPF_MAX(in.sizes[2], 0);
    model->width = (int)SPF_MAX(in.sizes[3], 0);
    model->output_size = out.rank > 1;
    for (size_t i = 1; i < out.rank; i++)
        model->output_size *= (size_t)SPF_CLAMP(out.sizes[i], 0, SPF_MAX_SIDE);
    return SPF_OK;
}

/* A role below SPF_MODEL_ROLES has the hash checked before the runtime sees the bytes. */
static spf_status read_model(spf_model *model, spf_model_role role)
{
    spf_model_file file;
    SPF_TRY(spf_model_file_read(&file, model->path));
    memcpy(model->sha256, file.sha256, sizeof model->sha256);
    spf_status status =
        role < SPF_MODEL_ROLES ? spf_catalogue_match(NULL, role, model->path, file.sha256) : SPF_OK;
    if (status == SPF_OK)
        status = spf_onnx_load(NULL, NULL);
    if (status == SPF_OK && (status = start_session(model, &file, role)) == SPF_ERR_FORMAT)
        spf_error_set("%s is no usable model: %s", model->path, spf_last_error());
    free(file.bytes);
    return status;
}

static spf_status load(const spf_model **out, const char *path, const struct stat *file,
                       spf_model_role role)
{
    entry *added = calloc(1, sizeof *added);
    if (!added)
        return SPF_FAIL_MEMORY();
    snprintf(added->model.path, sizeof added->model.path, "%s", path);
    spf_status status = read_model(&added->model, role);
    if (status != SPF_OK) {
        spf_onnx_close(added->model.session);
        free(added);
        return status;
    }
    added->file = *file;
    added->next = loaded;
    loaded = added;
    *out = &added->model;
    return SPF_OK;
}

static spf_status open_path(const spf_model **out, const char *path, spf_model_role role)
{
    struct stat file = {0};
    stat(path, &file); /* reading it will say why that failed */
    if ((*out = find_loaded(path, &file)))
        return SPF_OK;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, guard_forks);
    lock();
    spf_status status = (*out = find_loaded(path, &file)) ? SPF_OK : load(out, path, &file, role);
    unlock();
    return status;
}

spf_status spf_model_open_file(const spf_model **out, const char *path)
{
    return open_path(out, path, SPF_MODEL_ROLES);
}

spf_status spf_model_open(const spf_model **out, spf_model_role role)
{
    char path[SPF_PATH_SIZE];
    SPF_TRY(spf_catalogue_locate(path, role));
    SPF_TRY(open_path(out, path, role));
    return spf_catalogue_match(NULL, role, path, (*out)->sha256);
}

static void to_floats(float *restrict out, spf_grey plane, float gain, float offset)
{
    for (int y = 0; y < plane.height; y++, out += plane.width) {
        const uint8_t *row = spf_grey_row(plane, y);
        for (int x = 0; x < plane.width; x++)
            out[x] = (float)row[x] * gain + offset;
    }
}

spf_status spf_model_run(const spf_model_output *outputs, size_t count, const spf_model *model,
                         const spf_planes *picture, spf_model_input input)
{
    int width = picture->of[0].width, height = picture->of[0].height;
    size_t area = (size_t)width * (size_t)height;
    float *tensor = spf_alloc(3 * area, sizeof *tensor);
    if (!tensor)
        return SPF_FAIL_MEMORY();
    bool is_signed = input == SPF_INPUT_RGB_SIGNED;
    for (size_t i = 0; i < 3; i++)
        to_floats(tensor + i * area, picture->of[input == SPF_INPUT_BGR ? 2 - i : i],
                  is_signed ? 1 / 127.5F : 1, is_signed ? -1 : 0);
    spf_status status = spf_onnx_run(outputs, count, model->session, tensor, width, height);
    free(tensor);
    return status == SPF_OK ? SPF_OK : SPF_FAIL(status, "%s: %s", model->path, spf_last_error());
}
