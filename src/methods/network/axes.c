/* The axes are the principal components of the pulls, found one by one by power iteration. Removing
 * them outright would take identity with them, so each is only damped, as whitening by
 * (1 + energy / mean energy)^-1/2 would, relative to the first component that is left alone. */
#include "methods/network/axes.h"

#include <string.h>

#include "core/random.h"

enum { ITERATIONS = 40 };

static void add_scaled(float *restrict sum, const float *part, float weight, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] += weight * part[i];
}

/* Finds the main direction of the rows, takes it out of them, and returns their energy along it. */
static float take_component(float *axis, float *rows, size_t count, size_t size, spf_random *random)
{
    float energy = 0, next[SPF_MAX_DIMENSIONS];
    for (size_t i = 0; i < size; i++)
        axis[i] = (float)spf_random_between(random, -1, 1);
    for (int step = 0; step < ITERATIONS; step++) {
        memset(next, 0, size * sizeof *next);
        for (const float *row = rows; row < rows + count * size; row += size)
            add_scaled(next, row, spf_dot(row, axis, size), size);
        energy = spf_normalise(next, size);
        memcpy(axis, next, size * sizeof *axis);
    }
    for (float *row = rows; row < rows + count * size; row += size)
        add_scaled(row, axis, -spf_dot(row, axis, size), size);
    return energy;
}

void spf_axes_fit(spf_network_calibration *out, float *pulls, size_t count)
{
    size_t size = out->dimensions;
    float mean = spf_dot(pulls, pulls, count * size) / (float)size + 1e-9F;
    float energies[SPF_NUISANCE_AXES], next[SPF_MAX_DIMENSIONS];
    spf_random random = {1};
    for (int i = 0; i < SPF_NUISANCE_AXES; i++)
        energies[i] = take_component(out->axes[i], pulls, count, size, &random);
    float rest = take_component(next, pulls, count, size, &random);
    for (int i = 0; i < SPF_NUISANCE_AXES; i++) {
        float length = sqrtf(fmaxf(1 - (mean + rest) / (mean + energies[i]), 0));
        for (size_t k = 0; k < size; k++)
            out->axes[i][k] *= length;
    }
}
