/* Cutting a face out of a photo.
 *
 * A detected face is aligned, and keeps the whole head with some margin, upright, so that any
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

spf_pose spf_detection_pose(const spf_detection *where)
{
    spf_box box = where->box;
    return (spf_pose){(float)box.x + (float)box.width / 2, (float)box.y + (float)box.height / 2,
                      (float)box.width, where->roll * (float)(SPF_PI / 180)};
}

/* A colour photo is turned grey only here, where it is small. */
static spf_status fill_crop(spf_grey crop, spf_image photo, spf_affine to_photo, spf_isa isa)
{
    if (photo.format == SPF_PIXEL_GREY)
        return spf_warp_smooth(&crop, 1, photo, to_photo, isa);
    spf_planes colour;
    SPF_TRY(spf_planes_create(&colour, crop.width, crop.height));
    spf_status status = spf_planes_warp(colour, photo, to_photo, isa);
    if (status == SPF_OK)
        spf_planes_to_grey(crop, colour);
    free(colour.of[0].pixels);
    return status;
}

static spf_status cut_head(spf_face **out, spf_affine *to_photo, spf_image photo, bool masked,
                           spf_pose pose, spf_isa isa)
{
    float side = fminf(pose.size, largest_box), scale = pose.size / side;
    int width = at_least_one(ceilf(side * head.width));
    int height = at_least_one(ceilf(side * head.height));
    SPF_TRY(spf_face_create(out, width, height, masked));
    spf_rect square = {((float)width - side) / 2, (float)height / 2 - side * head.centre, side,
                       side};
    (*out)->box = square;
    *to_photo = spf_affine_similarity(square.x + side / 2, square.y + side / 2, pose.x, pose.y,
                                      scale, pose.roll);
    return fill_crop((*out)->crop, photo, *to_photo, isa);
}

static spf_status cut_by_landmarks(spf_face **out, spf_affine *to_photo, spf_image photo,
                                   bool masked, const spf_detection *where, spf_isa isa)
{
    spf_pose pose = spf_landmarks_pose(&where->landmarks), box = spf_detection_pose(where);
    if (!(pose.size > box.size / 4 && pose.size < 4 * box.size &&
          hypotf(pose.x - box.x, pose.y - box.y) < 2 * box.size))
        return SPF_FAIL(SPF_ERR_ARGUMENT, "the landmarks do not lie in the face's box");
    SPF_TRY(cut_head(out, to_photo, photo, masked, pose, isa));
    (*out)->confidence = where->confidence;
    return spf_face_add_portrait(*out, photo, pose, isa);
}

static spf_status cut_in_grey(spf_face **out, spf_affine *to_photo, spf_image photo, bool masked,
                              const spf_detection *where, spf_isa isa)
{
    spf_image grey;
    uint8_t *owned;
    SPF_TRY(spf_image_to_grey(&grey, &owned, &photo));
    spf_pose pose = where ? spf_detection_pose(where) : (spf_pose){0};
    spf_status status = where ? spf_align(&pose, grey, isa) : SPF_OK;
    if (status == SPF_OK)
        status = where ? cut_head(out, to_photo, grey, masked, pose, isa)
                       : cut_whole(out, to_photo, grey, masked, isa);
    free(owned);
    return status;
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

    spf_face *face = NULL;
    spf_affine to_photo;
    spf_status status = where && find.detector == SPF_DETECTOR_NETWORK && where->has_landmarks
                            ? cut_by_landmarks(&face, &to_photo, *photo, mask, where, find.isa)
                            : cut_in_grey(&face, &to_photo, *photo, mask, where, find.isa);
    if (status == SPF_OK && mask)
        status = cut_mask(face, mask, *photo, to_photo);
    if (status != SPF_OK) {
        spf_face_free(face);
        return status;
    }
    spf_rect area = where ? spf_box_rect(where->box) : spf_image_rect(*photo);
    face->photo_box = spf_rect_in_photo(area, find.scale);
    *out = face;
    return SPF_OK;
}
