/* Allocating grey images, and turning callers' images into them. */
#include "image/grey.h"

#include "core/error.h"
#include "core/util.h"

static const spf_pixel_layout layouts[] = {
    [SPF_PIXEL_GREY] = {1, {0, 0, 0}}, [SPF_PIXEL_RGB] = {3, {0, 1, 2}},
    [SPF_PIXEL_BGR] = {3, {2, 1, 0}},  [SPF_PIXEL_RGBA] = {4, {0, 1, 2}},
    [SPF_PIXEL_BGRA] = {4, {2, 1, 0}},
};

spf_pixel_layout spf_image_layout(spf_image image)
{
    return layouts[image.format];
}

spf_status spf_grey_create(spf_grey *out, int width, int height)
{
    *out = (spf_grey){spf_alloc((size_t)width, (size_t)height), width, height, width};
    return out->pixels ? SPF_OK : SPF_FAIL_MEMORY();
}

spf_status spf_image_check(const spf_image *image)
{
    if (!image || !image->pixels || image->width < 1 || image->height < 1)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "the image has no pixels");
    if ((size_t)image->format >= SPF_COUNT(layouts))
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%d is not a pixel format", (int)image->format);
    if (image->width > SPF_MAX_SIDE || image->height > SPF_MAX_SIDE)
        return SPF_FAIL(SPF_ERR_LIMIT, "the image is %d x %d pixels, and the limit is %d a side",
                        image->width, image->height, SPF_MAX_SIDE);
    ptrdiff_t row = (ptrdiff_t)image->width * layouts[image->format].bytes;
    if (image->stride < row && image->stride > -row)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "the image's stride is %td, but a row takes %td bytes",
                        image->stride, row);
    return SPF_OK;
}

spf_status spf_image_to_grey(spf_image *out, uint8_t **owned, const spf_image *image)
{
    *out = *image;
    *owned = NULL;
    if (image->format == SPF_PIXEL_GREY)
        return SPF_OK;
    spf_grey grey;
    SPF_TRY(spf_grey_create(&grey, image->width, image->height));
    spf_pixel_layout layout = layouts[image->format];
    for (int y = 0; y < grey.height; y++) {
        const uint8_t *from = spf_image_row(*image, y);
        uint8_t *to = spf_grey_row(grey, y);
        for (int x = 0; x < grey.width; x++, from += layout.bytes)
            to[x] = spf_luma(from[layout.place[0]], from[1], from[layout.place[2]]);
    }
    *out = spf_grey_view(grey);
    *owned = grey.pixels;
    return SPF_OK;
}

spf_status spf_image_turn(spf_image *out, uint8_t **owned, spf_image image, int quarters)
{
    ptrdiff_t bytes = layouts[image.format].bytes, right = bytes, down = image.stride;
    const uint8_t *corner = image.pixels;
    int width = image.width, height = image.height;
    for (int i = 0; i < quarters; i++) {
        corner += (height - 1) * down;
        ptrdiff_t was_right = right;
        right = -down;
        down = was_right;
        int was_width = width;
        width = height;
        height = was_width;
    }
    uint8_t *to = *owned = spf_alloc((size_t)(width * bytes), (size_t)height);
    if (!to)
        return SPF_FAIL_MEMORY();
    *out = (spf_image){to, width, height, width * bytes, image.format};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int k = 0; k < bytes; k++)
                *to++ = corner[y * down + x * right + k];
    return SPF_OK;
}

spf_image spf_image_part(spf_image image, spf_box box)
{
    const uint8_t *corner =
        spf_image_row(image, box.y) + (ptrdiff_t)box.x * layouts[image.format].bytes;
    return (spf_image){corner, box.width, box.height, image.stride, image.format};
}
