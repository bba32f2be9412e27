/* Scaling is done one axis at a time, always down the columns, where it is a weighted sum of whole
 * rows: scale, transpose, scale, transpose. Weights have 8 bits and each pass rounds to bytes.
 *
 * An output pixel averages the source over its own extent, but over at least one source pixel.
 * That one rule is area averaging when shrinking and linear interpolation when growing. */
#include "image/resample.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "image/resample_kernels.h"

/* Positions along one axis are in 1/65536 of a source pixel. */
enum { SHIFT = 16, ONE = 1 << SHIFT };

typedef struct axis {
    int64_t start, step, extent; /* output pixel i covers `extent` from start + i * step */
    int size;                    /* of the source */
} axis;

static int64_t fixed(double pixels)
{
    return llrint(pixels * ONE);
}

static axis make_axis(float start, float length, int outputs, int size)
{
    int64_t step = fixed((double)length / outputs), extent = SPF_MAX(step, ONE);
    return (axis){fixed(start) + (step - extent) / 2, step, extent, size};
}

static int pixel_at(int64_t position, int size)
{
    return (int)SPF_CLAMP(position >> SHIFT, 0, size - 1);
}

static void scale_rows(const spf_resample_kernels *kernels, spf_grey dst, spf_image src, axis along,
                       uint16_t *weights)
{
    double to_weight = 256.0 / (double)along.extent;
    for (int y = 0; y < dst.height; y++) {
        int64_t from = along.start + y * along.step;
        int first = pixel_at(from, along.size);
        int last = pixel_at(from + along.extent - 1, along.size);
        int given = 0; /* rounding the running total keeps the sum at exactly 256 */
        for (int row = first; row < last; row++) {
            int total = (int)((double)((int64_t)(row + 1) * ONE - from) * to_weight * 2 + 1) / 2;
            weights[row - first] = (uint16_t)(total - given);
            given = total;
        }
        weights[last - first] = (uint16_t)(256 - given);
        kernels->blend_rows(spf_grey_row(dst, y), spf_image_row(src, first), src.stride, weights,
                            last - first + 1, dst.width);
    }
}

/* The first pass takes a row of any format as so many bytes. Once that is transposed, each channel
 * has rows of its own. */
spf_status spf_resample_channels(const spf_grey *dst, int channels, spf_image src, spf_rect area,
                                 spf_isa isa)
{
    int width = dst->width, height = dst->height;
    axis across = make_axis(area.x, area.width, width, src.width);
    axis down = make_axis(area.y, area.height, height, src.height);
    int left = pixel_at(across.start, src.width);
    int right = pixel_at(across.start + (width - 1) * across.step + across.extent - 1, src.width);
    across.start -= (int64_t)left * ONE;
    across.size = right - left + 1;

    spf_pixel_layout layout = spf_image_layout(src);
    int row = across.size * layout.bytes;
    size_t plane = (size_t)SPF_MAX(row, width) * (size_t)height;
    size_t taps = (size_t)SPF_MAX(across.size, down.size);
    uint16_t *weights = spf_alloc(taps + plane, 2);
    if (!weights)
        return SPF_FAIL_MEMORY();
    uint8_t *first = (uint8_t *)(weights + taps), *second = first + plane;
    spf_grey shorter = {first, row, height, row};
    spf_grey turned = {second, height, row, height};
    spf_grey scaled = {first, height, width, height};

    const spf_resample_kernels *kernels = spf_resample_kernels_for(isa);
    scale_rows(kernels, shorter, spf_image_part(src, (spf_box){left, 0, across.size, src.height}),
               down, weights);
    kernels->transpose(turned, spf_grey_view(shorter));
    for (int i = 0; i < channels; i++) {
        spf_grey channel = {spf_grey_row(turned, layout.place[i]), height, across.size,
                            turned.stride * layout.bytes};
        if (i == 0 || layout.bytes > 1)
            scale_rows(kernels, scaled, spf_grey_view(channel), across, weights);
        kernels->transpose(dst[i], spf_grey_view(scaled));
    }
    free(weights);
    return SPF_OK;
}

spf_status spf_resample(spf_grey dst, spf_image src, spf_rect area, spf_isa isa)
{
    return spf_resample_channels(&dst, 1, src, area, isa);
}

spf_affine spf_affine_similarity(float from_x, float from_y, float to_x, float to_y, float scale,
                                 float radians)
{
    float c = (float)(scale * cos((double)radians)), s = (float)(scale * sin((double)radians));
    return (spf_affine){c, -s, to_x - c * from_x + s * from_y,
                        s, c,  to_y - s * from_x - c * from_y};
}

spf_affine spf_affine_compose(spf_affine second, spf_affine first)
{
    spf_affine a = second, b = first;
    return (spf_affine){a.xx * b.xx + a.xy * b.yx,        a.xx * b.xy + a.xy * b.yy,
                        a.xx * b.x0 + a.xy * b.y0 + a.x0, a.yx * b.xx + a.yy * b.yx,
                        a.yx * b.xy + a.yy * b.yy,        a.yx * b.x0 + a.yy * b.y0 + a.y0};
}

