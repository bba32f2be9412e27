#include <string.h>

#include "image/resample_kernels.h"
#include "support/check.h"

static void check_blend(const spf_resample_kernels *kernels, spf_random *random, int width)
{
    int rows = 1 + (int)spf_random_below(random, 5), stride = width + 3;
    uint16_t weights[5], left = 256;
    for (int k = 0; k < rows; k++) {
        weights[k] = k == rows - 1 ? left : (uint16_t)spf_random_below(random, left + 1U);
        left = (uint16_t)(left - weights[k]);
    }
    const uint8_t *src = check_buffer(random, (size_t)((rows - 1) * stride) + (size_t)width);
    uint8_t *got = check_buffer(random, (size_t)width), *want = check_buffer(random, (size_t)width);
    kernels->blend_rows(got, src, stride, weights, rows, width);
    spf_resample_kernels_scalar.blend_rows(want, src, stride, weights, rows, width);
    CHECK(memcmp(got, want, (size_t)width) == 0);
}

static void check_transpose(const spf_resample_kernels *kernels, spf_random *random, int width)
{
    int height = 1 + (int)spf_random_below(random, 50);
    size_t size = (size_t)width * (size_t)height;
    spf_image src = {check_buffer(random, size), width, height, width, SPF_PIXEL_GREY};
    spf_grey got = {check_buffer(random, size), height, width, height};
    spf_grey want = {check_buffer(random, size), height, width, height};
    kernels->transpose(got, src);
    spf_resample_kernels_scalar.transpose(want, src);
    CHECK(memcmp(got.pixels, want.pixels, size) == 0);
}

void check_kernels(spf_isa isa, spf_random *random)
{
    for (int width = 0; width <= 140; width++) {
        check_blend(spf_resample_kernels_for(isa), random, width);
        check_transpose(spf_resample_kernels_for(isa), random, width);
        check_release();
    }
}
