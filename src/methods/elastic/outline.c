/* The outline is coarse and symmetric, so that it survives small moves and turns without a search.
 * Whitened and scaled to one length it is the compact code, and the dot product of two codes ranks
 * the people for the shortlist. */
#include "methods/elastic/outline.h"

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

void spf_outline_pool(uint8_t out[SPF_OUTLINE_SIZE], const spf_spectra *spectra)
{
    enum { ROW = sizeof(spf_spectra_row) };
    for (int row = 0; row < SPF_OUTLINE_ROWS; row++) {
        const uint8_t *top = (const uint8_t *)spectra + (SPF_PATCH_STEP + row * ROW_STEP) * ROW;
        row_sums sums;
        for (int i = 0; i < ROW; i++)
            ((uint16_t *)sums)[i] =
                (uint16_t)(top[i] + 2 * (top[ROW + i] + top[2 * ROW + i]) + top[3 * ROW + i]);
        for (int column = 0; column < SPF_OUTLINE_COLUMNS; column++)
            for (int band = 0; band < SPF_BANDS; band++) {
                int opposite = 2 * SPF_OUTLINE_COLUMNS - 1 - column;
                int sum = pool_across(sums, column, band) +
                          pool_across(sums, opposite, spf_band_mirrored(band));
                *out++ = (uint8_t)((sum + POOL_WEIGHT / 2) / POOL_WEIGHT);
            }
    }
    memset(out, 0, SPF_OUTLINE_SIZE - SPF_OUTLINE_VALUES);
}

void spf_outline_shape(int8_t out[SPF_OUTLINE_SIZE], const uint8_t outline[SPF_OUTLINE_SIZE])
{
    enum { POOLS = SPF_OUTLINE_VALUES / SPF_BANDS };
    int sums[SPF_BANDS] = {0};
    for (int pool = 0; pool < POOLS; pool++)
        for (int band = 0; band < SPF_BANDS; band++)
            sums[band] += outline[pool * SPF_BANDS + band];
    float shape[SPF_OUTLINE_SIZE] = {0};
    for (int pool = 0; pool < POOLS; pool++)
        for (int band = 0; band < SPF_BANDS; band++)
            shape[pool * SPF_BANDS + band] =
                (float)(POOLS * outline[pool * SPF_BANDS + band] - sums[band]);
    spf_to_weights(out, shape, SPF_OUTLINE_SIZE, length);
}

static void apply_axes(int32_t *out, const spf_elastic_kernels *kernels,
                       const uint8_t axes[][SPF_OUTLINE_SIZE], size_t count, const int8_t *vector)
{
    int sum = 0;
    for (int i = 0; i < SPF_OUTLINE_SIZE; i++)
        sum += vector[i];
    kernels->dots(out, (const uint8_t *)axes, count, vector, SPF_OUTLINE_SIZE);
    for (size_t i = 0; i < count; i++)
        out[i] -= SPF_BYTE_ZERO * sum;
}

/* Returns the length that the code had before it was scaled. */
static float whiten(int8_t code[SPF_CODE_SIZE], const spf_elastic_kernels *kernels,
                    const spf_elastic_model *model, const uint8_t outline[SPF_OUTLINE_SIZE])
{
    int8_t centred[SPF_OUTLINE_SIZE];
    for (int i = 0; i < SPF_OUTLINE_SIZE; i++)
        centred[i] = spf_to_weight(outline[i] - model->mean_outline[i]);
    int32_t dots[SPF_CODE_SIZE];
    apply_axes(dots, kernels, model->code_axes, SPF_CODE_SIZE, centred);
    float whitened[SPF_CODE_SIZE];
    for (int i = 0; i < SPF_CODE_SIZE; i++)
        whitened[i] = (float)dots[i];
    return spf_to_weights(code, whitened, SPF_CODE_SIZE, length);
}

static void read_framing(spf_outline_reading *reading, const spf_elastic_kernels *kernels,
                         const spf_elastic_model *model, const uint8_t outline[SPF_OUTLINE_SIZE])
{
    int8_t shape[SPF_OUTLINE_SIZE];
    spf_outline_shape(shape, outline);
    int32_t dots[SPF_FRAMINGS];
    apply_axes(dots, kernels, model->face_axes, SPF_FRAMINGS, shape);
    float inner = -INFINITY, wider = -INFINITY;
    for (int i = 0; i < SPF_FRAMINGS; i++) {
        float *best = i < SPF_FRAMINGS / SPF_ZOOMS ? &inner : &wider;
        *best = fmaxf(*best, (float)(dots[i] - model->face_zero[i]) / (float)model->face_unit[i]);
    }
    reading->faceness = fmaxf(inner, wider);
    reading->tightness = inner - wider;
}

spf_outline_reading spf_outline_encode(int8_t code[SPF_CODE_SIZE],
                                       const spf_elastic_kernels *kernels,
                                       const spf_elastic_model *model, const spf_spectra *spectra)
{
    uint8_t outline[SPF_OUTLINE_SIZE];
    spf_outline_pool(outline, spectra);
    int sum = 0;
    for (int i = 0; i < SPF_OUTLINE_SIZE; i++)
        sum += outline[i];
    spf_outline_reading reading = {.level = (float)sum / SPF_OUTLINE_VALUES};
    reading.distance = whiten(code, kernels, model, outline) / (float)model->usual_length;
    read_framing(&reading, kernels, model, outline);
    return reading;
}
