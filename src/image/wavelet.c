/* One level is low(i) = the sum of h(k) x(2i + k), across and then down, with indices that wrap.
 *
 * Values are 16-bit, in 1/64 of a grey level. The absolute values of the filter's taps, over one
 * to three levels, add up to less than 1.2, so no value passes 255 * 64 * (1 + 1.2^2) / 2 < 20,000.
 */
#include "image/wavelet.h"

#include <assert.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "image/filter_kernels.h"

enum { FRACTION_BITS = 6, WRAP = 2 };

/* Repeats a plane's first columns and rows after its last. */
static void wrap(int16_t *plane, ptrdiff_t stride, int side)
{
    for (int y = 0; y < side; y++)
        memcpy(plane + y * stride + side, plane + y * stride, WRAP * sizeof *plane);
    for (int y = 0; y < WRAP; y++)
        memcpy(plane + (side + y) * stride, plane + y * stride,
               (size_t)(side + WRAP) * sizeof *plane);
}

spf_status spf_wavelet_low_band(float *band, spf_image src, int levels, spf_isa isa)
{
    assert(src.width == src.height && levels <= 3 && src.width % (1 << levels) == 0);
    int side = src.width;
    ptrdiff_t stride = (ptrdiff_t)spf_round_up((size_t)side + WRAP, 16);
    int16_t *planes = spf_alloc((size_t)(stride * (side + side / 2 + 2 * WRAP)), sizeof *planes);
    if (!planes)
        return SPF_FAIL_MEMORY();
    int16_t *plane[2] = {planes, planes + stride * (side + WRAP)};

    const spf_filter_kernels *kernels = spf_filter_kernels_for(isa);
    for (int y = 0; y < side; y++)
        kernels->widen(planes + y * stride, spf_image_row(src, y), FRACTION_BITS, (size_t)side);
    for (int level = 0; level < levels; level++, side /= 2) {
        wrap(plane[level % 2], stride, side);
        kernels->halve(plane[1 - level % 2], plane[level % 2], stride, side / 2);
    }
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            band[y * side + x] = (float)plane[levels % 2][y * stride + x] / (1 << FRACTION_BITS);
    free(planes);
    return SPF_OK;
}
