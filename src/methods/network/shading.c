/* The face is divided into 10 x 10 cells. Each gives the logarithm of its mean green level, and of
 * its mean gradient over that level. Broad slopes are common to unrelated photos, so each map loses
 * most of its local mean. */
#include "methods/network/shading.h"

#include "core/util.h"

enum { SIDE = SPF_SHADING_SIDE, CELL = 8, CORNER = 16 };

static const float local_share = 0.7F, texture_weight = 0.7F;

typedef float map[SIDE][SIDE];

static void measure_cell(float *light, float *texture, spf_grey plane, int left, int top)
{
    int sum = 0, gradients = 0;
    for (int y = top; y < top + CELL; y++) {
        const uint8_t *row = spf_grey_row(plane, y);
        for (int x = left; x < left + CELL; x++) {
            sum += row[x];
            gradients += abs(row[x] - row[x + 1]) + abs(row[x] - row[x + plane.stride]);
        }
    }
    /* The offsets keep noise in black and flat cells small. */
    float level = (float)sum / (CELL * CELL) + 8;
    *light = logf(level);
    *texture = logf(((float)gradients / (CELL * CELL) + 1) / level);
}

static void write_map(int8_t *out, map values, float centre, float weight)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            float around = 0;
            for (int j = y - 1; j <= y + 1; j++)
                for (int i = x - 1; i <= x + 1; i++)
                    around += values[SPF_CLAMP(j, 0, SIDE - 1)][SPF_CLAMP(i, 0, SIDE - 1)] / 9;
            float value = values[y][x] - centre - local_share * (around - centre);
            *out++ = (int8_t)lrintf(SPF_CLAMP(value * weight * SPF_SHADING_UNIT, -127, 127));
        }
}

void spf_shading_measure(int8_t out[SPF_SHADING_SIZE], spf_planes portrait)
{
    const float usual_texture = -2.5F;
    map light, texture;
    float mean_light = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            measure_cell(&light[y][x], &texture[y][x], portrait.of[1], CORNER + x * CELL,
                         CORNER + y * CELL);
            mean_light += light[y][x] / (SIDE * SIDE);
        }
    write_map(out, light, mean_light, 1);
    write_map(out + SPF_SHADING_SIZE / 2, texture, usual_texture, texture_weight);
}
