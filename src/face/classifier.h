/* Telling an upright face from anything else, with no model file. */
#ifndef SPF_FACE_CLASSIFIER_H
#define SPF_FACE_CLASSIFIER_H

#include "face/align.h"

/* The log odds that a grey image has an upright face at this pose. */
spf_status spf_classify(float *out, spf_image grey, spf_pose pose);

/* Hardly anything else reaches the first. From the second on, there is no need to look further. */
#define SPF_ODDS_LIKELY 1.0F
#define SPF_ODDS_SURE 3.0F

/* The rest is shared with tools/fit_classifier.c. */

enum { SPF_CLASSIFIER_INPUTS = 2 * SPF_ALIGN_FEATURES, SPF_CLASSIFIER_UNITS = 16 };

/* odds = bias + the sum over the units of gain * max(0, offset + scale * (weights . inputs)) */
typedef struct spf_classifier {
    float bias, scale;
    float gain[SPF_CLASSIFIER_UNITS], offset[SPF_CLASSIFIER_UNITS];
    int8_t weights[SPF_CLASSIFIER_INPUTS][SPF_CLASSIFIER_UNITS];
} spf_classifier;

extern const spf_classifier spf_classifier_fitted;

spf_status spf_classifier_inputs(float out[SPF_CLASSIFIER_INPUTS], spf_image grey, spf_pose pose);

#endif
