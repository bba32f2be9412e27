/* Opening the GALLERY argument. */
#ifndef CLI_GALLERY_H
#define CLI_GALLERY_H

#include "common/base.h"

/* Opens it with --method, --threads and --isa. `info` may be NULL. */
spf_status cli_gallery_open(spf_gallery **out, spf_gallery_info *info, const char *path,
                            spf_open_mode mode);

/* Opens it for reading, and warns if it is empty. */
spf_status cli_gallery_open_to_search(spf_gallery **out, spf_gallery_info *info, const char *path);

/* Whether this run's photos are already cropped: as given, or else as the gallery's first were. */
bool cli_gallery_cropped(const spf_gallery_info *info);

/* The spec that searches use: --method, or else the gallery's own. */
const char *cli_gallery_method(const spf_gallery_info *info);

/* Whether a method can say "match". NULL is the default method. */
bool cli_method_is_calibrated(const char *spec);

#endif
