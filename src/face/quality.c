/* Whether a face is good enough to enrol.
 *
 * The part from the brows to the mouth is averaged down to 32 x 32, so that no figure depends on
 * the photo's resolution or background. With L_s the Laplacian over pixels s apart:
 *
 *     light     = the 95th percentile of the grey levels
 *     contrast  = rms(L_3)
 *     sharpness = rms(L_1) / rms(L_3)
 *
 * Sharpness does not change with exposure. It is 1/9 for a smooth picture, near 1 for noise, and
 * 0.25 to 0.6 for the faces of ORL, Yale and Caltech. The limits lie well outside what those sets
 * and LFW show. Light is taken from the highlights, which dark skin has too. */
#include "face/quality.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "image/resample.h"

enum { SIDE = 32, REACH = 3, MIN_SIZE = 32, MIN_LIGHT = 36, MIN_CONTRAST = 8 };

/* The lower one is where a Gaussian blur of 1/37 of a face's width takes a typical photo. */
static const double min_sharpness = 0.185, max_sharpness = 0.78;

typedef struct measures {
    int size, light;
    double contrast, sharpness;
    double symmetry; /* 0 to 1, from the correlation of L_3 with its mirror image */
} measures;

static int laplacian(const uint8_t *pixel, int step)
{
    return 4 * *pixel - pixel[-step] - pixel[step] - pixel[-step * SIDE] - pixel[step * SIDE];
}

static int highlights(const uint8_t *pixels)
{
    int counts[256] = {0};
    for (int i = 0; i < SIDE * SIDE; i++)
        counts[pixels[i]]++;
    int level = 255;
    for (int above = counts[level]; above <= SIDE * SIDE / 20; above += counts[level])
        level--;
    return level;
}

static spf_status measure(measures *out, const spf_face *face)
{
    uint8_t pixels[SIDE * SIDE];
    spf_rect box = face->box;
    spf_rect middle = {box.x + 0.15F * box.width, box.y + 0.2F * box.height, 0.7F * box.width,
                       0.7F * box.height};
    SPF_TRY(spf_resample((spf_grey){pixels, SIDE, SIDE, SIDE}, spf_grey_view(face->crop), middle,
                         SPF_ISA_BEST));

    /* 26 x 26 terms of at most 1020^2 fit an int. */
    int fine = 0, coarse = 0, mirrored = 0;
    for (int y = REACH; y < SIDE - REACH; y++)
        for (int x = REACH; x < SIDE - REACH; x++) {
            const uint8_t *row = pixels + y * SIDE;
            int near = laplacian(row + x, 1), far = laplacian(row + x, REACH);
            fine += near * near;
            coarse += far * far;
            mirrored += far * laplacian(row + SIDE - 1 - x, REACH);
        }
    double energy = SPF_MAX(coarse, 1);
    *out = (measures){.size = (int)lrintf(fminf(box.width, box.height)),
                      .light = highlights(pixels),
                      .contrast = sqrt(coarse) / (SIDE - 2 * REACH),
                      .sharpness = sqrt(fine / energy),
                      .symmetry = (1 + mirrored / energy) / 2};
    return SPF_OK;
}

#define FAULT(fault, ...) (spf_error_set(__VA_ARGS__), (fault))

static spf_face_fault judge(measures face)
{
    if (face.size < MIN_SIZE)
        return FAULT(SPF_FAULT_SMALL, "the face is too small: %d pixels across, and %d are needed",
                     face.size, MIN_SIZE);
    if (face.contrast < 1)
        return FAULT(face.light < MIN_LIGHT ? SPF_FAULT_DARK : SPF_FAULT_NO_FACE,
                     "the image is blank%s", face.light < MIN_LIGHT ? " or too dark" : "");
    if (face.light < MIN_LIGHT)
        return FAULT(SPF_FAULT_DARK,
                     "the face is too dark: its highlights reach %d of 255, and %d are needed",
                     face.light, MIN_LIGHT);
    if (face.sharpness < min_sharpness)
        return FAULT(SPF_FAULT_BLURRED, "the face is too blurred");
    if (face.contrast < MIN_CONTRAST)
        return FAULT(SPF_FAULT_BLURRED, "the image is nearly blank: too blurred or washed out");
    if (face.sharpness > max_sharpness)
        return FAULT(SPF_FAULT_NO_FACE, "the image is noise or a fine pattern, not a face");
    return SPF_FAULT_NONE;
}

/* Rises from 0 towards 1, and is a half at `half`. */
static double saturate(double value, double half)
{
    return value / (value + half);
}

spf_status spf_face_measure(spf_face_quality *out, const spf_face *face)
{
    measures found;
    SPF_TRY(measure(&found, face));
    *out = (spf_face_quality){.fault = judge(found), .light = found.light};
    if (out->fault == SPF_FAULT_NONE)
        out->quality = saturate(found.size, MIN_SIZE) * saturate(found.light, MIN_LIGHT) *
                       saturate(found.sharpness - min_sharpness, 0.1) * found.symmetry;
    return SPF_OK;
}
