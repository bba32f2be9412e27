/* The voting method's kernels on vectors. */
#include "core/util.h"
#include "methods/vote/kernels.h"
#include "simd/vec.h"

/* Two rows at a time share the loads of b, and give enough independent sums. */
static void multiply(float *dst, const float *a, const float *b, int rows)
{
    enum { PARTS = SPF_MIN(SPF_BAND / SPF_VLANES32, 4) };
    for (int y = 0; y < rows; y += 2)
        for (int x = 0; x < SPF_BAND; x += PARTS * SPF_VLANES32) {
            spf_vf32 sums[2][PARTS] = {0};
#pragma GCC unroll 2
            for (int k = 0; k < SPF_HALF_BAND; k++)
#pragma GCC unroll 4
                for (int i = 0; i < PARTS; i++) {
                    spf_vf32 part = spf_vload_f32(b + k * SPF_BAND + x + i * SPF_VLANES32);
                    sums[0][i] += a[y * SPF_HALF_BAND + k] * part;
                    sums[1][i] += a[(y + 1) * SPF_HALF_BAND + k] * part;
                }
#pragma GCC unroll 4
            for (int i = 0; i < PARTS; i++) {
                spf_vstore_f32(dst + y * SPF_BAND + x + i * SPF_VLANES32, sums[0][i]);
                spf_vstore_f32(dst + (y + 1) * SPF_BAND + x + i * SPF_VLANES32, sums[1][i]);
            }
        }
}

SPF_VINLINE spf_vf32 length(spf_vf32 x, spf_vf32 y)
{
    return spf_vsqrt_f32(x * x + y * y);
}

static void magnitudes(float *dst, const float *sums)
{
    for (int i = 0; i < SPF_BAND_AREA; i += SPF_VLANES32) {
        spf_vf32 cc = spf_vload_f32(sums + i), cs = spf_vload_f32(sums + SPF_BAND_AREA + i);
        spf_vf32 sc = spf_vload_f32(sums + 2 * SPF_BAND_AREA + i);
        spf_vf32 ss = spf_vload_f32(sums + 3 * SPF_BAND_AREA + i);
        spf_vstore_f32(dst + i, length(cc - ss, cs + sc));
        spf_vstore_f32(dst + SPF_BAND_AREA + i, length(cc + ss, cs - sc));
    }
}

/* Gathering is all loads, so wider vectors would gain nothing. */
typedef float four __attribute__((vector_size(16)));

/* Two floats from each of two places. */
SPF_VINLINE four load_pairs(const float *first, const float *second)
{
    double halves[2];
    memcpy(&halves[0], first, sizeof(double));
    memcpy(&halves[1], second, sizeof(double));
    return (four)(double __attribute__((vector_size(16)))){halves[0], halves[1]};
}

/* The weighted left and right columns of two taps. */
SPF_VINLINE four sample_columns(const float *src, const spf_spectrum_tap *taps)
{
    const float *a = src + taps[0].place, *b = src + taps[1].place;
    return load_pairs(a, b) * load_pairs(taps[0].weights, taps[1].weights) +
           load_pairs(a + SPF_BAND, b + SPF_BAND) *
               load_pairs(taps[0].weights + 2, taps[1].weights + 2);
}

static void sample(float *dst, const float *src, const spf_spectrum_tap *taps, size_t n)
{
    for (size_t i = 0; i < n; i += 4) {
        four a = sample_columns(src, taps + i), b = sample_columns(src, taps + i + 2);
        four sums =
            __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
        memcpy(dst + i, &sums, sizeof sums);
    }
}

/* A float's bits are its exponent, plus 127, above the 23 of its fraction. */
SPF_VINLINE spf_vi32 scaled_log2(spf_vf32 x, float scale)
{
    const float *c = spf_log2_terms;
    spf_vf32 exponent = __builtin_convertvector(((spf_vi32)x >> 23) - 127, spf_vf32);
    spf_vf32 t = (spf_vf32)(((spf_vi32)x & 0x7fffff) | 127 << 23) - 1;
    spf_vf32 power = exponent + t * (c[0] + t * (c[1] + t * (c[2] + t * c[3])));
    return __builtin_convertvector(power * scale + 0.5F, spf_vi32);
}

static void logarithm(uint8_t *dst, const float *src, float gain, float scale, size_t n)
{
    size_t i = 0;
    for (; n - i >= SPF_VLANES16; i += SPF_VLANES16) {
        spf_vi16 levels =
            spf_vpack_i32(scaled_log2(1 + gain * spf_vload_f32(src + i), scale),
                          scaled_log2(1 + gain * spf_vload_f32(src + i + SPF_VLANES32), scale));
        spf_vstore_narrow_u16(dst + i, (spf_vu16)spf_vmin_i16(levels, spf_vsplat_i16(255)));
    }
    spf_vote_kernels_scalar.logarithm(dst + i, src + i, gain, scale, n - i);
}

/* With n larger neighbours, the contrast is (8 their sum - n the sum of all) / (n (8 - n)). Its bin
 * is found by long division, in three steps. A comparison gives -1 where it holds. */
static void texture_bins(uint16_t *dst, const uint8_t *src, ptrdiff_t stride, size_t n)
{
    size_t i = 0;
    for (; n - i >= SPF_VLANES16; i += SPF_VLANES16) {
        spf_vi16 centre = (spf_vi16)spf_vload_widen_u8(src + i);
        spf_vi16 bin = {0}, count = {0}, sum = {0}, all = {0};
#pragma GCC unroll 8
        for (int k = 7; k >= 0; k--) {
            spf_vi16 neighbour = (spf_vi16)spf_vload_widen_u8(src + i + spf_neighbour(k, stride));
            spf_vi16 larger = neighbour > centre;
            if (k >= 2)
                bin += bin - larger;
            count -= larger;
            sum += neighbour & larger;
            all += neighbour;
        }
        spf_vi16 rest = 8 * sum - count * all, step = 128 * count * (8 - count);
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++, step >>= 1) {
            spf_vi16 fits = (rest >= step) & (step > 0);
            bin += bin - fits;
            rest -= step & fits;
        }
        spf_vstore_i16(dst + i, bin);
    }
    spf_vote_kernels_scalar.texture_bins(dst + i, src + i, stride, n - i);
}

/* A lane sums at most 2^15 squares of less than 2^16. */
static uint64_t distance(const uint8_t *a, const uint8_t *b, size_t n)
{
    spf_vi32 sums = {0};
    size_t i = 0;
#pragma GCC unroll 2
    for (; i < n / SPF_VBYTES * SPF_VBYTES; i += SPF_VBYTES) {
        spf_vu8 x = spf_vload_u8(a + i), y = spf_vload_u8(b + i);
        spf_vu16 apart = (spf_vu16)(spf_vmax_u8(x, y) - spf_vmin_u8(x, y));
        spf_vi16 even = (spf_vi16)(apart & 255), odd = (spf_vi16)(apart >> 8);
        sums += spf_vmadd_i16(even, even) + spf_vmadd_i16(odd, odd);
    }
    uint64_t sum =
        ((uint64_t)spf_vsum_i32(sums >> 16) << 16) + (uint64_t)spf_vsum_i32(sums & 0xffff);
    return i < n ? sum + spf_vote_kernels_scalar.distance(a + i, b + i, n - i) : sum;
}

SPF_KERNELS_DEFINE(spf_vote_kernels) = {multiply,  magnitudes,   sample,
                                        logarithm, texture_bins, distance};
