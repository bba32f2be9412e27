/* Settling who is who. Where the paths could be read in two ways, this stops and names the way out,
 * since a guess could put two people under one name. import/naming.c asks the faces as well. */
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "io/inputs/entries.h"
#include "io/inputs/folder.h"
#include "io/inputs/list.h"
#include "io/inputs/match.h"
#include "io/inputs/words.h"

static spf_source source_of(const spf_inputs *inputs, size_t index)
{
    return spf_entries_origin(inputs, index)->source;
}

static bool has_photos(const spf_inputs *inputs)
{
    for (size_t i = 0; i < inputs->count; i++)
        if (source_of(inputs, i) < SPF_SOURCE_LIST)
            return true;
    return false;
}

/* Without its roster, a folder of 101.jpg and 102.jpg would give people called 101 and 102. */
static spf_status check_failed_lists(const spf_inputs *inputs)
{
    static const char *const tables[] = {".csv", ".tsv", ".xls", ".xlsx", ".ods", "-", NULL};
    for (size_t i = 0; i < inputs->count; i++) {
        if (source_of(inputs, i) != SPF_SOURCE_FAILED)
            continue;
        const char *path = inputs->items[i].path, *dot = strrchr(path, '.');
        g_autofree char *ending = g_ascii_strdown(dot ? dot : path, -1);
        /* A text file may be a mere note that the shell put among the photos. */
        bool is_list = g_strv_contains(tables, ending) ||
                       (g_str_equal(ending, ".txt") && inputs->state->folders->len > 0);
        if (is_list && has_photos(inputs))
            return SPF_FAIL(SPF_ERR_ARGUMENT, "%s", inputs->items[i].error);
    }
    return SPF_OK;
}

static char *headings_of(const spf_list_info *list)
{
    GString *text = g_string_new("");
    for (size_t i = 0; list->headings && i < list->width; i++)
        g_string_append_printf(text, "%s\"%s\"", i ? ", " : " of ", list->headings[i]);
    return g_string_free(text, false);
}

/* Paths or ids serve as names only where no other column could hold them. */
static spf_status check_name_column(const spf_list_info *list)
{
    size_t taken = 0;
    for (spf_column column = 0; column < SPF_COLUMN_COUNT; column++)
        taken += list->column[column] > 0;
    if (spf_list_has_names(list->column) || list->width == 1 ||
        (list->column[SPF_COLUMN_ID] && taken == list->width))
        return SPF_OK;
    g_autofree char *headings = headings_of(list);
    return SPF_FAIL(SPF_ERR_ARGUMENT,
                    "%s: no column%.600s is known to hold the name; say which with --column "
                    "name=HEADING, or give its number",
                    list->path, headings);
}

/* One message for a list whose photos are all somewhere else. */
static spf_status check_photos_exist(const spf_inputs *inputs, size_t list)
{
    const spf_input *example = NULL;
    size_t missing = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        const spf_origin *origin = spf_entries_origin(inputs, i);
        const spf_input *entry = &inputs->items[i];
        if (origin->source != SPF_SOURCE_LIST || origin->list != list || !origin->cell)
            continue;
        if (entry->bytes || entry->face ||
            (!entry->error && g_file_test(entry->path, G_FILE_TEST_EXISTS)))
            return SPF_OK;
        example = example || !*origin->cell ? example : entry;
        missing++;
    }
    if (missing < 2)
        return SPF_OK;
    return SPF_FAIL(SPF_ERR_ARGUMENT,
                    "%s: none of its %zu rows has a photo that is there%s%s; give the photos' "
                    "folder as well, or to find them there by id or name, add --column photo=",
                    inputs->lists[list].path, missing, example ? ", such as " : "",
                    example ? example->path : "");
}

/* An id is one person. A row without one may be a namesake of a row that has one. */
static void check_ids(spf_inputs *inputs)
{
    g_autoptr(GHashTable) name_of_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) names_with_ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) disputes = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < inputs->count; i++) {
        const spf_input *entry = &inputs->items[i];
        if (!entry->id || !*entry->name)
            continue;
        const char *other = g_hash_table_lookup(name_of_id, entry->id);
        if (other && !g_str_equal(other, entry->name))
            g_hash_table_insert(
                disputes, (char *)entry->id,
                (char *)spf_entries_printf(inputs, "the id %s is listed for both \"%s\" and \"%s\"",
                                           entry->id, other, entry->name));
        g_hash_table_insert(name_of_id, (char *)entry->id, (char *)entry->name);
        g_hash_table_add(names_with_ids, (char *)entry->name);
    }
    for (size_t i = 0; i < inputs->count; i++) {
        const spf_input *entry = &inputs->items[i];
        const char *doubt = entry->id ? g_hash_table_lookup(disputes, entry->id) : NULL;
        if (!entry->id && source_of(inputs, i) == SPF_SOURCE_LIST &&
            g_hash_table_contains(names_with_ids, entry->name))
            doubt = spf_entries_printf(
                inputs, "line %zu of the list gives no id, and another \"%s\" has one",
                spf_entries_origin(inputs, i)->line, entry->name);
        if (doubt)
            spf_entries_doubt(inputs, i, doubt);
    }
}

