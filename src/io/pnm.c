/* PGM and PPM, as bytes or as text. libvips would take a truncated text file for a whole one, and
 * does not scale to the file's own value for white. */
#include <glib.h>

#include "core/error.h"
#include "io/decode.h"

typedef struct reader {
    const uint8_t *at, *end;
    bool text;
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

/* The next row at eight bits, in `room` unless the file has it so; NULL if it is damaged. */
static const uint8_t *read_row(reader *in, uint8_t *room, int samples)
{
    if (!in->text && in->white == 255) {
        in->at += samples;
        return in->at - samples;
    }
    for (int i = 0; i < samples; i++) {
        int64_t sample = read_sample(in);
        if (sample < 0 || sample > in->white)
            return NULL;
        room[i] = (uint8_t)((sample * 255 + in->white / 2) / in->white);
    }
    return room;
}

spf_status spf_decode_pnm(spf_decoding *job)
{
    uint8_t type = job->bytes[1];
    reader in = {
        .at = job->bytes + 2, .end = job->bytes + job->size, .text = type == '2' || type == '3'};
    int bands = type == '3' || type == '6' ? 3 : 1;
    int64_t width = read_number(&in);
    int64_t height = read_number(&in);
    in.white = read_number(&in);
    SPF_TRY(spf_decoding_plan(job, width, height));

    /* One white-space character ends the header. */
    int64_t bytes = width * height * bands * (in.white > 255 && !in.text ? 2 : 1);
    if (in.white < 1 || in.white > 65535 || in.end - in.at < 1 + bytes)
        return damaged();
    in.at += !in.text;

    SPF_TRY(spf_rows_start(job, spf_rows_full_size(job, bands, false)));
    for (int y = 0; y < height; y++) {
        const uint8_t *row = read_row(&in, job->rows.raw, (int)width * bands);
        if (!row)
            return damaged();
        spf_rows_add(job, row);
    }
    return SPF_OK;
}
