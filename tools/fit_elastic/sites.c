#include "sites.h"

#include <string.h>

#include "core/error.h"
#include "fit.h"

/* Every third kind or so. No combination is fitted either. */
static const char *const left_out[] = {
    "wired-glass",  "stripes", "text",         "dirt",        "ribbed-glass", "sunglasses",
    "printed-mask", "hood",    "ceiling-lamp", "shadow-edge", "backlight",    "overexposed",
    "double-image", "haze",    "hot-pixels",   "blocks",      "halftone",     "guilloche"};

bool is_fitted_kind(size_t kind)
{
    for (size_t i = 0; i < SPF_COUNT(left_out); i++)
        if (strcmp(spf_condition_name(kind), left_out[i]) == 0)
            return false;
    return strcmp(spf_condition_family(kind), "combined") != 0;
}

site site_with(size_t kind, uint64_t seed)
{
    return (site){.seed = seed, .layers[0] = {kind, .scale = 1, .opacity = 1}, .layer_count = 1};
}

/* Blots take any shape, so they come up more often than the others. */
static size_t kind_drawn(spf_random *random)
{
    size_t kind;
    if (spf_random_below(random, 6) == 0 && spf_condition_find(&kind, "blots") == SPF_OK)
        return kind;
    do
        kind = spf_random_below(random, spf_condition_count());
    while (!is_fitted_kind(kind));
    return kind;
}

static layer layer_drawn(spf_random *random)
{
    layer drawn = {kind_drawn(random), .scale = 1, .opacity = 1};
    if (spf_random_below(random, 3) == 0)
        return drawn;
    drawn.right = (float)(0.12 * spf_random_normal(random));
    drawn.down = (float)(0.15 * spf_random_normal(random));
    drawn.scale = (float)exp(0.25 * spf_random_normal(random));
    drawn.roll = (float)(0.5 * spf_random_normal(random));
    drawn.opacity = (float)fmin(1, spf_random_between(random, 0.15, 1.15));
    return drawn;
}

site site_drawn(spf_random *random)
{
    site drawn = {.seed = spf_random_next(random)};
    drawn.layer_count = spf_random_below(random, 10) < 3 ? 2 : 1;
    for (size_t i = 0; i < drawn.layer_count; i++)
        drawn.layers[i] = layer_drawn(random);
    drawn.cropped = spf_random_below(random, 4) == 0;
    drawn.zoom = spf_random_between(random, 0, 1.8);
    return drawn;
}

static spf_status draw_layer(spf_face *face, layer one, uint64_t seed, uint64_t photo)
{
    spf_grey crop = face->crop;
    size_t size = (size_t)crop.width * (size_t)crop.height;
    uint8_t before[SPF_CROP_PIXELS];
    memcpy(before, crop.pixels, size);
    spf_pose pose = spf_rect_pose(face->box);
    pose = (spf_pose){pose.x + one.right * pose.size, pose.y + one.down * pose.size,
                      one.scale * pose.size, one.roll};
    spf_canvas canvas = {crop.pixels, crop.width, crop.height, crop.stride, SPF_PIXEL_GREY};
    SPF_TRY(spf_condition_draw(canvas, one.kind, pose, seed, photo));
    for (size_t i = 0; i < size; i++)
        crop.pixels[i] =
            (uint8_t)((float)before[i] + one.opacity * (float)(crop.pixels[i] - before[i]));
    return SPF_OK;
}

static spf_status align_again(spf_face **face)
{
    spf_face *drawn = *face;
    spf_image image = spf_face_image(drawn);
    spf_detection where = {.box = spf_rect_in_photo(drawn->box, 1)};
    spf_status status = spf_face_cut(face, &image, NULL, &where, NULL);
    spf_face_free(drawn);
    return status;
}

spf_status site_apply(spf_face **out, const site *at, const spf_face *face, uint64_t photo,
                      bool realign)
{
    SPF_TRY(spf_face_create(out, face->crop.width, face->crop.height, false));
    spf_face *copy = *out;
    memcpy(copy->crop.pixels, face->crop.pixels,
           (size_t)face->crop.width * (size_t)face->crop.height);
    copy->box = face->box;
    copy->cropped = face->cropped || at->cropped;
    for (size_t i = 0; i < at->layer_count; i++)
        SPF_TRY(draw_layer(copy, at->layers[i], at->seed, photo));
    if (at->cropped)
        copy->box = spf_face_area(face, view_at(at->zoom).frame);
    return realign && at->layer_count && !copy->cropped ? align_again(out) : SPF_OK;
}
