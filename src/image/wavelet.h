/* The low band of Daubechies' D4 wavelet transform, periodic and at unit gain. */
#ifndef SPF_IMAGE_WAVELET_H
#define SPF_IMAGE_WAVELET_H

#include "image/grey.h"

/* Halves a square image `levels` times, at most 3, into band[], row by row. Its side must divide
 * that often. Results are within a twentieth of a grey level of the exact ones. */
spf_status spf_wavelet_low_band(float *band, spf_image src, int levels, spf_isa isa);

#endif
