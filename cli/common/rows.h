/* Results on standard output, in the format that --format chose.
 *
 * A row is a JSON object. JSON Lines prints all of it; a table and CSV print the listed columns. */
#ifndef CLI_ROWS_H
#define CLI_ROWS_H

#include <jansson.h>

#include "common/base.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* How a column is shown; these may be combined. */
enum {
    CLI_NOT_IN_TABLE = 1,
    CLI_PERCENT = 2, /* a fraction, which a table shows in percent */
    CLI_BOX = 4,     /* [x, y, width, height], which CSV gives a column each */
    CLI_INTERVAL = 8 /* a table adds the fractions KEY_low and KEY_high in brackets */
};

typedef struct cli_column {
    const char *key;
    unsigned style;
    int width;         /* the least in a table, for rows that are printed before all are known */
    const char *label; /* in a table; NULL for the key */
} cli_column;

/* Widens a column to hold this text. */
void cli_column_fit(cli_column *column, const char *text);

typedef struct cli_rows cli_rows;

/* `columns` ends with {0}, and is copied. */
cli_rows *cli_rows_open(const cli_column *columns);

/* Takes over `row`. A table holds rows back until it has many, to measure its columns. */
void cli_rows_add(cli_rows *rows, json_t *row);

/* Gets all rows so far to the reader. cli_may_continue() tells whether that worked. */
void cli_rows_flush(cli_rows *rows);

/* Flushes too. */
void cli_rows_close(cli_rows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cli_rows, cli_rows_close)

/* Prints a few rows that have many fields, and takes over `records`: a row, or an array of them. A
 * table is turned on its side, and leaves out fields that are null in all. */
void cli_records_print(const cli_column *columns, json_t *records);

/* The lines of CSV, for a file other than standard output. Any thread may call these. */
void cli_csv_print_heading(FILE *out, const cli_column *columns);
void cli_csv_print(FILE *out, const cli_column *columns, const json_t *row);

/* Makes a row from fields such as {"name", cli_json_text(name)}, and takes over their values. */
#define CLI_ROW(...) cli_row((const cli_field[]){__VA_ARGS__, {0}})

typedef struct cli_field {
    const char *key;
    json_t *value;
} cli_field;

json_t *cli_row(const cli_field *fields);

/* Values. Each gives null for NULL or NAN. */
json_t *cli_json_count(size_t count);
json_t *cli_json_text(const char *text); /* any bytes, such as a file's name */
json_t *cli_json_name(const char *name); /* as a gallery spells it */
json_t *cli_json_id(const char *id);     /* null also for the empty text */
json_t *cli_json_number(double number);
json_t *cli_json_score(double score); /* rounded to the digits of a float */
json_t *cli_json_box(spf_box box);

#endif
