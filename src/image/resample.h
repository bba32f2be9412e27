/* Scaling and turning grey images. Outside the source, its border pixels repeat. */
#ifndef SPF_IMAGE_RESAMPLE_H
#define SPF_IMAGE_RESAMPLE_H

#include "image/grey.h"

/* Fills dst with `area` of src: by area averaging along an axis that shrinks, and linearly along
 * one that grows. Whole pixels at their own size are copied exactly. */
spf_status spf_resample(spf_grey dst, spf_image src, spf_rect area, spf_isa isa);

/* The same into one plane from a grey image, or into red, green and blue from any. */
spf_status spf_resample_channels(const spf_grey *dst, int channels, spf_image src, spf_rect area,
                                 spf_isa isa);

/* Maps a point (x, y) to (xx x + xy y + x0, yx x + yy y + y0), in spf_rect's coordinates. */
typedef struct spf_affine {
    float xx, xy, x0, yx, yy, y0;
} spf_affine;

/* The map that turns by `radians` clockwise, scales, and takes (from_x, from_y) to (to_x, to_y). */
spf_affine spf_affine_similarity(float from_x, float from_y, float to_x, float to_y, float scale,
                                 float radians);

/* The map that applies `first` and then `second`. */
spf_affine spf_affine_compose(spf_affine second, spf_affine first);

/* Fills dst by sampling src bilinearly where `to_src` maps each pixel. Nothing is averaged. */
void spf_warp(spf_grey dst, spf_image src, spf_affine to_src);

/* Warps by a similarity, and first averages the source down if that shrinks it. The channels are
 * as for spf_resample_channels(). */
spf_status spf_warp_smooth(const spf_grey *dst, int channels, spf_image src, spf_affine to_src,
                           spf_isa isa);

/* Like spf_warp() with the nearest pixel, for labels. Outside the source it gives 0. */
void spf_warp_nearest(spf_grey dst, spf_image src, spf_affine to_src);

#endif
