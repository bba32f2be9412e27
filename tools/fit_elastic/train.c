/* Trains the occlusion network by least squares, with Adam (Kingma and Ba, 2015). An error in the
 * mean over all parts counts more than one in a single part, since the decision uses that mean.
 *
 * Training sees whitened inputs. The whitening is folded into the first layer at the end. */
#include <string.h>

#include "core/error.h"
#include "examples.h"
#include "fit.h"

enum { WHITENED = 96, BATCH = 16, EPOCHS = 14, WARM_UP = 50 };
enum { WEIGHTS = sizeof(spf_occlusion_network) / sizeof(float) };

static const float learning_rate = 4e-3F, mean_weight = 2;
static const double input_ridge = 0.05;

/* The occlusion varies far more than the fit, and would drown it. */
static const float error_weights[SPF_ESTIMATES] = {0.25F, 1};

typedef struct trainer {
    const spf_elastic_kernels *kernels;
    float mean[SPF_CELL_INPUTS], whiten[SPF_CELL_INPUTS][WHITENED];
    spf_occlusion_network network; /* its first layer has WHITENED rows */
    spf_occlusion_network gradient, momentum, energy;

    /* Of one example. Slopes are those of the loss along each layer's sums. */
    float inputs[SPF_CELLS][WHITENED];
    spf_occlusion_layers layers;
    float first_slopes[SPF_CELLS][SPF_FIRST_UNITS], second_slopes[SPF_CELLS][SPF_SECOND_UNITS];
} trainer;

static spf_status find_whitening(trainer *job, examples from)
{
    spf_algebra algebra;
    spf_algebra_open(&algebra);
    spf_matrix rows = spf_matrix_create(&algebra, from.count, SPF_CELL_INPUTS);
    for (size_t row = 0; row < rows.rows; row++)
        for (int i = 0; i < SPF_CELL_INPUTS; i++)
            spf_matrix_row(rows, row)[i] = from.items[row].inputs.at[row % SPF_CELLS][i];
    spf_matrix mean = centre_rows(&algebra, rows);
    spf_matrix covariance = spf_matrix_create(&algebra, SPF_CELL_INPUTS, SPF_CELL_INPUTS);
    add_scatter(&algebra, covariance, rows, 1);
    spf_matrix axes = whitening(&algebra, covariance, WHITENED, input_ridge);
    for (int i = 0; algebra.status == SPF_OK && i < SPF_CELL_INPUTS; i++) {
        job->mean[i] = (float)mean.at[i];
        for (size_t k = 0; k < WHITENED; k++)
            job->whiten[i][k] = (float)spf_matrix_row(axes, k)[i];
    }
    return spf_algebra_close(&algebra);
}

static void scatter(void *weights, size_t size, double deviation, spf_random *random)
{
    for (size_t i = 0; i < size / sizeof(float); i++)
        ((float *)weights)[i] = (float)(deviation * spf_random_normal(random));
}

static void start_network(spf_occlusion_network *network, spf_random *random)
{
    scatter(network->first, WHITENED * sizeof network->first[0], 0.1, random);
    scatter(network->second, sizeof network->second, 0.12, random);
    scatter(network->context, sizeof network->context, 0.06, random);
    scatter(network->last, sizeof network->last, 0.005, random);
    for (int cell = 0; cell < SPF_CELLS; cell++)
        for (int i = 0; i < SPF_ESTIMATES; i++)
            network->last_bias[cell][i] = 0.3F;
}

static void run_forward(trainer *job, const example *one)
{
    float centred[SPF_CELLS][SPF_CELL_INPUTS];
    for (int cell = 0; cell < SPF_CELLS; cell++)
        for (int i = 0; i < SPF_CELL_INPUTS; i++)
            centred[cell][i] = (float)one->inputs.at[cell][i] - job->mean[i];
    memset(job->inputs, 0, sizeof job->inputs);
    job->kernels->multiply((float *)job->inputs, (float *)centred, (float *)job->whiten, SPF_CELLS,
                           SPF_CELL_INPUTS, WHITENED);
    memcpy(job->layers.first, job->network.first_bias, sizeof job->layers.first);
    job->kernels->multiply((float *)job->layers.first, (float *)job->inputs,
                           (float *)job->network.first, SPF_CELLS, WHITENED, SPF_FIRST_UNITS);
    spf_occlusion_finish(&job->layers, &job->network, job->kernels);
}

static void spread_errors(float cells[SPF_CELLS], const trainer *job, const example *one,
                          int estimate)
{
    float errors[SPF_PARTS], mean = 0;
    for (int part = 0; part < SPF_PARTS; part++) {
        errors[part] = job->layers.parts[part][estimate] - one->parts[part][estimate];
        mean += errors[part] / SPF_PARTS;
    }
    for (int part = 0; part < SPF_PARTS; part++)
        for (int i = 0; i < 4; i++)
            cells[spf_part_corner(part) + i / 2 * SPF_CELL_COLUMNS + i % 2] +=
                error_weights[estimate] * (errors[part] + mean_weight * mean);
}

