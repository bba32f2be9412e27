/* The definitions of the subspace kernels. */
#include "methods/subspace/kernels.h"

static void project(float out[SPF_STRIP], const float *x, const float *strip, size_t length)
{
    for (size_t k = 0; k < SPF_STRIP; k++) {
        float sum = 0;
        for (size_t i = 0; i < length; i++)
            sum += x[i] * strip[i * SPF_STRIP + k];
        out[k] = sum;
    }
}

static void add_energies(float out[SPF_STRIP], const float *x, size_t count, size_t step,
                         const float *strip, size_t length)
{
    for (size_t j = 0; j < count; j++) {
        float projected[SPF_STRIP];
        project(projected, x + j * step, strip, length);
        for (size_t k = 0; k < SPF_STRIP; k++)
            out[k] += projected[k] * projected[k];
    }
}

static float dot_from(const float *origin, const float *a, const float *b, size_t length)
{
    float sums[SPF_PARTIALS] = {0};
    for (size_t i = 0; i < length; i++)
        sums[i % SPF_PARTIALS] += (a[i] - origin[i]) * (b[i] - origin[i]);
    return spf_add_partials(sums);
}

SPF_KERNELS_DEFINE(spf_subspace_kernels) = {project, add_energies, dot_from};
