/* The spectroface of a square picture. */
#ifndef SPF_METHODS_VOTE_SPECTRUM_H
#define SPF_METHODS_VOTE_SPECTRUM_H

#include <spectroface/method.h>

#include "image/grey.h"
#include "methods/vote/kernels.h"

enum { SPF_SPECTRUM_RADII = 30, SPF_SPECTRUM_SIZE = SPF_SPECTRUM_RADII * SPF_BAND };

typedef struct spf_spectrum_options {
    int order;  /* 1 or 2 */
    int offset; /* the c of log(c + x) */
    bool padding;
} spf_spectrum_options;

/* Tables that do not depend on the picture. */
typedef struct spf_spectrum {
    spf_isa isa;
    int order;
    int density;       /* frequencies computed per cycle: 2 with padding, or else 1 */
    float gain, scale; /* of the logarithm */
    float across[2][SPF_HALF_BAND][SPF_BAND];  /* cosines and sines by position and frequency */
    float down[2][SPF_BAND][SPF_HALF_BAND];    /* the same, transposed */
    spf_spectrum_tap log_polar[SPF_BAND_AREA]; /* between the second order's two transforms */
    spf_spectrum_tap taps[SPF_SPECTRUM_SIZE];  /* after the last transform */
} spf_spectrum;

void spf_spectrum_init(spf_spectrum *spectrum, spf_spectrum_options options, spf_isa isa);

/* Somebody who wants to see each stage. */
typedef struct spf_observer {
    spf_picture_fn *receive;
    void *user;
} spf_observer;

/* `observer` may be NULL, here and below. */
static inline spf_status spf_observe(const spf_observer *observer, const char *stage,
                                     spf_image picture)
{
    return observer ? observer->receive(observer->user, stage, 0, &picture) : SPF_OK;
}

/* The picture's side is SPF_BAND times 1, 2, 4 or 8, and it has no gap between rows. */
spf_status spf_spectrum_describe(uint8_t out[SPF_SPECTRUM_SIZE], const spf_spectrum *spectrum,
                                 spf_image picture, const spf_observer *observer);

#endif
