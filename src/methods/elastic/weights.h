/* Making the small signed weights that the kernels multiply by. */
#ifndef SPF_ELASTIC_WEIGHTS_H
#define SPF_ELASTIC_WEIGHTS_H

#include <math.h>

#include "core/util.h"
#include "methods/elastic/layout.h"

static inline int8_t spf_to_weight(int value)
{
    int16_t narrow = (int16_t)value; /* which SSE2 can clamp */
    return (int8_t)SPF_CLAMP(narrow, -SPF_WEIGHT_LIMIT, SPF_WEIGHT_LIMIT);
}

/* Scales a vector to a length below 1024, rounds it, and returns the length that it had. The
 * count is a multiple of 8. */
static inline float spf_to_weights(int8_t *restrict dst, const float *restrict src, int count,
                                   float length)
{
    float squares[8] = {0}, energy = 1e-3F;
    for (int i = 0; i < count; i += 8)
        for (int lane = 0; lane < 8; lane++)
            squares[lane] += src[i + lane] * src[i + lane];
    for (int lane = 0; lane < 8; lane++)
        energy += squares[lane];
    float scale = length / sqrtf(energy);
    for (int i = 0; i < count; i++)
        dst[i] = spf_to_weight((int)(src[i] * scale + 1024.5F) - 1024);
    return sqrtf(energy);
}

static inline void spf_cell_add_up(spf_cell *cell)
{
    for (int half = 0; half < 2; half++) {
        int sum = 0;
        for (int k = 0; k < SPF_DEPTH / 2; k++)
            sum += cell->weights[half * SPF_DEPTH / 2 + k];
        cell->sums[half] = (int16_t)sum;
    }
}

#endif
