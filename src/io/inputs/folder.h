/* Folders of photos. Messages leave the folder's path to the caller. */
#ifndef SPF_IO_INPUTS_FOLDER_H
#define SPF_IO_INPUTS_FOLDER_H

#include <spectroface/io.h>

spf_status spf_folder_read(spf_inputs *inputs, const char *folder);

/* Leaves out those that a walk skips. SIZE_MAX if the folder cannot be read. */
size_t spf_folder_count_subfolders(const char *folder);

bool spf_in_one_folder(const char *path, const char *other_path);

#endif
