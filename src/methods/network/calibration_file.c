/* The calibration of NAME.onnx is the text file NAME.onnx.calibration:
 *
 *     spectroface-calibration VERSION NAME.onnx SHA-256 PIXELS DIMENSIONS
 *     the usual length and shading in thousandths; the rate table and axes in ten-thousandths
 *
 * Whole numbers read the same in every locale. The files in calibrations/ are compiled in. */
#include "methods/network/calibration_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/error.h"
#include "core/util.h"

#define MAGIC "spectroface-calibration 1 "

enum { UNIT = 10000, LENGTH_UNIT = 1000, TABLE_NUMBERS = sizeof(spf_rate_table) / sizeof(float) };

/* All the shipped files, one after another. */
static const char shipped[] = {
#include "calibrations.inc"
    0};

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool find_own(char path[SPF_PATH_SIZE], const char *model_path)
{
    char beside[SPF_PATH_SIZE];
    if (snprintf(beside, sizeof beside, "%s.calibration", model_path) >= SPF_PATH_SIZE)
        return false;
    memcpy(path, beside, sizeof beside);
    return access(path, F_OK) == 0 || spf_model_file_find(path, base_name(beside));
}

bool spf_calibration_expected(const char *model_path)
{
    char text[SPF_PATH_SIZE];
    if (find_own(text, model_path))
        return true;
    /* A file with a shipped one's name is not read: if it differs, opening it will say so. */
    snprintf(text, sizeof text, MAGIC "%.255s ", base_name(model_path));
    for (size_t i = 0; spf_model_at(i); i++)
        if (strcmp(spf_model_at(i)->file, base_name(model_path)) == 0)
            return strstr(shipped, text);
    spf_model_file file;
    bool known = spf_model_file_read(&file, model_path) == SPF_OK && strstr(shipped, file.sha256);
    free(file.bytes);
    return known;
}

/* What ties a calibration to one file and one way of feeding it. */
static void write_key(char key[128], const spf_embedder *embedder)
{
    snprintf(key, 128, " %s %s %zu\n", embedder->model->sha256,
             embedder->input == SPF_INPUT_RGB ? "bytes" : "signed", embedder->dimensions);
}

static bool read_numbers(float *out, size_t count, const char **text, float unit)
{
    for (size_t i = 0; i < count; i++) {
        char *end;
        out[i] = (float)strtol(*text, &end, 10) / unit;
        if (end == *text || !*end)
            return false;
        *text = end;
    }
    return true;
}

static bool parse(spf_network_calibration *out, const char *text, size_t dimensions)
{
    float table[TABLE_NUMBERS];
    bool sound = read_numbers(&out->usual_length, 1, &text, LENGTH_UNIT) &&
                 read_numbers(out->usual_shading, SPF_SHADING_SIZE, &text, LENGTH_UNIT) &&
                 read_numbers(table, TABLE_NUMBERS, &text, UNIT);
    if (sound)
        memcpy(&out->table, table, sizeof table);
    for (int i = 0; i < SPF_NUISANCE_AXES && sound; i++)
        sound = read_numbers(out->axes[i], dimensions, &text, UNIT) &&
                spf_dot(out->axes[i], out->axes[i], dimensions) <= 1;
    for (int i = 0; i < SPF_DECADES && sound; i++)
        sound = out->table.leads[i] < out->table.leads[i + 1];
    out->dimensions = dimensions;
    return sound && out->usual_length > 0;
}

/* Leaves *out as it is unless the text has a calibration for this model. */
static spf_status take(spf_network_calibration *out, const char *text, const char *label,
                       const spf_embedder *embedder)
{
    char key[128];
    write_key(key, embedder);
    const char *found = strstr(text, key);
    if ((*text && strncmp(text, MAGIC, strlen(MAGIC)) != 0) ||
        (found && !parse(out, found + strlen(key), embedder->dimensions)))
        return SPF_FAIL(SPF_ERR_DAMAGED,
                        "%s is damaged or from another release; calibrate the model again", label);
    return SPF_OK;
}

spf_status spf_calibration_load(spf_network_calibration **out, const spf_embedder *embedder)
{
    if (!(*out = calloc(1, sizeof **out)))
        return SPF_FAIL_MEMORY();
    char path[SPF_PATH_SIZE];
    if (find_own(path, embedder->model->path)) {
        spf_model_file file;
        SPF_TRY(spf_model_file_read(&file, path));
        spf_status status = take(*out, file.bytes, path, embedder);
        free(file.bytes);
        SPF_TRY(status);
    }
    return (*out)->dimensions ? SPF_OK : take(*out, shipped, "a shipped calibration", embedder);
}

static void write_numbers(FILE *file, const float *values, size_t count, float unit)
{
    for (size_t i = 0; i < count; i++)
        fprintf(file, "%ld%c", lrintf(values[i] * unit),
                i % 16 == 15 || i + 1 == count ? '\n' : ' ');
}

static bool write_file(FILE *file, const spf_network_calibration *calibration,
                       const spf_embedder *embedder)
{
    char key[128];
    write_key(key, embedder);
    fprintf(file, MAGIC "%s%s", base_name(embedder->model->path), key);
    float table[TABLE_NUMBERS];
    memcpy(table, &calibration->table, sizeof table);
    write_numbers(file, &calibration->usual_length, 1, LENGTH_UNIT);
    write_numbers(file, calibration->usual_shading, SPF_SHADING_SIZE, LENGTH_UNIT);
    write_numbers(file, table, TABLE_NUMBERS, UNIT);
    for (int i = 0; i < SPF_NUISANCE_AXES; i++)
        write_numbers(file, calibration->axes[i], calibration->dimensions, UNIT);
    bool written = fflush(file) == 0 && fsync(fileno(file)) == 0;
    return fclose(file) == 0 && written;
}

/* Replaces the file whole or not at all. */
static spf_status save_as(const char *path, const spf_network_calibration *calibration,
                          const spf_embedder *embedder)
{
    char draft[SPF_PATH_SIZE + 32];
    snprintf(draft, sizeof draft, "%s.%ld", path, (long)getpid());
    FILE *file = fopen(draft, "we");
    if (file && write_file(file, calibration, embedder) && rename(draft, path) == 0)
        return SPF_OK;
    spf_error_set("%s: %s", path, strerror(errno));
    remove(draft);
    return SPF_ERR_IO;
}

spf_status spf_calibration_save(char path[SPF_PATH_SIZE],
                                const spf_network_calibration *calibration,
                                const spf_embedder *embedder)
{
    const char *model = embedder->model->path;
    snprintf(path, SPF_PATH_SIZE, "%.4000s.calibration", model);
    if (save_as(path, calibration, embedder) == SPF_OK)
        return SPF_OK;
    char folder[SPF_PATH_SIZE];
    SPF_TRY(spf_models_folder(folder));
    snprintf(path, SPF_PATH_SIZE, "%.3800s/%.255s.calibration", folder, base_name(model));
    return save_as(path, calibration, embedder);
}
