/* Cutting a face out of a photo.
 *
 * A detected face is registered, and keeps the whole head with some margin, upright, so that any
 * method can take its own frame later. An image that is already cropped keeps its own pixels, since
 * even one resampling blurs the texture that LBP reads. Both are shrunk if they are large, and
 * never enlarged. */
#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "face/align.h"
#include "image/resample.h"

/* The crop around a detected face, and the most pixels that its box keeps a side. */
static const spf_frame head = {1.4F, 1.7F, 0.43F};
static const float largest_box = 112;

static int at_least_one(double pixels)
{
    return SPF_MAX((int)pixels, 1);
}

/* `to_photo` maps the crop to the photo. */
static spf_status cut_mask(spf_face *face, const spf_image *mask, spf_image photo,
                           spf_affine to_photo)
{
    spf_image grey;
    uint8_t *owned;
    SPF_TRY(spf_image_to_grey(&grey, &owned, mask));
    float sx = (float)grey.width / (float)photo.width;
    float sy = (float)grey.height / (float)photo.height;
    spf_warp_nearest(face->mask, grey,
                     (spf_affine){to_photo.xx * sx, to_photo.xy * sx, to_photo.x0 * sx,
                                  to_photo.yx * sy, to_photo.yy * sy, to_photo.y0 * sy});
    free(owned);
    bool marked = false;
    for (int i = 0; i < face->mask.width * face->mask.height; i++) {
        uint8_t *label = &face->mask.pixels[i];
        *label = *label < 64 ? SPF_MASK_BACKGROUND : *label < 192 ? SPF_MASK_HAIR : SPF_MASK_FACE;
        marked |= *label != SPF_MASK_BACKGROUND;
    }
    if (!marked)
        return SPF_FAIL(
            SPF_ERR_ARGUMENT,
            "the mask is dark all over the face; mark the face in white and the hair in mid-grey");
    return SPF_OK;
}

static spf_status cut_whole(spf_face **out, spf_affine *to_photo, spf_image photo, bool masked,
                            spf_isa isa)
{
    double keep = fmin(1, sqrt(SPF_CROP_PIXELS / ((double)photo.width * photo.height)));
    int width = at_least_one(photo.width * keep), height = at_least_one(photo.height * keep);
    SPF_TRY(spf_face_create(out, width, height, masked));
    (*out)->cropped = true;
    *to_photo = (spf_affine){.xx = (float)photo.width / (float)width,
                             .yy = (float)photo.height / (float)height};
    return spf_resample((*out)->crop, photo, spf_image_rect(photo), isa);
}

/* Averages the photo down by `scale` around the pose before turning it, which would alias. */
static spf_status shrink_and_warp(spf_grey crop, spf_image photo, spf_affine to_photo, float scale,
                                  spf_isa isa)
{
    float width = (float)crop.width, height = (float)crop.height;
    float across = ceilf((fabsf(to_photo.xx) * width + fabsf(to_photo.xy) * height) / scale) + 2;
    float down = ceilf((fabsf(to_photo.yx) * width + fabsf(to_photo.yy) * height) / scale) + 2;
    spf_rect area = {to_photo.x0 +
                         (to_photo.xx * width + to_photo.xy * height - across * scale) / 2,
                     to_photo.y0 + (to_photo.yx * width + to_photo.yy * height - down * scale) / 2,
                     across * scale, down * scale};
    spf_grey shrunk;
    SPF_TRY(spf_grey_create(&shrunk, (int)across, (int)down));
    spf_status status = spf_resample(shrunk, photo, area, isa);
    if (status == SPF_OK)
        spf_warp(crop, spf_grey_view(shrunk),
                 (spf_affine){to_photo.xx / scale, to_photo.xy / scale,
                              (to_photo.x0 - area.x) / scale, to_photo.yx / scale,
                              to_photo.yy / scale, (to_photo.y0 - area.y) / scale});
    free(shrunk.pixels);
    return status;
}

spf_pose spf_detection_pose(const spf_detection *where)
{
    spf_box box = where->box;
    return (spf_pose){(float)box.x + (float)box.width / 2, (float)box.y + (float)box.height / 2,
                      (float)box.width, where->roll * (float)(SPF_PI / 180)};
}

static spf_status cut_head(spf_face **out, spf_affine *to_photo, spf_image photo, bool masked,
                           const spf_detection *where, spf_isa isa)
{
    spf_pose pose = spf_detection_pose(where);
    SPF_TRY(spf_align(&pose, photo, isa));

    float side = fminf(pose.size, largest_box), scale = pose.size / side;
    int width = at_least_one(ceilf(side * head.width));
    int height = at_least_one(ceilf(side * head.height));
    SPF_TRY(spf_face_create(out, width, height, masked));
    spf_rect square = {((float)width - side) / 2, (float)height / 2 - side * head.centre, side,
                       side};
    (*out)->box = square;
    *to_photo = spf_affine_similarity(square.x + side / 2, square.y + side / 2, pose.x, pose.y,
                                      scale, pose.roll);
    if (scale > 1.25F)
        return shrink_and_warp((*out)->crop, photo, *to_photo, scale, isa);
    spf_warp((*out)->crop, photo, *to_photo);
    return SPF_OK;
}

static spf_status check_detection(const spf_detection *where, const spf_image *photo)
{
    spf_box box = where->box;
    int longest = 4 * SPF_MAX(photo->width, photo->height);
    if (box.width < 1 || box.height < 1 || box.width > longest || box.height > longest ||
        box.x <= -box.width || box.y <= -box.height || box.x >= photo->width ||
        box.y >= photo->height || !(fabsf(where->roll) <= 360))
        return SPF_FAIL(SPF_ERR_ARGUMENT, "a face at %d,%d of %d x %d pixels is not in the photo",
                        box.x, box.y, box.width, box.height);
    return SPF_OK;
}

static spf_status check_mask(const spf_image *mask, const spf_image *photo)
{
    SPF_TRY(spf_image_check(mask));
    double expected = (double)mask->width * photo->height / photo->width;
    if (fabs(expected - mask->height) > 1 + 0.02 * expected)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "the mask, %d x %d pixels, is not the photo's shape",
                        mask->width, mask->height);
    return SPF_OK;
}

spf_status spf_face_cut(spf_face **out, const spf_image *photo, const spf_image *mask,
                        const spf_detection *where, const spf_find_options *options)
{
    SPF_REQUIRE(out);
    *out = NULL;
    spf_find_options find;
    SPF_TRY(spf_find_options_check(&find, options));
    SPF_TRY(spf_image_check(photo));
    SPF_TRY(mask ? check_mask(mask, photo) : SPF_OK);
    SPF_TRY(where ? check_detection(where, photo) : SPF_OK);

    spf_image grey;
    uint8_t *owned;
    SPF_TRY(spf_image_to_grey(&grey, &owned, photo));
    spf_face *face = NULL;
    spf_affine to_photo;
    spf_status status = where ? cut_head(&face, &to_photo, grey, mask, where, find.isa)
                              : cut_whole(&face, &to_photo, grey, mask, find.isa);
    if (status == SPF_OK && mask)
        status = cut_mask(face, mask, grey, to_photo);
    free(owned);
    if (status != SPF_OK) {
        spf_face_free(face);
        return status;
    }
    spf_rect area = where ? spf_box_rect(where->box) : spf_image_rect(*photo);
    face->photo_box = spf_rect_in_photo(area, find.scale);
    *out = face;
    return SPF_OK;
}
