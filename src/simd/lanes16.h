/* Wrappers for kernels that keep one independent problem in each 16-bit lane. */
#ifndef SPF_SIMD_LANES16_H
#define SPF_SIMD_LANES16_H

#include <stdbool.h>

#include "simd/vec.h"

/* The upper 16 bits of each product. */
SPF_VINLINE spf_vu16 spf_vmulhigh_u16(spf_vu16 a, spf_vu16 b)
{
#if defined(SPF_NEON)
    uint16x8_t x = (uint16x8_t)a, y = (uint16x8_t)b;
    return (spf_vu16)vuzp2q_u16((uint16x8_t)vmull_u16(vget_low_u16(x), vget_low_u16(y)),
                                (uint16x8_t)vmull_high_u16(x, y));
#elif defined(SPF_EMULATE_AVX512)
    for (int i = 0; i < SPF_VLANES16; i++)
        a[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
    return a;
#else
    return (spf_vu16)SPF_X86(mulhi_epu16)((spf_vnative)a, (spf_vnative)b);
#endif
}

/* Whether any lane of a comparison's result is set. */
SPF_VINLINE bool spf_vany_i16(spf_vi16 mask)
{
#if defined(SPF_NEON)
    return vmaxvq_u16((uint16x8_t)mask) != 0;
#elif defined(SPF_AVX512)
    return _mm512_movepi8_mask((__m512i)mask) != 0;
#else
    return SPF_X86(movemask_epi8)((spf_vnative)mask) != 0;
#endif
}

/* (int)(sqrtf((float)v) + 0.5F), for lanes that are not negative. */
SPF_VINLINE spf_vi32 spf_vroot_i32(spf_vi32 v)
{
    spf_vf32 real = spf_vsqrt_f32(__builtin_convertvector(v, spf_vf32));
    return __builtin_convertvector(real + 0.5F, spf_vi32);
}

#endif
