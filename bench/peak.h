/* Loops that do nothing but the one thing that limits a kernel, to measure how fast this machine
 * can do it. Each returns how many it did, and writes one vector to `sink`. */
#ifndef SPF_BENCH_PEAK_H
#define SPF_BENCH_PEAK_H

#include "simd/isa.h"

enum { BENCH_PEAK_BYTES = 16384 }; /* aligned input, which fits the first-level cache */

typedef double bench_peak_fn(void *sink, const uint8_t *input);

typedef struct bench_peaks {
    int vector_bytes;
    bench_peak_fn *loads; /* of whole vectors */
    /* Multiply-adds of bytes, summed in twos and in fours. Which is faster depends on the CPU. */
    bench_peak_fn *products[2];
} bench_peaks;

SPF_KERNELS_DECLARE(bench_peaks)

#endif
