/* Delimited text through libcsv. */
#include "io/inputs/table.h"

#include <csv.h>
#include <glib.h>
#include <string.h>

#include "core/error.h"

/* As many as a spreadsheet has. */
enum { MAX_COLUMNS = 16384 };

typedef struct walker {
    GPtrArray *cells;
    spf_row row;
    spf_table_fn *receive;
    void *user;
    spf_status status;
} walker;

static void unify_line_ends(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++)
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    *to = '\0';
}

static spf_status check_utf8(const char *text, size_t size)
{
    const char *end;
    if (g_utf8_validate_len(text, size, &end))
        return SPF_OK;
    size_t line = 1;
    for (const char *at = text; at < end; at++)
        line += *at == '\n';
    if (memchr(text, '\0', size))
        return SPF_FAIL(SPF_ERR_FORMAT,
                        "neither an image in a known format nor a list: line %zu is not text",
                        line);
    return SPF_FAIL(SPF_ERR_FORMAT,
                    "line %zu is not UTF-8 text; save the list as CSV UTF-8, or name its encoding, "
                    "which for Excel's plain CSV in western languages is --encoding windows-1252",
                    line);
}

spf_status spf_table_text(char **out, const uint8_t *bytes, size_t size, const char *encoding)
{
    /* Excel's "Unicode text" and PowerShell write UTF-16, and say so with a mark. */
    if (size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2)))
        encoding = "UTF-16";
    const char *text = (const char *)bytes;
    g_autoptr(GError) error = NULL;
    char *converted =
        encoding ? g_convert(text, (gssize)size, "UTF-8", encoding, NULL, &size, &error) : NULL;
    if (error)
        return SPF_FAIL(SPF_ERR_FORMAT, "neither an image nor a list in %s: %s", encoding,
                        error->code != G_CONVERT_ERROR_ILLEGAL_SEQUENCE &&
                                error->code != G_CONVERT_ERROR_PARTIAL_INPUT
                            ? "no encoding has that name"
                            : "some bytes do not fit it");
    text = converted ? converted : text;
    spf_status status = check_utf8(text, size);
    if (status == SPF_OK) {
        size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        *out = g_strndup(text + mark, size - mark);
        unify_line_ends(*out);
    }
    g_free(converted);
    return status;
}

static bool is_blank(const char *at)
{
    gunichar letter = g_utf8_get_char(at);
    return g_unichar_isspace(letter) || letter == 0xfeff || letter == 0x200b;
}

/* Pasted text brings no-break and zero-width spaces as well as plain ones. */
static char *trimmed(const char *start, const char *end)
{
    while (start < end && is_blank(start))
        start = g_utf8_next_char(start);
    while (end > start && is_blank(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    return g_strndup(start, (size_t)(end - start));
}

static void on_cell(void *bytes, size_t size, void *user)
{
    walker *self = user;
    const char *text = size ? bytes : "";
    if (self->status == SPF_OK && self->cells->len == MAX_COLUMNS)
        self->status = SPF_FAIL(SPF_ERR_LIMIT, "line %zu is past the limit of %d columns",
                                self->row.line, MAX_COLUMNS);
    if (self->status != SPF_OK)
        return;
    char *cell = trimmed(text, text + size);
    g_ptr_array_add(self->cells, cell);
    if (*cell)
        self->row.count = self->cells->len;
}

static void on_row(int terminator, void *user)
{
    walker *self = user;
    self->row.unfinished = terminator < 0;
    self->row.cells = (char **)self->cells->pdata;
    self->row.width = self->cells->len;
    if (self->status == SPF_OK && self->row.count)
        self->status = self->receive(self->user, &self->row);
    g_ptr_array_set_size(self->cells, 0);
    self->row = (spf_row){0};
}

spf_status spf_table_walk(const char *text, char separator, spf_table_fn *receive, void *user)
{
    walker self = {g_ptr_array_new_with_free_func(g_free), .receive = receive, .user = user};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, 1 << 16);
    for (size_t line = 1; *text && self.status == SPF_OK; line++) {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        self.row.line = self.row.line ? self.row.line : line;
        if (csv_parse(&parser, text, length, on_cell, on_row, &self) != length)
            self.status = SPF_FAIL_MEMORY();
        text += length;
    }
    /* A quote inside a cell, as in a nickname, passes. One that is left open would take the rest of
     * the file for one cell. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (self.status == SPF_OK && csv_fini(&parser, on_cell, on_row, &self) != 0)
        self.status =
            SPF_FAIL(SPF_ERR_FORMAT, "line %zu opens a quote that is never closed", self.row.line);
    csv_free(&parser);
    g_ptr_array_unref(self.cells);
    return self.status;
}
