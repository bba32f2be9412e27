/* The kernels of spf_resample(). Outputs overlap no input. */
#ifndef SPF_IMAGE_RESAMPLE_KERNELS_H
#define SPF_IMAGE_RESAMPLE_KERNELS_H

#include "image/grey.h"
#include "simd/isa.h"

typedef struct spf_resample_kernels {
    /* dst[i] = the sum of weights[k] * src[k * stride + i], over 256 and rounded. The weights add
     * up to 256, so the sum fits 16 bits. */
    void (*blend_rows)(uint8_t *dst, const uint8_t *src, ptrdiff_t stride, const uint16_t *weights,
                       int rows, int width);
    /* dst(y, x) = src(x, y). */
    void (*transpose)(spf_grey dst, spf_image src);
} spf_resample_kernels;

SPF_KERNELS_DECLARE(spf_resample_kernels)

#endif
