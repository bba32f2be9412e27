/* Lists of photos.
 *
 * The first rows are read with each separator in turn, to find a header or, failing that, the first
 * row that names a photo. Rows above it are titles. The whole list is then read in that layout, and
 * a row that does not fit it is an error, since a guess could give a photo the wrong name. */
#include <glib.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "io/file.h"
#include "io/inputs.h"
#include "io/table.h"

enum { MAX_TITLE_ROWS = 50, NO_COLUMN = -1 };

typedef enum role { PATH, NAME, MASK, SURNAME, ROLES } role;

/* Headings in lower case without spaces or marks. Of two in one header, the earlier counts. */
static const char *const *const headings[ROLES] = {
    [PATH] = (const char *const[]){"path", "filepath", "imagepath", "photopath", "file", "filename",
                                   "image", "photo", "picture", NULL},
    [NAME] =
        (const char *const[]){"fullname", "name", "person", "label", "identity", "subject", NULL},
    [MASK] = (const char *const[]){"mask", "maskpath", "maskfile", NULL},
    [SURNAME] = (const char *const[]){"surname", "lastname", "familyname", NULL},
};

/* How sure a layout is, from the least. */
typedef enum evidence { NOTHING, LONE_NAME, PHOTO_NAME, LONE_FILE, PHOTO_FILE, HEADER } evidence;

typedef struct layout {
    evidence evidence;
    char separator;
    const char *folder; /* where paths start; "." for the working folder */
    size_t line;        /* of the header, or of the first photo */
    size_t width;
    int column[ROLES];
    bool split;   /* the name is spread over two columns */
    int repeated; /* a column whose heading is there twice */
} layout;

typedef struct reader {
    layout layout;
    size_t rows;
    spf_inputs *inputs;
} reader;

static char *join(const char *folder, const char *path)
{
    return g_path_is_absolute(path) || strcmp(folder, ".") == 0
               ? g_strdup(path)
               : g_build_filename(folder, path, NULL);
}

/* The path that a cell stands for. Windows writes backslashes and macOS decomposes accents, so a
 * path that is not there as written is tried in those spellings. */
static char *resolve(const char *folder, const char *cell)
{
    char *path = join(folder, cell);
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
            path = join(folder, spellings[i]);
            there = g_file_test(path, G_FILE_TEST_EXISTS);
        }
        g_free(spellings[i]);
    }
    return path;
}

static bool is_photo_in(const char *folder, const char *cell)
{
    char *path = resolve(folder, cell);
    bool photo = g_file_test(path, G_FILE_TEST_IS_REGULAR) && spf_file_is_photo(path);
    g_free(path);
    return photo;
}

static bool is_heading(const char *cell, const char *heading)
{
    for (; *cell; cell++)
        if (!strchr(" _-#*:", *cell) && g_ascii_tolower(*cell) != *heading++)
            return false;
    return *heading == '\0';
}

/* The first column from `start` with one of the role's headings. */
static int find_column(const spf_row *row, role role, size_t start, const char **heading)
{
    for (const char *const *word = headings[role]; *word; word++)
        for (size_t i = start; i < row->count; i++)
            if (is_heading(row->cells[i], *word)) {
                *heading = *word;
                return (int)i;
            }
    return NO_COLUMN;
}

static layout as_header(layout found, const spf_row *row)
{
    for (role role = PATH; role < ROLES; role++) {
        const char *heading = NULL, *again = NULL;
        int column = found.column[role] = find_column(row, role, 0, &heading);
        int second = find_column(row, role, (size_t)column + 1, &again);
        if (column != NO_COLUMN && again == heading)
            found.repeated = second;
    }
    found.split = found.column[SURNAME] != NO_COLUMN && found.column[NAME] != NO_COLUMN &&
                  is_heading(row->cells[found.column[NAME]], "name");
    found.evidence = found.column[PATH] == NO_COLUMN ? NOTHING : HEADER;
    found.width = row->width;
    return found;
}

/* OpenCV reads paths from the working folder, so a list with no header may count from there. */
static layout as_first_photo(layout found, const spf_row *row)
{
    found.evidence = NOTHING;
    found.width = row->width;
    for (int i = 0; i < (int)SPF_MIN(row->count, 2) && found.evidence == NOTHING; i++) {
        const char *cell = row->cells[i];
        bool beside = is_photo_in(found.folder, cell), here = !beside && is_photo_in(".", cell);
        if (beside || here)
            found.evidence = row->count > 1 ? PHOTO_FILE : LONE_FILE;
        else if (spf_has_photo_extension(cell) && cell[0] != '#')
            found.evidence = row->count > 1 ? PHOTO_NAME : LONE_NAME;
        found.folder = here ? "." : found.folder;
        found.column[PATH] = i;
        found.column[NAME] = 1 - i;
        found.column[MASK] = found.column[SURNAME] = NO_COLUMN;
    }
    return found;
}

/* Stops at a header or at the first photo. A title can look like a header of one column, so after
 * one of those the search goes on for a wider one. */
static spf_status survey_row(void *user, const spf_row *row)
{
    reader *self = user;
    layout blank = {.separator = self->layout.separator,
                    .folder = self->layout.folder,
                    .line = row->line,
                    .repeated = NO_COLUMN};
    layout photo = as_first_photo(blank, row), header = as_header(blank, row);
    if (photo.evidence != NOTHING) {
        self->layout = self->layout.evidence == HEADER ? self->layout : photo;
        return SPF_ERR_CANCELLED;
    }
    if (header.evidence == HEADER)
        self->layout = header;
    bool settled = header.evidence == HEADER && header.column[NAME] != NO_COLUMN;
    return settled || ++self->rows > MAX_TITLE_ROWS ? SPF_ERR_CANCELLED : SPF_OK;
}

