/* What a path on the command line stands for: a photo, a folder or a list. */
#include "io/inputs.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/error.h"
#include "core/util.h"
#include "io/file.h"

/* The file's name without its extension. In "J. Smith" the dot starts none. */
static char *stem_of(const char *path)
{
    char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot > name && !strchr(dot, ' '))
        *dot = '\0';
    return name;
}

spf_status spf_inputs_append(spf_inputs *inputs, spf_input entry)
{
    /* There is room up to the next power of two. */
    size_t count = inputs->count;
    if ((count & (count - 1)) == 0) {
        spf_input *items = realloc(inputs->items, SPF_MAX(2 * count, 1) * sizeof *items);
        if (!items)
            return SPF_FAIL_MEMORY();
        inputs->items = items;
    }
    inputs->items[inputs->count++] = (spf_input){
        .path = g_strdup(entry.path),
        .name = entry.name ? g_strdup(entry.name) : stem_of(entry.path),
        .doubt = g_strdup(entry.doubt),
        .mask = g_strdup(entry.mask),
    };
    return SPF_OK;
}

static void keep_first(spf_inputs *inputs, size_t count)
{
    while (inputs->count > count) {
        spf_input *entry = &inputs->items[--inputs->count];
        g_free((char *)entry->path);
        g_free((char *)entry->name);
        g_free((char *)entry->doubt);
        g_free((char *)entry->mask);
    }
    if (count == 0) {
        free(inputs->items);
        inputs->items = NULL;
    }
}

void spf_inputs_clear(spf_inputs *inputs)
{
    if (inputs)
        keep_first(inputs, 0);
}

static spf_status check_list_head(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return SPF_FAIL(SPF_ERR_FORMAT, "the file is empty");
    if (size >= 4 && (memcmp(bytes, "PK\3\4", 4) == 0 || memcmp(bytes, "\xd0\xcf\x11\xe0", 4) == 0))
        return SPF_FAIL(SPF_ERR_FORMAT, "neither an image nor a list; if it is a spreadsheet, "
                                        "save it as CSV UTF-8");
    return SPF_OK;
}

static spf_status add_list(spf_inputs *inputs, const char *path)
{
    spf_bytes file;
    SPF_TRY(spf_file_read(&file, path, SPF_MAX_LIST_BYTES, check_list_head));
    char *folder = g_path_get_dirname(path);
    spf_status status = spf_list_read(inputs, file.data, file.size, folder);
    g_free(folder);
    spf_bytes_clear(&file);
    return status;
}

static spf_status add(spf_inputs *inputs, const char *path)
{
    if (strcmp(path, "-") == 0)
        return spf_inputs_append(inputs, (spf_input){.path = path});
    struct stat info;
    if (stat(path, &info) != 0)
        return spf_fail_errno(errno);
    if (S_ISDIR(info.st_mode))
        return spf_folder_read(inputs, path);
    /* Looking into a pipe would use up its start, so a pipe is taken for a photo. */
    if (!S_ISREG(info.st_mode) || spf_file_is_photo(path))
        return spf_inputs_append(inputs, (spf_input){.path = path});
    return add_list(inputs, path);
}

spf_status spf_inputs_add(spf_inputs *inputs, const char *path)
{
    SPF_REQUIRE(inputs && path);
    size_t before = inputs->count;
    spf_status status = add(inputs, path);
    if (status == SPF_OK && inputs->count == before)
        status = SPF_FAIL(SPF_ERR_NOT_FOUND, "there are no photos in it");
    if (status != SPF_OK)
        keep_first(inputs, before);
    return spf_blame(path, status);
}
