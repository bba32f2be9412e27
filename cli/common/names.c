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
 * would put everybody's 1.jpg or photo.jpg under one name. Yet may/ann.jpg and june/ann.jpg are one
 * person, so a stem in several folders is refused only if it has no letters or is the only stem. */
static void check_shared_stems(cli_batch *batch)
{
    g_autoptr(GHashTable) first_paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < batch->count; i++) {
        const spf_input *input = &batch->photos[i].input;
        if (!batch->photos[i].named_by_stem || batch->photos[i].error)
            continue;
        const char *first = g_hash_table_lookup(first_paths, input->name);
        if (!first)
            g_hash_table_insert(first_paths, (char *)input->name, (char *)input->path);
        else if (!in_one_folder(first, input->path))
            g_hash_table_insert(shared, (char *)input->name, (char *)input->path);
    }
    bool warned = false;
    for (size_t i = 0; i < batch->count; i++) {
        cli_photo *photo = &batch->photos[i];
        const char *name = photo->input.name, *other = g_hash_table_lookup(shared, name);
        if (!photo->named_by_stem || !other)
            continue;
        if (!has_letters(name) || g_hash_table_size(first_paths) == 1) {
            withdraw_name(photo, "several folders have a file of this name, so it does not say who "
                                 "this is; if each folder is a person, give the folder above them, "
                                 "and if all are one person, give --name");
        } else if (!warned) {
            cli_warn("%s and %s are both taken as \"%s\"; if each folder is a person, give the "
                     "folder above them instead",
                     photo->input.path, other, name);
            warned = true;
        }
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
