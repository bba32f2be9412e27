/* The definitions of the resampling kernels. */
#include "image/resample_kernels.h"

static void blend_rows(uint8_t *dst, const uint8_t *src, ptrdiff_t stride, const uint16_t *weights,
                       int rows, int width)
{
    for (int i = 0; i < width; i++) {
        int sum = 128;
        for (int k = 0; k < rows; k++)
            sum += weights[k] * src[k * stride + i];
        dst[i] = (uint8_t)(sum >> 8);
    }
}

static void transpose(spf_grey dst, spf_image src)
{
    for (int y = 0; y < dst.height; y++)
        for (int x = 0; x < dst.width; x++)
            spf_grey_row(dst, y)[x] = spf_image_row(src, x)[y];
}

SPF_KERNELS_DEFINE(spf_resample_kernels) = {blend_rows, transpose};
