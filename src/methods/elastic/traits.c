/* The traits of a face, and the test that keeps other things from getting a name. */
#include "methods/elastic/traits.h"

#include <math.h>
#include <string.h>

#include "core/util.h"

/* The least faceness of a cropped face, which may be turned or loose, and of a detected one. */
static const float least_if_cropped = 0.25F, least_if_detected = 0.5F;

/* Drawings and test patterns are further from the mean face than any photo is. */
static const float furthest = 3;

/* The cosine of a cell with its opposite mirrored. */
static int symmetry_at(const spf_cells *cells, int row, int column)
{
    enum { HALF = SPF_DEPTH / 2 };
    const int8_t *own = cells->at[row][column].weights;
    const int8_t *opposite = cells->at[row][SPF_CELL_COLUMNS - 1 - column].weights;
    int sum = 0;
    for (int k = 0; k < HALF; k++)
        sum += own[HALF + k] * opposite[HALF + k] - own[k] * opposite[k];
    return sum;
}

static void add_up_cells(int16_t total[SPF_DEPTH], const spf_cells *cells)
{
    memset(total, 0, SPF_DEPTH * sizeof *total);
    for (int cell = 0; cell < SPF_CELLS; cell++)
        for (int k = 0; k < SPF_DEPTH; k++)
            total[k] =
                (int16_t)(total[k] +
                          cells->at[cell / SPF_CELL_COLUMNS][cell % SPF_CELL_COLUMNS].weights[k]);
}

/* A cell's mean cosine with all cells: high in an even texture, and near 0 in a face. */
static int sameness_of(const spf_cell *cell, const int16_t total[SPF_DEPTH])
{
    int sum = 0;
    for (int k = 0; k < SPF_DEPTH; k++)
        sum += cell->weights[k] * total[k];
    return sum / SPF_CELLS;
}

static uint8_t to_input(int cosine, int zero, int unit)
{
    int level = zero + cosine * unit / SPF_ONE;
    return (uint8_t)SPF_CLAMP(level, 0, 255);
}

/* Writes them by tap row, pair of bands and tap column, and returns their end. */
static uint8_t *copy_patch(uint8_t *out, const spf_spectra *spectra, int y, int x)
{
    for (int down = 0; down < 3; down++)
        for (int pair = 0; pair < SPF_BANDS / 2; pair++)
            for (int across = 0; across < 3; across++, out += 2)
                memcpy(out,
                       spectra->rows[y + down * SPF_PATCH_STEP][pair][x + across * SPF_PATCH_STEP],
                       2);
    return out;
}

void spf_cell_inputs_of(spf_cell_inputs *out, const spf_survey *survey)
{
    int16_t total[SPF_DEPTH];
    add_up_cells(total, &survey->cells);
    for (int cell = 0; cell < SPF_CELLS; cell++) {
        int row = cell / SPF_CELL_COLUMNS, column = cell % SPF_CELL_COLUMNS;
        uint8_t *rest = copy_patch(out->at[cell], &survey->spectra, spf_cell_position(row),
                                   spf_cell_position(column));
        rest[0] = to_input(symmetry_at(&survey->cells, row, column), 100, 100);
        rest[1] = to_input(sameness_of(&survey->cells.at[row][column], total), 50, 200);
        rest[2] = to_input(survey->commonness[row][column], 0, 200);
        rest[3] = SPF_BYTE_ZERO;
    }
}

static int16_t to_trait(float value, float low, float high)
{
    return (int16_t)(SPF_CLAMP(value, low, high) * SPF_ONE);
}

static void measure_whole(spf_traits *out, spf_whole_face whole, bool cropped)
{
    out->is_face = whole.faceness >= (cropped ? least_if_cropped : least_if_detected) &&
                   whole.distance <= furthest;
    out->of[SPF_TEXTURE] = to_trait(whole.level / 128 - 1, -1, 1);
    out->of[SPF_ODDNESS] = to_trait(logf(whole.distance), -1, 2);
    out->of[SPF_TIGHTNESS] = to_trait(0.5F + 2.5F * whole.tightness, 0, 1);
    out->of[SPF_FACENESS] = to_trait(whole.faceness, -1, 2);
}

static void measure_cells(spf_traits *out, const spf_survey *survey)
{
    int symmetry = 0, commonness = 0;
    for (int row = 0; row < SPF_CELL_ROWS; row++)
        for (int column = 0; column < SPF_CELL_COLUMNS; column++) {
            symmetry += symmetry_at(&survey->cells, row, column);
            commonness += survey->commonness[row][column];
        }
    out->of[SPF_SYMMETRY] = (int16_t)(symmetry / SPF_CELLS);
    out->of[SPF_COMMONNESS] = (int16_t)(commonness / SPF_CELLS);
}

static void measure_occlusion(spf_traits *out, const spf_survey *survey,
                              const spf_elastic_kernels *kernels)
{
    spf_cell_inputs inputs;
    spf_occlusion_layers layers;
    spf_cell_inputs_of(&inputs, survey);
    spf_occlusion_estimate(&layers, &inputs, kernels);
    float stranger_fit = 0;
    for (int part = 0; part < SPF_PARTS; part++) {
        float root = SPF_CLAMP(layers.parts[part][SPF_ESTIMATE_OCCLUSION], 0, 1);
        out->occlusion[part] = (uint8_t)(root * root * SPF_OCCLUDED + 0.5F);
        stranger_fit += spf_part_weight(part) * layers.parts[part][SPF_ESTIMATE_STRANGER_FIT];
    }
    out->of[SPF_STRANGER_FIT] = to_trait(stranger_fit, 0, 1);
}

/* The offset keeps the noise of black cells small. */
static float light_at(const spf_survey *survey, int row, int column)
{
    enum { SIDE = SPF_PICTURE_WIDTH / SPF_CELL_COLUMNS, OFFSET = 8 };
    int sum = OFFSET * SIDE * SIDE;
    for (int y = row * SIDE; y < (row + 1) * SIDE; y++)
        for (int x = column * SIDE; x < (column + 1) * SIDE; x++)
            sum += survey->picture[y][x];
    return (float)sum;
}

static void measure_side_light(spf_traits *out, const spf_survey *survey)
{
    enum { PAIRS = SPF_CELL_COLUMNS / 2 };
    for (int i = 0; i < SPF_CELL_ROWS * PAIRS; i++) {
        float ratio = light_at(survey, i / PAIRS, i % PAIRS) /
                      light_at(survey, i / PAIRS, SPF_CELL_COLUMNS - 1 - i % PAIRS);
        float level = logf(ratio) * SPF_LIGHT_UNIT;
        out->side_light[i] = (int8_t)SPF_CLAMP(level, -127, 127);
    }
}

void spf_traits_measure(spf_traits *out, const spf_survey *survey,
                        const spf_elastic_kernels *kernels)
{
    *out = (spf_traits){0};
    measure_whole(out, survey->whole, survey->cropped);
    measure_cells(out, survey);
    measure_side_light(out, survey);
    measure_occlusion(out, survey, kernels);
}
