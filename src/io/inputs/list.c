/* Reading a list's rows in its layout. A row that does not fit the layout stops the list, since a
 * guess could give a photo the wrong name. A row that only lacks something fails alone. */
#include "io/inputs/list.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "io/inputs/entries.h"
#include "io/inputs/headings.h"
#include "io/inputs/layout.h"
#include "io/inputs/words.h"

typedef struct reader {
    spf_layout layout;
    spf_inputs *inputs;
    const char *path;
    size_t rows;
    size_t narrowest; /* of the rows so far; 0 before the first */
} reader;

bool spf_list_has_names(const size_t column[SPF_COLUMN_COUNT])
{
    return column[SPF_COLUMN_NAME] || column[SPF_COLUMN_FIRST] || column[SPF_COLUMN_LAST];
}

static bool is_number(const char *cell)
{
    return *cell && !cell[strspn(cell, "-0123456789")];
}

/* With no header, a row above the first photo that was found may be one that is missing. */
static bool is_title(const spf_layout *layout, const spf_row *row)
{
    if (layout->has_header)
        return row->line <= layout->line;
    bool like_a_photo = strpbrk(spf_layout_cell(layout, row, SPF_COLUMN_PHOTO), "/\\") ||
                        is_number(spf_layout_cell(layout, row, SPF_COLUMN_NAME));
    return row->line < layout->line && (row->count < 2 || !like_a_photo);
}

/* The header again, where a report starts a page or two lists were put together. */
static bool repeats_header(const reader *self, const spf_row *row)
{
    const spf_list_info *list = &self->inputs->lists[self->inputs->list_count - 1];
    for (size_t i = 0; list->headings && i < SPF_MIN(row->count, list->width); i++)
        if (g_ascii_strcasecmp(row->cells[i], list->headings[i]) != 0)
            return false;
    return list->headings;
}

/* A report's closing lines, such as "Total: 25". */
static bool is_footer(const spf_layout *layout, const spf_row *row)
{
    /* None of these is a name: a person taken for a footer would count as no longer listed. */
    static const char *const marks[] = {"total",     "totals",  "subtotal", "exported",
                                        "generated", "printed", "gesamt",   "anzahl",
                                        "totaal",    "итого",   NULL};
    if (*spf_layout_cell(layout, row, SPF_COLUMN_PHOTO))
        return false;
    char *const *cell = row->cells;
    while (!**cell)
        cell++;
    g_auto(GStrv) words = spf_words_of(*cell);
    for (char **word = words; *word; word++)
        if (g_strv_contains(marks, *word))
            return true;
    return false;
}

/* A comment, a fence round pasted text, or a row with nothing in the columns that are read. */
static bool is_aside(const spf_layout *layout, const spf_row *row)
{
    if (g_str_has_prefix(row->cells[0], "```"))
        return true;
    if (row->cells[0][0] == '#')
        return layout->column[SPF_COLUMN_PHOTO] == 1
                   ? !spf_cell_is_photo(layout->folder, row->cells[0])
                   : row->count == 1;
    for (spf_column column = 0; column < SPF_COLUMN_COUNT; column++)
        if (*spf_layout_cell(layout, row, column))
            return false;
    return true;
}

static spf_status check_row(const spf_layout *layout, const spf_row *row)
{
    /* After a numeric label, OpenCV's lists may have a note on it. */
    bool noted = !layout->has_header && layout->separator == ';' &&
                 is_number(spf_layout_cell(layout, row, SPF_COLUMN_NAME));
    size_t width = layout->has_header ? layout->width : SPF_MAX(layout->width, 2U);
    if (row->count > width && !noted)
        return SPF_FAIL(SPF_ERR_FORMAT,
                        "line %zu has %zu cells where %zu were expected; put quotes round a name "
                        "that holds the separator%s",
                        row->line, row->count, width,
                        layout->has_header ? ""
                                           : ", or say what the columns are, with a header or as "
                                             "in --column id=1 --column name=2");
    for (spf_column column = 0; column < SPF_COLUMN_COUNT; column++)
        if (strchr(spf_layout_cell(layout, row, column), '\n'))
            return SPF_FAIL(SPF_ERR_FORMAT, "line %zu has a quote that runs on to the next line",
                            row->line);
    return SPF_OK;
}

