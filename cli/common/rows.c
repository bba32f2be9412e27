#include "common/rows.h"

#include <csv.h>
#include <math.h>

#include "common/command.h"
#include "common/console.h"
#include "common/text.h"

enum { MAX_HELD_ROWS = 4096, AS_CSV = 256 /* a style beside the columns' own */ };

struct cli_rows {
    GArray *columns; /* of cli_column: those that the format shows, and then {0} */
    GPtrArray *held; /* a table's lines that are not printed yet, each a vector of cells */
    bool headed;
};

json_t *cli_row(const cli_field *fields)
{
    json_t *row = json_object();
    for (const cli_field *field = fields; field->key; field++)
        json_object_set_new(row, field->key, field->value);
    return row;
}

json_t *cli_json_count(size_t count)
{
    return json_integer((json_int_t)count);
}

json_t *cli_json_text(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *hidden = cli_text_without_passwords(text);
    g_autofree char *valid = cli_text_valid(hidden);
    return json_string(valid);
}

json_t *cli_json_name(const char *name)
{
    char spelling[SPF_NAME_SIZE];
    return cli_json_text(name && spf_name_normalise(spelling, name) == SPF_OK ? spelling : name);
}

json_t *cli_json_id(const char *id)
{
    return cli_json_text(id && *id ? id : NULL);
}

json_t *cli_json_number(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *cli_json_score(double score)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", score);
    return cli_json_number(strtod(digits, NULL));
}

json_t *cli_json_box(spf_box box)
{
    return json_pack("[iiii]", box.x, box.y, box.width, box.height);
}

static void print_json(const json_t *row)
{
    const size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(15);
    char *line = json_dumps(row, flags);
    if (cli_text_is_printable(line))
        fputs(line, stdout);
    else /* JSON itself escapes only the controls below the space */
        json_dumpf(row, stdout, flags | JSON_ENSURE_ASCII);
    putchar('\n');
    g_free(line);
}

static void append_scalar(GString *cell, json_t *value, unsigned style)
{
    bool table = !(style & AS_CSV);
    if (json_is_string(value)) {
        g_autofree char *text = cli_text_printable(json_string_value(value));
        g_string_append(cell, text);
    } else if (json_is_integer(value)) {
        g_string_append_printf(cell, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_real(value) && table && style & CLI_PERCENT) {
        g_string_append_printf(cell, "%.2f%%", 100 * json_real_value(value));
    } else if (json_is_real(value)) {
        g_string_append_printf(cell, "%.*g", table ? 4 : 15, json_real_value(value));
    } else if (json_is_boolean(value)) {
        g_string_append(cell, json_is_true(value) ? "yes" : "no");
    } else if (table) {
        g_string_append_c(cell, '-');
    }
}

/* An object's values but its id are joined by spaces, and an array's by commas. */
static void append_value(GString *cell, json_t *value, unsigned style)
{
    if (json_is_object(value)) {
        void *first = json_object_iter(value);
        for (void *at = first; at; at = json_object_iter_next(value, at)) {
            if (g_str_equal(json_object_iter_key(at), "id"))
                continue;
            g_string_append(cell, at == first ? "" : " ");
            append_value(cell, json_object_iter_value(at), style);
        }
    } else if (json_array_size(value) > 0) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            g_string_append(cell, i == 0 ? "" : style & CLI_BOX ? "," : ", ");
            append_value(cell, json_array_get(value, i), style);
        }
    } else {
        append_scalar(cell, value, style);
    }
}

static double bound_in_percent(const json_t *row, const char *key, const char *bound)
{
    g_autofree char *name = g_strconcat(key, bound, NULL);
    return 100 * json_number_value(json_object_get(row, name));
}

static char *table_cell(const json_t *row, const cli_column *column)
{
    GString *cell = g_string_new(NULL);
    json_t *value = json_object_get(row, column->key);
    append_value(cell, value, column->style);
    if (column->style & CLI_INTERVAL && json_is_number(value))
        g_string_append_printf(cell, " (%.1f-%.1f)", bound_in_percent(row, column->key, "_low"),
                               bound_in_percent(row, column->key, "_high"));
    return g_string_free(cell, false);
}

static const char *label_of(const cli_column *column)
{
    return column->label ? column->label : column->key;
}

static void print_csv_cell(FILE *out, json_t *value)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    append_value(cell, value, AS_CSV);
    /* A spreadsheet would run text that starts like a formula, even inside quotes. */
    char first = cell->str[strspn(cell->str, " ")];
    if (!json_is_number(value) && first && strchr("=+-@", first))
        g_string_prepend_c(cell, '\'');
    /* Some spreadsheets split at semicolons. */
    if (strpbrk(cell->str, ",;\"") || cell->str[0] == ' ')
        csv_fwrite(out, cell->str, cell->len);
    else
        fputs(cell->str, out);
}

static cli_column *column_at(const cli_rows *rows, size_t index)
{
    return &g_array_index(rows->columns, cli_column, index);
}

