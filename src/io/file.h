/* Reading files, and telling photos from other files. Messages leave the path to the caller. */
#ifndef SPF_IO_FILE_H
#define SPF_IO_FILE_H

#include <spectroface/io.h>

typedef enum spf_kind {
    SPF_KIND_NONE,
    SPF_KIND_JPEG,
    SPF_KIND_PNG,
    SPF_KIND_GIF,
    SPF_KIND_PNM,
    SPF_KIND_BMP,
    SPF_KIND_TIFF,
    SPF_KIND_WEBP,
    SPF_KIND_HEIC,
    SPF_KIND_AVIF,
    SPF_KIND_SVG /* only from spf_svg_render() */
} spf_kind;

/* This much of a file's start tells its kind. */
enum { SPF_HEAD_BYTES = 32 };

spf_kind spf_kind_of(const uint8_t *bytes, size_t size);
const char *spf_kind_name(spf_kind kind);

/* Whether the path ends as pictures do, in a format that we read or not. */
bool spf_has_photo_extension(const char *path);

/* Whether an ordinary file is named like a photo or starts like one. One that cannot be read counts
 * too, so that loading it reports the cause. */
bool spf_file_is_photo(const char *path);

/* Looks at a file's first bytes, so that the rest of a wrong file is never read. */
typedef spf_status spf_head_check(const uint8_t *bytes, size_t size);

/* Reads a whole file or pipe of at most `limit` bytes. The path "-" is standard input. */
spf_status spf_file_read(spf_bytes *out, const char *path, size_t limit, spf_head_check *check);

/* Fails with the system's words for an errno value. */
spf_status spf_fail_errno(int code);

/* Passes a status on. If it is a failure, its message now starts with the path. */
spf_status spf_fail_at(const char *path, spf_status status);

#endif
