/* Grey images. Operations read an spf_image of SPF_PIXEL_GREY and write an spf_grey. */
#ifndef SPF_IMAGE_GREY_H
#define SPF_IMAGE_GREY_H

#include <math.h>
#include <spectroface/base.h>

/* Pixels that may be written. */
typedef struct spf_grey {
    uint8_t *pixels;
    int width, height;
    ptrdiff_t stride;
} spf_grey;

/* An area in continuous coordinates: pixel (i, j) covers i to i + 1 and j to j + 1. */
typedef struct spf_rect {
    float x, y, width, height;
} spf_rect;

/* Grey levels from `low` to `high`. */
typedef struct spf_range {
    uint8_t low, high;
} spf_range;

typedef struct spf_pixel_layout {
    int bytes;
    int place[3]; /* of red, green and blue */
} spf_pixel_layout;

spf_pixel_layout spf_image_layout(spf_image image);

/* Uninitialised pixels with no gap between rows. Release with free(out->pixels). */
spf_status spf_grey_create(spf_grey *out, int width, int height);

/* Checks a caller's image: SPF_ERR_ARGUMENT or SPF_ERR_LIMIT. */
spf_status spf_image_check(const spf_image *image);

/* Gives a checked image in grey (BT.601 weights). *owned is for free(): NULL if the image was grey
 * already and *out is the image itself. */
spf_status spf_image_to_grey(spf_image *out, uint8_t **owned, const spf_image *image);

/* Copies an image of any format, turned clockwise by 0 to 3 quarters. *owned is for free(). */
spf_status spf_image_turn(spf_image *out, uint8_t **owned, spf_image image, int quarters);

/* The part of an image, of any format, inside a box that lies within it. */
spf_image spf_image_part(spf_image image, spf_box box);

static inline uint8_t spf_luma(int red, int green, int blue)
{
    return (uint8_t)((77 * red + 150 * green + 29 * blue + 128) >> 8);
}

static inline spf_image spf_grey_view(spf_grey grey)
{
    return (spf_image){grey.pixels, grey.width, grey.height, grey.stride, SPF_PIXEL_GREY};
}

static inline uint8_t *spf_grey_row(spf_grey grey, int y)
{
    return grey.pixels + y * grey.stride;
}

static inline const uint8_t *spf_image_row(spf_image image, int y)
{
    return image.pixels + y * image.stride;
}

static inline spf_rect spf_box_rect(spf_box box)
{
    return (spf_rect){(float)box.x, (float)box.y, (float)box.width, (float)box.height};
}

/* An area of a shrunk image, in the whole pixels of a photo that is `scale` times as large. */
static inline spf_box spf_rect_in_photo(spf_rect area, double scale)
{
    return (spf_box){(int)lrint(area.x * scale), (int)lrint(area.y * scale),
                     (int)lrint(area.width * scale), (int)lrint(area.height * scale)};
}

static inline spf_rect spf_image_rect(spf_image image)
{
    return (spf_rect){0, 0, (float)image.width, (float)image.height};
}

#endif
