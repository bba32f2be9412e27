/* The filter kernels on vectors. Rows leave what does not fill a vector to the scalar kernel, as
 * they may work in place. Kernels on planes walk down strips, of which the last may overlap. */
#include "core/util.h"
#include "image/filter_kernels.h"
#include "simd/vec.h"

#define SCALAR spf_filter_kernels_scalar

SPF_VINLINE void combine(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n,
                         spf_vu8 (*vector)(spf_vu8, spf_vu8), spf_row_fn *scalar)
{
    size_t i = 0;
#pragma GCC unroll 4
    for (; i < n / SPF_VBYTES * SPF_VBYTES; i += SPF_VBYTES)
        spf_vstore_u8(dst + i, vector(spf_vload_u8(a + i), spf_vload_u8(b + i)));
    if (i < n)
        scalar(dst + i, a + i, b + i, n - i);
}

static void least(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n)
{
    combine(dst, a, b, n, spf_vmin_u8, SCALAR.least);
}

static void greatest(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n)
{
    combine(dst, a, b, n, spf_vmax_u8, SCALAR.greatest);
}

static void subtract(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n)
{
    combine(dst, a, b, n, spf_vsubs_u8, SCALAR.subtract);
}

SPF_VINLINE spf_vf32 byte_of(spf_vu8 bytes, int shift)
{
    return __builtin_convertvector((spf_vi32)bytes >> shift & 255, spf_vf32);
}

/* The quotient is exact at a half, and otherwise at least 1/510 from one, so floats round it as
 * whole numbers do. */
static void stretch(uint8_t *dst, const uint8_t *src, const uint8_t *low, const uint8_t *high,
                    size_t n)
{
    size_t i = 0;
    for (; n - i >= SPF_VBYTES; i += SPF_VBYTES) {
        spf_vu8 base = spf_vload_u8(low + i), above = spf_vload_u8(src + i) - base;
        spf_vu8 span = spf_vmax_u8(spf_vload_u8(high + i) - base, spf_vsplat_u8(1));
        spf_vu32 out = {0};
#pragma GCC unroll 4
        for (int shift = 0; shift < 32; shift += 8) {
            spf_vf32 rounded = byte_of(above, shift) * 255 / byte_of(span, shift) + 0.5F;
            out |= (spf_vu32) __builtin_convertvector(rounded, spf_vi32) << shift;
        }
        spf_vstore_u32(dst + i, out);
    }
    if (i < n)
        SCALAR.stretch(dst + i, src + i, low + i, high + i, n - i);
}

/* The mixture in each lane's high byte: (t + t / 256) / 256 is t / 255 for these values. */
SPF_VINLINE spf_vu16 mix(spf_vu16 src, spf_vu16 mask, uint16_t fill)
{
    spf_vu16 sum = (src - fill) * mask + (uint16_t)(fill * 255 + 128);
    return sum + (sum >> 8);
}

static void mask_row(uint8_t *dst, const uint8_t *src, const uint8_t *mask, uint8_t fill, size_t n)
{
    size_t i = 0;
    for (; n - i >= SPF_VBYTES; i += SPF_VBYTES) {
        spf_vu16 x = spf_vload_u16(src + i), m = spf_vload_u16(mask + i);
        spf_vstore_u16(dst + i,
                       mix(x & 255, m & 255, fill) >> 8 | (mix(x >> 8, m >> 8, fill) & 0xff00));
    }
    if (i < n)
        SCALAR.mask(dst + i, src + i, mask + i, fill, n - i);
}

static spf_range range_row(spf_range range, const uint8_t *src, size_t n)
{
    spf_vu8 low = spf_vsplat_u8(range.low), high = spf_vsplat_u8(range.high);
    size_t i = 0;
    for (; n - i >= SPF_VBYTES; i += SPF_VBYTES) {
        low = spf_vmin_u8(low, spf_vload_u8(src + i));
        high = spf_vmax_u8(high, spf_vload_u8(src + i));
    }
    for (int lane = 0; lane < SPF_VBYTES; lane++)
        range = (spf_range){SPF_MIN(range.low, low[lane]), SPF_MAX(range.high, high[lane])};
    return SCALAR.range(range, src + i, n - i);
}

/* Item `rank`, from 0, of two sorted lists merged. Every choice of rank + 1 items from their starts
 * has a greatest, and this is the least of those. The loop unrolls, as its bounds are constant. */
SPF_VINLINE spf_vu8 merged(const spf_vu8 *a, int a_count, const spf_vu8 b[5], int rank)
{
    spf_vu8 found = spf_vsplat_u8(255);
#pragma GCC unroll 7
    for (int i = -1; i < a_count; i++) {
        int j = rank - 1 - i;
        if (j >= -1 && j < 5) {
            spf_vu8 top = i < 0 ? b[j] : j < 0 ? a[i] : spf_vmax_u8(a[i], b[j]);
            found = i < 0 || j == 4 ? top : spf_vmin_u8(found, top);
        }
    }
    return found;
}

/* Each pixel and the four to its right, in order. */
SPF_VINLINE void sort_five(spf_vu8 out[5], const uint8_t *src)
{
    static const int network[9][2] = {{0, 1}, {3, 4}, {2, 4}, {2, 3}, {0, 3},
                                      {0, 2}, {1, 4}, {1, 3}, {1, 2}};
#pragma GCC unroll 5
    for (int i = 0; i < 5; i++)
        out[i] = spf_vload_u8(src + i);
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        spf_vu8 a = out[network[i][0]], b = out[network[i][1]];
        out[network[i][0]] = spf_vmin_u8(a, b);
        out[network[i][1]] = spf_vmax_u8(a, b);
    }
}

