/* Users' text on its way out. File names may hold any bytes. */
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include "common/base.h"

/* A copy that is UTF-8, with \xNN for each byte that was not. For g_free(). */
char *cli_text_valid(const char *text);

/* The same, also for the bytes of characters that could drive a terminal or reorder a line. */
char *cli_text_printable(const char *text);

/* A copy for text that may quote a misplaced argument, such as a database's or a camera's address.
 */
char *cli_text_without_passwords(const char *text);

bool cli_text_is_printable(const char *text);

/* The columns that printable text takes on a terminal. */
int cli_text_width(const char *text);

/* A printable copy that takes at most this many columns, with an ellipsis if it was cut. */
char *cli_text_shortened(const char *text, int columns);

/* The ending of a noun that follows a count. */
static inline const char *cli_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
