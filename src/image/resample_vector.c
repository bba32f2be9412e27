/* The resampling kernels on vectors. A last, partial step overlaps the one before it. */
#include "core/util.h"
#include "image/resample_kernels.h"
#include "simd/vec.h"

/* Even and odd bytes are summed apart, which needs no shuffle. */
static void blend_rows(uint8_t *dst, const uint8_t *src, ptrdiff_t stride, const uint16_t *weights,
                       int rows, int width)
{
    if (width < SPF_VBYTES) {
        spf_resample_kernels_scalar.blend_rows(dst, src, stride, weights, rows, width);
        return;
    }
    for (int step = 0; step < width; step += SPF_VBYTES) {
        int i = SPF_MIN(step, width - SPF_VBYTES);
        spf_vu16 even = spf_vsplat_u16(128), odd = even;
        for (int k = 0; k < rows; k++) {
            spf_vu16 pairs = spf_vload_u16(src + k * stride + i);
            even += (pairs & 0xff) * weights[k];
            odd += (pairs >> 8) * weights[k];
        }
        spf_vstore_u16(dst + i, even >> 8 | (odd & 0xff00));
    }
}

/* Interleaving row i with row i + 8 rotates the bits of a byte's place by one, and four such
 * rotations exchange its row and column. */
static void transpose_tile(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                           ptrdiff_t src_stride)
{
    spf_u8x16 rows[5][16];
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
        memcpy(&rows[0][i], src + i * src_stride, 16);
#pragma GCC unroll 4
    for (int pass = 0; pass < 4; pass++)
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            spf_u8x16 a = rows[pass][i], b = rows[pass][i + 8];
            rows[pass + 1][2 * i] = __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20,
                                                            5, 21, 6, 22, 7, 23);
            rows[pass + 1][2 * i + 1] = __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27,
                                                                12, 28, 13, 29, 14, 30, 15, 31);
        }
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
        memcpy(dst + i * dst_stride, &rows[4][i], 16);
}

static void transpose(spf_grey dst, spf_image src)
{
    if (dst.width < 16 || dst.height < 16) {
        spf_resample_kernels_scalar.transpose(dst, src);
        return;
    }
    for (int top = 0; top < dst.height; top += 16)
        for (int left = 0; left < dst.width; left += 16) {
            int x = SPF_MIN(left, dst.width - 16), y = SPF_MIN(top, dst.height - 16);
            transpose_tile(spf_grey_row(dst, y) + x, dst.stride, spf_image_row(src, x) + y,
                           src.stride);
        }
}

SPF_KERNELS_DEFINE(spf_resample_kernels) = {blend_rows, transpose};
