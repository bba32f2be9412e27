/* What is known of one face before it is compared with any other. */
#ifndef SPF_ELASTIC_TRAITS_H
#define SPF_ELASTIC_TRAITS_H

#include <stdbool.h>

#include "methods/elastic/code.h"
#include "methods/elastic/occlusion.h"

/* These move the fit of any two people, so the decision allows for them. */
typedef enum spf_trait {
    SPF_TEXTURE,      /* the level of the spectra: low in a blurred or bare picture */
    SPF_ODDNESS,      /* the logarithm of the distance from the mean face */
    SPF_TIGHTNESS,    /* 1 for a crop of the inner face alone, and 0 for one with its contour */
    SPF_FACENESS,     /* about 1 for a typical face, and 0 for anything else */
    SPF_SYMMETRY,     /* of the cells: high for a frontal face under frontal light */
    SPF_COMMONNESS,   /* how like everybody's the cells are */
    SPF_STRANGER_FIT, /* the mean of that estimate over the parts */
    SPF_TRAITS
} spf_trait;

enum {
    SPF_OCCLUDED = 255, /* a part with nothing left of the face */
    SPF_LIGHT_UNIT = 64 /* what stands for 1 in side_light */
};

typedef struct spf_traits {
    int16_t of[SPF_TRAITS]; /* SPF_ONE stands for 1 */
    uint8_t occlusion[SPF_PARTS];
    int8_t side_light[SPF_CELLS / 2]; /* the logarithm of a left cell's light over its opposite's */
    uint8_t is_face;                  /* by the shape of its spectra */
    uint8_t is_enrollable;            /* only in a template: that, or spf_face_check() takes it */
} spf_traits;

/* What the traits are measured from. */
typedef struct spf_survey {
    uint8_t picture[SPF_PICTURE_HEIGHT][SPF_PICTURE_WIDTH];
    spf_spectra spectra;
    spf_whole_face whole;
    spf_cells cells; /* before the atoms are taken from them */
    int commonness[SPF_CELL_ROWS][SPF_CELL_COLUMNS];
    bool cropped;
} spf_survey;

void spf_cell_inputs_of(spf_cell_inputs *out, const spf_survey *survey);

void spf_traits_measure(spf_traits *out, const spf_survey *survey,
                        const spf_elastic_kernels *kernels);

#endif