static int certainty(const layout *layout)
{
    return 2 * (int)layout->evidence + (layout->evidence == HEADER && layout->width > 1);
}

static spf_status find_layout(layout *out, const char *text, const char *folder)
{
    *out = (layout){0};
    for (const char *separator = "\t;,|"; *separator; separator++) {
        reader survey = {.layout = {.separator = *separator, .folder = folder}};
        if (spf_table_walk(text, *separator, survey_row, &survey) == SPF_ERR_MEMORY)
            return SPF_ERR_MEMORY;
        if (certainty(&survey.layout) > certainty(out))
            *out = survey.layout;
    }
    if (out->evidence == NOTHING)
        return SPF_FAIL(SPF_ERR_FORMAT, "neither an image nor a list: it has no header with a "
                                        "\"path\" column, and its first rows name no photo");
    if (out->split)
        return SPF_FAIL(SPF_ERR_FORMAT,
                        "line %zu: beside a surname, \"name\" may be only a first name; give the "
                        "whole name in a column headed \"full name\"",
                        out->line);
    if (out->repeated != NO_COLUMN)
        return SPF_FAIL(SPF_ERR_FORMAT, "line %zu: column %d repeats an earlier heading", out->line,
                        out->repeated + 1);
    return SPF_OK;
}

static const char *cell_of(const layout *layout, const spf_row *row, role role)
{
    size_t column = (size_t)layout->column[role];
    return column < row->count ? row->cells[column] : "";
}

static bool is_number(const char *cell)
{
    return *cell && !cell[strspn(cell, "-0123456789")];
}

/* With no header, a row above the first photo that was found may be one that is missing. */
static bool is_title(const layout *layout, const spf_row *row)
{
    bool like_a_photo =
        strpbrk(cell_of(layout, row, PATH), "/\\") || is_number(cell_of(layout, row, NAME));
    return row->line < layout->line &&
           (layout->evidence == HEADER || row->count < 2 || !like_a_photo);
}

/* A comment, a fence round pasted text, or the header again where two lists were joined. */
static bool is_aside(const layout *layout, const spf_row *row)
{
    if (g_str_has_prefix(row->cells[0], "```"))
        return true;
    if (row->cells[0][0] == '#')
        return layout->column[PATH] == 0 ? !is_photo_in(layout->folder, row->cells[0])
                                         : row->count == 1;
    if (row->line == layout->line)
        return layout->evidence == HEADER;
    const char *heading;
    return find_column(row, PATH, 0, &heading) == layout->column[PATH];
}

static spf_status check_row(const layout *layout, const spf_row *row)
{
    /* After a numeric label, OpenCV's lists may have a note on it. */
    bool noted = layout->separator == ';' && is_number(cell_of(layout, row, NAME));
    size_t width = layout->evidence == HEADER ? layout->width : noted ? row->count : 2;
    if (row->count > width)
        return SPF_FAIL(SPF_ERR_FORMAT,
                        "line %zu has %zu cells where %zu were expected; put quotes round a name "
                        "that holds the separator, and head the columns \"path\" and \"name\"",
                        row->line, row->count, width);
    for (role role = PATH; role < ROLES; role++)
        if (strchr(cell_of(layout, row, role), '\n'))
            return SPF_FAIL(SPF_ERR_FORMAT, "line %zu has a quote that runs on to the next line",
                            row->line);
    if (!*cell_of(layout, row, PATH))
        return SPF_FAIL(SPF_ERR_FORMAT, "line %zu has no path", row->line);
    return SPF_OK;
}

/* What a spreadsheet writes where a formula failed. Taken as a name, it would make one person of
 * everybody whose look-up found nothing. */
static bool is_formula_error(const char *cell)
{
    static const char *const unmarked[] = {"#N/A", "#NV", "#N/D", "#N/B", NULL};
    return cell[0] == '#' && (g_strv_contains(unmarked, cell) || strpbrk(cell, "!?"));
}

static spf_status read_row(void *user, const spf_row *row)
{
    reader *self = user;
    const layout *layout = &self->layout;
    if (is_title(layout, row) || is_aside(layout, row))
        return SPF_OK;
    SPF_TRY(check_row(layout, row));
    if (++self->rows > SPF_MAX_LIST_PHOTOS)
        return SPF_FAIL(SPF_ERR_LIMIT, "the list is past the limit of %d photos",
                        SPF_MAX_LIST_PHOTOS);

    const char *name = cell_of(layout, row, NAME), *mask = cell_of(layout, row, MASK);
    bool paths_only = layout->width == 1, failed = is_formula_error(name);
    name = failed ? "" : name;
    spf_input entry = {.path = resolve(layout->folder, cell_of(layout, row, PATH)),
                       .name = *name || !paths_only ? name : NULL,
                       .mask = *mask ? resolve(layout->folder, mask) : NULL};
    char doubt[96];
    g_snprintf(doubt, sizeof doubt, "line %zu of the list gives no name%s", row->line,
               failed ? ", but a spreadsheet's error" : "");
    if (entry.name && !*entry.name)
        entry.doubt = layout->column[NAME] == NO_COLUMN ? "the list has no \"name\" column" : doubt;
    spf_status status = spf_inputs_append(self->inputs, entry);
    g_free((char *)entry.path);
    g_free((char *)entry.mask);
    return status;
}

spf_status spf_list_read(spf_inputs *inputs, const uint8_t *bytes, size_t size, const char *folder)
{
    char *text;
    SPF_TRY(spf_table_text(&text, bytes, size));
    reader self = {.inputs = inputs};
    spf_status status = find_layout(&self.layout, text, folder);
    if (status == SPF_OK)
        status = spf_table_walk(text, self.layout.separator, read_row, &self);
    g_free(text);
    return status;
}
