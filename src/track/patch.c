/* The middle of a face's box is averaged down to 32 x 32 and put through a Laplacian, which leaves
 * out the light and the broad pattern that all faces share. Similarity is the normalised
 * correlation of two such patches at their best offset. */
#include "track/patch.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "image/resample.h"

enum {
    SIDE = SPF_PATCH_SIDE,
    BOX = 40,  /* pixels across the face's box */
    REACH = 6, /* the largest offset */
    STEP = 2,  /* of the Laplacian */
    FIELD = SIDE + 2 * REACH,
    SAMPLED = FIELD + 2 * STEP
};

typedef struct field {
    int16_t detail[FIELD][FIELD];
} field;

typedef struct offset {
    int x, y; /* 0 to 2 REACH */
    float similarity, gain;
} offset;

static spf_status filter_around(field *out, spf_image image, spf_rect box, spf_isa isa)
{
    float width = box.width * SAMPLED / BOX, height = box.height * SAMPLED / BOX;
    spf_rect area = {box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width,
                     height};
    uint8_t grey[SAMPLED][SAMPLED];
    SPF_TRY(spf_resample((spf_grey){grey[0], SAMPLED, SAMPLED, SAMPLED}, image, area, isa));
    for (int y = STEP; y < FIELD + STEP; y++)
        for (int x = STEP; x < FIELD + STEP; x++)
            out->detail[y - STEP][x - STEP] =
                (int16_t)(4 * grey[y][x] - grey[y][x - STEP] - grey[y][x + STEP] -
                          grey[y - STEP][x] - grey[y + STEP][x]);
    return SPF_OK;
}

spf_status spf_patch_take(spf_patch *out, spf_image image, spf_rect box, spf_isa isa)
{
    field around;
    SPF_TRY(filter_around(&around, image, box, isa));
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            out->detail[y][x] = around.detail[y + REACH][x + REACH];
    return SPF_OK;
}

/* 32 x 32 terms of at most 1020^2 fit an int. */
static float dot(const int16_t *a, int a_stride, const int16_t *b, int b_stride)
{
    int sum = 0;
    for (int y = 0; y < SIDE; y++)
#pragma GCC unroll 1 /* or the loop is unrolled before it can be vectorised */
        for (int x = 0; x < SIDE; x++)
            sum += a[y * a_stride + x] * b[y * b_stride + x];
    return (float)sum;
}

/* Tries the offsets `step` apart and up to `reach` from the best so far. */
static offset improve(offset best, int reach, int step, const spf_patch *patch, const field *around)
{
    const int16_t *sought = patch->detail[0];
    float energy = dot(sought, SIDE, sought, SIDE);
    offset from = best;
    for (int y = SPF_MAX(from.y - reach, 0); y <= SPF_MIN(from.y + reach, 2 * REACH); y += step)
        for (int x = SPF_MAX(from.x - reach, 0); x <= SPF_MIN(from.x + reach, 2 * REACH);
             x += step) {
            const int16_t *there = (const int16_t *)around->detail + y * FIELD + x;
            float energy_there = dot(there, FIELD, there, FIELD);
            float similarity = dot(sought, SIDE, there, FIELD) / sqrtf(energy * energy_there + 1);
            if (similarity > best.similarity)
                best = (offset){x, y, similarity, sqrtf(energy_there / energy)};
        }
    return best;
}

spf_status spf_patch_find(spf_patch_match *out, const spf_patch *patch, spf_image image,
                          spf_rect box, spf_isa isa)
{
    field around;
    SPF_TRY(filter_around(&around, image, box, isa));
    offset best = improve((offset){.x = REACH, .y = REACH}, 0, 1, patch, &around);
    if (best.similarity < SPF_PATCH_STILL)
        best = improve(improve(best, REACH, 2, patch, &around), 1, 1, patch, &around);
    box.x += (float)(best.x - REACH) * box.width / BOX;
    box.y += (float)(best.y - REACH) * box.height / BOX;
    *out = (spf_patch_match){box, best.similarity, best.gain};
    return SPF_OK;
}
