/* Faults of the lens, and of the sensor and what processes its picture. */
#include "core/error.h"
#include "face/conditions/effect.h"
#include "image/filter.h"
#include "image/resample.h"

/* A length in boxes as whole pixels, at least 1. */
static int pixels_in(const spf_scene *scene, float length)
{
    return SPF_MAX((int)(length / scene->pixel + 0.5F), 1);
}

static spf_status blur(spf_grey dst, spf_grey src, const spf_scene *scene, float deviation)
{
    int window = pixels_in(scene, (deviation - 0.35F * scene->pixel) / 0.15F) | 1;
    return spf_gaussian(dst, spf_grey_view(src), SPF_CLAMP(window, 3, SPF_MAX_WINDOW),
                        SPF_ISA_BEST);
}

static spf_status defocus(spf_grey channel, const spf_scene *scene)
{
    return blur(channel, channel, scene, chosen(scene, 0, 0.014F, 0.028F));
}

/* Each pixel becomes the mean of `count` that lie `step` apart to its right. */
static void smear(spf_grey channel, int count, int step)
{
    for (int y = 0; y < channel.height; y++) {
        uint8_t *row = spf_grey_row(channel, y);
        for (int x = 0; x < channel.width; x++) {
            int sum = count / 2;
            for (int i = 0; i < count; i++)
                sum += row[SPF_MIN(x + i * step, channel.width - 1)];
            row[x] = (uint8_t)(sum / count);
        }
    }
}

static spf_status motion_blur(spf_grey channel, const spf_scene *scene)
{
    smear(channel, pixels_in(scene, chosen(scene, 0, 0.05F, 0.1F)), 1);
    return SPF_OK;
}

static spf_status double_image(spf_grey channel, const spf_scene *scene)
{
    smear(channel, 2, pixels_in(scene, chosen(scene, 0, 0.04F, 0.08F)));
    return SPF_OK;
}

static void fisheye(spf_point *point, const spf_scene *scene)
{
    float y = point->y - 0.5F;
    float zoom = 0.85F + chosen(scene, 0, 0.4F, 0.8F) * (point->x * point->x + y * y);
    point->x *= zoom;
    point->y = 0.5F + y * zoom;
}

static void peephole(spf_point *point, const spf_scene *scene)
{
    expose(point, ramp(chosen(scene, 0, 0.48F, 0.6F) - radius(point->x, point->y - 0.5F), 0.12F),
           0);
}

static void haze(spf_point *point, const spf_scene *scene)
{
    paint(point, 200, chosen(scene, 0, 0.45F, 0.6F) + 0.2F * clouds(scene->site, point, 0.4F));
}

const spf_effect spf_lens_effects[] = {
    {"defocus", .filter = defocus},
    {"motion-blur", .filter = motion_blur},
    {"double-image", .filter = double_image},
    {"fisheye", .bend = fisheye},
    {"peephole", .shade = peephole},
    {"haze", .shade = haze},
    {0},
};

static void fixed_noise(spf_point *point, const spf_scene *scene)
{
    float noise = speckle(scene->site, point, chosen(scene, 0, 0.012F, 0.025F)) - 0.5F;
    expose(point, 1, chosen(scene, 1, 30, 60) * noise);
}

static void column_noise(spf_point *point, const spf_scene *scene)
{
    float noise = cell_noise(scene->site, whole_below(point->x / 0.015F), 0) - 0.5F;
    expose(point, 1, chosen(scene, 0, 25, 55) * noise);
}

static void hot_pixels(spf_point *point, const spf_scene *scene)
{
    if (speckle(scene->site, point, 0.016F) < chosen(scene, 0, 0.01F, 0.04F))
        paint(point, 255, 1);
}

/* Flickering light under a rolling shutter. */
static void banding(spf_point *point, const spf_scene *scene)
{
    float band = wave(point->y, chosen(scene, 0, 0.06F, 0.2F));
    expose(point, 0.9F + chosen(scene, 1, 0.12F, 0.28F) * band, 0);
}

static void interlacing(spf_point *point, const spf_scene *scene)
{
    float line = fmaxf(scene->pixel, chosen(scene, 0, 0.01F, 0.025F));
    point->x += chosen(scene, 1, 0.012F, 0.03F) * (whole_below(point->y / line) % 2 ? 1.0F : -1.0F);
}

/* Hard compression: a block keeps its mean, and what differs much from that. */
static void flatten_block(spf_grey channel, int left, int top, int side)
{
    enum { STEP = 36 };
    int right = SPF_MIN(left + side, channel.width), bottom = SPF_MIN(top + side, channel.height);
    int sum = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            sum += spf_grey_row(channel, y)[x];
    int mean = sum / SPF_MAX((right - left) * (bottom - top), 1);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            uint8_t *level = &spf_grey_row(channel, y)[x];
            *level = (uint8_t)(abs(*level - mean) < STEP ? mean : *level);
        }
}

static spf_status blocks(spf_grey channel, const spf_scene *scene)
{
    int side = pixels_in(scene, chosen(scene, 0, 0.05F, 0.09F));
    for (int top = 0; top < channel.height; top += side)
        for (int left = 0; left < channel.width; left += side)
            flatten_block(channel, left, top, side);
    return SPF_OK;
}

/* The face is 20 to 30 pixels wide. */
static spf_status low_resolution(spf_grey channel, const spf_scene *scene)
{
    float keep = fminf(1, chosen(scene, 0, 20, 30) * scene->pixel);
    spf_grey small;
    SPF_TRY(spf_grey_create(&small, (int)ceilf((float)channel.width * keep),
                            (int)ceilf((float)channel.height * keep)));
    spf_image whole = spf_grey_view(channel), shrunk = spf_grey_view(small);
    spf_status status = spf_resample(small, whole, spf_image_rect(whole), SPF_ISA_BEST);
    if (status == SPF_OK)
        status = spf_resample(channel, shrunk, spf_image_rect(shrunk), SPF_ISA_BEST);
    free(small.pixels);
    return status;
}

static spf_status oversharpened(spf_grey channel, const spf_scene *scene)
{
    spf_grey soft;
    SPF_TRY(spf_grey_create(&soft, channel.width, channel.height));
    spf_status status = blur(soft, channel, scene, chosen(scene, 0, 0.015F, 0.03F));
    for (int y = 0; status == SPF_OK && y < channel.height; y++)
        for (int x = 0; x < channel.width; x++) {
            int level = 3 * spf_grey_row(channel, y)[x] - 2 * spf_grey_row(soft, y)[x];
            spf_grey_row(channel, y)[x] = (uint8_t)SPF_CLAMP(level, 0, 255);
        }
    free(soft.pixels);
    return status;
}

const spf_effect spf_sensor_effects[] = {
    {"fixed-noise", .shade = fixed_noise},
    {"column-noise", .shade = column_noise},
    {"hot-pixels", .shade = hot_pixels},
    {"banding", .shade = banding},
    {"interlacing", .bend = interlacing},
    {"blocks", .filter = blocks},
    {"low-resolution", .filter = low_resolution},
    {"oversharpened", .filter = oversharpened},
    {0},
};
