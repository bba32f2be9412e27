/* What a path or an upload stands for: a photo, a folder or a list. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "core/error.h"
#include "io/file.h"
#include "io/inputs/entries.h"
#include "io/inputs/folder.h"
#include "io/inputs/list.h"

static spf_status check_list_head(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return SPF_FAIL(SPF_ERR_FORMAT, "the file is empty");
    if (size >= 4 && (memcmp(bytes, "PK\3\4", 4) == 0 || memcmp(bytes, "\xd0\xcf\x11\xe0", 4) == 0))
        return SPF_FAIL(SPF_ERR_FORMAT, "neither an image nor a list; if it is a spreadsheet, "
                                        "save it as CSV UTF-8");
    return SPF_OK;
}

static spf_status add_photo(spf_inputs *inputs, spf_input entry)
{
    spf_entries_append(inputs, entry, (spf_origin){.source = SPF_SOURCE_FILE});
    return SPF_OK;
}

/* Only standard input may still turn out to be a photo. */
static spf_status add_list(spf_inputs *inputs, const char *path)
{
    bool piped = g_str_equal(path, "-");
    spf_bytes file;
    SPF_TRY(spf_file_read(&file, path, piped ? SPF_MAX_PHOTO_BYTES : SPF_MAX_LIST_BYTES,
                          check_list_head));
    g_autofree char *folder = g_path_get_dirname(path);
    spf_status status =
        !spf_is_photo(file.data, file.size)
            ? spf_list_read(inputs, path, file.data, file.size, folder)
            : add_photo(inputs, (spf_input){path, "", .doubt = "say with --name whom it shows"});
    spf_bytes_clear(&file);
    return status;
}

static spf_status add_folder(spf_inputs *inputs, const char *path)
{
    int length = (int)strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    const char *kept = spf_entries_printf(inputs, "%.*s", length, path);
    g_ptr_array_add(inputs->state->folders, (char *)kept);
    return spf_folder_read(inputs, path);
}

static spf_status add_path(spf_inputs *inputs, spf_input entry)
{
    if (g_str_equal(entry.path, "-"))
        return add_list(inputs, entry.path);
    struct stat info;
    if (stat(entry.path, &info) != 0)
        return spf_fail_errno(errno);
    if (S_ISDIR(info.st_mode))
        return add_folder(inputs, entry.path);
    /* Looking into a pipe would use up its start, so a pipe is taken for a photo. */
    if (!S_ISREG(info.st_mode) || spf_file_is_photo(entry.path))
        return add_photo(inputs, entry);
    return add_list(inputs, entry.path);
}

static spf_status add_upload(spf_inputs *inputs, spf_input entry)
{
    if (entry.bytes && !spf_has_photo_extension(entry.path) &&
        !spf_is_photo(entry.bytes, entry.size)) {
        SPF_TRY(check_list_head(entry.bytes, entry.size));
        return spf_list_read(inputs, entry.path, entry.bytes, entry.size, NULL);
    }
    const char *slash = entry.bytes ? strchr(entry.path, '/') : NULL;
    if (!slash || slash == entry.path)
        return add_photo(inputs, entry);
    g_autofree char *folder = g_strndup(entry.path, (size_t)(slash - entry.path));
    entry.name = folder;
    spf_entries_append(inputs, entry, (spf_origin){.source = SPF_SOURCE_SUBFOLDER});
    return SPF_OK;
}

static spf_status add(spf_inputs *inputs, spf_input entry)
{
    size_t count = inputs->count, lists = inputs->list_count;
    spf_status status = (entry.bytes || entry.face ? add_upload : add_path)(inputs, entry);
    if (status == SPF_OK && inputs->count == count)
        status = SPF_FAIL(SPF_ERR_NOT_FOUND, "there are no photos in it");
    if (status == SPF_OK)
        return SPF_OK;
    spf_entries_truncate(inputs, count, lists);
    if (count == 0)
        spf_inputs_clear(inputs);
    return spf_fail_at(entry.path, status);
}

spf_status spf_inputs_add(spf_inputs *inputs, const char *path)
{
    SPF_REQUIRE(inputs && path);
    return add(inputs, (spf_input){.path = path});
}

spf_status spf_inputs_add_bytes(spf_inputs *inputs, const char *path, const void *bytes,
                                size_t size)
{
    SPF_REQUIRE(inputs && path && bytes);
    return add(inputs, (spf_input){path, .bytes = bytes, .size = size});
}

spf_status spf_inputs_add_face(spf_inputs *inputs, const char *path, const spf_face *face)
{
    SPF_REQUIRE(inputs && path && face);
    return add(inputs, (spf_input){path, .face = face});
}

spf_status spf_inputs_add_failure(spf_inputs *inputs, const char *path, spf_status status)
{
    SPF_REQUIRE(inputs && path && status != SPF_OK);
    spf_entries_append(
        inputs,
        (spf_input){path, "", spf_last_error(), .error = spf_last_error(), .status = status},
        (spf_origin){.source = SPF_SOURCE_FAILED});
    return SPF_OK;
}
