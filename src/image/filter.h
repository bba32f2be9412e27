/* Filters on grey images. A window is an odd square around the pixel, and outside the source its
 * border pixels repeat. dst has the size of src, and may be the same pixels. */
#ifndef SPF_IMAGE_FILTER_H
#define SPF_IMAGE_FILTER_H

#include "image/grey.h"

enum { SPF_MAX_WINDOW = 63 };

/* The least and the greatest value in each window. */
spf_status spf_erode(spf_grey dst, spf_image src, int window, spf_isa isa);
spf_status spf_dilate(spf_grey dst, spf_image src, int window, spf_isa isa);

/* The median of each 5 x 5 window. */
spf_status spf_median(spf_grey dst, spf_image src, spf_isa isa);

/* A Gaussian blur whose deviation is 0.15 window + 0.35 pixels, as is usual for a given window. */
spf_status spf_gaussian(spf_grey dst, spf_image src, int window, spf_isa isa);

/* 255 (x - min) / (max - min) over each window, rounded; 0 where the window is flat. */
spf_status spf_normalise_windows(spf_grey dst, spf_image src, int window, spf_isa isa);

/* a - b, or 0 where that is negative. */
void spf_subtract(spf_grey dst, spf_image a, spf_image b, spf_isa isa);

/* src where the mask is 255, `fill` where it is 0, and a mixture in between. */
void spf_apply_mask(spf_grey dst, spf_image src, spf_image mask, uint8_t fill, spf_isa isa);

/* The least and the greatest pixel of an image with no gap between rows. */
spf_range spf_image_range(spf_image image, spf_isa isa);

/* Stretches such an image to 0..255, in place; a flat one becomes 0. */
void spf_stretch(spf_grey image, spf_isa isa);

#endif