/* What a spreadsheet writes where a formula failed, or a database where it has no value. Taken as
 * a name or an id, it would make one person of everybody who has it. */
static bool is_no_value(const char *cell)
{
    static const char *const marks[] = {"#N/A", "#NV", "#N/D", "#N/B", "N/A", "n/a", "NULL",
                                        "null", "\\N", "NaN",  "nan",  "-",   NULL};
    return g_strv_contains(marks, cell) || (cell[0] == '#' && strpbrk(cell, "!?"));
}

static const char *value_of(const spf_layout *layout, const spf_row *row, spf_column column)
{
    const char *cell = spf_layout_cell(layout, row, column);
    return is_no_value(cell) ? "" : cell;
}

/* Whether `part` is the start or the end of `name`, as whole words. */
static bool has_part(const char *name, const char *part)
{
    size_t size = strlen(name), length = strlen(part);
    return size > length && ((g_str_has_prefix(name, part) && strchr(" ,", name[length])) ||
                             (g_str_has_suffix(name, part) && name[size - length - 1] == ' '));
}

/* A column headed "Name" beside "Surname" may hold either the first name or the whole. */
static char *name_of(const spf_layout *layout, const spf_row *row)
{
    const char *first = value_of(layout, row, SPF_COLUMN_FIRST);
    const char *last = value_of(layout, row, SPF_COLUMN_LAST);
    const char *parts[] = {
        value_of(layout, row, SPF_COLUMN_NAME), has_part(last, first) ? "" : first,
        value_of(layout, row, SPF_COLUMN_MIDDLE), has_part(first, last) ? "" : last};
    GString *name = g_string_new("");
    for (size_t i = 0; i < SPF_COUNT(parts); i++)
        g_string_append_printf(name, "%s%s", name->len > 0 && *parts[i] ? " " : "", parts[i]);
    return g_string_free(name, false);
}

/* Undoes the ways of keeping an id as text in a spreadsheet, ="007" and '007, and the ".0" that a
 * whole number gets in a column with gaps. */
static char *id_of(const char *cell)
{
    size_t size = strlen(cell), digits = strspn(cell, "0123456789");
    if (size > 2 && g_str_has_prefix(cell, "=\"") && cell[size - 1] == '"')
        return g_strndup(cell + 2, size - 3);
    if (digits > 0 && g_str_equal(cell + digits, ".0"))
        return g_strndup(cell, digits);
    return g_strdup(cell + (cell[0] == '\''));
}

/* A spreadsheet saves a long number as it shows it, such as 1.23457E+11. */
static bool lost_digits(const char *id)
{
    size_t digits = strspn(id, "0123456789.,");
    return digits > 0 && g_ascii_strncasecmp(id + digits, "E+", 2) == 0;
}

/* Where the rows before it have all their cells, a short last one was cut off. */
static bool is_cut_off(const reader *self, const spf_row *row)
{
    return row->unfinished && self->layout.has_header && row->width < self->narrowest;
}

/* A cell that is used would show that it was cut short; any other cannot. */
static bool ends_unchecked(const spf_layout *layout, const spf_row *row)
{
    bool used = false;
    for (size_t i = 0; i < SPF_COUNT(layout->column); i++)
        used |= layout->column[i] == row->width;
    return row->unfinished && !used;
}

/* Why the row cannot name a person, for g_free(); NULL if it can. */
static char *doubt_of(const reader *self, const spf_row *row, const char *name, const char *id)
{
    if (is_cut_off(self, row))
        return g_strdup_printf("line %zu of the list is cut off", row->line);
    if (lost_digits(id))
        return g_strdup_printf("line %zu of the list has the id %s, whose digits a spreadsheet has "
                               "rounded; format that column as text",
                               row->line, id);
    return *name ? NULL : g_strdup_printf("line %zu of the list gives no name", row->line);
}

