/* Our figures beside the papers': a grid for people, or one line a figure for programs. */
#include "common/console.h"
#include "reproduce/study.h"

/* Figures are fractions, as in eval. */
const cli_column table_columns[] = {
    {.key = "table"},  {.key = "row"},   {.key = "column"}, {.key = "rank1"},
    {.key = "spread"}, {.key = "paper"}, {.key = "method"}, {0},
};

struct table {
    cli_rows *lines;
    const char *name, *heading;
    json_t *grid;    /* row -> column -> the figure's line */
    json_t *columns; /* column -> the fields that any of its figures has */
};

table *table_new(const study *work, const char *name, const char *heading)
{
    table *results = g_new(table, 1);
    *results = (table){work->rows, name, heading, json_object(), json_object()};
    return results;
}

void table_free(table *results)
{
    json_decref(results->grid);
    json_decref(results->columns);
    g_free(results);
}

static json_t *member(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

/* The parts of a figure that a grid shows, and their headings; the first has the column's. */
static const char *const fields[] = {"rank1", "spread", "paper"};

void table_put(table *results, const char *row, const char *column, result figure, double paper)
{
    if (isnan(figure.ours) && isnan(paper))
        return;
    json_t *line = CLI_ROW(
        {"table", json_string(results->name)}, {"row", json_string(row)},
        {"column", json_string(column)}, {"rank1", cli_json_number(figure.ours / 100)},
        {"spread", cli_json_number(figure.spread / 100)}, {"paper", cli_json_number(paper / 100)},
        {"method", cli_json_text(isnan(figure.ours) ? NULL : figure.method)});
    json_object_set_new(member(results->grid, row), column, line);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (i == 0 || json_is_number(json_object_get(line, fields[i])))
            json_object_set_new(member(results->columns, column), fields[i], json_true());
    if (results->lines)
        cli_rows_add(results->lines, json_incref(line));
}

static const char *key_of(const char *column, const char *field)
{
    g_autofree char *key = g_strconcat(column, "/", field, NULL);
    return g_intern_string(key);
}

static cli_rows *open_grid(const table *results)
{
    g_autoptr(GArray) columns = g_array_new(true, true, sizeof(cli_column));
    g_array_append_vals(columns, &(cli_column){"row", .label = results->heading}, 1);
    const char *name;
    json_t *present;
    json_object_foreach(results->columns, name, present)
    {
        for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
            cli_column column = {key_of(name, fields[i]), CLI_PERCENT, 0, i ? fields[i] : name};
            if (json_object_get(present, fields[i]))
                g_array_append_val(columns, column);
        }
    }
    return cli_rows_open((const cli_column *)columns->data);
}

static json_t *grid_row(const char *name, json_t *figures)
{
    json_t *row = CLI_ROW({"row", json_string(name)}), *line;
    const char *column;
    json_object_foreach(figures, column, line)
    {
        for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
            json_object_set(row, key_of(column, fields[i]), json_object_get(line, fields[i]));
    }
    return row;
}

void table_print(const table *results, const char *title, const char *notes)
{
    if (results->lines) {
        cli_rows_flush(results->lines);
        return;
    }
    if (json_object_size(results->grid) == 0)
        return;
    cli_progress_clear();
    printf("%s\n\n", title);
    cli_rows *rows = open_grid(results);
    const char *name;
    json_t *figures;
    json_object_foreach(results->grid, name, figures)
    {
        cli_rows_add(rows, grid_row(name, figures));
    }
    cli_rows_close(rows);
    printf("\n%s\n\n\n", notes);
    cli_flush_output();
}
