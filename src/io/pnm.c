/* PGM and PPM, as bytes or as text. libvips would take a truncated text file for a whole one, and
 * does not scale to the file's own value for white. */
#include <glib.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "io/decode.h"

typedef struct reader {
    const uint8_t *at, *end;
    bool text;
    int bands;
    int64_t white;
} reader;

/* The next number, past white space and comments; -1 if there is none. */
static int64_t read_number(reader *in)
{
    for (bool comment = false; in->at < in->end; in->at++) {
        comment = *in->at == '#' || (comment && *in->at != '\n' && *in->at != '\r');
        if (!comment && !g_ascii_isspace(*in->at))
            break;
    }
    const uint8_t *start = in->at;
    int64_t number = 0;
    for (; in->at < in->end && g_ascii_isdigit(*in->at) && number <= INT32_MAX; in->at++)
        number = number * 10 + (*in->at - '0');
    return in->at > start ? number : -1;
}

/* A binary file's length has been checked. */
static int64_t read_sample(reader *in)
{
    if (in->text)
        return read_number(in);
    int64_t sample = *in->at++;
    return in->white > 255 ? sample << 8 | *in->at++ : sample;
}

static spf_status damaged(void)
{
    return SPF_FAIL(SPF_ERR_DAMAGED, "the PGM or PPM image is truncated or damaged");
}

/* Adds a row of the file to the sums of its blocks, which are `shrink` pixels wide. */
static spf_status add_row(int32_t *sums, reader *in, int width, int shrink)
{
    for (int left = 0; left < width; left += shrink, sums += in->bands)
        for (int x = left; x < SPF_MIN(left + shrink, width); x++)
            for (int band = 0; band < in->bands; band++) {
                int64_t sample = read_sample(in);
                if (sample < 0 || sample > in->white)
                    return damaged();
                sums[band] += (int32_t)sample;
            }
    return SPF_OK;
}

static void write_row(uint8_t *row, const int32_t *sums, spf_image image, int bands, double gain)
{
    bool colour = image.format == SPF_PIXEL_RGB;
    for (int x = 0; x < image.width; x++, sums += bands) {
        double grey = 0;
        for (int band = 0; band < 3; band++) {
            double level = gain * sums[bands == 3 ? band : 0];
            grey += spf_luma[band] * level;
            if (colour)
                *row++ = (uint8_t)(level + 0.5);
        }
        if (!colour)
            *row++ = (uint8_t)(grey + 0.5);
    }
}

/* Blocks that the right or lower edge cuts are read and left out. */
static spf_status read_pixels(spf_photo *photo, reader *in)
{
    int shrink = (int)photo->scale;
    size_t count = (size_t)(photo->image.width + 1) * (size_t)in->bands;
    int32_t *sums = spf_zalloc(count, sizeof *sums);
    spf_status status = sums ? SPF_OK : SPF_FAIL_MEMORY();
    for (int y = 0; y < photo->height && status == SPF_OK; y++) {
        status = add_row(sums, in, photo->width, shrink);
        if (status != SPF_OK || (y + 1) % shrink != 0)
            continue;
        write_row(photo->pixels + y / shrink * photo->image.stride, sums, photo->image, in->bands,
                  255.0 / (double)(in->white * shrink * shrink));
        memset(sums, 0, count * sizeof *sums);
    }
    free(sums);
    return status;
}

spf_status spf_decode_pnm(spf_decoding *job)
{
    uint8_t type = job->bytes[1];
    reader in = {.at = job->bytes + 2,
                 .end = job->bytes + job->size,
                 .text = type == '2' || type == '3',
                 .bands = type == '3' || type == '6' ? 3 : 1};
    int64_t width = read_number(&in);
    int64_t height = read_number(&in);
    in.white = read_number(&in);
    SPF_TRY(spf_decoding_plan(job, width, height));

    /* One white-space character ends the header. */
    int64_t bytes = width * height * in.bands * (in.white > 255 && !in.text ? 2 : 1);
    if (in.white < 1 || in.white > 65535 || in.end - in.at < 1 + bytes)
        return damaged();
    in.at += !in.text;

    int shrink = (int)job->photo.scale;
    SPF_TRY(spf_decoding_allocate(job, (int)width / shrink, (int)height / shrink));
    if (type != '5' || in.white != 255 || shrink != 1 || job->options.colour)
        return read_pixels(&job->photo, &in);
    memcpy(job->photo.pixels, in.at, (size_t)bytes);
    return SPF_OK;
}
