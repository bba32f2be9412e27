#include "methods/dots.h"

static void dots(int32_t *dst, const uint8_t *rows, size_t count, const int8_t *weights,
                 size_t size)
{
    for (size_t row = 0; row < count; row++) {
        dst[row] = 0;
        for (size_t i = 0; i < size; i++)
            dst[row] += rows[row * size + i] * weights[i];
    }
}

SPF_KERNELS_DEFINE(spf_dots_kernels) = {dots};
