/* A network of one small hidden layer reads the edge directions that the aligner uses. The cascade
 * compares brightnesses and this compares edges, so they seldom share a mistake. It takes the sums
 * of the two halves of the face and the sizes of their differences, which a mirror leaves alone.
 * tools/fit_classifier.c fits the weights. */
#include "face/classifier.h"

#include "core/error.h"

spf_status spf_classifier_inputs(float out[SPF_CLASSIFIER_INPUTS], spf_image grey, spf_pose pose)
{
    spf_align_view view;
    SPF_TRY(spf_align_view_fill(&view, &pose, grey, pose, SPF_ISA_BEST));
    spf_align_features features;
    spf_align_describe(&features, &view, pose);
    for (size_t i = 0; i < SPF_ALIGN_FEATURES; i++) {
        out[2 * i] = fabsf(features.folded[0][i]);
        out[2 * i + 1] = features.folded[1][i];
    }
    return SPF_OK;
}

spf_status spf_classify(float *out, spf_image grey, spf_pose pose)
{
    const spf_classifier *net = &spf_classifier_fitted;
    float inputs[SPF_CLASSIFIER_INPUTS], sums[SPF_CLASSIFIER_UNITS] = {0}, odds = net->bias;
    SPF_TRY(spf_classifier_inputs(inputs, grey, pose));
    for (int i = 0; i < SPF_CLASSIFIER_INPUTS; i++)
#pragma GCC unroll 1 /* or the loop is unrolled before it can be vectorised */
        for (int unit = 0; unit < SPF_CLASSIFIER_UNITS; unit++)
            sums[unit] += inputs[i] * (float)net->weights[i][unit];
    for (int unit = 0; unit < SPF_CLASSIFIER_UNITS; unit++)
        odds += net->gain[unit] * fmaxf(net->offset[unit] + net->scale * sums[unit], 0);
    *out = odds;
    return SPF_OK;
}
