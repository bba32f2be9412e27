/* From five landmarks to the square that stands for a face.
 *
 * ArcFace-style networks are trained on portraits of 112 x 112 pixels, each the similarity that
 * takes a face's landmarks closest to the five points below. The cascade's aligned square, whose
 * mean landmarks are (0.312, 0.39), (0.688, 0.39), (0.5, 0.602), (0.339, 0.78) and (0.661, 0.78),
 * fits those points with a side of 98.9 pixels. So one pose serves both kinds of detector. */
#include "face/face.h"

static const spf_landmarks usual = {{38.29F, 73.53F, 56.03F, 41.55F, 70.73F},
                                    {51.70F, 51.50F, 71.74F, 92.37F, 92.20F}};

const spf_frame spf_portrait_frame = {1.132F, 1.132F, 0.428F};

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
    float side = SPF_PORTRAIT_SIDE / spf_portrait_frame.width, middle = SPF_PORTRAIT_SIDE / 2.0F;
    return spf_pose_map(
        (spf_pose){middle, middle + side * (0.5F - spf_portrait_frame.centre), side, 0}, to_photo);
}

spf_status spf_portrait_cut(spf_planes dst, spf_image photo, spf_pose pose, spf_isa isa)
{
    float side = SPF_PORTRAIT_SIDE / spf_portrait_frame.width, middle = SPF_PORTRAIT_SIDE / 2.0F;
    return spf_planes_warp(dst, photo,
                           spf_affine_similarity(middle,
                                                 middle + side * (0.5F - spf_portrait_frame.centre),
                                                 pose.x, pose.y, pose.size / side, pose.roll),
                           isa);
}
