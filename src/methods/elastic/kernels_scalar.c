/* The elastic method's kernels, as they are defined. */
#include <math.h>

#include "core/util.h"
#include "methods/elastic/kernels.h"

static void filter(float *dst, const float *src, const spf_taps *taps, int width, int height,
                   int step)
{
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            float sum = 0;
            for (int k = 0; k < taps->count; k++)
                sum += taps->weight[k] * src[step * y * SPF_PLANE_STRIDE + x + taps->offset[k]];
            dst[y * SPF_PLANE_STRIDE + x] = sum;
        }
}

static void magnitude(float *dst, const float *const planes[4], float sign)
{
    for (int y = 0; y < SPF_MAP_HEIGHT; y++)
        for (int x = 0; x < SPF_MAP_WIDTH; x++) {
            int i = y * SPF_PLANE_STRIDE + x;
            float real = planes[0][i] + sign * planes[1][i];
            float imaginary = planes[2][i] - sign * planes[3][i];
            dst[i] = sqrtf(real * real + imaginary * imaginary);
        }
}

static void compress(uint8_t (*dst)[2], const float *even, const float *odd, float gain)
{
    for (int x = 0; x < SPF_MAP_WIDTH; x++)
        for (int i = 0; i < 2; i++) {
            int level = (int)(sqrtf(sqrtf(i ? odd[x] : even[x])) * gain + 0.5F);
            dst[x][i] = (uint8_t)SPF_MIN(level, 255);
        }
}

static int16_t project_one(const spf_spectra_row *rows, const spf_projection *projection, int x,
                           int k)
{
    int sum = projection->offset[k];
    for (int down = 0; down < 3; down++)
        for (int across = 0; across < 3; across++)
            for (int band = 0; band < SPF_BANDS; band++)
                sum += projection->weights[down][across][band / 2][k][band % 2] *
                       rows[down * SPF_PATCH_STEP][band / 2][x + across * SPF_PATCH_STEP][band % 2];
    return (int16_t)sum;
}

static void project(spf_vector_row *dst, const spf_spectra_row *rows,
                    const spf_projection *projection)
{
    for (int x = 0; x < SPF_MAP_WIDTH; x++) {
        float vector[SPF_DEPTH], energy = 1;
        for (int k = 0; k < SPF_DEPTH; k++) {
            vector[k] = project_one(rows, projection, x, k);
            energy += vector[k] * vector[k];
        }
        float scale = SPF_UNIT / sqrtf(energy);
        for (int k = 0; k < SPF_DEPTH; k++)
            (*dst)[k / 2][SPF_MARGIN_X + x][k % 2] =
                (uint8_t)(vector[k] * scale + (SPF_BYTE_ZERO + 0.5F));
    }
}

static void atom_cosines(int16_t dst[SPF_ATOMS], const uint8_t atoms[][SPF_ATOMS][2],
                         const spf_cell *cell)
{
    for (int atom = 0; atom < SPF_ATOMS; atom++) {
        int sum = 0;
        for (int k = 0; k < SPF_DEPTH; k++)
            sum += (atoms[k / 2][atom][k % 2] - SPF_BYTE_ZERO) * cell->weights[k];
        dst[atom] = (int16_t)sum;
    }
}

typedef int response[SPF_WINDOW_HEIGHT][SPF_WINDOW_WIDTH];

static void respond(response out, const spf_vector_map *map, const spf_cells *cells, int row,
                    int column, bool mirrored)
{
    const spf_cell *cell = &cells->at[row][mirrored ? SPF_CELL_COLUMNS - 1 - column : column];
    for (int y = 0; y < SPF_WINDOW_HEIGHT; y++)
        for (int x = 0; x < SPF_WINDOW_WIDTH; x++) {
            int sum = 0;
            for (int k = 0; k < SPF_DEPTH; k++) {
                int value =
                    map->rows[row * SPF_CELL_STEP + y][k / 2][column * SPF_CELL_STEP + x][k % 2];
                int sign = mirrored && k < SPF_DEPTH / 2 ? -1 : 1;
                sum += sign * cell->weights[k] * (value - SPF_BYTE_ZERO);
            }
            out[y][x] = (int16_t)sum >> 2;
        }
}

static int best_around(response cell, int y, int x)
{
    int best = INT16_MIN;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            best = SPF_MAX(best, cell[y + dy][x + dx] - SPF_SLACK * (abs(dy) + abs(dx)));
    return best;
}

static int best_place(response *top, response *bottom)
{
    int best = INT16_MIN;
    for (int y = 1; y < SPF_WINDOW_HEIGHT - 1; y++)
        for (int x = 1; x < SPF_WINDOW_WIDTH - 1; x++) {
            int sum = best_around(top[0], y, x) + best_around(top[1], y, x) +
                      best_around(bottom[0], y, x) + best_around(bottom[1], y, x);
            best = SPF_MAX(best, sum);
        }
    return best;
}

static void match(spf_part_fits *fits, const spf_vector_map *map, const spf_cells *cells)
{
    response responses[2][2][SPF_CELL_COLUMNS]; /* [row % 2][mirrored] */
    for (int row = 0; row < SPF_CELL_ROWS; row++) {
        for (int side = 0; side < 2; side++)
            for (int column = 0; column < SPF_CELL_COLUMNS; column++)
                respond(responses[row % 2][side][column], map, cells, row, column, side);
        for (int column = 0; row > 0 && column < SPF_PART_COLUMNS; column++) {
            int part = (row - 1) * SPF_PART_COLUMNS + column;
            fits->plain[part] =
                (int16_t)best_place(responses[0][0] + column, responses[1][0] + column);
            fits->mirrored[part] =
                (int16_t)best_place(responses[0][1] + column, responses[1][1] + column);
        }
    }
}

static void multiply(float *dst, const float *a, const float *b, int rows, int inner, int columns)
{
    for (int row = 0; row < rows; row++)
        for (int k = 0; k < inner; k++)
            for (int column = 0; column < columns; column++)
                dst[row * columns + column] += a[row * inner + k] * b[k * columns + column];
}

SPF_KERNELS_DEFINE(spf_elastic_kernels) = {filter,       magnitude, compress, project,
                                           atom_cosines, match,     multiply};
