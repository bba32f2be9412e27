/* Delimited text, row by row. */
#ifndef SPF_IO_INPUTS_TABLE_H
#define SPF_IO_INPUTS_TABLE_H

#include <spectroface/base.h>

typedef struct spf_row {
    char *const *cells; /* without outer spaces */
    size_t count;       /* up to the last cell that is not empty */
    size_t width;       /* with the empty ones after it */
    size_t line;        /* where the row starts, from 1 */
    bool unfinished;    /* the text ends with it, with no line end */
} spf_row;

/* Receives a row that is not blank, on loan. Any failure ends the walk. */
typedef spf_status spf_table_fn(void *user, const spf_row *row);

/* A file's bytes as UTF-8 with "\n" between lines, for g_free(). With `encoding` NULL
 * they must be UTF-8, or UTF-16 with its mark. */
spf_status spf_table_text(char **out, const uint8_t *bytes, size_t size, const char *encoding);

spf_status spf_table_walk(const char *text, char separator, spf_table_fn *receive, void *user);

#endif
