#include "core/util.h"
#include "methods/dots.h"
#include "simd/dot.h"

/* The CPU's own prefetching stops at the end of each page. The next may lie outside the array,
 * which a prefetch allows and a pointer does not. */
SPF_VINLINE void prefetch_ahead(const uint8_t *bytes, size_t size)
{
    enum { PAGE = 4096 };
    for (size_t i = 0; i < size; i += SPF_ALIGN) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        __builtin_prefetch((const void *)((uintptr_t)bytes + i + PAGE));
}

SPF_VINLINE spf_vi32 products(const uint8_t *row, const int8_t *weights, size_t size)
{
    spf_vi32 sum = {0};
#pragma GCC unroll 16
    for (size_t i = 0; i < size; i += SPF_VBYTES)
        sum = spf_vdot4_u8(sum, spf_vload_u8(row + i), spf_vload_i8(weights + i));
    return sum;
}

SPF_VINLINE void dots_of_size(int32_t *restrict dst, const uint8_t *rows, size_t count,
                              const int8_t *weights, size_t size)
{
    size_t row = 0;
    for (; row + 4 <= count; row += 4) {
        spf_vi32 sums[4];
        prefetch_ahead(rows + row * size, 4 * size);
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            sums[i] = products(rows + (row + i) * size, weights, size);
        spf_vstore_sums_i32(dst + row, sums);
    }
    for (; row < count; row++)
        dst[row] = spf_vsum_i32(products(rows + row * size, weights, size));
}

/* A size that is known lets the weights stay in registers. */
static void dots(int32_t *dst, const uint8_t *rows, size_t count, const int8_t *weights,
                 size_t size)
{
    if (size == 128)
        dots_of_size(dst, rows, count, weights, 128);
    else if (size == 256)
        dots_of_size(dst, rows, count, weights, 256);
    else if (size == 512)
        dots_of_size(dst, rows, count, weights, 512);
    else
        dots_of_size(dst, rows, count, weights, size);
}

SPF_KERNELS_DEFINE(spf_dots_kernels) = {dots};
