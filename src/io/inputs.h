/* The readers behind spf_inputs_add(). Their messages leave the path to it. */
#ifndef SPF_IO_INPUTS_H
#define SPF_IO_INPUTS_H

#include <spectroface/io.h>

/* Appends a copy of the entry. With `name` NULL it takes the file's stem. */
spf_status spf_inputs_append(spf_inputs *inputs, spf_input entry);

spf_status spf_folder_read(spf_inputs *inputs, const char *folder);

/* Reads a list from its bytes. Its paths start from `folder`. */
spf_status spf_list_read(spf_inputs *inputs, const uint8_t *bytes, size_t size, const char *folder);

#endif
