/* The voting method's kernels, as they are defined. */
#include <math.h>

#include "core/util.h"
#include "methods/vote/kernels.h"

static void multiply(float *dst, const float *a, const float *b, int rows)
{
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < SPF_BAND; x++) {
            float sum = 0;
            for (int k = 0; k < SPF_HALF_BAND; k++)
                sum += a[y * SPF_HALF_BAND + k] * b[k * SPF_BAND + x];
            dst[y * SPF_BAND + x] = sum;
        }
}

static float length(float x, float y)
{
    return sqrtf(x * x + y * y);
}

static void magnitudes(float *dst, const float *sums)
{
    for (int i = 0; i < SPF_BAND_AREA; i++) {
        float cc = sums[i], cs = sums[SPF_BAND_AREA + i];
        float sc = sums[2 * SPF_BAND_AREA + i], ss = sums[3 * SPF_BAND_AREA + i];
        dst[i] = length(cc - ss, cs + sc);
        dst[SPF_BAND_AREA + i] = length(cc + ss, cs - sc);
    }
}

static void sample(float *dst, const float *src, const spf_spectrum_tap *taps, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        const float *at = src + taps[i].place, *w = taps[i].weights;
        dst[i] = (at[0] * w[0] + at[SPF_BAND] * w[2]) + (at[1] * w[1] + at[SPF_BAND + 1] * w[3]);
    }
}

static void logarithm(uint8_t *dst, const float *src, float gain, float scale, size_t n)
{
    const float *c = spf_log2_terms;
    for (size_t i = 0; i < n; i++) {
        int exponent;
        float t = 2 * frexpf(1 + gain * src[i], &exponent) - 1;
        float power = (float)(exponent - 1) + t * (c[0] + t * (c[1] + t * (c[2] + t * c[3])));
        dst[i] = (uint8_t)SPF_MIN((int)(power * scale + 0.5F), 255);
    }
}

static void texture_bins(uint16_t *dst, const uint8_t *src, ptrdiff_t stride, size_t n)
{
    for (size_t i = 0; i < n; i++, src++) {
        int code = 0, count[2] = {0}, sum[2] = {0};
        for (int k = 0; k < 8; k++) {
            int neighbour = src[spf_neighbour(k, stride)], larger = neighbour > *src;
            code |= larger << k;
            count[larger]++;
            sum[larger] += neighbour;
        }
        int both = count[0] * count[1];
        int contrast = both ? (sum[1] * count[0] - sum[0] * count[1]) / both : 0;
        dst[i] = (uint16_t)(code / 4 * SPF_CONTRAST_BINS + contrast / 32);
    }
}

static uint64_t distance(const uint8_t *a, const uint8_t *b, size_t n)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += (uint64_t)((a[i] - b[i]) * (a[i] - b[i]));
    return sum;
}

SPF_KERNELS_DEFINE(spf_vote_kernels) = {multiply,  magnitudes,   sample,
                                        logarithm, texture_bins, distance};
