/* The header of YUV4MPEG2, after the manual page yuv4mpeg(5) of the MJPEG Tools, with the deeper
 * colour spaces and the colour range that ffmpeg adds. Unknown fields are skipped, as it asks. */
#include "io/video_format.h"

#include <glib.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"

static const double usual_rate = 25, lowest_rate = 1e-4, highest_rate = 1e6;

/* `planes` follow the luma, each with one sample for `across` x `down` pixels. */
typedef struct colour_space {
    const char *name, *before_depth;
    size_t planes, across, down;
} colour_space;

static const colour_space spaces[] = {
    {"420", "p", 2, 2, 2},       {"420jpeg", NULL, 2, 2, 2},  {"420mpeg2", NULL, 2, 2, 2},
    {"420paldv", NULL, 2, 2, 2}, {"411", NULL, 2, 4, 1},      {"422", "p", 2, 2, 1},
    {"444", "p", 2, 1, 1},       {"444alpha", NULL, 3, 1, 1}, {"mono", "", 0, 1, 1},
};

static bool read_number(guint64 *out, const char *text, guint64 low, guint64 high)
{
    return g_ascii_string_to_unsigned(text, 10, low, high, out, NULL);
}

/* "30000:1001". A zero on either side means unknown, and leaves *out as it is. */
static bool read_ratio(double *out, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 3);
    guint64 above, below;
    if (g_strv_length(parts) != 2 || !read_number(&above, parts[0], 0, G_MAXUINT32) ||
        !read_number(&below, parts[1], 0, G_MAXUINT32))
        return false;
    if (above && below)
        *out = (double)above / (double)below;
    return true;
}

/* A name from the table, which some may follow with a depth: "420p10", "mono16". */
static const colour_space *read_colour_space(int *depth, const char *text)
{
    for (const colour_space *space = spaces; space < spaces + SPF_COUNT(spaces); space++) {
        if (!g_str_has_prefix(text, space->name))
            continue;
        const char *rest = text + strlen(space->name);
        guint64 bits = 8;
        if (!*rest || (space->before_depth && g_str_has_prefix(rest, space->before_depth) &&
                       read_number(&bits, rest + strlen(space->before_depth), 9, 16))) {
            *depth = (int)bits;
            return space;
        }
    }
    return NULL;
}

typedef struct header {
    spf_video_format format;
    guint64 width, height;
    const colour_space *space;
} header;

static bool read_field(header *h, const char *field)
{
    spf_video_info *info = &h->format.info;
    switch (field[0]) {
    case 'W':
        return read_number(&h->width, field + 1, 1, G_MAXUINT64);
    case 'H':
        return read_number(&h->height, field + 1, 1, G_MAXUINT64);
    case 'F':
        return read_ratio(&info->rate, field + 1) && info->rate >= lowest_rate &&
               info->rate <= highest_rate;
    case 'A':
        return read_ratio(&info->pixel_aspect, field + 1);
    case 'C':
        h->space = read_colour_space(&h->format.depth, field + 1);
        return h->space;
    default:
        h->format.limited |= strcmp(field, "XCOLORRANGE=LIMITED") == 0;
        return true;
    }
}

spf_status spf_video_format_parse(spf_video_format *out, char *fields)
{
    header h = {{.info = {.rate = usual_rate, .pixel_aspect = 1}, .depth = 8}, .space = spaces};
    char *rest;
    for (char *field = strtok_r(fields, " ", &rest); field; field = strtok_r(NULL, " ", &rest))
        if (!read_field(&h, field))
            return SPF_FAIL(SPF_ERR_FORMAT, "the video's header has the unusable field \"%.40s\"",
                            field);
    if (!h.width || !h.height)
        return SPF_FAIL(SPF_ERR_FORMAT, "the video's header gives no width or height");
    if (h.width > SPF_MAX_SIDE || h.height > SPF_MAX_SIDE ||
        h.width * h.height > SPF_MAX_FRAME_PIXELS)
        return SPF_FAIL(SPF_ERR_LIMIT,
                        "frames of %ju x %ju pixels are past the limit of %d megapixels and %d a "
                        "side",
                        (uintmax_t)h.width, (uintmax_t)h.height, SPF_MAX_FRAME_PIXELS / 1000000,
                        SPF_MAX_SIDE);
    *out = h.format;
    out->info.width = (int)h.width;
    out->info.height = (int)h.height;
    size_t sample = out->depth > 8 ? 2 : 1;
    out->luma_bytes = h.width * h.height * sample;
    out->other_bytes = h.space->planes * spf_divide_up(h.width, h.space->across) *
                       spf_divide_up(h.height, h.space->down) * sample;
    return SPF_OK;
}

void spf_video_format_to_grey(uint8_t *luma, const spf_video_format *format)
{
    size_t pixels = (size_t)format->info.width * (size_t)format->info.height;
    int excess = format->depth - 8;
    for (size_t i = 0; excess > 0 && i < pixels; i++) {
        int level = (luma[2 * i] | luma[2 * i + 1] << 8) >> excess;
        luma[i] = (uint8_t)SPF_MIN(level, 255);
    }
    if (!format->limited)
        return;
    /* 255 / 219 is 149 / 128 to three digits, with which the loop fits 16-bit lanes. */
    for (size_t i = 0; i < pixels; i++) {
        uint8_t level = SPF_MIN(luma[i], 235);
        level = (uint8_t)(SPF_MAX(level, 16) - 16);
        luma[i] = (uint8_t)((uint16_t)(level * 149 + 64) >> 7);
    }
}
