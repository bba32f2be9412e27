/* The kernels of the subspace methods. Sums are taken in the same order on every target. */
#ifndef SPF_SUBSPACE_KERNELS_H
#define SPF_SUBSPACE_KERNELS_H

#include "simd/isa.h"

enum {
    SPF_STRIP = 64,   /* features that are projected together */
    SPF_PARTIALS = 16 /* sums that a dot product is split into */
};

typedef struct spf_subspace_kernels {
    /* out[k] = the sum of x[i] * strip[i * SPF_STRIP + k] over i below `length`, in that order. */
    void (*project)(float out[SPF_STRIP], const float *x, const float *strip, size_t length);
    /* Adds to out[k] the square of what `project` gives for x + j * step, for each j below `count`
     * in turn. */
    void (*add_energies)(float out[SPF_STRIP], const float *x, size_t count, size_t step,
                         const float *strip, size_t length);
    /* (a - origin) . (b - origin). `length` is a multiple of SPF_PARTIALS. */
    float (*dot_from)(const float *origin, const float *a, const float *b, size_t length);
} spf_subspace_kernels;

SPF_KERNELS_DECLARE(spf_subspace_kernels)

/* Folds the partial sums in halves. */
static inline float spf_add_partials(float sums[SPF_PARTIALS])
{
    for (int half = SPF_PARTIALS / 2; half > 0; half /= 2)
        for (int i = 0; i < half; i++)
            sums[i] += sums[i + half];
    return sums[0];
}

#endif