/* Beside "E101 (2)", the stems "E101" and "E102" have no photo's number to drop. */
static void drop_numbers(spf_inputs *inputs)
{
    g_autoptr(GHashTable) prefixes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < inputs->count; i++) {
        bool by_stem = source_of(inputs, i) == SPF_SOURCE_FILE;
        char *name = by_stem ? spf_without_last_number(inputs->items[i].name) : NULL;
        char *prefix = name ? spf_without_last_number(name) : NULL;
        g_ptr_array_add(names, name);
        if (prefix)
            g_hash_table_add(prefixes, prefix);
    }
    for (size_t i = 0; i < inputs->count; i++)
        if (names->pdata[i] && !g_hash_table_contains(prefixes, names->pdata[i]))
            inputs->items[i].name = spf_entries_keep(inputs, names->pdata[i]);
}

/* The folders that hold photos named by their stems. */
static GHashTable *flat_folders(const spf_inputs *inputs)
{
    GHashTable *folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < inputs->count; i++)
        if (source_of(inputs, i) == SPF_SOURCE_FILE)
            g_hash_table_add(folders, g_path_get_dirname(inputs->items[i].path));
    return folders;
}

/* The shell turns "photos/" with a star into all its subfolders and photos. Each subfolder would be
 * read as a flat one, with people called "front" and "smile". */
static spf_status check_sibling_folders(const spf_inputs *inputs)
{
    const GPtrArray *folders = inputs->state->folders;
    g_autoptr(GHashTable) flat = flat_folders(inputs);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < folders->len; i++) {
        char *parent = g_path_get_dirname(folders->pdata[i]);
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, parent));
        g_hash_table_insert(counts, parent, GSIZE_TO_POINTER(count + 1));
    }
    for (guint i = 0; i < folders->len; i++) {
        if (!g_hash_table_contains(flat, folders->pdata[i]))
            continue;
        g_autofree char *parent = g_path_get_dirname(folders->pdata[i]);
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, parent));
        g_hash_table_remove(counts, parent); /* each is listed once */
        if (count > !g_hash_table_contains(flat, parent) && !g_str_equal(parent, ".") &&
            count >= spf_folder_count_subfolders(parent))
            return SPF_FAIL(SPF_ERR_ARGUMENT,
                            "these are all the folders of %s. If each is a person, give the folder "
                            "above them, %s/; if each file in them is, give %s/*/*",
                            parent, parent, parent);
    }
    return SPF_OK;
}

static bool has_letters(const char *name)
{
    for (; *name; name++)
        if (g_ascii_isalpha(*name) || (unsigned char)*name > 127)
            return true;
    return false;
}

/* ann/1.jpg and bob/1.jpg are two people, yet may/ann.jpg and june/ann.jpg are one. So a stem in
 * several folders is refused here only if it has no letters or is the only stem. */
static void check_shared_stems(spf_inputs *inputs)
{
    g_autoptr(GHashTable) first_paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < inputs->count; i++) {
        const spf_input *entry = &inputs->items[i];
        if (source_of(inputs, i) != SPF_SOURCE_FILE)
            continue;
        const char *first = g_hash_table_lookup(first_paths, entry->name);
        if (!first)
            g_hash_table_insert(first_paths, (char *)entry->name, (char *)entry->path);
        else if (!spf_in_one_folder(first, entry->path))
            g_hash_table_add(shared, (char *)entry->name);
    }
    for (size_t i = 0; i < inputs->count; i++) {
        const char *name = inputs->items[i].name;
        if (source_of(inputs, i) == SPF_SOURCE_FILE && g_hash_table_contains(shared, name) &&
            (!has_letters(name) || g_hash_table_size(first_paths) == 1))
            spf_entries_doubt(inputs, i,
                              "several folders have a file of this name, so it does not say who "
                              "this is; if each folder is a person, give the folder above them, "
                              "and if all are one person, give --name");
    }
}

static spf_status give_to_one_person(spf_inputs *inputs)
{
    const char *name = spf_entries_keep(inputs, inputs->options.name);
    const char *id = spf_entries_keep(inputs, inputs->options.id);
    for (size_t i = 0; i < inputs->count; i++) {
        spf_input *entry = &inputs->items[i];
        if (!name && source_of(inputs, i) == SPF_SOURCE_LIST)
            return SPF_FAIL(SPF_ERR_ARGUMENT,
                            "--id gives all the photos to one person; to choose a list's column of "
                            "ids, give --column id=HEADING");
        entry->id = id;
        entry->name = name ? name : entry->name;
        entry->doubt = name ? NULL : entry->doubt;
    }
    return SPF_OK;
}

static spf_status join(spf_inputs *inputs)
{
    if (inputs->options.name || inputs->options.id)
        return give_to_one_person(inputs);
    SPF_TRY(check_failed_lists(inputs));
    for (size_t i = 0; i < inputs->list_count; i++)
        SPF_TRY(check_name_column(&inputs->lists[i]));
    if (inputs->options.numbered)
        drop_numbers(inputs);
    if (inputs->list_count == 0 || !has_photos(inputs) || !spf_match_photos(inputs)) {
        SPF_TRY(check_sibling_folders(inputs));
        check_shared_stems(inputs);
    }
    check_ids(inputs);
    for (size_t i = 0; i < inputs->list_count; i++)
        SPF_TRY(check_photos_exist(inputs, i));
    return SPF_OK;
}

spf_status spf_inputs_join(spf_inputs *inputs)
{
    SPF_REQUIRE(inputs && !spf_entries_state(inputs)->joined);
    SPF_TRY(join(inputs));
    inputs->state->joined = true;
    return SPF_OK;
}
