/* Whatever lies over two faces alike makes them fit, be it a mesh, a frame or dirt. A small network
 * therefore looks at each picture alone, and estimates for each part how much of it is not the
 * face's own, and how well a stranger would fit there. For the inputs x of a cell:
 *
 *     h      = max(0, (x - 128) first + first_bias)
 *     z      = max(0, h second + mean(h) context + second_bias)
 *     output = z last + last_bias
 *
 * A part takes the mean of its cells. The biases let the network learn what belongs where in a
 * face, and the mean over all cells shows it a texture that covers the whole picture. It is taught
 * how faces depart from clean ones, and never who anybody is. */
#include "methods/elastic/occlusion.h"

#include <string.h>

static float positive(float value)
{
    return value > 0 ? value : 0;
}

static void finish_first(spf_occlusion_layers *layers)
{
    float sums[SPF_FIRST_UNITS] = {0};
    for (int cell = 0; cell < SPF_CELLS; cell++)
        for (int unit = 0; unit < SPF_FIRST_UNITS; unit++) {
            layers->first[cell][unit] = positive(layers->first[cell][unit]);
            sums[unit] += layers->first[cell][unit];
        }
    for (int unit = 0; unit < SPF_FIRST_UNITS; unit++)
        layers->mean[unit] = sums[unit] / SPF_CELLS;
}

static void run_second(spf_occlusion_layers *restrict layers, const spf_occlusion_network *network,
                       const spf_elastic_kernels *kernels)
{
    float context[SPF_SECOND_UNITS] = {0};
    for (int from = 0; from < SPF_FIRST_UNITS; from++)
        for (int unit = 0; unit < SPF_SECOND_UNITS; unit++)
            context[unit] += layers->mean[from] * network->context[from][unit];
    memcpy(layers->second, network->second_bias, sizeof layers->second);
    kernels->multiply((float *)layers->second, (const float *)layers->first,
                      (const float *)network->second, SPF_CELLS, SPF_FIRST_UNITS, SPF_SECOND_UNITS);
    for (int cell = 0; cell < SPF_CELLS; cell++)
        for (int unit = 0; unit < SPF_SECOND_UNITS; unit++)
            layers->second[cell][unit] = positive(layers->second[cell][unit] + context[unit]);
}

static void run_last(spf_occlusion_layers *layers, const spf_occlusion_network *network)
{
    float cells[SPF_CELLS][SPF_ESTIMATES];
    memcpy(cells, network->last_bias, sizeof cells);
    for (int from = 0; from < SPF_SECOND_UNITS; from++)
        for (int cell = 0; cell < SPF_CELLS; cell++)
            for (int i = 0; i < SPF_ESTIMATES; i++)
                cells[cell][i] += layers->second[cell][from] * network->last[from][i];
    for (int part = 0; part < SPF_PARTS; part++) {
        int top = spf_part_corner(part), bottom = top + SPF_CELL_COLUMNS;
        for (int i = 0; i < SPF_ESTIMATES; i++)
            layers->parts[part][i] =
                (cells[top][i] + cells[top + 1][i] + cells[bottom][i] + cells[bottom + 1][i]) / 4;
    }
}

void spf_occlusion_finish(spf_occlusion_layers *layers, const spf_occlusion_network *network,
                          const spf_elastic_kernels *kernels)
{
    finish_first(layers);
    run_second(layers, network, kernels);
    run_last(layers, network);
}

void spf_occlusion_estimate(spf_occlusion_layers *out, const spf_cell_inputs *inputs,
                            const spf_elastic_kernels *kernels)
{
    const spf_occlusion_network *network = &spf_occlusion_fitted;
    memcpy(out->first, network->first_bias, sizeof out->first);
    for (int first = 0; first < SPF_CELLS; first += SPF_CELL_COLUMNS) {
        float row[SPF_CELL_COLUMNS][SPF_CELL_INPUTS];
        for (int cell = 0; cell < SPF_CELL_COLUMNS; cell++)
            for (int i = 0; i < SPF_CELL_INPUTS; i++)
                row[cell][i] = (float)(inputs->at[first + cell][i] - SPF_BYTE_ZERO);
        kernels->multiply((float *)out->first + first * SPF_FIRST_UNITS, (const float *)row,
                          (const float *)network->first, SPF_CELL_COLUMNS, SPF_CELL_INPUTS,
                          SPF_FIRST_UNITS);
    }
    spf_occlusion_finish(out, network, kernels);
}