/* The ten pixels of two rows in order, dealt into those of even and of odd rank. */
typedef struct row_pair {
    spf_vu8 dealt[2][5];
    spf_vu8 lower[5]; /* the second row alone */
} row_pair;

SPF_VINLINE void sort_pair(row_pair *pair, const uint8_t *src, ptrdiff_t stride)
{
    spf_vu8 upper[5];
    sort_five(upper, src);
    sort_five(pair->lower, src + stride);
#pragma GCC unroll 10
    for (int rank = 0; rank < 10; rank++)
        pair->dealt[rank % 2][rank / 2] = merged(upper, 5, pair->lower, rank);
}

/* Ranks 7 to 12 of two pairs' pixels, by the last step of Batcher's odd-even merge. */
SPF_VINLINE void middle_six(spf_vu8 out[6], const row_pair *a, const row_pair *b)
{
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        spf_vu8 even = merged(a->dealt[0], 5, b->dealt[0], 4 + i);
        spf_vu8 odd = merged(a->dealt[1], 5, b->dealt[1], 3 + i);
        out[2 * i] = spf_vmin_u8(even, odd);
        out[2 * i + 1] = spf_vmax_u8(even, odd);
    }
}

/* Two windows, one below the other, share four rows. Of those 20 pixels only the middle six can be
 * either one's median. */
static void median_strip(spf_grey dst, const uint8_t *src, ptrdiff_t stride)
{
    row_pair above, below;
    spf_vu8 first[5], last[5], middle[6];
    sort_five(first, src);
    sort_pair(&above, src + stride, stride);
    for (int y = 0; y < dst.height; y += 2) {
        sort_pair(&below, src + (y + 3) * stride, stride);
        middle_six(middle, &above, &below);
        spf_vstore_u8(spf_grey_row(dst, y), merged(middle, 6, first, 5));
        if (y + 1 < dst.height) {
            sort_five(last, src + (y + 5) * stride);
            spf_vstore_u8(spf_grey_row(dst, y + 1), merged(middle, 6, last, 5));
        }
#pragma GCC unroll 5
        for (int i = 0; i < 5; i++) {
            first[i] = above.lower[i];
            above.lower[i] = below.lower[i];
            above.dealt[0][i] = below.dealt[0][i];
            above.dealt[1][i] = below.dealt[1][i];
        }
    }
}

static void median(spf_grey dst, const uint8_t *src, ptrdiff_t stride)
{
    if (dst.width < SPF_VBYTES) {
        SCALAR.median(dst, src, stride);
        return;
    }
    for (int step = 0; step < dst.width; step += SPF_VBYTES) {
        int x = SPF_MIN(step, dst.width - SPF_VBYTES);
        median_strip((spf_grey){dst.pixels + x, SPF_VBYTES, dst.height, dst.stride}, src + x,
                     stride);
    }
}

static void widen(int16_t *dst, const uint8_t *src, int shift, size_t n)
{
    size_t i = 0;
    for (; n - i >= SPF_VLANES16; i += SPF_VLANES16)
        spf_vstore_u16(dst + i, spf_vload_widen_u8(src + i) * (uint16_t)(1 << shift));
    if (i < n)
        SCALAR.widen(dst + i, src + i, shift, n - i);
}

/* The low halves of two vectors' lanes, side by side. */
SPF_VINLINE spf_vi16 pair_up(spf_vi32 first, spf_vi32 second)
{
    return (spf_vi16)(((spf_vu32)first & 0xffff) | (spf_vu32)second << 16);
}

/* Each lane of `early` has the values for taps 0 and 1, and each of `late` those for 2 and 3. */
SPF_VINLINE spf_vi32 low_pass(spf_vi16 early, spf_vi16 late)
{
    spf_vi32 sum =
        spf_vmadd_i16(early, pair_up(spf_vsplat_i32(spf_d4[0]), spf_vsplat_i32(spf_d4[1]))) +
        spf_vmadd_i16(late, pair_up(spf_vsplat_i32(spf_d4[2]), spf_vsplat_i32(spf_d4[3])));
    return (sum + (1 << (SPF_D4_SHIFT - 1))) >> SPF_D4_SHIFT;
}

SPF_VINLINE spf_vi16 halve_two_rows(const int16_t *src, ptrdiff_t stride)
{
    return pair_up(low_pass(spf_vload_i16(src), spf_vload_i16(src + 2)),
                   low_pass(spf_vload_i16(src + stride), spf_vload_i16(src + stride + 2)));
}

static void halve(int16_t *dst, const int16_t *src, ptrdiff_t stride, int side)
{
    if (side < SPF_VLANES16) {
        SCALAR.halve(dst, src, stride, side);
        return;
    }
    for (int step = 0; step < side; step += SPF_VLANES16) {
        ptrdiff_t x = SPF_MIN(step, side - SPF_VLANES16);
        const int16_t *from = src + 2 * x;
        spf_vi16 left = halve_two_rows(from, stride),
                 right = halve_two_rows(from + SPF_VLANES16, stride);
        for (ptrdiff_t y = 0; y < side; y++) {
            from += 2 * stride;
            spf_vi16 next_left = halve_two_rows(from, stride);
            spf_vi16 next_right = halve_two_rows(from + SPF_VLANES16, stride);
            spf_vstore_i16(dst + y * stride + x,
                           spf_vpack_i32(low_pass(left, next_left), low_pass(right, next_right)));
            left = next_left;
            right = next_right;
        }
    }
}

SPF_KERNELS_DEFINE(spf_filter_kernels) = {least,     greatest, subtract, stretch, mask_row,
                                          range_row, median,   widen,    halve};
