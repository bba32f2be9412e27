/* From a face to the local spectrum at each position. */
#ifndef SPF_ELASTIC_SPECTRA_H
#define SPF_ELASTIC_SPECTRA_H

#include "face/face.h"
#include "methods/elastic/kernels.h"

/* What is taken of a detected face: from the forehead to the chin, and from cheek to cheek. */
extern const spf_frame spf_elastic_frame;

/* A filter that is one pass along the rows and one down the columns. */
typedef struct spf_separable {
    spf_taps across, down;
} spf_separable;

typedef struct spf_filter_bank {
    spf_isa isa;
    const spf_elastic_kernels *kernels;
    float logarithm[256];
    spf_separable surround, smooth;
    spf_separable waves[SPF_RINGS][SPF_ANGLES / 2 + 1][2]; /* the cosines, then the sines */
} spf_filter_bank;

void spf_filter_bank_init(spf_filter_bank *bank, spf_isa isa);

/* `picture` is SPF_PICTURE_WIDTH x SPF_PICTURE_HEIGHT. */
spf_status spf_spectra_of_picture(spf_spectra *out, const spf_filter_bank *bank, spf_image picture);

static inline int spf_spectra_at(const spf_spectra *spectra, int y, int x, int band)
{
    return spectra->rows[y + SPF_PATCH_STEP][band / 2][x + SPF_PATCH_STEP][band % 2];
}

#endif
