/* The kernels of the spectroface, the texture feature and their search. Outputs overlap no input,
 * and floats are summed in one order, so every target gives the same bits. */
#ifndef SPF_METHODS_VOTE_KERNELS_H
#define SPF_METHODS_VOTE_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#include "simd/isa.h"

enum {
    SPF_BAND = 32, /* pixels across the low band */
    SPF_HALF_BAND = SPF_BAND / 2,
    SPF_BAND_AREA = SPF_BAND * SPF_BAND,
    SPF_CONTRAST_BINS = 8,
    SPF_TEXTURE_BINS = 64 * SPF_CONTRAST_BINS
};

/* log2(1 + t) is within 0.0002 of t (c0 + t (c1 + t (c2 + t c3))) for t from 0 to 1. */
static const float spf_log2_terms[4] = {1.43855F, -0.67808F, 0.32363F, -0.08428F};

/* A bilinear sample of a plane SPF_BAND wide: the weights of a place, of the one to its right, and
 * of the two below those. */
typedef struct spf_spectrum_tap {
    float weights[4];
    int place;
} spf_spectrum_tap;

typedef struct spf_vote_kernels {
    /* dst[rows][32] = a[rows][16] b[16][32], for an even number of rows. */
    void (*multiply)(float *dst, const float *a, const float *b, int rows);

    /* `sums` is four planes of SPF_BAND_AREA: cc, cs, sc and ss. dst is two: the length of
     * (cc - ss, cs + sc) and that of (cc + ss, cs - sc). */
    void (*magnitudes)(float *dst, const float *sums);

    /* Takes n samples, a multiple of 4. */
    void (*sample)(float *dst, const float *src, const spf_spectrum_tap *taps, size_t n);

    /* dst = scale log2(1 + gain src), rounded and at most 255, for src of 0 or more. */
    void (*logarithm)(uint8_t *dst, const float *src, float gain, float scale, size_t n);

    /* The texture bin of each of n pixels, from their eight neighbours: see texture.c. */
    void (*texture_bins)(uint16_t *dst, const uint8_t *src, ptrdiff_t stride, size_t n);

    /* The sum of squared differences, for n up to 2^17. */
    uint64_t (*distance)(const uint8_t *a, const uint8_t *b, size_t n);
} spf_vote_kernels;

SPF_KERNELS_DECLARE(spf_vote_kernels)

/* Where neighbour k lies, row by row from the top left. */
static inline ptrdiff_t spf_neighbour(int k, ptrdiff_t stride)
{
    int place = k + (k >= 4);
    return (place / 3 - 1) * stride + place % 3 - 1;
}

#endif
