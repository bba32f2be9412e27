/* The fitted constants of the elastic method. tools/fit_elastic makes them. */
#ifndef SPF_ELASTIC_MODEL_H
#define SPF_ELASTIC_MODEL_H

#include "methods/elastic/layout.h"

/* Four zooms from the inner face to the whole head, each with the face a little high and low. */
enum { SPF_ZOOMS = 4, SPF_FRAMINGS = 2 * SPF_ZOOMS };

typedef struct spf_elastic_model {
    _Alignas(64) spf_projection projection; /* whitens a patch */
    uint8_t atoms[SPF_DEPTH][SPF_ATOMS];    /* unit vectors, one to a column */

    uint8_t mean_pooled[SPF_POOLED_SIZE];
    uint8_t code_axes[SPF_CODE_SIZE][SPF_POOLED_SIZE]; /* whiten the pooled spectra */
    int32_t usual_length;                              /* of those, whitened */

    /* For each way to frame a face: the axis that tells its shape from other things', where those
     * lie on it, and how much further the faces do. */
    uint8_t face_axes[SPF_FRAMINGS][SPF_POOLED_SIZE];
    int32_t face_zero[SPF_FRAMINGS], face_unit[SPF_FRAMINGS];
} spf_elastic_model;

extern const spf_elastic_model spf_elastic_fitted;

#endif
