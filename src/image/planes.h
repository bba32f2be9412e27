/* Colour pictures as three grey planes, which is how networks take them. */
#ifndef SPF_IMAGE_PLANES_H
#define SPF_IMAGE_PLANES_H

#include "image/resample.h"

/* Red, green and blue, all of one size. A grey picture may be the same plane three times. */
typedef struct spf_planes {
    spf_grey of[3];
} spf_planes;

/* Lays the planes out one after another in 3 x width x height bytes. */
spf_planes spf_planes_over(uint8_t *pixels, int width, int height);

/* Uninitialised pixels. Release with free(out->of[0].pixels). */
spf_status spf_planes_create(spf_planes *out, int width, int height);

/* The part inside a box that lies within the planes. */
spf_planes spf_planes_part(spf_planes planes, spf_box box);

/* spf_resample() from an image of any format. */
spf_status spf_planes_resample(spf_planes dst, spf_image src, spf_rect area, spf_isa isa);

/* spf_warp_smooth() from an image of any format. */
spf_status spf_planes_warp(spf_planes dst, spf_image src, spf_affine to_src, spf_isa isa);

/* Brings out a picture that is dim, hazy or deep in shadow, going by the green levels inside the
 * box. It leaves a well-lit one as it is. */
void spf_planes_brighten(spf_planes planes, spf_box box);

/* Writes the planes' grey. */
void spf_planes_to_grey(spf_grey dst, spf_planes src);

#endif
