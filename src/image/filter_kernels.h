/* The kernels of the filters and the wavelet. Those on rows take any length and alignment, and dst
 * may be their first input. */
#ifndef SPF_IMAGE_FILTER_KERNELS_H
#define SPF_IMAGE_FILTER_KERNELS_H

#include "image/grey.h"
#include "simd/isa.h"

enum { SPF_MEDIAN_WINDOW = 5 };

/* Daubechies' D4 low-pass filter at unit gain, in 1/32768: (1 + r, 3 + r, 3 - r, 1 - r) / 8 with r
 * the root of 3. */
enum { SPF_D4_SHIFT = 15 };
static const int16_t spf_d4[4] = {11190, 19382, 5194, -2998};

/* 255 (x - low) / (high - low) rounded, or 0 if low = high, for an x from low to high. */
static inline uint8_t spf_stretched(int x, int low, int high)
{
    int span = high > low ? high - low : 1;
    return (uint8_t)((255 * (x - low) + span / 2) / span);
}

/* dst[i] from a[i] and b[i]. b may also lie further along in dst. */
typedef void spf_row_fn(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n);

typedef struct spf_filter_kernels {
    spf_row_fn *least, *greatest;
    spf_row_fn *subtract; /* max(a - b, 0) */
    /* spf_stretched() of each pixel. */
    void (*stretch)(uint8_t *dst, const uint8_t *src, const uint8_t *low, const uint8_t *high,
                    size_t n);
    /* dst = (src mask + fill (255 - mask)) / 255, rounded. */
    void (*mask)(uint8_t *dst, const uint8_t *src, const uint8_t *mask, uint8_t fill, size_t n);
    /* Widens `range` to hold the row. */
    spf_range (*range)(spf_range range, const uint8_t *src, size_t n);
    /* dst(x, y) = the median of the 5 x 5 pixels from src(x, y), which dst does not overlap. */
    void (*median)(spf_grey dst, const uint8_t *src, ptrdiff_t stride);

    /* dst = src << shift, for a shift of at most 7. */
    void (*widen)(int16_t *dst, const uint8_t *src, int shift, size_t n);
    /* One wavelet level: dst(x, y) = the 4 x 4 values from src(2x, 2y), filtered by spf_d4 across
     * and then down, rounding each time. dst is `side` square and overlaps nothing. Both have rows
     * `stride` apart. The values of src must be within 23,000 of zero, so that the results fit. */
    void (*halve)(int16_t *dst, const int16_t *src, ptrdiff_t stride, int side);
} spf_filter_kernels;

SPF_KERNELS_DECLARE(spf_filter_kernels)

#endif
