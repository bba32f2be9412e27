/* Folders of photos. A photo at the top is named by its stem, and one further down by the subfolder
 * at the top that it is in. Entries go in the order of their names' bytes, whatever the locale. */
#include "io/inputs/folder.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "core/error.h"
#include "core/util.h"
#include "io/file.h"
#include "io/inputs/entries.h"

/* What a walk found in one folder. */
typedef struct contents {
    size_t photos;
    size_t branches; /* subfolders with photos */
    bool forks;      /* here or below, before any photo, there are several such subfolders */
} contents;

static spf_status walk(contents *found, spf_inputs *inputs, const char *folder, const char *person);

/* Leaves out hidden files and the thumbnails and bins that systems keep beside photos. */
static int is_wanted(const struct dirent *entry)
{
    static const char *const litter[] = {"Thumbs.db",    "__MACOSX",   "@eaDir",
                                         "$RECYCLE.BIN", "lost+found", "System Volume Information"};
    for (size_t i = 0; i < SPF_COUNT(litter); i++)
        if (g_ascii_strcasecmp(entry->d_name, litter[i]) == 0)
            return false;
    return entry->d_name[0] != '.';
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* A person's folder may be a link, unless it leads back up. Links further down are not followed:
 * they could loop, or bring in somebody else's photos. */
static bool may_enter(const char *path, const char *parent, bool top)
{
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return true;
    char *target = realpath(path, NULL), *here = realpath(parent, NULL);
    bool enter = top && target && here;
    if (enter && g_str_has_prefix(here, target)) {
        size_t length = strlen(target);
        enter = length > 1 && here[length] != '/' && here[length] != '\0';
    }
    free(target);
    free(here);
    return enter;
}

/* In staff/ann/1.jpg and staff/bob/1.jpg, "staff" is no person, yet ann/2023/ and ann/2024/ look
 * just the same. A guess could put two people under one name. */
static void withdraw_names(spf_inputs *inputs, size_t first, const char *folder)
{
    const char *reason = spf_entries_printf(inputs,
                                            "%s holds several folders and no photo, so it is not "
                                            "clear whether it is one person or a folder of people",
                                            folder);
    for (size_t i = first; i < inputs->count; i++)
        spf_entries_doubt(inputs, i, reason);
}

static void add_photo(spf_inputs *inputs, const char *path, const char *person)
{
    spf_entries_append(inputs, (spf_input){.path = path, .name = person},
                       (spf_origin){.source = person ? SPF_SOURCE_SUBFOLDER : SPF_SOURCE_FILE});
}

static void add_subfolder(contents *found, spf_inputs *inputs, const char *path, const char *person,
                          bool top)
{
    size_t first = inputs->count;
    contents inside;
    /* A folder that cannot be read stays as an entry, whose loading gives the cause. */
    if (walk(&inside, inputs, path, person) != SPF_OK)
        add_photo(inputs, path, person);
    found->branches += inputs->count > first;
    found->forks |= inside.forks;
    if (top && inside.forks)
        withdraw_names(inputs, first, path);
}

static void add_entry(contents *found, spf_inputs *inputs, const char *folder, const char *name,
                      const char *person)
{
    char *path = g_build_filename(folder, name, NULL);
    struct stat info;
    bool there = stat(path, &info) == 0;
    bool reportable = !there && (errno == EACCES || spf_has_photo_extension(path));
    if (there && S_ISDIR(info.st_mode)) {
        if (may_enter(path, folder, !person))
            add_subfolder(found, inputs, path, person ? person : name, !person);
    } else if (reportable || (there && S_ISREG(info.st_mode) && spf_file_is_photo(path))) {
        found->photos++;
        add_photo(inputs, path, person);
    }
    g_free(path);
}

/* `person` is NULL at the top. */
static spf_status walk(contents *found, spf_inputs *inputs, const char *folder, const char *person)
{
    *found = (contents){0};
    struct dirent **entries;
    int count = scandir(folder, &entries, is_wanted, by_bytes);
    if (count < 0)
        return spf_fail_errno(errno);
    for (int i = 0; i < count; i++) {
        add_entry(found, inputs, folder, entries[i]->d_name, person);
        free(entries[i]);
    }
    free(entries);
    found->forks = found->photos == 0 && (found->forks || found->branches > 1);
    return SPF_OK;
}

spf_status spf_folder_read(spf_inputs *inputs, const char *folder)
{
    contents found;
    return walk(&found, inputs, folder, NULL);
}

size_t spf_folder_count_subfolders(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return SIZE_MAX;
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        g_autofree char *path = g_build_filename(folder, entry->d_name, NULL);
        count += is_wanted(entry) && g_file_test(path, G_FILE_TEST_IS_DIR);
    }
    closedir(listing);
    return count;
}

bool spf_in_one_folder(const char *path, const char *other_path)
{
    g_autofree char *first = g_path_get_dirname(path), *second = g_path_get_dirname(other_path);
    return g_str_equal(first, second);
}
