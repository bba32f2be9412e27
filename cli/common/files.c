#include "common/files.h"

#include <errno.h>
#include <sys/stat.h>

/* Inputs are only looked up on disk once an output's path turns out to be taken. */
static GPtrArray *pending_inputs;
static GHashTable *input_files; /* a set of identity() */
static GHashTable *path_uses;   /* how often each output's name has been wanted */

static spf_status fail_with_errno(const char *path)
{
    return CLI_FAIL(SPF_ERR_IO, "%s: %s", path, strerror(errno));
}

void cli_protect(const char *path)
{
    if (!pending_inputs)
        pending_inputs = g_ptr_array_new_with_free_func(g_free);
    if (path)
        g_ptr_array_add(pending_inputs, g_strdup(path));
}

static char *identity(const struct stat *file)
{
    return g_strdup_printf("%ju:%ju", (uintmax_t)file->st_dev, (uintmax_t)file->st_ino);
}

static bool is_input(const struct stat *file)
{
    if (!input_files)
        input_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    while (pending_inputs && pending_inputs->len > 0) {
        struct stat input;
        if (stat(pending_inputs->pdata[0], &input) == 0)
            g_hash_table_add(input_files, identity(&input));
        g_ptr_array_remove_index_fast(pending_inputs, 0);
    }
    g_autofree char *key = identity(file);
    return g_hash_table_contains(input_files, key);
}

/* Any SQLite file counts, since a damaged or newer gallery is as precious. */
static bool is_database(const char *path)
{
    static const char magic[] = "SQLite format 3";
    char head[sizeof magic];
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    bool same = fread(head, sizeof head, 1, file) == 1 && memcmp(head, magic, sizeof head) == 0;
    fclose(file);
    return same;
}

spf_status cli_output_check(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0) {
        g_autofree char *folder = g_path_get_dirname(path);
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
            return CLI_FAIL(SPF_ERR_NOT_FOUND, "%s: there is no folder %s", path, folder);
        return SPF_OK;
    }
    if (S_ISDIR(file.st_mode))
        return CLI_FAIL(SPF_ERR_EXISTS, "%s: this is a folder; give a file's name", path);
    if (S_ISREG(file.st_mode) && (is_input(&file) || is_database(path)))
        return CLI_FAIL(SPF_ERR_EXISTS, "%s: refusing to overwrite an input or a gallery", path);
    return SPF_OK;
}

spf_status cli_output_open(FILE **out, const char *path)
{
    *out = NULL;
    CLI_TRY(cli_output_check(path));
    *out = fopen(path, "wb");
    return *out ? SPF_OK : fail_with_errno(path);
}

spf_status cli_output_close(FILE *file, const char *path)
{
    bool failed = ferror(file);
    return fclose(file) != 0 || failed ? fail_with_errno(path) : SPF_OK;
}

spf_status cli_output_write(const char *path, const GString *content)
{
    FILE *file;
    CLI_TRY(cli_output_open(&file, path));
    fwrite(content->str, 1, content->len, file);
    return cli_output_close(file, path);
}

spf_status cli_output_folder(const char *path)
{
    return g_mkdir_with_parents(path, 0777) == 0 ? SPF_OK : fail_with_errno(path);
}

/* As spf_inputs_add() names a photo: in "J. Smith" the dot starts no extension. */
static char *stem_of(const char *path)
{
    char *stem = g_path_get_basename(path);
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem && !strchr(dot, ' '))
        *dot = '\0';
    return stem;
}

static char *folder_for(const char *folder, const char *person, const char *stem)
{
    if (!person[0] || g_str_equal(person, stem))
        return g_strdup(folder);
    /* A list may call somebody "../x". */
    g_autofree char *subfolder = g_strdelimit(g_strdup(person), "/", '_');
    if (subfolder[0] == '.')
        subfolder[0] = '_';
    return g_build_filename(folder, subfolder, NULL);
}

/* Counts a use of the path, and gives the number of uses so far. */
static unsigned count_use(const char *path)
{
    if (!path_uses)
        path_uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    unsigned *uses = g_hash_table_lookup(path_uses, path);
    if (!uses)
        g_hash_table_insert(path_uses, g_strdup(path), uses = g_new0(unsigned, 1));
    return ++*uses;
}

spf_status cli_output_path(char **out, const char *folder, const spf_input *photo,
                           const char *ending)
{
    *out = NULL;
    g_autofree char *stem = stem_of(photo->path);
    g_autofree char *place = folder_for(folder, photo->name, stem);
    CLI_TRY(cli_output_folder(place));
    g_autofree char *start = g_build_filename(place, stem, NULL);
    g_autofree char *plain = g_strconcat(start, ending, NULL);
    while (!*out) {
        unsigned use = count_use(plain);
        *out = use == 1 ? g_strdup(plain) : g_strdup_printf("%s~%u%s", start, use, ending);
        if (use > 1 && count_use(*out) > 1)
            g_clear_pointer(out, g_free);
    }
    spf_status status = cli_output_check(*out);
    if (status != SPF_OK)
        g_clear_pointer(out, g_free);
    return status;
}
