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

/* Sets the crop, and any chroma, from colour planes of the crop's size, which it overwrites. */
static spf_status split_colour(spf_face *face, spf_planes colour, spf_isa isa)
{
    spf_planes_to_grey(face->crop, colour);
    const uint8_t *grey = face->crop.pixels;
    for (int i = 0; i < 2; i++) {
        spf_grey plane = colour.of[i ? 0 : 2];
        for (int k = 0; k < plane.width * plane.height; k++)
            plane.pixels[k] = (uint8_t)((256 + plane.pixels[k] - grey[k]) / 2);
        spf_image whole = spf_grey_view(plane);
        SPF_TRY(spf_resample(face->chroma[i], whole, spf_image_rect(whole), isa));
    }
    return SPF_OK;
}

/* One cut. The photo is grey unless the face keeps its chroma. */
typedef struct cut {
    spf_face *face;
    spf_affine to_photo; /* from the crop */
    spf_image photo;
    unsigned planes;
    spf_isa isa;
} cut;

static spf_status sample(const spf_grey *dst, int channels, const cut *job)
{
    return job->face->cropped ? spf_resample_channels(dst, channels, job->photo,
                                                      spf_image_rect(job->photo), job->isa)
                              : spf_warp_smooth(dst, channels, job->photo, job->to_photo, job->isa);
}

static spf_status fill(const cut *job)
{
    spf_grey crop = job->face->crop;
    if (!(job->planes & SPF_WITH_CHROMA))
        return sample(&crop, 1, job);
    spf_planes colour;
    SPF_TRY(spf_planes_create(&colour, crop.width, crop.height));
    spf_status status = sample(colour.of, 3, job);
    if (status == SPF_OK)
        status = split_colour(job->face, colour, job->isa);
    free(colour.of[0].pixels);
    return status;
}

static spf_status cut_whole(cut *job)
{
    spf_image photo = job->photo;
    double keep = fmin(1, sqrt(SPF_CROP_PIXELS / ((double)photo.width * photo.height)));
    int width = at_least_one(photo.width * keep), height = at_least_one(photo.height * keep);
    SPF_TRY(spf_face_create(&job->face, width, height, job->planes));
    job->face->cropped = true;
    job->to_photo = (spf_affine){.xx = (float)photo.width / (float)width,
                                 .yy = (float)photo.height / (float)height};
    return fill(job);
}

spf_pose spf_detection_pose(const spf_detection *where)
{
    spf_box box = where->box;
    return (spf_pose){(float)box.x + (float)box.width / 2, (float)box.y + (float)box.height / 2,
                      (float)box.width, where->roll * (float)(SPF_PI / 180)};
}

static spf_status cut_head(cut *job, spf_pose pose)
{
    float side = fminf(pose.size, largest_box), scale = pose.size / side;
    int width = at_least_one(ceilf(side * head.width));
    int height = at_least_one(ceilf(side * head.height));
    SPF_TRY(spf_face_create(&job->face, width, height, job->planes));
    spf_rect square = {((float)width - side) / 2, (float)height / 2 - side * head.centre, side,
                       side};
    job->face->box = square;
    job->to_photo = spf_affine_similarity(square.x + side / 2, square.y + side / 2, pose.x, pose.y,
                                          scale, pose.roll);
    return fill(job);
}

static spf_status cut_by_landmarks(cut *job, const spf_detection *where)
{
    spf_pose pose = spf_landmarks_pose(&where->landmarks), box = spf_detection_pose(where);
    if (!(pose.size > box.size / 4 && pose.size < 4 * box.size &&
          hypotf(pose.x - box.x, pose.y - box.y) < 2 * box.size))
        return SPF_FAIL(SPF_ERR_ARGUMENT, "the landmarks do not lie in the face's box");
    return cut_head(job, pose);
}

static spf_status cut_by_box(cut *job, const spf_detection *where)
{
    spf_pose pose = spf_detection_pose(where);
    SPF_TRY(spf_align(&pose, job->photo, job->isa));
    return cut_head(job, pose);
}

/* With `where` NULL the whole photo is the face. */
static spf_status cut_face(cut *job, const spf_detection *where, spf_detector detector)
{
    bool for_network = detector == SPF_DETECTOR_NETWORK && (!where || where->has_landmarks);
    uint8_t *owned = NULL;
    spf_image photo = job->photo;
    if (for_network && photo.format != SPF_PIXEL_GREY)
        job->planes |= SPF_WITH_CHROMA;
    else
        SPF_TRY(spf_image_to_grey(&job->photo, &owned, &photo));
    spf_status status = !where        ? cut_whole(job)
                        : for_network ? cut_by_landmarks(job, where)
                                      : cut_by_box(job, where);
    free(owned);
    return status;
}

/* The detection in the pixels of a photo that is `scale` times the image's size. */
static spf_detection in_photo(spf_detection found, const spf_find_options *options)
{
    found.box = spf_rect_in_photo(spf_box_rect(found.box), options->scale);
    found.has_landmarks = options->detector == SPF_DETECTOR_NETWORK && found.has_landmarks;
    for (int k = 0; k < SPF_LANDMARKS; k++) {
        found.landmarks.x[k] =
            found.has_landmarks ? found.landmarks.x[k] * (float)options->scale : 0;
        found.landmarks.y[k] =
            found.has_landmarks ? found.landmarks.y[k] * (float)options->scale : 0;
    }
    return found;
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

    cut job = {.photo = *photo, .planes = mask ? SPF_WITH_MASK : 0, .isa = find.isa};
    spf_status status = cut_face(&job, where, find.detector);
    if (status == SPF_OK && mask)
        status = cut_mask(job.face, mask, *photo, job.to_photo);
    if (status != SPF_OK) {
        spf_face_free(job.face);
        return status;
    }
    spf_detection whole = {.box = {0, 0, photo->width, photo->height}};
    job.face->found = in_photo(where ? *where : whole, &find);
    *out = job.face;
    return SPF_OK;
}
