/* The decoders. libvips could read every format, but loading its hundred shared libraries and
 * starting it takes several times as long as a whole identification. So the commonest formats go
 * round it.
 */
#ifndef SPF_IO_DECODE_H
#define SPF_IO_DECODE_H

#include "io/file.h"

/* The rows that a decoder delivers, at eight bits a band. */
typedef struct spf_row_layout {
    int width, height;
    int bands;  /* 1 or 2 for grey, more for RGB */
    bool alpha; /* the band after those is opacity; any others are ignored */
    int shrink; /* still to do; blocks that the right or lower edge cuts are left out */
} spf_row_layout;

typedef struct spf_rows {
    spf_row_layout layout;
    int done;
    uint16_t *sums; /* of each column since the last full block; owns the memory of the next two */
    uint8_t *converted;
    uint8_t *raw; /* room for one of the decoder's rows */
} spf_rows;

typedef struct spf_decoding {
    const uint8_t *bytes;
    size_t size;
    spf_kind kind;
    spf_load_options options;
    int max_shrink;
    uint8_t backdrop; /* the grey that shows through transparent parts */

    /* What a decoder leaves. The pixels and the sums are its caller's to free, also after a
     * failure. */
    spf_photo photo; /* as stored: not yet upright */
    int orientation; /* EXIF's 1 to 8; any other value stands for 1 */
    spf_rows rows;
} spf_decoding;

spf_decoding spf_decoding_start(const spf_load_options *options);

/* Reads a photo's file, unless its start shows that it is none. */
spf_status spf_photo_read(spf_bytes *out, const char *path);

/* Decodes the bytes, or the file, and turns the photo upright. A kind that is set is believed. */
spf_status spf_decoding_run(spf_photo *out, spf_decoding job, const void *bytes, size_t size);
spf_status spf_decoding_load(spf_photo *out, spf_decoding job, const char *path);

/* Takes the size from the file's header: checks the limits and sets the photo's size and scale. */
spf_status spf_decoding_plan(spf_decoding *job, int64_t width, int64_t height);

/* A little-endian number of up to 32 bits, which starts `bit` bits into the file's byte `at`. */
uint32_t spf_header_field(const spf_decoding *job, size_t at, int bit, int bits);

/* The failure for a decoder that gives no cause. */
spf_status spf_decoding_unreadable(const spf_decoding *job);

/* Sets the orientation from EXIF tags. In a JPEG they follow this mark and its NUL. */
#define SPF_EXIF_MARK "Exif\0"
spf_status spf_decoding_read_exif(spf_decoding *job, const uint8_t *tags, size_t size);

/* Allocates the photo's image, with no gap between rows. */
spf_status spf_decoding_allocate(spf_decoding *job, int width, int height);

/* For a decoder that cannot write the photo's pixels as they are wanted: start, which allocates
 * them, and then add every row from the top. */
spf_status spf_rows_start(spf_decoding *job, spf_row_layout layout);
void spf_rows_add(spf_decoding *job, const uint8_t *row);

/* The layout for a decoder that does not shrink. */
static inline spf_row_layout spf_rows_full_size(const spf_decoding *job, int bands, bool alpha)
{
    return (spf_row_layout){job->photo.width, job->photo.height, bands, alpha,
                            (int)job->photo.scale};
}

spf_status spf_decode_bmp(spf_decoding *job);
spf_status spf_decode_jpeg(spf_decoding *job);
spf_status spf_decode_pnm(spf_decoding *job);
spf_status spf_decode_png(spf_decoding *job);
spf_status spf_decode_vips(spf_decoding *job);

#endif