void cli_csv_print(FILE *out, const cli_column *columns, const json_t *row)
{
    for (const cli_column *column = columns; column->key; column++) {
        json_t *value = json_object_get(row, column->key);
        bool box = column->style & CLI_BOX;
        for (size_t part = 0; part < (box ? 4 : 1); part++) {
            fputs(column > columns || part > 0 ? "," : "", out);
            print_csv_cell(out, box ? json_array_get(value, part) : value);
        }
    }
    fputc('\n', out);
}

void cli_csv_print_heading(FILE *out, const cli_column *columns)
{
    for (const cli_column *column = columns; column->key; column++)
        fprintf(out, "%s%s", column > columns ? "," : "",
                column->style & CLI_BOX ? "x,y,width,height" : column->key);
    fputc('\n', out);
}

void cli_column_fit(cli_column *column, const char *text)
{
    g_autofree char *printable = cli_text_printable(text);
    int width = cli_text_width(printable);
    column->width = MAX(column->width, width);
}

/* Adds a line to the table, and takes over its cells. */
static void hold_line(cli_rows *rows, char **cells)
{
    for (size_t i = 0; cells[i]; i++)
        cli_column_fit(column_at(rows, i), cells[i]);
    g_ptr_array_add(rows->held, cells);
}

/* With `row` NULL, the heading. */
static void hold_row(cli_rows *rows, const json_t *row)
{
    char **cells = g_new0(char *, rows->columns->len + 1);
    for (size_t i = 0; i < rows->columns->len; i++) {
        const cli_column *column = column_at(rows, i);
        cells[i] = row ? table_cell(row, column) : g_ascii_strup(label_of(column), -1);
    }
    hold_line(rows, cells);
}

static void print_line(const cli_rows *rows, char **cells)
{
    for (size_t i = 0; cells[i]; i++) {
        int gap = cells[i + 1] ? column_at(rows, i)->width - cli_text_width(cells[i]) + 2 : 0;
        printf("%s%*s", cells[i], gap, "");
    }
    putchar('\n');
}

cli_rows *cli_rows_open(const cli_column *columns)
{
    cli_rows *rows = g_new0(cli_rows, 1);
    rows->columns = g_array_new(true, true, sizeof *columns);
    rows->held = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (const cli_column *column = columns; column->key; column++)
        if (cli_given.format != CLI_TABLE || !(column->style & CLI_NOT_IN_TABLE))
            g_array_append_vals(rows->columns, column, 1);
    if (cli_given.format == CLI_CSV)
        cli_csv_print_heading(stdout, columns);
    return rows;
}

void cli_rows_add(cli_rows *rows, json_t *row)
{
    if (cli_given.format == CLI_TABLE) {
        if (!rows->headed)
            hold_row(rows, NULL);
        rows->headed = true;
        hold_row(rows, row);
        if (rows->held->len >= MAX_HELD_ROWS)
            cli_rows_flush(rows);
    } else {
        cli_progress_clear();
        cli_given.format == CLI_CSV ? cli_csv_print(stdout, column_at(rows, 0), row)
                                    : print_json(row);
    }
    json_decref(row);
}

void cli_rows_flush(cli_rows *rows)
{
    cli_progress_clear();
    for (size_t i = 0; i < rows->held->len; i++)
        print_line(rows, rows->held->pdata[i]);
    g_ptr_array_set_size(rows->held, 0);
    cli_flush_output();
}

void cli_rows_close(cli_rows *rows)
{
    if (!rows)
        return;
    cli_rows_flush(rows);
    g_array_unref(rows->columns);
    g_ptr_array_unref(rows->held);
    g_free(rows);
}

static bool is_known(const char *key, const json_t *records)
{
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *value = json_object_get(json_array_get(records, i), key);
        if (value && !json_is_null(value))
            return true;
    }
    return false;
}

static void hold_field(cli_rows *rows, const cli_column *field, const json_t *records)
{
    size_t count = json_array_size(records);
    char **cells = g_new0(char *, count + 2);
    cells[0] = g_strdup(label_of(field));
    for (size_t i = 0; i < count; i++)
        cells[i + 1] = table_cell(json_array_get(records, i), field);
    hold_line(rows, cells);
}

void cli_records_print(const cli_column *columns, json_t *records)
{
    if (!json_is_array(records))
        records = json_pack("[o]", records);
    size_t count = json_array_size(records);
    bool sideways = cli_given.format == CLI_TABLE;
    cli_rows *rows = cli_rows_open(sideways ? &(cli_column){0} : columns);
    if (sideways) {
        g_array_set_size(rows->columns, (unsigned)count + 1);
        for (const cli_column *field = columns; field->key; field++)
            if (!(field->style & CLI_NOT_IN_TABLE) && is_known(field->key, records))
                hold_field(rows, field, records);
    } else {
        for (size_t i = 0; i < count; i++)
            cli_rows_add(rows, json_incref(json_array_get(records, i)));
    }
    cli_rows_close(rows);
    json_decref(records);
}
