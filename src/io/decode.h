/* The decoders. libvips reads every format, but loading its hundred shared libraries and starting
 * it takes many times as long as identifying a face. So the two kinds of file that are read in bulk
 * or against the clock, cameras' JPEGs and research sets' PGMs, go round it. */
#ifndef SPF_IO_DECODE_H
#define SPF_IO_DECODE_H

#include "io/file.h"

/* The shares of red, green and blue in grey: BT.601, as in JPEG and the core library. */
static const double spf_luma[3] = {0.299, 0.587, 0.114};

typedef struct spf_decoding {
    const uint8_t *bytes;
    size_t size;
    spf_kind kind;
    spf_load_options options;
    int max_shrink;
    uint8_t backdrop; /* the grey that shows through transparent parts */

    /* What a decoder leaves. The pixels are its caller's to free, also after a failure. */
    spf_photo photo; /* as stored: not yet upright */
    int orientation; /* EXIF's 1 to 8; any other value stands for 1 */
} spf_decoding;

spf_decoding spf_decoding_start(const spf_load_options *options);

/* Reads the file, decodes it and turns it upright. */
spf_status spf_decoding_load(spf_photo *out, spf_decoding job, const char *path);

/* Takes the size from the file's header: checks the limits and sets the photo's size and scale. */
spf_status spf_decoding_plan(spf_decoding *job, int64_t width, int64_t height);

/* Allocates the photo's image, with no gap between rows. */
spf_status spf_decoding_allocate(spf_decoding *job, int width, int height);

/* Succeeds without pixels for CMYK, which it leaves to libvips. */
spf_status spf_decode_jpeg(spf_decoding *job);
spf_status spf_decode_pnm(spf_decoding *job);
spf_status spf_decode_vips(spf_decoding *job);

#endif
