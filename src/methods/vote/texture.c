/* A pixel's pattern has a bit for each of its eight neighbours, set if that is larger, with weights
 * 1 to 128 row by row. Its contrast is the mean of the larger neighbours less the mean of the rest,
 * or 0 if either has none. Its bin is 8 (pattern / 4) + contrast / 32. Each whole window of the
 * picture gives one histogram of these, leaving out the picture's border pixels.
 *
 * The paper compares the counts. By default we store their square roots, which makes the Euclidean
 * distance Hellinger's: the few bins of flat skin then no longer outweigh all the others. */
#include "methods/vote/texture.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "methods/vote/kernels.h"

spf_status spf_texture_init(spf_texture *texture)
{
    spf_size size = texture->size, window = texture->window;
    if (window.width > size.width || window.height > size.height)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "vote: lbp-window=%dx%d does not fit in lbp-size=%dx%d",
                        window.width, window.height, size.width, size.height);
    int area = window.width * window.height;
    for (int count = 0; count <= area; count++)
        texture->stored[count] =
            (uint8_t)(texture->counts == SPF_COUNTS_ROOT ? lrint(255 * sqrt((double)count / area))
                                                         : SPF_MIN(count, 255));
    return SPF_OK;
}

size_t spf_texture_size(const spf_texture *texture)
{
    return (size_t)(texture->size.width / texture->window.width) *
           (size_t)(texture->size.height / texture->window.height) * SPF_TEXTURE_BINS;
}

/* Most bins stay empty, so storing at each count costs less than converting them all. */
static void count_window(uint8_t *restrict out, const spf_texture *texture, const uint16_t *bins,
                         int left, int top)
{
    uint16_t counts[SPF_TEXTURE_BINS] = {0};
    int width = texture->size.width;
    int right = SPF_MIN(left + texture->window.width, width - 1);
    int bottom = SPF_MIN(top + texture->window.height, texture->size.height - 1);
    for (int y = SPF_MAX(top, 1); y < bottom; y++)
        for (int x = SPF_MAX(left, 1); x < right; x++) {
            uint16_t bin = bins[y * width + x];
            out[bin] = texture->stored[++counts[bin]];
        }
}

spf_status spf_texture_describe(uint8_t *out, const spf_texture *texture, spf_image picture,
                                spf_isa isa)
{
    size_t pixels = (size_t)picture.width * (size_t)picture.height,
           first = (size_t)picture.width + 1;
    uint16_t *bins = spf_alloc(pixels, sizeof *bins);
    if (!bins)
        return SPF_FAIL_MEMORY();
    spf_vote_kernels_for(isa)->texture_bins(bins + first, picture.pixels + first, picture.stride,
                                            pixels - 2 * first);
    spf_size window = texture->window;
    for (int top = 0; top + window.height <= picture.height; top += window.height)
        for (int left = 0; left + window.width <= picture.width; left += window.width) {
            count_window(out, texture, bins, left, top);
            out += SPF_TEXTURE_BINS;
        }
    free(bins);
    return SPF_OK;
}
