/* What was measured of one model file, and the scoring of a pair that follows from it. */
#ifndef SPF_NETWORK_CALIBRATION_H
#define SPF_NETWORK_CALIBRATION_H

#include "methods/network/embed.h"
#include "methods/score.h"

enum { SPF_NUISANCE_AXES = 24 };

/* All zero for a model that has not been calibrated, which leaves plain cosines. */
typedef struct spf_network_calibration {
    size_t dimensions;
    float usual_length; /* of a clear face's embedding */
    float usual_shading[SPF_SHADING_SIZE];
    spf_rate_table table;
    /* At right angles to each other. An axis's squared length is the share of the energy along it
     * that is taken away. */
    float axes[SPF_NUISANCE_AXES][SPF_MAX_DIMENSIONS];
} spf_network_calibration;

/* A face as it is scored. */
typedef struct spf_embedding {
    float loss;                      /* 0 to 1: by how much its length falls short of the usual */
    float kept;                      /* the length that the axes leave its direction */
    float along[SPF_NUISANCE_AXES];  /* the direction's product with each axis */
    float shading[SPF_SHADING_SIZE]; /* how it differs from the usual; less than 1 long */
    float direction[SPF_MAX_DIMENSIONS];
} spf_embedding;

/* Sets the other fields, once the direction is a unit vector. */
void spf_embedding_finish(spf_embedding *face, const spf_appearance *appearance,
                          const spf_network_calibration *calibration);

spf_pair_score spf_embedding_score(const spf_embedding *a, const spf_embedding *b,
                                   size_t dimensions, const spf_network_calibration *calibration);

#endif
