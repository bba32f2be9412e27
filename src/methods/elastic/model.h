/* The fitted constants of the elastic method. tools/fit_elastic makes them. */
#ifndef SPF_ELASTIC_MODEL_H
#define SPF_ELASTIC_MODEL_H

#include "methods/elastic/layout.h"

/* Four zooms from the inner face to the whole head, each with the face a little high and low. */
enum { SPF_ZOOMS = 4, SPF_FRAMINGS = 2 * SPF_ZOOMS };

typedef struct spf_elastic_model {
    _Alignas(64) spf_projection projection; /* whitens a patch */
    uint8_t atoms[SPF_DEPTH][SPF_ATOMS];    /* unit vectors, one to a column */

    uint8_t mean_outline[SPF_OUTLINE_SIZE];
    uint8_t code_axes[SPF_CODE_SIZE][SPF_OUTLINE_SIZE]; /* whiten an outline */
    int32_t usual_length;                               /* of a whitened outline */

    /* For each way to frame a face: the axis that tells its shape from other things', where those
     * lie on it, and how much further the faces do. */
    uint8_t face_axes[SPF_FRAMINGS][SPF_OUTLINE_SIZE];
    int32_t face_zero[SPF_FRAMINGS], face_unit[SPF_FRAMINGS];
} spf_elastic_model;

extern const spf_elastic_model spf_elastic_fitted;

#endif
