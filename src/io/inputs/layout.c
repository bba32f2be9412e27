/* The first rows are read with each separator in turn, as far as the first that names a photo. The
 * row among them whose headings say most is the header, and rows above it are titles. With no
 * header, the first photo's row shows where the path and the name are. */
#include "io/inputs/layout.h"

#include <glib.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "io/file.h"
#include "io/inputs/headings.h"
#include "io/inputs/words.h"

enum { MAX_TITLE_ROWS = 50, CHOSEN_RANK = 100 };

/* How sure a layout is, from the least. A lone cell may be a whole row with another separator. */
typedef enum evidence {
    NOTHING,
    LONE_NAME,
    PHOTO_NAME,
    LONE_FILE,
    LONE_HEADING,
    PHOTO_FILE,
    HEADER
} evidence;

typedef struct guess {
    spf_layout layout;
    evidence evidence;
    int score; /* of its headings */
    int rank[SPF_COLUMN_COUNT];
    size_t repeated; /* a column whose heading is there twice, or 0 */
} guess;

typedef struct survey {
    const spf_input_options *options;
    spf_layout start; /* the separator and the folder */
    guess best, previous;
    size_t rows;
} survey;

static char *path_in(const char *folder, const char *path)
{
    return g_path_is_absolute(path) || strcmp(folder, ".") == 0
               ? g_strdup(path)
               : g_build_filename(folder, path, NULL);
}

/* Windows writes backslashes and macOS decomposes accents, so a path that is not there as written
 * is tried in those spellings. A lone "-" is a file's name here, and not standard input. */
char *spf_cell_path(const char *folder, const char *cell)
{
    if (!folder)
        return g_strdup(cell);
    char *path = path_in(folder, g_str_equal(cell, "-") ? "./-" : cell);
    if ((g_str_is_ascii(cell) && !strchr(cell, '\\')) || strlen(cell) > PATH_MAX ||
        g_file_test(path, G_FILE_TEST_EXISTS))
        return path;
    char *slashed = g_strdelimit(g_strdup(cell), "\\", '/');
    char *spellings[] = {g_utf8_normalize(slashed, -1, G_NORMALIZE_NFC),
                         g_utf8_normalize(slashed, -1, G_NORMALIZE_NFD), slashed};
    bool there = false;
    for (size_t i = 0; i < SPF_COUNT(spellings); i++) {
        if (!there) {
            g_free(path);
            path = path_in(folder, spellings[i]);
            there = g_file_test(path, G_FILE_TEST_EXISTS);
        }
        g_free(spellings[i]);
    }
    return path;
}

bool spf_cell_is_photo(const char *folder, const char *cell)
{
    g_autofree char *path = spf_cell_path(folder, cell);
    return folder && g_file_test(path, G_FILE_TEST_IS_REGULAR) && spf_file_is_photo(path);
}

const char *spf_layout_cell(const spf_layout *layout, const spf_row *row, spf_column column)
{
    size_t number = layout->column[column];
    return number > 0 && number <= row->count ? row->cells[number - 1] : "";
}

/* An option's column number, or 0 if it gives a heading or none. */
static size_t number_in(const char *choice)
{
    guint64 number = 0;
    g_ascii_string_to_unsigned(choice ? choice : "", 10, 1, G_MAXUINT16, &number, NULL);
    return (size_t)number;
}

static bool same_heading(const char *a, const char *b)
{
    g_autofree char *first = spf_words_joined(a), *second = spf_words_joined(b);
    return *first ? g_str_equal(first, second) : *a && g_str_equal(a, b);
}

/* The options go before the rule. */
static spf_heading heading_of(const spf_input_options *options, const char *cell, size_t number)
{
    spf_heading heading = spf_heading_read(cell);
    for (spf_column column = 0; column < SPF_COLUMN_COUNT; column++) {
        const char *choice = options->columns[column];
        if (choice && number_in(choice) == number)
            return (spf_heading){column, heading.rank};
        if (choice && !number_in(choice) && same_heading(choice, cell))
            return (spf_heading){column, CHOSEN_RANK};
    }
    return options->columns[heading.column] ? (spf_heading){0} : heading;
}

