/* Feature 13: histograms of local binary patterns and their contrast. */
#ifndef SPF_METHODS_VOTE_TEXTURE_H
#define SPF_METHODS_VOTE_TEXTURE_H

#include "image/grey.h"
#include "methods/options.h"

/* These keep a feature within the 2^17 bytes that the distance kernel can sum. */
enum { SPF_TEXTURE_MAX_SIDE = 128, SPF_TEXTURE_MIN_WINDOW = 8 };

typedef enum spf_counts { SPF_COUNTS_ROOT, SPF_COUNTS_PLAIN } spf_counts;

typedef struct spf_texture {
    spf_size size, window; /* of the picture, and of one histogram's part of it */
    int counts;            /* an spf_counts */
    uint8_t stored[SPF_TEXTURE_MAX_SIDE * SPF_TEXTURE_MAX_SIDE + 1]; /* for each count */
} spf_texture;

/* Checks the first three fields and fills the last. */
spf_status spf_texture_init(spf_texture *texture);

/* Bytes in a feature. */
size_t spf_texture_size(const spf_texture *texture);

/* `out` arrives zeroed. The picture has the texture's size and no gap between rows. */
spf_status spf_texture_describe(uint8_t *out, const spf_texture *texture, spf_image picture,
                                spf_isa isa);

#endif
