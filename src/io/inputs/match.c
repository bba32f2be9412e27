/* Each row is indexed under the ways in which its photo could be named, and each photo is looked up
 * under its own. A key that fits two people is used for neither, and a row that has an exact match
 * takes no loose one, so that a doubt ends as a row with no photo and never as a wrong name. */
#include "io/inputs/match.h"

#include <string.h>
#include <sys/stat.h>

#include "core/util.h"
#include "io/inputs/entries.h"
#include "io/inputs/words.h"

/* How a key was made, from the surest. It starts with this character. */
typedef enum tier { EXACT = '0', LOOSE, NO_MATCH } tier;

/* The parts of a photo's path that may say who it is. */
typedef enum part { AS_NAMED, STEM, FOLDER, PARTS } part;

static const size_t no_row = SIZE_MAX, several_rows = SIZE_MAX - 1;

typedef struct match {
    size_t row;
    tier tier;
} match;

typedef struct row_photos {
    tier tier;
    size_t first, last; /* photos, linked through `next`; no_row for none */
} row_photos;

typedef struct matcher {
    spf_inputs *inputs;
    GHashTable *people, *files; /* from a key to a row */
    row_photos *rows;           /* by entry */
    size_t *next;
} matcher;

static bool is_row(const spf_inputs *inputs, size_t index)
{
    return spf_entries_origin(inputs, index)->source == SPF_SOURCE_LIST;
}

static bool is_photo(const spf_inputs *inputs, size_t index)
{
    return spf_entries_origin(inputs, index)->source < SPF_SOURCE_LIST;
}

/* Takes over `text`. */
static void add_key(GHashTable *index, tier tier, char *text, size_t row)
{
    char *key = g_strdup_printf("%c%s", tier, text);
    void *known;
    if (g_hash_table_lookup_extended(index, key, NULL, &known) && GPOINTER_TO_SIZE(known) != row)
        row = several_rows;
    if (*text)
        g_hash_table_insert(index, key, GSIZE_TO_POINTER(row));
    else
        g_free(key);
    g_free(text);
}

/* Takes over `text`. */
static match find_key(GHashTable *index, tier tier, char *text)
{
    g_autofree char *key = g_strdup_printf("%c%s", tier, text);
    g_free(text);
    void *row;
    if (g_hash_table_lookup_extended(index, key, NULL, &row))
        return (match){GPOINTER_TO_SIZE(row), tier};
    return (match){no_row, NO_MATCH};
}

static char *composed(const char *text)
{
    char *spelling = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    return spelling ? spelling : g_strdup(text);
}

static void index_person(matcher *self, size_t row)
{
    const spf_input *entry = &self->inputs->items[row];
    add_key(self->people, EXACT, composed(entry->name), row);
    add_key(self->people, LOOSE, spf_words_joined(entry->name), row);
    add_key(self->people, LOOSE, spf_words_sorted(entry->name), row);
    if (!entry->id)
        return;
    g_autofree char *both = g_strconcat(entry->id, " ", entry->name, NULL);
    g_autofree char *as_user = g_strconcat("user ", entry->id, NULL); /* as in OpenCV's tutorials */
    add_key(self->people, EXACT, composed(entry->id), row);
    add_key(self->people, LOOSE, spf_words_joined(entry->id), row);
    add_key(self->people, LOOSE, spf_words_sorted(both), row);
    add_key(self->people, LOOSE, spf_words_joined(as_user), row);
}

static match find_person(const matcher *self, const char *text)
{
    match found = find_key(self->people, EXACT, composed(text));
    if (found.row == no_row)
        found = find_key(self->people, LOOSE, spf_words_joined(text));
    if (found.row == no_row)
        found = find_key(self->people, LOOSE, spf_words_sorted(text));
    return found;
}

static char *folder_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_path_get_basename(folder);
}

/* A file's stem, or its folder and stem, in lower case and with either kind of slash. */
static char *file_key(const char *written, bool with_folder)
{
    g_autofree char *path = g_strdelimit(g_strdup(written), "\\", '/');
    g_autofree char *stem = spf_stem_of(path), *folder = folder_of(path);
    g_autofree char *key = g_strconcat(with_folder ? folder : "", "/", stem, NULL);
    g_autofree char *valid = g_utf8_make_valid(key, -1), *lower = g_utf8_casefold(valid, -1);
    return composed(lower);
}

/* A row's file may have been written on another machine, or without its folder or extension. */
static void index_file(matcher *self, size_t row, const char *cell)
{
    add_key(self->files, EXACT, file_key(cell, true), row);
    add_key(self->files, LOOSE, file_key(cell, false), row);
}

static bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static match find_file(const matcher *self, size_t photo)
{
    const spf_input *entries = self->inputs->items;
    match found = find_key(self->files, EXACT, file_key(entries[photo].path, true));
    if (found.row == no_row)
        found = find_key(self->files, LOOSE, file_key(entries[photo].path, false));
    if (found.row >= several_rows)
        return found;
    const spf_origin *row = spf_entries_origin(self->inputs, found.row);
    /* bob/1.jpg does not stand for a missing ann/1.jpg. */
    bool other_folder = found.tier == LOOSE && strpbrk(row->cell, "/\\") &&
                        spf_entries_origin(self->inputs, photo)->source == SPF_SOURCE_SUBFOLDER;
    bool fits =
        row->lacks_photo ? !other_folder : same_file(entries[found.row].path, entries[photo].path);
    return fits ? found : (match){no_row, NO_MATCH};
}

