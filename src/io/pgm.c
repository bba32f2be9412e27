/* Binary PGM of eight bits, which is a line of text and then the very pixels that we want. The
 * format's other variants are checked here, and decoded by libvips. */
#include <glib.h>
#include <string.h>

#include "core/error.h"
#include "io/decode.h"

/* The next number of the header, past white space and comments; -1 if there is none. */
static int64_t read_number(const uint8_t **at, const uint8_t *end)
{
    for (bool comment = false; *at < end; ++*at) {
        comment = **at == '#' || (comment && **at != '\n' && **at != '\r');
        if (!comment && !g_ascii_isspace(**at))
            break;
    }
    const uint8_t *start = *at;
    int64_t number = 0;
    for (; *at < end && g_ascii_isdigit(**at) && number <= INT32_MAX; ++*at)
        number = number * 10 + (**at - '0');
    return *at > start ? number : -1;
}

/* libvips fills a file that is written out as text with zeros where it ends early. */
static spf_status check_text(const uint8_t *at, const uint8_t *end, int64_t values)
{
    while (values > 0 && read_number(&at, end) >= 0)
        values--;
    return values == 0 ? SPF_OK : SPF_FAIL(SPF_ERR_DAMAGED, "the PGM or PPM image is truncated");
}

spf_status spf_decode_pgm(spf_decoding *job)
{
    const uint8_t *at = job->bytes + 2, *end = job->bytes + job->size;
    int64_t width = read_number(&at, end);
    int64_t height = read_number(&at, end);
    int64_t white = read_number(&at, end);
    SPF_TRY(spf_decoding_plan(job, width, height));
    if (job->bytes[1] == '2' || job->bytes[1] == '3')
        return check_text(at, end, width * height * (job->bytes[1] == '3' ? 3 : 1));
    if (job->bytes[1] != '5' || white != 255 || job->photo.scale != 1 || job->options.colour)
        return SPF_OK;

    /* One white-space character ends the header. */
    if (end - at < 1 + width * height)
        return SPF_FAIL(SPF_ERR_DAMAGED, "the PGM image is truncated");
    SPF_TRY(spf_decoding_allocate(job, (int)width, (int)height));
    memcpy(job->photo.pixels, at + 1, (size_t)(width * height));
    return SPF_OK;
}
