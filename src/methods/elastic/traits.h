/* What is known of one face before it is compared with any other. */
#ifndef SPF_ELASTIC_TRAITS_H
#define SPF_ELASTIC_TRAITS_H

#include "face/face.h"
#include "methods/elastic/outline.h"

/* These move the fit of any two people, so the decision allows for them. */
typedef enum spf_trait {
    SPF_TEXTURE,    /* the level of the spectra: low in a blurred or bare picture */
    SPF_ODDNESS,    /* the logarithm of the distance from the mean face */
    SPF_TIGHTNESS,  /* 1 for a crop of the inner face alone, and 0 for one with its outline */
    SPF_SYMMETRY,   /* of the cells: high for a frontal face under frontal light */
    SPF_COMMONNESS, /* how like everybody's the cells are; 0 in a probe */
    SPF_TRAITS
} spf_trait;

typedef struct spf_traits {
    int16_t of[SPF_TRAITS]; /* SPF_ONE stands for 1 */
    int16_t is_face;
} spf_traits;

/* Sets the first three traits and is_face, for which it may ask the detector. */
spf_status spf_traits_start(spf_traits *traits, spf_outline_reading outline, const spf_face *face,
                            bool enrolling, spf_isa isa);

void spf_traits_add_symmetry(spf_traits *traits, const spf_cells *cells);

#endif