static match find_by_part(const matcher *self, size_t photo, part part)
{
    const spf_input *entry = &self->inputs->items[photo];
    g_autofree char *text = part == FOLDER ? folder_of(entry->path) : spf_stem_of(entry->path);
    if (part != AS_NAMED)
        return find_person(self, text);
    /* With --numbered, "E101" still goes by its whole stem. */
    bool by_stem = spf_entries_origin(self->inputs, photo)->source == SPF_SOURCE_FILE;
    match found = by_stem ? find_person(self, text) : (match){no_row, NO_MATCH};
    return found.row == no_row ? find_person(self, entry->name) : found;
}

/* A stem with no digit cannot be a photo's number, so it counts in any folder. */
static match find_by_name_alone(const matcher *self, size_t photo)
{
    g_autofree char *stem = spf_stem_of(self->inputs->items[photo].path);
    return strpbrk(stem, "0123456789") ? (match){no_row, NO_MATCH} : find_person(self, stem);
}

/* In 101/1.jpg the folder is the id, and in class5/101.jpg the stem is. One part is used for all
 * the photos: the one that finds the most people. */
static part best_part(const matcher *self)
{
    part best = AS_NAMED;
    size_t most = 0, count = self->inputs->count;
    for (part part = AS_NAMED; part < PARTS && g_hash_table_size(self->people) > 0; part++) {
        bool *seen = g_new0(bool, count);
        size_t people = 0;
        for (size_t i = 0; i < count; i++) {
            size_t row = is_photo(self->inputs, i) ? find_by_part(self, i, part).row : no_row;
            if (row < several_rows && !seen[row])
                people += seen[row] = true;
        }
        g_free(seen);
        best = people > most ? part : best;
        most = SPF_MAX(people, most);
    }
    return best;
}

static void give(matcher *self, size_t photo, match found)
{
    if (found.row >= several_rows || found.tier > self->rows[found.row].tier)
        return;
    row_photos *row = &self->rows[found.row];
    if (found.tier < row->tier)
        *row = (row_photos){found.tier, .first = photo};
    else
        self->next[row->last] = photo;
    row->last = photo;
    self->next[photo] = no_row;
}

/* Returns whether some list has no photo column. */
static bool index_rows(matcher *self)
{
    bool any_without = false;
    for (size_t i = 0; i < self->inputs->count; i++) {
        spf_origin *origin = spf_entries_origin(self->inputs, i);
        self->rows[i] = (row_photos){NO_MATCH, no_row, no_row};
        if (!is_row(self->inputs, i))
            continue;
        any_without |= !origin->cell;
        origin->lacks_photo =
            origin->lacks_photo || !g_file_test(self->inputs->items[i].path, G_FILE_TEST_EXISTS);
        if (origin->cell && *origin->cell)
            index_file(self, i, origin->cell);
        else
            index_person(self, i);
    }
    return any_without;
}

/* Appends the row once for each of its photos, or as it is. */
static void append_row(const matcher *self, size_t row)
{
    spf_inputs *inputs = self->inputs;
    spf_input entry = inputs->items[row];
    spf_origin origin = *spf_entries_origin(inputs, row);
    const row_photos *photos = &self->rows[row];
    bool one_wanted = origin.cell && *origin.cell;
    bool too_many = origin.lacks_photo && one_wanted && photos->first != photos->last;
    if (too_many)
        entry.error = "several of the photos given have this name";
    if (!origin.lacks_photo || photos->first == no_row || too_many) {
        spf_entries_append(inputs, entry, origin);
        return;
    }
    origin.lacks_photo = false;
    for (size_t i = photos->first; i != no_row; i = self->next[i]) {
        spf_input photo = inputs->items[i];
        photo.name = entry.name, photo.doubt = entry.doubt;
        photo.id = entry.id, photo.mask = entry.mask;
        spf_entries_append(inputs, photo, origin);
    }
}

static void count_unlisted(const matcher *self, size_t count)
{
    spf_inputs *inputs = self->inputs;
    bool *taken = g_new0(bool, count);
    for (size_t row = 0; row < count; row++)
        for (size_t i = self->rows[row].first; i != no_row; i = self->next[i])
            taken[i] = true;
    for (size_t i = 0; i < count; i++)
        if (is_photo(inputs, i) && !taken[i] && inputs->unlisted++ == 0)
            inputs->first_unlisted = inputs->items[i].path;
    g_free(taken);
}

static void replace_rows(const matcher *self)
{
    spf_inputs *inputs = self->inputs;
    size_t count = inputs->count;
    count_unlisted(self, count);
    for (size_t i = 0; i < count; i++)
        if (!is_photo(inputs, i))
            append_row(self, i);
    spf_entries_drop_first(inputs, count);
}

bool spf_match_photos(spf_inputs *inputs)
{
    g_autoptr(GHashTable) people = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    row_photos *rows = g_new(row_photos, inputs->count);
    size_t *next = g_new(size_t, inputs->count);
    matcher self = {inputs, people, files, rows, next};
    bool lists_decide = index_rows(&self);
    part part = best_part(&self);
    for (size_t i = 0; i < inputs->count; i++) {
        if (!is_photo(inputs, i))
            continue;
        match found = find_file(&self, i);
        found = found.row == no_row ? find_by_part(&self, i, part) : found;
        found = found.row == no_row ? find_by_name_alone(&self, i) : found;
        lists_decide |= found.row != no_row;
        give(&self, i, found);
    }
    if (lists_decide)
        replace_rows(&self);
    g_free(rows);
    g_free(next);
    return lists_decide;
}
