/* Vectors of SPF_VBYTES bytes for the target being compiled. Only *_vector.c files include this.
 *
 * The types are GCC's, so + - * & | ^ << >> and comparisons are written as in C. The wrappers cover
 * what those do not reach. Loads and stores need no alignment, and lanes keep memory order. */
#ifndef SPF_SIMD_VEC_H
#define SPF_SIMD_VEC_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* One of SPF_SSE2, SPF_AVX2, SPF_AVX512 and SPF_NEON is defined. On x86, SPF_X86(op) names the
 * intrinsic of the target's width, and spf_vnative is its integer type. */
#if defined(SPF_EMULATE_AVX512) || defined(__AVX512BW__)
#ifdef SPF_EMULATE_AVX512
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define SPF_X86(op) simde_mm512_##op
#else
#include <immintrin.h>
#define SPF_X86(op) _mm512_##op
#endif
#define SPF_AVX512
#define SPF_VBYTES 64
typedef __m512i spf_vnative;
#elif defined(__AVX2__)
#include <immintrin.h>
#define SPF_AVX2
#define SPF_VBYTES 32
#define SPF_X86(op) _mm256_##op
typedef __m256i spf_vnative;
#elif defined(__SSE2__)
#include <emmintrin.h>
#define SPF_SSE2
#define SPF_VBYTES 16
#define SPF_X86(op) _mm_##op
typedef __m128i spf_vnative;
#else
#include <arm_neon.h>
#define SPF_NEON
#define SPF_VBYTES 16
#endif

#define SPF_VLANES16 (SPF_VBYTES / 2)
#define SPF_VLANES32 (SPF_VBYTES / 4)

#define SPF_VINLINE static inline __attribute__((always_inline))

/* Defines spf_vT with spf_vload_T(), spf_vstore_T() and spf_vsplat_T(). */
#define SPF_VTYPE(T, lane)                                                                         \
    typedef lane spf_v##T __attribute__((vector_size(SPF_VBYTES)));                                \
    SPF_VINLINE spf_v##T spf_vload_##T(const void *from)                                           \
    {                                                                                              \
        spf_v##T v;                                                                                \
        memcpy(&v, from, sizeof v);                                                                \
        return v;                                                                                  \
    }                                                                                              \
    SPF_VINLINE void spf_vstore_##T(void *to, spf_v##T v)                                          \
    {                                                                                              \
        memcpy(to, &v, sizeof v);                                                                  \
    }                                                                                              \
    SPF_VINLINE spf_v##T spf_vsplat_##T(lane x)                                                    \
    {                                                                                              \
        return x - (spf_v##T){0};                                                                  \
    }

SPF_VTYPE(u8, uint8_t)
SPF_VTYPE(i8, int8_t)
SPF_VTYPE(u16, uint16_t)
SPF_VTYPE(i16, int16_t)
SPF_VTYPE(u32, uint32_t)
SPF_VTYPE(i32, int32_t)
SPF_VTYPE(f32, float)

/* Sixteen bytes on every target, for shuffles. */
typedef uint8_t spf_u8x16 __attribute__((vector_size(16)));
typedef int32_t spf_i32x4 __attribute__((vector_size(16)));

/* Defines spf_vNAME_T(a, b) as one x86 or NEON instruction. */
#ifdef SPF_NEON
#define SPF_VBINARY_BODY(x86, neon, neon_type) neon((neon_type)a, (neon_type)b)
#else
#define SPF_VBINARY_BODY(x86, neon, neon_type) SPF_X86(x86)((spf_vnative)a, (spf_vnative)b)
#endif
#define SPF_VBINARY(name, T, x86, neon, neon_type)                                                 \
    SPF_VINLINE spf_v##T spf_v##name##_##T(spf_v##T a, spf_v##T b)                                 \
    {                                                                                              \
        return (spf_v##T)SPF_VBINARY_BODY(x86, neon, neon_type);                                   \
    }

SPF_VBINARY(min, u8, min_epu8, vminq_u8, uint8x16_t)
SPF_VBINARY(max, u8, max_epu8, vmaxq_u8, uint8x16_t)
SPF_VBINARY(min, i16, min_epi16, vminq_s16, int16x8_t)
SPF_VBINARY(max, i16, max_epi16, vmaxq_s16, int16x8_t)
SPF_VBINARY(subs, u8, subs_epu8, vqsubq_u8, uint8x16_t) /* max(a - b, 0) */

SPF_VINLINE spf_vf32 spf_vsqrt_f32(spf_vf32 v)
{
#ifdef SPF_NEON
    return (spf_vf32)vsqrtq_f32((float32x4_t)v);
#else
    return (spf_vf32)SPF_X86(sqrt_ps)(v);
#endif
}

/* SPF_VLANES16 bytes, each widened to 16 bits. */
SPF_VINLINE spf_vu16 spf_vload_widen_u8(const uint8_t *from)
{
#if defined(SPF_AVX512)
    typedef uint8_t half __attribute__((vector_size(32)));
    half bytes;
    memcpy(&bytes, from, sizeof bytes);
#ifdef SPF_EMULATE_AVX512
    return __builtin_convertvector(bytes, spf_vu16);
#else
    return (spf_vu16)_mm512_cvtepu8_epi16((__m256i)bytes);
#endif
#elif defined(SPF_AVX2)
    return (spf_vu16)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)from));
