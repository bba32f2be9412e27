/* Each loop feeds vectors from the first-level cache to ten independent sums, which hides the
 * latency of its instructions and still fits sixteen registers. */
#include "peak.h"
#include "simd/dot.h"

enum { SUMS = 10, PASSES = 100, BLOCK = SUMS * SPF_VBYTES, BLOCKS = BENCH_PEAK_BYTES / BLOCK };

/* Defines a bench_peak_fn that gives each sum the value `next`, which is worth `count`. The empty
 * assembly keeps the compiler from reusing one pass for another. */
#define PEAK(name, type, count, next)                                                              \
    static double name(void *sink, const uint8_t *input)                                           \
    {                                                                                              \
        type sums[SUMS] = {0};                                                                     \
        for (int pass = 0; pass < PASSES; pass++) {                                                \
            __asm__ volatile("" : "+r"(input));                                                    \
            for (int block = 0; block < BLOCKS; block++)                                           \
                _Pragma("GCC unroll 10") for (int i = 0; i < SUMS; i++)                            \
                {                                                                                  \
                    spf_vu8 bytes = spf_vload_u8(input + block * BLOCK + i * SPF_VBYTES);          \
                    sums[i] = next;                                                                \
                }                                                                                  \
        }                                                                                          \
        _Pragma("GCC unroll 10") for (int i = 1; i < SUMS; i++) sums[0] ^= sums[i];                \
        spf_vstore_u8(sink, (spf_vu8)sums[0]);                                                     \
        return PASSES * BLOCKS * SUMS * (count);                                                   \
    }

PEAK(loads, spf_vu8, 1, sums[i] ^ bytes)
PEAK(in_twos, spf_vu16, SPF_VBYTES, sums[i] + spf_vdot2_u8(spf_vload_u8(input), (spf_vi8)bytes))
PEAK(in_fours, spf_vi32, SPF_VBYTES, spf_vdot4_u8(sums[i], spf_vload_u8(input), (spf_vi8)bytes))

SPF_KERNELS_DEFINE(bench_peaks) = {SPF_VBYTES, loads, {in_twos, in_fours}};
