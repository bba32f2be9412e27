#include "image/planes.h"

#include "core/error.h"
#include "core/util.h"

spf_planes spf_planes_over(uint8_t *pixels, int width, int height)
{
    spf_planes planes;
    for (size_t i = 0; i < 3; i++)
        planes.of[i] =
            (spf_grey){pixels + i * (size_t)width * (size_t)height, width, height, width};
    return planes;
}

spf_status spf_planes_create(spf_planes *out, int width, int height)
{
    uint8_t *pixels = spf_alloc(3 * (size_t)width, (size_t)height);
    if (!pixels)
        return SPF_FAIL_MEMORY();
    *out = spf_planes_over(pixels, width, height);
    return SPF_OK;
}

spf_planes spf_planes_part(spf_planes planes, spf_box box)
{
    for (spf_grey *plane = planes.of; plane < planes.of + 3; plane++)
        *plane =
            (spf_grey){spf_grey_row(*plane, box.y) + box.x, box.width, box.height, plane->stride};
    return planes;
}

spf_status spf_planes_resample(spf_planes dst, spf_image src, spf_rect area, spf_isa isa)
{
    return spf_resample_channels(dst.of, 3, src, area, isa);
}

spf_status spf_planes_warp(spf_planes dst, spf_image src, spf_affine to_src, spf_isa isa)
{
    return spf_warp_smooth(dst.of, 3, src, to_src, isa);
}

static int percentile(const int counts[256], int rank)
{
    int level = 0;
    for (int below = counts[0]; below <= rank; below += counts[level])
        level++;
    return level;
}

/* The levels are stretched, by at most 8, until their middle 98% span 120. A gamma of at least 0.35
 * then lifts their median to 90. */
void spf_planes_brighten(spf_planes planes, spf_box box)
{
    const double least_span = 120, most_gain = 8, least_median = 90, least_gamma = 0.35;
    spf_grey green = spf_planes_part(planes, box).of[1];
    int counts[256] = {0}, total = box.width * box.height;
    for (int y = 0; y < green.height; y++)
        for (int x = 0; x < green.width; x++)
            counts[spf_grey_row(green, y)[x]]++;
    int low = percentile(counts, total / 100), high = percentile(counts, total - 1 - total / 100);
    double gain = SPF_CLAMP(least_span / SPF_MAX(high - low, 1), 1, most_gain);
    double offset = low / gain - low * gain;
    double median = fmax(percentile(counts, total / 2) * gain + offset, 1);
    if (gain == 1 && median >= least_median)
        return;
    double gamma = median < least_median ? log(least_median / 255) / log(median / 255) : 1;
    uint8_t table[256];
    for (int level = 0; level < 256; level++) {
        double stretched = SPF_CLAMP((level * gain + offset) / 255, 0, 1);
        table[level] = (uint8_t)lrint(255 * pow(stretched, fmax(gamma, least_gamma)));
    }
    for (const spf_grey *plane = planes.of; plane < planes.of + 3; plane++)
        for (int y = 0; y < plane->height; y++)
            for (uint8_t *pixel = spf_grey_row(*plane, y), *end = pixel + plane->width; pixel < end;
                 pixel++)
                *pixel = table[*pixel];
}

void spf_planes_to_grey(spf_grey dst, spf_planes src)
{
    for (int y = 0; y < dst.height; y++) {
        const uint8_t *red = spf_grey_row(src.of[0], y), *green = spf_grey_row(src.of[1], y);
        const uint8_t *blue = spf_grey_row(src.of[2], y);
        uint8_t *grey = spf_grey_row(dst, y);
        for (int x = 0; x < dst.width; x++)
            grey[x] = spf_luma(red[x], green[x], blue[x]);
    }
}
