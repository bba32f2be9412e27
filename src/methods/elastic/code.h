/* The face as a whole: its compact code, and whether it is a face at all. */
#ifndef SPF_ELASTIC_CODE_H
#define SPF_ELASTIC_CODE_H

#include "methods/dots.h"
#include "methods/elastic/model.h"

/* The spectra of the face and its mirror, pooled: [row][column][band], then zeros. */
void spf_pool_spectra(uint8_t out[SPF_POOLED_SIZE], const spf_spectra *spectra);

/* Those less each band's mean, at one length. Nothing is left of an even texture. */
void spf_pooled_shape(int8_t out[SPF_POOLED_SIZE], const uint8_t pooled[SPF_POOLED_SIZE]);

typedef struct spf_whole_face {
    float level;     /* the mean of the spectra, from 0 to 255 */
    float distance;  /* from the mean face; 1 is usual */
    float faceness;  /* about 0 for anything else, and 1 for a typical face */
    float tightness; /* how much more faceness it has as the inner face alone than with more */
} spf_whole_face;

spf_whole_face spf_elastic_encode(int8_t code[SPF_CODE_SIZE], const spf_dots_kernels *kernels,
                                  const spf_elastic_model *model, const spf_spectra *spectra);

#endif
