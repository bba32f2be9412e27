/* The second try, for a photo in which no face was found. It assumes that the photo is of somebody,
 * so it looks for large faces only, in a small copy, and costs about as much whatever the photo's
 * size. It stops at the first of these that shows a face:
 *
 *   1. windows that reach well past the photo's edge, for a face that is cropped close;
 *   2. the same with the lighting evened out, for a dark, hazy or backlit face;
 *   3. the photo turned by 30 degrees either way, which finds faces that lean by up to 45. */
#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "detect/cascade/proposal.h"

enum {
    SHORT_SIDE = 192, /* of the copy, unless that would make the long side more than LONG_SIDE */
    LONG_SIDE = 4 * SHORT_SIDE,
    TILTED_SIDE = 128,  /* the short side of a turned view */
    SMALLEST_FACE = 28, /* in any view */
    CLOSE_BORDER = 5,
    LIGHT_CELL = 32 /* the light is taken as even over this many of the copy's pixels */
};
static const float tilt = (float)(30 * SPF_PI / 180);

/* Four more views are four more chances for clutter, so more support is needed. */
static const spf_thresholds thresholds = {12 * SPF_NEAR_SUPPORT, 5};

/* Scans `view`, and takes what it shows into the photo's coordinates. */
static spf_status try_view(spf_findings *found, spf_grey view, spf_affine to_photo, spf_scope scope)
{
    spf_findings seen = {0};
    spf_status status = spf_findings_add(&seen, spf_grey_view(view), scope, thresholds);
    for (size_t i = 0; i < seen.sure.count && status == SPF_OK; i++) {
        seen.sure.items[i].pose = spf_pose_map(seen.sure.items[i].pose, to_photo);
        status = spf_findings_keep(found, seen.sure.items[i]);
    }
    if (seen.doubtful.support > found->doubtful.support) {
        found->doubtful = seen.doubtful;
        found->doubtful.pose = spf_pose_map(seen.doubtful.pose, to_photo);
    }
    free(seen.sure.items);
    return status;
}

/* Replaces each pixel by its contrast with the mean around it, from 0 at a fifth of that mean to
 * 255 at five times it. The added 2 keeps noise in black from growing. */
static spf_status even_light(spf_grey even, spf_grey copy, spf_isa isa)
{
    uint8_t cells[(SHORT_SIDE / LIGHT_CELL + 1) * (LONG_SIDE / LIGHT_CELL + 1)];
    int across = copy.width / LIGHT_CELL + 1, down = copy.height / LIGHT_CELL + 1;
    spf_grey light = {cells, across, down, across};
    SPF_TRY(spf_resample(light, spf_grey_view(copy), spf_image_rect(spf_grey_view(copy)), isa));
    SPF_TRY(spf_resample(even, spf_grey_view(light), spf_image_rect(spf_grey_view(light)), isa));
    for (int i = 0; i < copy.width * copy.height; i++) {
        float pixel = copy.pixels[i], mean = even.pixels[i];
        float level = 128 + 200 * (pixel - mean) / (pixel + mean + 2);
        even.pixels[i] = (uint8_t)(int)SPF_CLAMP(level, 0, 255);
    }
    return SPF_OK;
}

/* The view is smaller than the copy and loses its corners, where a subject rarely is. It is drawn
 * over `room`. */
static spf_status try_tilt(spf_findings *found, spf_grey copy, uint8_t *room, float scale,
                           float roll, spf_scope scope)
{
    float shrink = fmaxf((float)SPF_MIN(copy.width, copy.height) / TILTED_SIDE, 1);
    int width = (int)((float)copy.width / shrink), height = (int)((float)copy.height / shrink);
    spf_grey view = {room, width, height, width};
    float x = (float)width / 2, y = (float)height / 2;
    spf_warp(view, spf_grey_view(copy),
             spf_affine_similarity(x, y, x * shrink, y * shrink, shrink, roll));
    scale *= shrink;
    scope.min_size = fmaxf(scope.min_size / shrink, SMALLEST_FACE);
    scope.max_size /= shrink;
    return try_view(found, view, spf_affine_similarity(x, y, x * scale, y * scale, scale, roll),
                    scope);
}

static spf_status try_views(spf_findings *found, spf_grey copy, spf_grey even, float scale,
                            spf_scope scope)
{
    spf_affine to_photo = {.xx = scale, .yy = scale};
    spf_scope wide = {scope.min_size, scope.max_size, CLOSE_BORDER, scope.isa}, close = wide;
    close.min_size = fmaxf(scope.min_size, (float)SPF_MIN(copy.width, copy.height) / 3);
    SPF_TRY(try_view(found, copy, to_photo, close));
    if (found->sure.count > 0)
        return SPF_OK;
    SPF_TRY(even_light(even, copy, scope.isa));
    SPF_TRY(try_view(found, even, to_photo, wide));
    if (found->sure.count > 0)
        return SPF_OK;
    SPF_TRY(try_tilt(found, copy, even.pixels, scale, -tilt, scope));
    return try_tilt(found, copy, even.pixels, scale, tilt, scope);
}

spf_status spf_findings_retry(spf_findings *found, spf_image photo, spf_scope scope)
{
    float shorter = (float)SPF_MIN(photo.width, photo.height);
    float longer = (float)SPF_MAX(photo.width, photo.height);
    float scale = fmaxf(fmaxf(shorter / SHORT_SIDE, longer / LONG_SIDE), 1);
    int width = (int)((float)photo.width / scale), height = (int)((float)photo.height / scale);
    scope.min_size = fmaxf(scope.min_size / scale, SMALLEST_FACE);
    scope.max_size /= scale;
    if (SPF_MIN(width, height) < SMALLEST_FACE || scope.min_size > scope.max_size)
        return SPF_OK;

    uint8_t *pixels = spf_alloc(2, (size_t)width * (size_t)height);
    if (!pixels)
        return SPF_FAIL_MEMORY();
    spf_grey copy = {pixels, width, height, width};
    spf_grey even = {pixels + width * height, width, height, width};
    spf_rect area = {0, 0, (float)width * scale, (float)height * scale};
    spf_status status = spf_resample(copy, photo, area, scope.isa);
    if (status == SPF_OK)
        status = try_views(found, copy, even, scale, scope);
    free(pixels);
    return status;
}
