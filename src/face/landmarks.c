/* From five landmarks to the square that stands for a face, and from that to its portrait.
 *
 * ArcFace-style networks are trained on portraits of 112 x 112 pixels, each the similarity that
 * takes a face's landmarks closest to the five points below. The cascade's aligned square, whose
 * mean landmarks are (0.312, 0.39), (0.688, 0.39), (0.5, 0.602), (0.339, 0.78) and (0.661, 0.78),
 * fits those points with a side of 98.9 pixels. So one pose serves both kinds of detector. */
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "face/face.h"

static const spf_landmarks usual = {{38.29F, 73.53F, 56.03F, 41.55F, 70.73F},
                                    {51.70F, 51.50F, 71.74F, 92.37F, 92.20F}};

const spf_pose spf_portrait_pose = {56, 63.1F, 98.9F, 0};

static float mean(const float values[SPF_LANDMARKS])
{
    float sum = 0;
    for (int k = 0; k < SPF_LANDMARKS; k++)
        sum += values[k];
    return sum / SPF_LANDMARKS;
}

/* With points as complex numbers about their mean, least squares gives landmarks = z * usual for
 * z = sum(landmarks * conj(usual)) / sum(|usual|^2). */
spf_pose spf_landmarks_pose(const spf_landmarks *landmarks)
{
    float from_x = mean(usual.x), from_y = mean(usual.y), real = 0, imaginary = 0, norm = 0;
    float to_x = mean(landmarks->x), to_y = mean(landmarks->y);
    for (int k = 0; k < SPF_LANDMARKS; k++) {
        float ux = usual.x[k] - from_x, uy = usual.y[k] - from_y;
        float x = landmarks->x[k] - to_x, y = landmarks->y[k] - to_y;
        real += x * ux + y * uy;
        imaginary += y * ux - x * uy;
        norm += ux * ux + uy * uy;
    }
    spf_affine to_photo = spf_affine_similarity(
        from_x, from_y, to_x, to_y, hypotf(real, imaginary) / norm, atan2f(imaginary, real));
    return spf_pose_map(spf_portrait_pose, to_photo);
}

/* Turns planes of the grey and its two chromas into red, green and blue. */
static void to_colour(spf_planes planes)
{
    uint8_t *restrict red = planes.of[0].pixels, *restrict green = planes.of[1].pixels;
    uint8_t *restrict blue = planes.of[2].pixels;
    for (int i = 0; i < SPF_PORTRAIT_SIDE * SPF_PORTRAIT_SIDE; i++) {
        int grey = red[i], bluer = 2 * (green[i] - 128), redder = 2 * (blue[i] - 128);
        int greener = -(131 * redder + 49 * bluer) / 256; /* so that spf_luma() gives the grey */
        red[i] = (uint8_t)SPF_CLAMP(grey + redder, 0, 255);
        green[i] = (uint8_t)SPF_CLAMP(grey + greener, 0, 255);
        blue[i] = (uint8_t)SPF_CLAMP(grey + bluer, 0, 255);
    }
}

spf_affine spf_portrait_map(spf_pose pose)
{
    spf_pose from = spf_portrait_pose;
    return spf_affine_similarity(from.x, from.y, pose.x, pose.y, pose.size / from.size, pose.roll);
}

spf_status spf_face_portrait(spf_planes dst, const spf_face *face, spf_pose pose, spf_isa isa)
{
    spf_affine to_crop = spf_portrait_map(pose);
    SPF_TRY(spf_warp_smooth(dst.of, 1, spf_grey_view(face->crop), to_crop, isa));
    const spf_grey *chroma = face->chroma;
    spf_affine to_chroma = {.xx = (float)chroma->width / (float)face->crop.width,
                            .yy = (float)chroma->height / (float)face->crop.height};
    for (int i = 0; i < 2; i++)
        if (chroma->pixels)
            spf_warp(dst.of[1 + i], spf_grey_view(chroma[i]),
                     spf_affine_compose(to_chroma, to_crop));
        else
            memset(dst.of[1 + i].pixels, 128, (size_t)SPF_PORTRAIT_SIDE * SPF_PORTRAIT_SIDE);
    to_colour(dst);
    return SPF_OK;
}
