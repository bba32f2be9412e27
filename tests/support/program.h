/* End-to-end tests: shell commands, with the built programs on the PATH and LANG=C. */
#ifndef SPF_TESTS_PROGRAM_H
#define SPF_TESTS_PROGRAM_H

#include <glib.h>
#include <jansson.h>

#include "support/test.h"

/* Lists a test that runs in an empty folder of its own. */
#define program_test(test) cmocka_unit_test_setup(test, program_enter_new_folder)
int program_enter_new_folder(void **state);

/* What the last command printed. `rows` holds those lines of `out` that are JSON objects. */
extern struct program_output {
    char *out, *err;
    json_t *rows;
} printed;

/* Runs a command line, given as for printf(), and asserts its exit status. */
#define shell(status, ...) program_shell(__FILE__, __LINE__, status, __VA_ARGS__)
void program_shell(const char *file, int line, int status, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Starts one command, with its standard error on the descriptor `err`. Gives its process. */
GPid program_start(FILE **out, int err, const char *command);

/* Reads lines until one has these words, and lends it. */
const char *program_await_line(FILE *from, const char *words);

/* Reads the rest of its output into `printed`, and gives its exit status, or minus its signal. */
int program_finish(GPid process, FILE *out);

/* A field of a row in `printed`. Text that is null gives "null". */
json_t *row_field(size_t row, const char *key);
const char *row_text(size_t row, const char *key);
double row_number(size_t row, const char *key);

#define assert_rows(count) assert_int_equal(json_array_size(printed.rows), count)
#define assert_row(row, key, text) assert_string_equal(row_text(row, key), text)
#define assert_has(text, words)                                                                    \
    (strstr(text, words) ? (void)0 : test_fail("no \"" words "\" in", text, __FILE__, __LINE__))

/* Write synthetic photos, and any folders that lead to them. The path's ending sets the format. */
void write_crop(const char *path, int person, int photo);
void write_scene(const char *path, int person, int photo);
void write_blank(const char *path);

/* Frontal faces side by side: people[i] is sizes[i] pixels wide, at most 140. */
void write_group(const char *path, const int *people, const int *sizes, int count);

/* FOLDER/p1/FIRST.pgm and so on: crops of the people 1 to `people`, `photos` of each. */
void write_people(const char *folder, int people, int first, int photos);

#endif