static guess as_header(const survey *self, const spf_row *row)
{
    guess found = {self->start, .evidence = NOTHING};
    found.layout.has_header = true;
    found.layout.line = row->line;
    found.layout.width = row->width;
    for (size_t number = 1; number <= row->count; number++) {
        const char *cell = row->cells[number - 1];
        spf_heading heading = heading_of(self->options, cell, number);
        size_t *taken = &found.layout.column[heading.column];
        int *rank = &found.rank[heading.column];
        if (heading.rank > 0 && heading.rank == *rank && same_heading(cell, row->cells[*taken - 1]))
            found.repeated = number;
        if (heading.rank <= *rank)
            continue;
        found.score += heading.rank - *rank + (*rank ? 0 : 10);
        found.evidence = row->count > 1 ? HEADER : LONE_HEADING;
        *rank = heading.rank;
        *taken = number;
    }
    return found;
}

static evidence photo_evidence(const char **folder, const spf_row *row, size_t index)
{
    const char *cell = row->cells[index];
    bool beside = spf_cell_is_photo(*folder, cell);
    /* OpenCV reads paths from the working folder, so a list with no header may count from there. */
    bool here = !beside && *folder && spf_cell_is_photo(".", cell);
    *folder = here ? "." : *folder;
    if (beside || here)
        return row->count > 1 ? PHOTO_FILE : LONE_FILE;
    if (spf_has_photo_extension(cell) && cell[0] != '#')
        return row->count > 1 ? PHOTO_NAME : LONE_NAME;
    return NOTHING;
}

static guess as_first_photo(const survey *self, const spf_row *row)
{
    guess found = {self->start, .evidence = NOTHING};
    found.layout.line = row->line;
    found.layout.width = row->width;
    for (size_t i = 0; i < row->count && found.evidence == NOTHING; i++) {
        found.evidence = photo_evidence(&found.layout.folder, row, i);
        found.layout.column[SPF_COLUMN_PHOTO] = i + 1;
        found.layout.column[SPF_COLUMN_NAME] = i < 2 ? 2 - i : 0;
    }
    return found;
}

static bool is_taken(const spf_layout *layout, size_t number)
{
    for (spf_column column = 0; column < SPF_COLUMN_COUNT; column++)
        if (layout->column[column] == number)
            return true;
    return false;
}

/* The first photo's row shows whether the best header so far is one, and where the photos are if
 * no heading says so. A full row above a wide one is a header in words that are not known. */
static guess settle(const survey *self, const spf_row *row, guess photo)
{
    size_t number = photo.layout.column[SPF_COLUMN_PHOTO];
    bool unknown_words = row->count > 2 && self->previous.layout.width >= row->count;
    guess header = self->best.evidence == NOTHING && unknown_words ? self->previous : self->best;
    const char *cell = spf_layout_cell(&header.layout, row, SPF_COLUMN_PHOTO);
    bool has_photos = header.layout.column[SPF_COLUMN_PHOTO] > 0;
    if (!header.layout.has_header ||
        (header.evidence != HEADER && header.layout.width < row->count))
        return photo;
    if (is_taken(&header.layout, number))
        return has_photos || header.evidence == HEADER ? header : photo;
    if (!self->options->columns[SPF_COLUMN_PHOTO] && !spf_has_photo_extension(cell) &&
        !spf_cell_is_photo(header.layout.folder, cell) && (*cell || !has_photos))
        header.layout.column[SPF_COLUMN_PHOTO] = number;
    header.evidence = SPF_MAX(header.evidence, photo.evidence);
    return header;
}

static spf_status survey_row(void *user, const spf_row *row)
{
    survey *self = user;
    guess photo = as_first_photo(self, row);
    if (photo.evidence != NOTHING) {
        self->best = settle(self, row, photo);
        return SPF_ERR_CANCELLED;
    }
    self->previous = as_header(self, row);
    self->previous.layout.width = self->previous.evidence ? row->width : row->count;
    if (self->previous.score > self->best.score)
        self->best = self->previous;
    return ++self->rows > MAX_TITLE_ROWS ? SPF_ERR_CANCELLED : SPF_OK;
}

/* For a list with neither a header nor photos, whose columns the options give by number. */
static spf_status take_first_wide_row(void *user, const spf_row *row)
{
    survey *self = user;
    for (spf_column column = 0; column < SPF_COLUMN_COUNT; column++)
        if (number_in(self->options->columns[column]) > row->count)
            return SPF_OK;
    self->best = (guess){self->start, .evidence = row->count > 1 ? PHOTO_NAME : LONE_NAME};
    self->best.layout.line = row->line;
    self->best.layout.width = row->width;
    return SPF_ERR_CANCELLED;
}

