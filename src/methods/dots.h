/* The kernel that scans codes: many rows of bytes against one row of weights. */
#ifndef SPF_METHODS_DOTS_H
#define SPF_METHODS_DOTS_H

#include "simd/isa.h"

/* The largest weight in size, at which no vector instruction saturates. */
enum { SPF_DOTS_WEIGHT_LIMIT = 63 };

typedef struct spf_dots_kernels {
    /* dst[row] = the sum of rows[row * size + i] * weights[i]. `size` is a multiple of 64, and at
     * most 65,536, so the sum fits. */
    void (*dots)(int32_t *dst, const uint8_t *rows, size_t count, const int8_t *weights,
                 size_t size);
} spf_dots_kernels;

SPF_KERNELS_DECLARE(spf_dots_kernels)

#endif
