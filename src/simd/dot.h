/* Dot products of bytes with small signed weights, and what goes with them.
 *
 * Weights are at most SPF_WEIGHT_LIMIT in size. Two products then fit 16 bits, so x86's saturating
 * multiply-add never saturates and every target gives the exact sum. */
#ifndef SPF_SIMD_DOT_H
#define SPF_SIMD_DOT_H

#include "simd/vec.h"

/* Lane i is bytes[2i] * weights[2i] + bytes[2i + 1] * weights[2i + 1], modulo 2^16. */
SPF_VINLINE spf_vu16 spf_vdot2_u8(spf_vu8 bytes, spf_vi8 weights)
{
#if defined(SPF_AVX2) || defined(SPF_AVX512)
    return (spf_vu16)SPF_X86(maddubs_epi16)((spf_vnative)bytes, (spf_vnative)weights);
#else
    spf_vu16 pairs = (spf_vu16)bytes;
    spf_vu16 even = (spf_vu16)((spf_vi16)((spf_vu16)weights << 8) >> 8);
    return (pairs & 0xff) * even + (pairs >> 8) * (spf_vu16)((spf_vi16)weights >> 8);
#endif
}

/* Adds the products 4i to 4i + 3 to lane i. */
SPF_VINLINE spf_vi32 spf_vdot4_u8(spf_vi32 sum, spf_vu8 bytes, spf_vi8 weights)
{
#if defined(SPF_AVX512) && !defined(SPF_EMULATE_AVX512)
    return (spf_vi32)_mm512_dpbusd_epi32((__m512i)sum, (__m512i)bytes, (__m512i)weights);
#elif defined(SPF_NEON)
    return (spf_vi32)vpadalq_s16((int32x4_t)sum, (int16x8_t)spf_vdot2_u8(bytes, weights));
#else
    return sum + spf_vmadd_i16((spf_vi16)spf_vdot2_u8(bytes, weights), spf_vsplat_i16(1));
#endif
}

/* Stores the sum of each vector's lanes, which must fit. Four at once share their shuffles. */
SPF_VINLINE void spf_vstore_sums_i32(int32_t to[4], const spf_vi32 vectors[4])
{
    spf_i32x4 v[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        v[i] = spf_vfold_i32(vectors[i]);
    spf_i32x4 a = __builtin_shufflevector(v[0], v[1], 0, 4, 1, 5) +
                  __builtin_shufflevector(v[0], v[1], 2, 6, 3, 7);
    spf_i32x4 b = __builtin_shufflevector(v[2], v[3], 0, 4, 1, 5) +
                  __builtin_shufflevector(v[2], v[3], 2, 6, 3, 7);
    spf_i32x4 sums =
        __builtin_shufflevector(a, b, 0, 1, 4, 5) + __builtin_shufflevector(a, b, 2, 3, 6, 7);
    memcpy(to, &sums, sizeof sums);
}

/* Two weights, repeated. */
SPF_VINLINE spf_vi8 spf_vsplat_pair(const int8_t weights[2])
{
    uint16_t pair;
    memcpy(&pair, weights, sizeof pair);
    return (spf_vi8)spf_vsplat_u16(pair);
}

/* Vector number `index` of a window whose rows are 32 bytes wide and `stride` apart. */
SPF_VINLINE spf_vu8 spf_vload_window(const uint8_t *window, ptrdiff_t stride, int index)
{
    const uint8_t *from = window + index * SPF_VBYTES / 32 * stride + index * SPF_VBYTES % 32;
#if defined(SPF_EMULATE_AVX512)
    uint8_t rows[2][32];
    memcpy(rows[0], from, 32);
    memcpy(rows[1], from + stride, 32);
    return spf_vload_u8(rows);
#elif defined(SPF_AVX512)
    __m512i top = _mm512_castsi256_si512(_mm256_loadu_si256((const void *)from));
    return (spf_vu8)_mm512_inserti64x4(top, _mm256_loadu_si256((const void *)(from + stride)), 1);
#elif defined(SPF_AVX2)
    spf_vu8 bytes = spf_vload_u8(from);
    __asm__("" : "+x"(bytes)); /* or gcc loads it again for each use, across cache lines */
    return bytes;
#else
    return spf_vload_u8(from);
#endif
}

/* The largest lane. */
SPF_VINLINE int16_t spf_vlargest_i16(spf_vi16 v)
{
#ifdef SPF_NEON
    return vmaxvq_s16((int16x8_t)v);
#else
    union {
        spf_vi16 whole;
        __m128i parts[SPF_VBYTES / 16];
    } split = {v};
    __m128i best = split.parts[0];
    for (int i = 1; i < SPF_VBYTES / 16; i++)
        best = _mm_max_epi16(best, split.parts[i]);
    best = _mm_max_epi16(best, _mm_srli_si128(best, 8));
    best = _mm_max_epi16(best, _mm_srli_si128(best, 4));
    return (int16_t)_mm_cvtsi128_si32(_mm_max_epi16(best, _mm_srli_si128(best, 2)));
#endif
}

#endif
