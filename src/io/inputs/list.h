/* Lists of photos or of people. Messages leave the list's path to the caller. */
#ifndef SPF_IO_INPUTS_LIST_H
#define SPF_IO_INPUTS_LIST_H

#include <spectroface/io.h>

/* Appends a list's rows. Its paths start from `folder`; with NULL they are not on the disk. */
spf_status spf_list_read(spf_inputs *inputs, const char *path, const uint8_t *bytes, size_t size,
                         const char *folder);

/* Whether the list has a column for names or their parts. */
bool spf_list_has_names(const size_t column[SPF_COLUMN_COUNT]);

#endif