static void back_through_last(trainer *job, const example *one)
{
    memset(job->second_slopes, 0, sizeof job->second_slopes);
    for (int i = 0; i < SPF_ESTIMATES; i++) {
        float slopes[SPF_CELLS] = {0};
        spread_errors(slopes, job, one, i);
        for (int cell = 0; cell < SPF_CELLS; cell++) {
            job->gradient.last_bias[cell][i] += slopes[cell];
            for (int unit = 0; unit < SPF_SECOND_UNITS; unit++) {
                float level = job->layers.second[cell][unit];
                job->gradient.last[unit][i] += slopes[cell] * level;
                job->second_slopes[cell][unit] +=
                    (float)(level > 0) * slopes[cell] * job->network.last[unit][i];
            }
        }
    }
}

static void transpose(float *out, const void *matrix, int rows, int columns)
{
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            out[column * rows + row] = ((const float *)matrix)[row * columns + column];
}

/* Adds a layer's share to the gradients of its weights and biases. */
static void add_gradients(const trainer *job, void *weights, void *biases, const void *inputs,
                          const void *slopes, int from, int to)
{
    float turned[WHITENED * SPF_CELLS];
    transpose(turned, inputs, SPF_CELLS, from);
    job->kernels->multiply(weights, turned, slopes, from, SPF_CELLS, to);
    for (int i = 0; i < SPF_CELLS * to; i++)
        ((float *)biases)[i] += ((const float *)slopes)[i];
}

/* Starts the first layer's slopes with what reaches them through their mean. */
static void back_through_context(trainer *job)
{
    float total[SPF_SECOND_UNITS] = {0};
    for (int cell = 0; cell < SPF_CELLS; cell++)
        for (int unit = 0; unit < SPF_SECOND_UNITS; unit++)
            total[unit] += job->second_slopes[cell][unit];
    for (int from = 0; from < SPF_FIRST_UNITS; from++) {
        float slope = 0;
        for (int unit = 0; unit < SPF_SECOND_UNITS; unit++) {
            job->gradient.context[from][unit] += job->layers.mean[from] * total[unit];
            slope += job->network.context[from][unit] * total[unit];
        }
        for (int cell = 0; cell < SPF_CELLS; cell++)
            job->first_slopes[cell][from] = slope / SPF_CELLS;
    }
}

static void back_through_hidden(trainer *job)
{
    add_gradients(job, job->gradient.second, job->gradient.second_bias, job->layers.first,
                  job->second_slopes, SPF_FIRST_UNITS, SPF_SECOND_UNITS);
    back_through_context(job);
    float turned[SPF_SECOND_UNITS * SPF_FIRST_UNITS];
    transpose(turned, job->network.second, SPF_FIRST_UNITS, SPF_SECOND_UNITS);
    job->kernels->multiply((float *)job->first_slopes, (float *)job->second_slopes, turned,
                           SPF_CELLS, SPF_SECOND_UNITS, SPF_FIRST_UNITS);
    for (int cell = 0; cell < SPF_CELLS; cell++)
        for (int unit = 0; unit < SPF_FIRST_UNITS; unit++)
            job->first_slopes[cell][unit] *= (float)(job->layers.first[cell][unit] > 0);
    add_gradients(job, job->gradient.first, job->gradient.first_bias, job->inputs,
                  job->first_slopes, WHITENED, SPF_FIRST_UNITS);
}

/* The tiny terms keep the averages of unused weights from becoming subnormal, which is slow. */
static void take_step(trainer *job, float rate)
{
    float *weights = (float *)&job->network, *gradient = (float *)&job->gradient;
    float *momentum = (float *)&job->momentum, *energy = (float *)&job->energy;
    for (int i = 0; i < WEIGHTS; i++) {
        momentum[i] = 0.9F * momentum[i] + 0.1F * gradient[i] + 1e-20F;
        energy[i] = 0.99F * energy[i] + 0.01F * gradient[i] * gradient[i] + 1e-16F;
        weights[i] -= rate * momentum[i] / sqrtf(energy[i]);
        gradient[i] = 0;
    }
}

static void fold_whitening(spf_occlusion_network *out, const trainer *job)
{
    *out = job->network;
    memset(out->first, 0, sizeof out->first);
    job->kernels->multiply((float *)out->first, (const float *)job->whiten,
                           (const float *)job->network.first, SPF_CELL_INPUTS, WHITENED,
                           SPF_FIRST_UNITS);
    for (int cell = 0; cell < SPF_CELLS; cell++)
        for (int i = 0; i < SPF_CELL_INPUTS; i++)
            for (int unit = 0; unit < SPF_FIRST_UNITS; unit++)
                out->first_bias[cell][unit] += (SPF_BYTE_ZERO - job->mean[i]) * out->first[i][unit];
}

spf_status train_network(spf_occlusion_network *out, examples from)
{
    static trainer job;
    job.kernels = spf_elastic_kernels_for(SPF_ISA_BEST);
    SPF_TRY(find_whitening(&job, from));
    spf_random random = {1};
    start_network(&job.network, &random);
    size_t steps = EPOCHS * from.count / BATCH;
    for (size_t step = 1; step <= steps; step++) {
        for (int i = 0; i < BATCH; i++) {
            const example *one = &from.items[spf_random_below(&random, from.count)];
            run_forward(&job, one);
            back_through_last(&job, one);
            back_through_hidden(&job);
        }
        take_step(&job, learning_rate * fminf(1, (float)step / WARM_UP) *
                            (1 - (float)step / (float)steps));
    }
    fold_whitening(out, &job);
    return SPF_OK;
}
