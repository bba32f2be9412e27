/* The names of a batch's photos, for the commands that need them. */
#include "common/batch.h"
#include "common/console.h"

static void withdraw_name(cli_photo *photo, const char *reason)
{
    cli_photo_fail(photo, SPF_ERR_ARGUMENT, reason);
    photo->input.name = "";
}

static bool in_one_folder(const char *a, const char *b)
{
    g_autofree char *first = g_path_get_dirname(a);
    g_autofree char *second = g_path_get_dirname(b);
    return g_str_equal(first, second);
}

static bool has_letters(const char *name)
{
    for (; *name; name++)
        if (g_ascii_isalpha(*name) || (unsigned char)*name > 127)
            return true;
    return false;
}

/* The shell turns "photos/" with a star into each person's folder. Read as flat folders, those
 * would put everybody's 1.jpg under the name "1". Yet may/ann.jpg and june/ann.jpg are one person,
 * so only stems without letters are refused. */
static void check_shared_stems(cli_batch *batch)
{
    g_autoptr(GHashTable) first_paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    bool warned = false;
    for (size_t i = 0; i < batch->count; i++) {
        const spf_input *input = &batch->photos[i].input;
        if (!batch->photos[i].named_by_stem || batch->photos[i].error)
            continue;
        const char *first = g_hash_table_lookup(first_paths, input->name);
        if (!first) {
            g_hash_table_insert(first_paths, (char *)input->name, (char *)input->path);
        } else if (in_one_folder(first, input->path)) {
            continue;
        } else if (!has_letters(input->name)) {
            g_hash_table_add(numbers, (char *)input->name);
        } else if (!warned) {
            cli_warn("%s and %s are both taken as \"%s\"; if each folder is a person, give the "
                     "folder above them instead",
                     first, input->path, input->name);
            warned = true;
        }
    }
    for (size_t i = 0; i < batch->count; i++) {
        cli_photo *photo = &batch->photos[i];
        if (photo->named_by_stem && g_hash_table_contains(numbers, photo->input.name))
            withdraw_name(photo, "several folders have a file of this name, so it does not say who "
                                 "this is; if each folder is a person, give the folder above them");
    }
}

void cli_batch_need_names(cli_batch *batch, const char *name)
{
    for (size_t i = 0; i < batch->count; i++) {
        cli_photo *photo = &batch->photos[i];
        char spelling[SPF_NAME_SIZE];
        if (name)
            photo->input.name = name;
        else if (!photo->error && spf_name_normalise(spelling, photo->input.name) != SPF_OK)
            withdraw_name(photo, photo->input.doubt ? photo->input.doubt : spf_last_error());
    }
    if (!name)
        check_shared_stems(batch);
}