static void add_row(reader *self, const spf_row *row)
{
    const spf_layout *layout = &self->layout;
    const char *cell = value_of(layout, row, SPF_COLUMN_PHOTO);
    const char *mask = layout->folder ? value_of(layout, row, SPF_COLUMN_MASK) : "";
    g_autofree char *id = id_of(value_of(layout, row, SPF_COLUMN_ID));
    g_autofree char *path = *cell ? spf_cell_path(layout->folder, cell) : g_strdup(self->path);
    g_autofree char *mask_path = *mask ? spf_cell_path(layout->folder, mask) : NULL;
    /* A list of nothing but paths or ids has those for names. */
    bool bare = !spf_list_has_names(layout->column) || layout->width == 1;
    g_autofree char *name = name_of(layout, row);
    g_autofree char *stem = layout->width == 1 && *cell ? spf_stem_of(path) : NULL;
    const char *shown = *name || !bare ? name : stem ? stem : id;
    g_autofree char *doubt = doubt_of(self, row, shown, id);
    g_autofree char *error = NULL;
    if (!*cell)
        error =
            g_strdup_printf("line %zu gives no photo%s%s", row->line, *shown ? " of " : "", shown);
    else if (!layout->folder)
        error = g_strdup_printf("line %zu of the list names this photo, but it was not given",
                                row->line);
    spf_entries_append(
        self->inputs,
        (spf_input){path, doubt ? "" : shown, doubt, mask_path, *id ? id : NULL, .error = error},
        (spf_origin){SPF_SOURCE_LIST, self->inputs->list_count - 1, row->line,
                     layout->column[SPF_COLUMN_PHOTO] ? cell : NULL, .lacks_photo = error,
                     .unfinished = row->unfinished});
}

static void describe_list(const reader *self, const spf_row *row)
{
    const spf_layout *layout = &self->layout;
    spf_list_info list = {self->path, layout->width,
                          .headings = layout->has_header ? (const char *const *)row->cells : NULL};
    memcpy(list.column, layout->column, sizeof list.column);
    spf_entries_add_list(self->inputs, list);
}

/* The first pass, so that a list past the limit is refused before it takes memory. */
static spf_status count_row(void *user, const spf_row *row)
{
    reader *self = user;
    if (row->line == self->layout.line)
        describe_list(self, row);
    if (!is_title(&self->layout, row) && ++self->rows > SPF_MAX_LIST_PHOTOS)
        return SPF_FAIL(SPF_ERR_LIMIT, "the list is past the limit of %d photos",
                        SPF_MAX_LIST_PHOTOS);
    return SPF_OK;
}

static spf_status read_row(void *user, const spf_row *row)
{
    reader *self = user;
    const spf_layout *layout = &self->layout;
    if (is_title(layout, row) || is_aside(layout, row) || repeats_header(self, row) ||
        is_footer(layout, row))
        return SPF_OK;
    SPF_TRY(check_row(layout, row));
    add_row(self, row);
    spf_entries_state(self->inputs)->may_be_cut_off |= ends_unchecked(layout, row);
    self->narrowest = self->narrowest ? SPF_MIN(self->narrowest, row->width) : row->width;
    return SPF_OK;
}

spf_status spf_list_read(spf_inputs *inputs, const char *path, const uint8_t *bytes, size_t size,
                         const char *folder)
{
    g_autofree char *text = NULL;
    SPF_TRY(spf_table_text(&text, bytes, size, inputs->options.encoding));
    reader self = {.inputs = inputs, .path = path};
    SPF_TRY(spf_layout_find(&self.layout, text, folder, &inputs->options));
    SPF_TRY(spf_table_walk(text, self.layout.separator, count_row, &self));
    return spf_table_walk(text, self.layout.separator, read_row, &self);
}
