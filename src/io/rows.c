/* From a decoder's rows to the photo's pixels: transparency, colour and shrinking, a row at a time,
 * so that a large photo is never whole in memory. */
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "image/grey.h"
#include "io/decode.h"

static int depth_of(const spf_decoding *job)
{
    return job->options.colour ? 3 : 1;
}

spf_status spf_rows_start(spf_decoding *job, spf_row_layout layout)
{
    SPF_TRY(
        spf_decoding_allocate(job, layout.width / layout.shrink, layout.height / layout.shrink));
    size_t values = (size_t)layout.width * (size_t)depth_of(job);
    size_t raw = (size_t)layout.width * (size_t)layout.bands;
    uint16_t *sums = spf_zalloc(1, values * sizeof *sums + values + raw);
    if (!sums)
        return SPF_FAIL_MEMORY();
    uint8_t *converted = (uint8_t *)(sums + values);
    job->rows = (spf_rows){layout, .sums = sums, .converted = converted, .raw = converted + values};
    return SPF_OK;
}

static uint8_t blend(int level, int alpha, int backdrop)
{
    return (uint8_t)((level * alpha + backdrop * (255 - alpha) + 127) / 255);
}

static void convert(uint8_t *restrict to, const uint8_t *from, const spf_decoding *job)
{
    const spf_row_layout in = job->rows.layout;
    const int step = in.bands > 2, alpha = step ? 3 : 1, backdrop = job->backdrop;
    const bool colour = job->options.colour;
    if (in.bands == depth_of(job)) {
        memcpy(to, from, (size_t)in.width * (size_t)in.bands);
        return;
    }
    for (int x = 0; x < in.width; x++, from += in.bands) {
        uint8_t rgb[3] = {from[0], from[step], from[2 * step]};
        for (int i = 0; in.alpha && from[alpha] < 255 && i < 3; i++)
            rgb[i] = blend(rgb[i], from[alpha], backdrop);
        if (colour)
            memcpy(to + 3 * x, rgb, 3);
        else
            to[x] = spf_luma(rgb[0], rgb[1], rgb[2]);
    }
}

static void average_blocks(uint8_t *to, const uint16_t *sums, int width, int depth, int shrink)
{
    int bits = 2 * __builtin_ctz((unsigned)shrink);
    for (int x = 0; x < width; x++, sums += shrink * depth)
        for (int band = 0; band < depth; band++) {
            int sum = shrink * shrink / 2;
            for (int i = 0; i < shrink; i++)
                sum += sums[i * depth + band];
            *to++ = (uint8_t)(sum >> bits);
        }
}

void spf_rows_add(spf_decoding *job, const uint8_t *row)
{
    spf_rows *rows = &job->rows;
    int shrink = rows->layout.shrink;
    uint8_t *to = job->photo.pixels + rows->done++ / shrink * job->photo.image.stride;
    if (shrink == 1) {
        convert(to, row, job);
        return;
    }
    convert(rows->converted, row, job);
    const uint8_t *restrict converted = rows->converted;
    uint16_t *restrict sums = rows->sums;
    size_t values = (size_t)rows->layout.width * (size_t)depth_of(job);
    for (size_t i = 0; i < values; i++)
        sums[i] = (uint16_t)(sums[i] + converted[i]);
    if (rows->done % shrink == 0) {
        average_blocks(to, sums, job->photo.image.width, depth_of(job), shrink);
        memset(sums, 0, values * sizeof *sums);
    }
}
