/* Output files, which never replace an input or a gallery. Use these from the main thread. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "common/base.h"

/* Marks a file as an input; NULL does nothing. Batches and galleries mark their own. */
void cli_protect(const char *path);

/* Fails if the path is an input under any name, a gallery or a folder, or if its folder is missing.
 * Call it before long work, and before spf_image_save(). */
spf_status cli_output_check(const char *path);

/* cli_output_check(), then fopen(). Closing tells whether all writes worked. */
spf_status cli_output_open(FILE **out, const char *path);
spf_status cli_output_close(FILE *file, const char *path);

/* Opens, writes and closes. */
spf_status cli_output_write(const char *path, const GString *content);

/* Creates a folder and its parents, if need be. */
spf_status cli_output_folder(const char *path);

/* A checked path, for g_free(), for a file made from a photo: FOLDER/STEM followed by `ending`, in
 * a subfolder where the photo's person is not its stem. No two calls give the same. Let `ending`
 * be more than an extension, so that it cannot hit another of the user's photos. */
spf_status cli_output_path(char **out, const char *folder, const spf_input *photo,
                           const char *ending);

#endif
