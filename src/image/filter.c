/* A window filter works on a copy of its source with the border repeated, so that its kernels need
 * no special cases and can take the whole copy as one long row. */
#include "image/filter.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "image/filter_kernels.h"
#include "image/resample_kernels.h"

/* A copy of src with half a window more on every side. Its width is rounded up, which keeps rows
 * aligned for most loads. */
static spf_status pad(spf_grey *out, spf_image src, int window)
{
    assert(window % 2 == 1 && window <= SPF_MAX_WINDOW);
    size_t margin = (size_t)window / 2, width = (size_t)src.width;
    size_t stride = spf_round_up(width + 2 * margin, 32);
    int height = src.height + window - 1;
    *out = (spf_grey){spf_alloc((size_t)height, stride), (int)stride, height, (ptrdiff_t)stride};
    if (!out->pixels)
        return SPF_FAIL_MEMORY();
    for (int y = 0; y < height; y++) {
        const uint8_t *from = spf_image_row(src, SPF_CLAMP(y - window / 2, 0, src.height - 1));
        uint8_t *to = spf_grey_row(*out, y);
        memset(to, from[0], margin);
        memcpy(to + margin, from, width);
        memset(to + margin + width, from[width - 1], stride - margin - width);
    }
    return SPF_OK;
}

/* Makes each of n values the extreme of the `window` that start at it, `step` apart. The span that
 * a value covers doubles with each pass. */
static void spread(spf_row_fn *extreme, uint8_t *values, size_t n, size_t step, size_t window)
{
    for (size_t span = 1; span < window;) {
        size_t more = SPF_MIN(span, window - span);
        span += more;
        extreme(values, values, values + more * step, n + (window - span) * step);
    }
}

static spf_status filter_extreme(spf_grey dst, spf_image src, int window, spf_row_fn *extreme)
{
    spf_grey padded;
    SPF_TRY(pad(&padded, src, window));
    size_t stride = (size_t)padded.stride, size = (size_t)src.height * stride;
    spread(extreme, padded.pixels, size, stride, (size_t)window);
    spread(extreme, padded.pixels, size - (size_t)(window - 1), 1, (size_t)window);
    for (int y = 0; y < dst.height; y++)
        memcpy(spf_grey_row(dst, y), spf_grey_row(padded, y), (size_t)dst.width);
    free(padded.pixels);
    return SPF_OK;
}

spf_status spf_erode(spf_grey dst, spf_image src, int window, spf_isa isa)
{
    return filter_extreme(dst, src, window, spf_filter_kernels_for(isa)->least);
}

spf_status spf_dilate(spf_grey dst, spf_image src, int window, spf_isa isa)
{
    return filter_extreme(dst, src, window, spf_filter_kernels_for(isa)->greatest);
}

spf_status spf_median(spf_grey dst, spf_image src, spf_isa isa)
{
    spf_grey padded;
    SPF_TRY(pad(&padded, src, SPF_MEDIAN_WINDOW));
    spf_filter_kernels_for(isa)->median(dst, padded.pixels, padded.stride);
    free(padded.pixels);
    return SPF_OK;
}

/* Rounding the running total keeps the weights symmetric and their sum at exactly 256. */
static void gaussian_weights(uint16_t *weights, int window)
{
    double deviation = 0.15 * window + 0.35, total[SPF_MAX_WINDOW + 1] = {0};
    for (int i = 0, offset = -window / 2; i < window; i++, offset++)
        total[i + 1] = total[i] + exp(-offset * offset / (2 * deviation * deviation));
    for (int i = 0; i < window; i++)
        weights[i] = (uint16_t)(lrint(256 * total[i + 1] / total[window]) -
                                lrint(256 * total[i] / total[window]));
}

spf_status spf_gaussian(spf_grey dst, spf_image src, int window, spf_isa isa)
{
    spf_grey padded;
    SPF_TRY(pad(&padded, src, window));
    uint8_t *down = spf_alloc((size_t)dst.height, (size_t)padded.stride);
    if (!down) {
        free(padded.pixels);
        return SPF_FAIL_MEMORY();
    }
    uint16_t weights[SPF_MAX_WINDOW];
    gaussian_weights(weights, window);

    const spf_resample_kernels *kernels = spf_resample_kernels_for(isa);
    kernels->blend_rows(down, padded.pixels, padded.stride, weights, window,
                        padded.width * dst.height);
    for (int y = 0; y < dst.height; y++)
        kernels->blend_rows(spf_grey_row(dst, y), down + y * padded.stride, 1, weights, window,
                            dst.width);
    free(down);
    free(padded.pixels);
    return SPF_OK;
}

spf_status spf_normalise_windows(spf_grey dst, spf_image src, int window, spf_isa isa)
{
    spf_grey low;
    SPF_TRY(spf_grey_create(&low, src.width, 2 * src.height));
    low.height = src.height;
    spf_grey high = {spf_grey_row(low, low.height), low.width, low.height, low.stride};
    spf_status status = spf_erode(low, src, window, isa);
    if (status == SPF_OK)
        status = spf_dilate(high, src, window, isa);
    const spf_filter_kernels *kernels = spf_filter_kernels_for(isa);
    for (int y = 0; y < dst.height && status == SPF_OK; y++)
        kernels->stretch(spf_grey_row(dst, y), spf_image_row(src, y), spf_grey_row(low, y),
                         spf_grey_row(high, y), (size_t)dst.width);
    free(low.pixels);
    return status;
}

/* Images with no gap between rows are taken as one long row. */
static spf_grey join_rows(spf_grey dst, spf_image a, spf_image b)
{
    bool gapless = dst.stride == dst.width && a.stride == a.width && b.stride == b.width;
    return gapless ? (spf_grey){dst.pixels, dst.width * dst.height, 1, 0} : dst;
}

void spf_subtract(spf_grey dst, spf_image a, spf_image b, spf_isa isa)
{
    const spf_filter_kernels *kernels = spf_filter_kernels_for(isa);
    dst = join_rows(dst, a, b);
    for (int y = 0; y < dst.height; y++)
        kernels->subtract(spf_grey_row(dst, y), spf_image_row(a, y), spf_image_row(b, y),
                          (size_t)dst.width);
}

void spf_apply_mask(spf_grey dst, spf_image src, spf_image mask, uint8_t fill, spf_isa isa)
{
    const spf_filter_kernels *kernels = spf_filter_kernels_for(isa);
    dst = join_rows(dst, src, mask);
    for (int y = 0; y < dst.height; y++)
        kernels->mask(spf_grey_row(dst, y), spf_image_row(src, y), spf_image_row(mask, y), fill,
                      (size_t)dst.width);
}

spf_range spf_image_range(spf_image image, spf_isa isa)
{
    assert(image.stride == image.width);
    return spf_filter_kernels_for(isa)->range((spf_range){255, 0}, image.pixels,
                                              (size_t)image.width * (size_t)image.height);
}

void spf_stretch(spf_grey image, spf_isa isa)
{
    spf_range range = spf_image_range(spf_grey_view(image), isa);
    for (int i = 0; i < image.width * image.height; i++)
        image.pixels[i] = spf_stretched(image.pixels[i], range.low, range.high);
}
