/* The filter kernels, as they are defined. */
#include "core/util.h"
#include "image/filter_kernels.h"

static void least(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = SPF_MIN(a[i], b[i]);
}

static void greatest(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = SPF_MAX(a[i], b[i]);
}

static void subtract(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = (uint8_t)SPF_MAX(a[i] - b[i], 0);
}

static void stretch(uint8_t *dst, const uint8_t *src, const uint8_t *low, const uint8_t *high,
                    size_t n)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = spf_stretched(src[i], low[i], high[i]);
}

static void mask_row(uint8_t *dst, const uint8_t *src, const uint8_t *mask, uint8_t fill, size_t n)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = (uint8_t)((src[i] * mask[i] + fill * (255 - mask[i]) + 127) / 255);
}

static spf_range range_row(spf_range range, const uint8_t *src, size_t n)
{
    for (size_t i = 0; i < n; i++)
        range = (spf_range){SPF_MIN(range.low, src[i]), SPF_MAX(range.high, src[i])};
    return range;
}

/* The greatest value that at most 12 pixels are below, found bit by bit. */
static uint8_t median_at(const uint8_t *src, ptrdiff_t stride)
{
    int value = 0;
    for (int bit = 128; bit > 0; bit /= 2) {
        int below = 0;
        for (int y = 0; y < 5; y++)
            for (int x = 0; x < 5; x++)
                below += src[y * stride + x] < value + bit;
        value += below <= 12 ? bit : 0;
    }
    return (uint8_t)value;
}

static void median(spf_grey dst, const uint8_t *src, ptrdiff_t stride)
{
    for (int y = 0; y < dst.height; y++)
        for (int x = 0; x < dst.width; x++)
            spf_grey_row(dst, y)[x] = median_at(src + y * stride + x, stride);
}

static void widen(int16_t *dst, const uint8_t *src, int shift, size_t n)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = (int16_t)(src[i] << shift);
}

static int16_t low_pass(const int16_t *four)
{
    int sum = 1 << (SPF_D4_SHIFT - 1);
    for (int k = 0; k < 4; k++)
        sum += spf_d4[k] * four[k];
    return (int16_t)(sum >> SPF_D4_SHIFT);
}

static void halve(int16_t *dst, const int16_t *src, ptrdiff_t stride, int side)
{
    for (ptrdiff_t y = 0; y < side; y++)
        for (ptrdiff_t x = 0; x < side; x++) {
            int16_t column[4];
            for (int k = 0; k < 4; k++)
                column[k] = low_pass(src + (2 * y + k) * stride + 2 * x);
            dst[y * stride + x] = low_pass(column);
        }
}

SPF_KERNELS_DEFINE(spf_filter_kernels) = {least,     greatest, subtract, stretch, mask_row,
                                          range_row, median,   widen,    halve};