static spf_status apply_options(guess *found, const spf_input_options *options)
{
    spf_layout *layout = &found->layout;
    bool by_position = !layout->has_header;
    for (spf_column column = 0; column < SPF_COLUMN_COUNT; column++) {
        const char *choice = options->columns[column];
        size_t number = number_in(choice);
        if (!choice || found->rank[column] == CHOSEN_RANK)
            continue;
        if (number > layout->width || (*choice && !number))
            return SPF_FAIL(SPF_ERR_FORMAT, "it has no column \"%s\" to take as the %s", choice,
                            spf_column_name(column));
        if (by_position && number)
            layout->column[SPF_COLUMN_NAME] = 0; /* it was only a guess */
        by_position = by_position && !number;
        layout->column[column] = number;
    }
    return SPF_OK;
}

/* "Name" beside "Surname" is the first name, and "Name" beside "Vorname" is the last. */
static void sort_out_names(guess *found)
{
    enum { FULL_RANK = 5, PLAIN_RANK = 3 };
    size_t *column = found->layout.column;
    size_t *whole = &column[SPF_COLUMN_NAME];
    size_t *first = &column[SPF_COLUMN_FIRST], *last = &column[SPF_COLUMN_LAST];
    int rank = found->rank[SPF_COLUMN_NAME];
    bool parts_chosen =
        found->rank[SPF_COLUMN_FIRST] == CHOSEN_RANK || found->rank[SPF_COLUMN_LAST] == CHOSEN_RANK;
    if (!*whole || (!*first && !*last && !column[SPF_COLUMN_MIDDLE]))
        return;
    if (rank >= PLAIN_RANK && rank < FULL_RANK && !*first != !*last)
        *(*first ? last : first) = *whole;
    else if (!parts_chosen && (rank >= PLAIN_RANK || !*first || !*last))
        *first = *last = column[SPF_COLUMN_MIDDLE] = 0;
    if (*first || *last)
        *whole = 0;
}

static bool has_numbers(const spf_input_options *options)
{
    for (spf_column column = 0; column < SPF_COLUMN_COUNT; column++)
        if (number_in(options->columns[column]))
            return true;
    return false;
}

static spf_status try_separators(guess *best, const char *text, survey blank, spf_table_fn *look)
{
    for (const char *separator = "\t;,|"; *separator; separator++) {
        survey self = blank;
        self.start.separator = *separator;
        if (spf_table_walk(text, *separator, look, &self) == SPF_ERR_MEMORY)
            return SPF_ERR_MEMORY;
        if (self.best.evidence > best->evidence ||
            (self.best.evidence == best->evidence && self.best.score > best->score))
            *best = self.best;
    }
    return SPF_OK;
}

spf_status spf_layout_find(spf_layout *out, const char *text, const char *folder,
                           const spf_input_options *options)
{
    guess best = {.evidence = NOTHING};
    survey blank = {options, .start.folder = folder};
    SPF_TRY(try_separators(&best, text, blank, survey_row));
    if (best.evidence == NOTHING && has_numbers(options))
        SPF_TRY(try_separators(&best, text, blank, take_first_wide_row));
    if (best.evidence == NOTHING)
        return SPF_FAIL(SPF_ERR_FORMAT,
                        "neither an image nor a list: its first rows have no known heading, such "
                        "as \"name\" or \"photo\", and name no photo; for a list with other "
                        "headings, give --column name=HEADING, or with none its number");
    if (best.repeated)
        return SPF_FAIL(
            SPF_ERR_FORMAT,
            "line %zu: column %zu repeats an earlier heading; choose one by its number, "
            "as in --column name=%zu",
            best.layout.line, best.repeated, best.repeated);
    SPF_TRY(apply_options(&best, options));
    if (options->columns[SPF_COLUMN_NAME])
        best.rank[SPF_COLUMN_NAME] = CHOSEN_RANK;
    sort_out_names(&best);
    best.layout.width = best.layout.has_header || has_numbers(options)
                            ? best.layout.width
                            : SPF_MIN(best.layout.width, 2U);
    *out = best.layout;
    return SPF_OK;
}