#elif defined(SPF_SSE2)
    return (spf_vu16)_mm_unpacklo_epi8(_mm_loadl_epi64((const void *)from), _mm_setzero_si128());
#else
    return (spf_vu16)vmovl_u8(vld1_u8(from));
#endif
}

/* Stores lanes that hold 0 to 255 as SPF_VLANES16 bytes. */
SPF_VINLINE void spf_vstore_narrow_u16(uint8_t *to, spf_vu16 v)
{
#if defined(SPF_AVX2)
    __m128i low = _mm256_castsi256_si128((__m256i)v);
    _mm_storeu_si128((void *)to, _mm_packus_epi16(low, _mm256_extracti128_si256((__m256i)v, 1)));
#elif defined(SPF_SSE2)
    _mm_storel_epi64((void *)to, _mm_packus_epi16((__m128i)v, (__m128i)v));
#else
    typedef uint8_t half __attribute__((vector_size(SPF_VLANES16)));
    half bytes = __builtin_convertvector(v, half);
    memcpy(to, &bytes, sizeof bytes);
#endif
}

/* The lanes of a and then of b, each clamped to 16 bits. */
SPF_VINLINE spf_vi16 spf_vpack_i32(spf_vi32 a, spf_vi32 b)
{
#ifdef SPF_NEON
    return (spf_vi16)vqmovn_high_s32(vqmovn_s32((int32x4_t)a), (int32x4_t)b);
#else
    spf_vnative packed = SPF_X86(packs_epi32)((spf_vnative)a, (spf_vnative)b);
#if defined(SPF_AVX512)
    packed = _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed);
#elif defined(SPF_AVX2)
    packed = _mm256_permute4x64_epi64(packed, 0xd8);
#endif
    return (spf_vi16)packed;
#endif
}

/* Lane i is a[2i] * b[2i] + a[2i + 1] * b[2i + 1]. */
SPF_VINLINE spf_vi32 spf_vmadd_i16(spf_vi16 a, spf_vi16 b)
{
#ifdef SPF_NEON
    int16x8_t x = (int16x8_t)a, y = (int16x8_t)b;
    return (spf_vi32)vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y));
#else
    return (spf_vi32)SPF_X86(madd_epi16)((spf_vnative)a, (spf_vnative)b);
#endif
}

/* Lane i is the sum of lanes i, i + 4, i + 8 and so on. */
SPF_VINLINE spf_i32x4 spf_vfold_i32(spf_vi32 v)
{
    union {
        spf_vi32 whole;
        spf_i32x4 parts[SPF_VBYTES / 16];
    } split = {v};
    spf_i32x4 sum = split.parts[0];
    for (int i = 1; i < SPF_VBYTES / 16; i++)
        sum += split.parts[i];
    return sum;
}

/* The sum of the lanes, which must fit. */
SPF_VINLINE int32_t spf_vsum_i32(spf_vi32 v)
{
    spf_i32x4 sum = spf_vfold_i32(v);
    sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1);
    return sum[0] + sum[1];
}

#endif