/* A walk along one output row through the source. */
typedef struct walk {
    int64_t x, y, dx, dy;
} walk;

static walk walk_row(spf_affine map, int row, double offset)
{
    double y = row + 0.5;
    return (walk){fixed(map.xx * 0.5 + map.xy * y + map.x0 + offset),
                  fixed(map.yx * 0.5 + map.yy * y + map.y0 + offset), fixed(map.xx), fixed(map.yx)};
}

static uint8_t blend(int top_left, int top_right, int bottom_left, int bottom_right, walk at)
{
    int right = (int)(at.x >> 8 & 255), low = (int)(at.y >> 8 & 255);
    int top = top_left * 256 + (top_right - top_left) * right;
    int bottom = bottom_left * 256 + (bottom_right - bottom_left) * right;
    return (uint8_t)((top * 256 + (bottom - top) * low + ONE / 2) >> SHIFT);
}

static uint8_t sample_at_border(spf_image src, walk at)
{
    const uint8_t *top = spf_image_row(src, pixel_at(at.y, src.height));
    const uint8_t *bottom = spf_image_row(src, pixel_at(at.y + ONE, src.height));
    int left = pixel_at(at.x, src.width), right = pixel_at(at.x + ONE, src.width);
    return blend(top[left], top[right], bottom[left], bottom[right], at);
}

void spf_warp(spf_grey dst, spf_image src, spf_affine to_src)
{
    uint64_t inner_width = (uint64_t)(src.width - 1) << SHIFT;
    uint64_t inner_height = (uint64_t)(src.height - 1) << SHIFT;
    for (int y = 0; y < dst.height; y++) {
        uint8_t *out = spf_grey_row(dst, y);
        walk at = walk_row(to_src, y, -0.5);
        for (int x = 0; x < dst.width; x++, at.x += at.dx, at.y += at.dy) {
            if ((uint64_t)at.x < inner_width && (uint64_t)at.y < inner_height) {
                const uint8_t *p = src.pixels + (at.y >> SHIFT) * src.stride + (at.x >> SHIFT);
                out[x] = blend(p[0], p[1], p[src.stride], p[src.stride + 1], at);
            } else {
                out[x] = sample_at_border(src, at);
            }
        }
    }
}

/* The part of the source that a warp reads, in whole steps of `scale`. */
static spf_rect warped_area(spf_grey dst, spf_affine map, float scale)
{
    float width = (float)dst.width, height = (float)dst.height;
    float across = ceilf((fabsf(map.xx) * width + fabsf(map.xy) * height) / scale) + 2;
    float down = ceilf((fabsf(map.yx) * width + fabsf(map.yy) * height) / scale) + 2;
    return (spf_rect){map.x0 + (map.xx * width + map.xy * height - across * scale) / 2,
                      map.y0 + (map.yx * width + map.yy * height - down * scale) / 2,
                      across * scale, down * scale};
}

spf_status spf_warp_smooth(const spf_grey *dst, int channels, spf_image src, spf_affine to_src,
                           spf_isa isa)
{
    float scale = hypotf(to_src.xx, to_src.yx);
    bool shrinks = scale > 1.25F; /* below that, averaging blurs more than it helps */
    if (!shrinks && src.format == SPF_PIXEL_GREY) {
        for (int i = 0; i < channels; i++)
            spf_warp(dst[i], src, to_src);
        return SPF_OK;
    }
    scale = shrinks ? scale : 1;
    spf_rect area = warped_area(*dst, to_src, scale);
    if (!shrinks)
        area = (spf_rect){floorf(area.x), floorf(area.y), area.width + 1, area.height + 1};
    int width = (int)lrintf(area.width / scale), height = (int)lrintf(area.height / scale);
    spf_grey all, copies[3] = {0};
    SPF_TRY(spf_grey_create(&all, width, height * channels));
    for (int i = 0; i < channels; i++)
        copies[i] = (spf_grey){spf_grey_row(all, i * height), width, height, width};
    spf_affine to_copy = {to_src.xx / scale, to_src.xy / scale, (to_src.x0 - area.x) / scale,
                          to_src.yx / scale, to_src.yy / scale, (to_src.y0 - area.y) / scale};
    spf_status status = spf_resample_channels(copies, channels, src, area, isa);
    for (int i = 0; i < channels && status == SPF_OK; i++)
        spf_warp(dst[i], spf_grey_view(copies[i]), to_copy);
    free(all.pixels);
    return status;
}

void spf_warp_nearest(spf_grey dst, spf_image src, spf_affine to_src)
{
    for (int y = 0; y < dst.height; y++) {
        uint8_t *out = spf_grey_row(dst, y);
        walk at = walk_row(to_src, y, 0);
        for (int x = 0; x < dst.width; x++, at.x += at.dx, at.y += at.dy) {
            int64_t column = at.x >> SHIFT, row = at.y >> SHIFT;
            bool inside = column >= 0 && column < src.width && row >= 0 && row < src.height;
            out[x] = inside ? spf_image_row(src, (int)row)[column] : 0;
        }
    }
}
