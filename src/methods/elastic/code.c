/* The pooled spectra are coarse and symmetric, and so survive small moves and turns without a
 * search. Whitened and scaled to one length they are the compact code, and the dot product of two
 * codes ranks the people for the shortlist. */
#include "methods/elastic/code.h"

#include <string.h>

#include "methods/elastic/weights.h"

/* Pools overlap by their edges, which count half. */
enum { ROW_STEP = 3, COLUMN_STEP = 5, POOL_WIDTH = 7 };
enum { POOL_WEIGHT = 2 * (2 * ROW_STEP) * (2 * POOL_WIDTH - 2) };

/* Gives the numbers of a code a standard deviation of 20, a third of their limit. */
static const float length = 320;

typedef uint16_t row_sums[SPF_BANDS / 2][SPF_MAP_WIDTH + 2 * SPF_PATCH_STEP][2];

static int pool_across(row_sums sums, int column, int band)
{
    uint16_t(*from)[2] = sums[band / 2] + SPF_PATCH_STEP + column * COLUMN_STEP;
    int sum = 0;
    for (int x = 0; x < POOL_WIDTH; x++)
        sum += from[x][band % 2];
    return 2 * sum - from[0][band % 2] - from[POOL_WIDTH - 1][band % 2];
}

void spf_pool_spectra(uint8_t out[SPF_POOLED_SIZE], const spf_spectra *spectra)
{
    enum { ROW = sizeof(spf_spectra_row) };
    for (int row = 0; row < SPF_POOLED_ROWS; row++) {
        const uint8_t *top = (const uint8_t *)spectra + (SPF_PATCH_STEP + row * ROW_STEP) * ROW;
        row_sums sums;
        for (int i = 0; i < ROW; i++)
            ((uint16_t *)sums)[i] =
                (uint16_t)(top[i] + 2 * (top[ROW + i] + top[2 * ROW + i]) + top[3 * ROW + i]);
        for (int column = 0; column < SPF_POOLED_COLUMNS; column++)
            for (int band = 0; band < SPF_BANDS; band++) {
                int opposite = 2 * SPF_POOLED_COLUMNS - 1 - column;
                int sum = pool_across(sums, column, band) +
                          pool_across(sums, opposite, spf_band_mirrored(band));
                *out++ = (uint8_t)((sum + POOL_WEIGHT / 2) / POOL_WEIGHT);
            }
    }
    memset(out, 0, SPF_POOLED_SIZE - SPF_POOLED_VALUES);
}

void spf_pooled_shape(int8_t out[SPF_POOLED_SIZE], const uint8_t pooled[SPF_POOLED_SIZE])
{
    enum { POOLS = SPF_POOLED_VALUES / SPF_BANDS };
    int sums[SPF_BANDS] = {0};
    for (int pool = 0; pool < POOLS; pool++)
        for (int band = 0; band < SPF_BANDS; band++)
            sums[band] += pooled[pool * SPF_BANDS + band];
    float shape[SPF_POOLED_SIZE] = {0};
    for (int pool = 0; pool < POOLS; pool++)
        for (int band = 0; band < SPF_BANDS; band++)
            shape[pool * SPF_BANDS + band] =
                (float)(POOLS * pooled[pool * SPF_BANDS + band] - sums[band]);
    spf_to_weights(out, shape, SPF_POOLED_SIZE, length);
}

static void apply_axes(int32_t *out, const spf_dots_kernels *kernels,
                       const uint8_t axes[][SPF_POOLED_SIZE], size_t count, const int8_t *vector)
{
    int sum = 0;
    for (int i = 0; i < SPF_POOLED_SIZE; i++)
        sum += vector[i];
    kernels->dots(out, (const uint8_t *)axes, count, vector, SPF_POOLED_SIZE);
    for (size_t i = 0; i < count; i++)
        out[i] -= SPF_BYTE_ZERO * sum;
}

/* Returns the length that the code had before it was scaled. */
static float whiten(int8_t code[SPF_CODE_SIZE], const spf_dots_kernels *kernels,
                    const spf_elastic_model *model, const uint8_t pooled[SPF_POOLED_SIZE])
{
    int8_t centred[SPF_POOLED_SIZE];
    for (int i = 0; i < SPF_POOLED_SIZE; i++)
        centred[i] = spf_to_weight(pooled[i] - model->mean_pooled[i]);
    int32_t dots[SPF_CODE_SIZE];
    apply_axes(dots, kernels, model->code_axes, SPF_CODE_SIZE, centred);
    float whitened[SPF_CODE_SIZE];
    for (int i = 0; i < SPF_CODE_SIZE; i++)
        whitened[i] = (float)dots[i];
    return spf_to_weights(code, whitened, SPF_CODE_SIZE, length);
}

static void read_framing(spf_whole_face *whole, const spf_dots_kernels *kernels,
                         const spf_elastic_model *model, const uint8_t pooled[SPF_POOLED_SIZE])
{
    int8_t shape[SPF_POOLED_SIZE];
    spf_pooled_shape(shape, pooled);
    int32_t dots[SPF_FRAMINGS];
    apply_axes(dots, kernels, model->face_axes, SPF_FRAMINGS, shape);
    float inner = -INFINITY, wider = -INFINITY;
    for (int i = 0; i < SPF_FRAMINGS; i++) {
        float *best = i < SPF_FRAMINGS / SPF_ZOOMS ? &inner : &wider;
        *best = fmaxf(*best, (float)(dots[i] - model->face_zero[i]) / (float)model->face_unit[i]);
    }
    whole->faceness = fmaxf(inner, wider);
    whole->tightness = inner - wider;
}

spf_whole_face spf_elastic_encode(int8_t code[SPF_CODE_SIZE], const spf_dots_kernels *kernels,
                                  const spf_elastic_model *model, const spf_spectra *spectra)
{
    uint8_t pooled[SPF_POOLED_SIZE];
    spf_pool_spectra(pooled, spectra);
    int sum = 0;
    for (int i = 0; i < SPF_POOLED_SIZE; i++)
        sum += pooled[i];
    spf_whole_face whole = {.level = (float)sum / SPF_POOLED_VALUES};
    whole.distance = whiten(code, kernels, model, pooled) / (float)model->usual_length;
    read_framing(&whole, kernels, model, pooled);
    return whole;
}
