/* Working out a list's separator, header and columns from its first rows. */
#ifndef SPF_IO_INPUTS_LAYOUT_H
#define SPF_IO_INPUTS_LAYOUT_H

#include <spectroface/io.h>

#include "io/inputs/table.h"

typedef struct spf_layout {
    char separator;
    const char *folder; /* where paths start: "." for the working folder, NULL for no disk */
    bool has_header;
    size_t line; /* of the header, or of the first photo */
    size_t width;
    size_t column[SPF_COLUMN_COUNT]; /* from 1, or 0 for none */
} spf_layout;

spf_status spf_layout_find(spf_layout *out, const char *text, const char *folder,
                           const spf_input_options *options);

/* A row's cell in that column; empty if either lacks it. */
const char *spf_layout_cell(const spf_layout *layout, const spf_row *row, spf_column column);

/* The path that a cell stands for, for g_free(). */
char *spf_cell_path(const char *folder, const char *cell);
bool spf_cell_is_photo(const char *folder, const char *cell);

#endif
