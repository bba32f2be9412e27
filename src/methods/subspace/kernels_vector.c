/* The subspace kernels on vectors. Each lane is a feature or a partial sum of its own, so the width
 * does not change the rounding. */
#include "methods/subspace/kernels.h"

#include "core/util.h"
#include "simd/vec.h"

/* Eight running sums hide the latency of addition and fit the registers of every target. */
enum { SUMS = SPF_MIN(8, SPF_STRIP / SPF_VLANES32) };

static void project(float out[SPF_STRIP], const float *x, const float *strip, size_t length)
{
    for (size_t first = 0; first < SPF_STRIP; first += SUMS * SPF_VLANES32) {
        spf_vf32 sums[SUMS] = {0};
        for (size_t i = 0; i < length; i++) {
            const float *row = strip + i * SPF_STRIP + first;
            for (size_t v = 0; v < SUMS; v++)
                sums[v] += x[i] * spf_vload_f32(row + v * SPF_VLANES32);
        }
        for (size_t v = 0; v < SUMS; v++)
            spf_vstore_f32(out + first + v * SPF_VLANES32, sums[v]);
    }
}

/* A tile is eight sums again, and uses each load of the strip, which may not fit the first cache,
 * for four inputs. */
enum { TILE_INPUTS = 4, TILE_VECTORS = 2 };

/* With fewer inputs than a tile has, the last is repeated and its repeats are not added. */
static void add_tile(float *out, const float *x, size_t count, size_t step, const float *strip,
                     size_t length)
{
    const float *inputs[TILE_INPUTS];
    for (size_t j = 0; j < TILE_INPUTS; j++)
        inputs[j] = x + SPF_MIN(j, count - 1) * step;
    spf_vf32 sums[TILE_INPUTS][TILE_VECTORS] = {0};
    for (size_t i = 0; i < length; i++)
        for (size_t v = 0; v < TILE_VECTORS; v++) {
            spf_vf32 row = spf_vload_f32(strip + i * SPF_STRIP + v * SPF_VLANES32);
            for (size_t j = 0; j < TILE_INPUTS; j++)
                sums[j][v] += inputs[j][i] * row;
        }
    for (size_t v = 0; v < TILE_VECTORS; v++) {
        spf_vf32 total = spf_vload_f32(out + v * SPF_VLANES32);
        for (size_t j = 0; j < TILE_INPUTS; j++)
            if (j < count)
                total += sums[j][v] * sums[j][v];
        spf_vstore_f32(out + v * SPF_VLANES32, total);
    }
}

static void add_energies(float out[SPF_STRIP], const float *x, size_t count, size_t step,
                         const float *strip, size_t length)
{
    for (size_t first = 0; first < SPF_STRIP; first += TILE_VECTORS * SPF_VLANES32)
        for (size_t j = 0; j < count; j += TILE_INPUTS)
            add_tile(out + first, x + j * step, count - j, step, strip + first, length);
}

static float dot_from(const float *origin, const float *a, const float *b, size_t length)
{
    float sums[SPF_PARTIALS];
    for (size_t first = 0; first < SPF_PARTIALS; first += SPF_VLANES32) {
        spf_vf32 sum = {0};
        for (size_t i = first; i < length; i += SPF_PARTIALS) {
            spf_vf32 from = spf_vload_f32(origin + i);
            sum += (spf_vload_f32(a + i) - from) * (spf_vload_f32(b + i) - from);
        }
        spf_vstore_f32(sums + first, sum);
    }
    return spf_add_partials(sums);
}

SPF_KERNELS_DEFINE(spf_subspace_kernels) = {project, add_energies, dot_from};
