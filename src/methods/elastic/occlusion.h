/* How much of each part of a picture is something other than the face. */
#ifndef SPF_ELASTIC_OCCLUSION_H
#define SPF_ELASTIC_OCCLUSION_H

#include "methods/elastic/kernels.h"

enum {
    SPF_CELL_INPUTS = SPF_PATCH_VALUES + 4, /* the last is unused */
    SPF_FIRST_UNITS = 64,
    SPF_SECOND_UNITS = 32
};

/* The occlusion is 1 less the cosine of a cell with that of the clean face. */
typedef enum spf_estimate {
    SPF_ESTIMATE_OCCLUSION,    /* its square root, so that training heeds faint patterns too */
    SPF_ESTIMATE_STRANGER_FIT, /* the fit that a stranger gets under the same conditions */
    SPF_ESTIMATES
} spf_estimate;

/* For each cell: its patch of spectra, then its symmetry, sameness and commonness (traits.c). */
typedef struct spf_cell_inputs {
    uint8_t at[SPF_CELLS][SPF_CELL_INPUTS];
} spf_cell_inputs;

/* Matrices are [from][to]. Each cell has biases of its own. */
typedef struct spf_occlusion_network {
    float first[SPF_CELL_INPUTS][SPF_FIRST_UNITS], first_bias[SPF_CELLS][SPF_FIRST_UNITS];
    float second[SPF_FIRST_UNITS][SPF_SECOND_UNITS], second_bias[SPF_CELLS][SPF_SECOND_UNITS];
    float context[SPF_FIRST_UNITS][SPF_SECOND_UNITS];
    float last[SPF_SECOND_UNITS][SPF_ESTIMATES], last_bias[SPF_CELLS][SPF_ESTIMATES];
} spf_occlusion_network;

/* tools/fit_elastic makes it. */
extern const spf_occlusion_network spf_occlusion_fitted;

typedef struct spf_occlusion_layers {
    float first[SPF_CELLS][SPF_FIRST_UNITS], mean[SPF_FIRST_UNITS];
    float second[SPF_CELLS][SPF_SECOND_UNITS];
    float parts[SPF_PARTS][SPF_ESTIMATES];
} spf_occlusion_layers;

void spf_occlusion_estimate(spf_occlusion_layers *out, const spf_cell_inputs *inputs,
                            const spf_elastic_kernels *kernels);

/* The steps that follow the first layer's sums, which are in layers->first. */
void spf_occlusion_finish(spf_occlusion_layers *layers, const spf_occlusion_network *network,
                          const spf_elastic_kernels *kernels);

#endif
