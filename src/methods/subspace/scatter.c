/* Summing. A sample M of weight w, after samples of weight W and mean m, adds exactly
 *
 *     (w W / (W + w)) (M - m)(M - m)'
 *
 * to the scatter about the final mean (Welford's update). That takes one pass, subtracts no large
 * sums, and gives exactly zero for equal faces. The scaled differences are gathered as the rows of
 * R, so that BLAS can add many at once.
 *
 * With fewer rows than a row is long, as for PCA on up to 4,096 faces, R is kept instead of R' R.
 * The smaller matrix R R' has the same eigenvalues, and its eigenvector e gives R' e / sqrt(value).
 *
 * Direct LDA is from Yang, Yu and Kunz, "An Efficient LDA Algorithm for Face Recognition", 2000;
 * equation numbers are Zhu and Sung's. The ridge is ours: without it, two photos a person leave
 * Z' Sw Z nearly singular. It adds `ridge` times the within-person variance of one pixel to the
 * diagonal of Sw. A person counts in Sb once for each photo. */
#include "methods/subspace/scatter.h"

#include <math.h>
#include <string.h>

#include "core/util.h"

/* Rows added at once: enough for BLAS to reach full speed. */
enum { BATCH = 256 };

/* A variance is rounding error below this share of the largest, or of one grey level squared. */
static const double negligible = 1e-11;

/* Stands in for a ridge of 0. It changes nothing unless Z' Sw Z is singular. */
static const double least_ridge = 1e-6;

spf_scatter spf_scatter_create(spf_algebra *algebra, spf_shape shape, size_t steps, double total)
{
    spf_scatter scatter = {.algebra = algebra, .shape = shape, .total = total};
    size_t rows = steps * shape.columns;
    if (rows >= shape.length || shape.turns > 1) {
        scatter.sum = spf_matrix_create(algebra, shape.length, shape.length);
        rows = spf_round_up(BATCH, shape.columns);
    }
    scatter.rows = spf_matrix_create(algebra, rows, shape.length);
    scatter.mean = spf_matrix_create(algebra, 1, shape.columns * shape.length);
    return scatter;
}

static void flush(spf_scatter *scatter)
{
    spf_matrix held = spf_matrix_top(scatter->rows, scatter->held);
    spf_matrix_add_gram(scatter->algebra, scatter->sum, held, true);
    scatter->held = 0;
}

void spf_scatter_add(spf_scatter *scatter, const double *sample, double weight)
{
    if (scatter->algebra->status != SPF_OK)
        return;
    double *mean = scatter->mean.at, before = scatter->weight;
    scatter->weight += weight;
    if (before == 0) {
        memcpy(mean, sample, scatter->mean.columns * sizeof *mean);
        return;
    }
    if (scatter->held == scatter->rows.rows)
        flush(scatter);
    double *row = spf_matrix_row(scatter->rows, scatter->held);
    double share = weight / scatter->weight, scale = sqrt(share * before / scatter->total);
    for (size_t i = 0; i < scatter->mean.columns; i++) {
        double difference = sample[i] - mean[i];
        row[i] = scale * difference;
        mean[i] += share * difference;
    }
    scatter->held += scatter->shape.columns;
}

void spf_scatter_start_group(spf_scatter *scatter)
{
    scatter->weight = 0;
}

/* Fills a whole matrix from the upper triangle of the unrotated columns' scatter. Rotating the
 * columns rotates their scatter along its diagonal, so the result is block-circulant. */
static spf_matrix add_turns(spf_algebra *algebra, spf_matrix upper, size_t turns)
{
    spf_matrix sum = turns > 1 ? spf_matrix_create(algebra, upper.rows, upper.rows) : upper;
    size_t n = sum.rows, step = n / turns;
    for (size_t y = 0; y < n; y++)
        for (size_t x = 0; x < y; x++)
            upper.at[y * n + x] = upper.at[x * n + y];
    for (size_t shift = 0; turns > 1 && shift < n; shift += step)
        for (size_t y = 0; y < n; y++) {
            double *to = spf_matrix_row(sum, (y + shift) % n);
            for (size_t x = 0; x < n; x++)
                to[x + shift < n ? x + shift : x + shift - n] += upper.at[y * n + x];
        }
    return sum;
}

void spf_scatter_finish(spf_scatter *scatter)
{
    if (scatter->sum.rows > 0) {
        flush(scatter);
        scatter->sum = add_turns(scatter->algebra, scatter->sum, scatter->shape.turns);
    }
    scatter->rows = spf_matrix_top(scatter->rows, scatter->held);
}

static spf_axes without_null_space(spf_axes axes)
{
    size_t rank = 0;
    while (rank < axes.vectors.rows && axes.values[rank] > negligible * fmax(axes.values[0], 1))
        rank++;
    axes.vectors.rows = rank;
    return axes;
}

static void divide_by_roots(spf_axes axes)
{
    for (size_t k = 0; k < axes.vectors.rows; k++)
        spf_matrix_scale_row(axes.vectors, k, 1 / sqrt(axes.values[k]));
}

spf_axes spf_scatter_principal(spf_scatter *scatter, size_t count)
{
    spf_algebra *algebra = scatter->algebra;
    if (scatter->sum.rows > 0)
        return without_null_space(
            spf_matrix_eigen(algebra, scatter->sum, count, SPF_LARGEST_FIRST));

    spf_matrix gram = spf_matrix_create(algebra, scatter->rows.rows, scatter->rows.rows);
    spf_matrix_add_gram(algebra, gram, scatter->rows, false);
    spf_axes axes = without_null_space(spf_matrix_eigen(algebra, gram, count, SPF_LARGEST_FIRST));
    divide_by_roots(axes);
    axes.vectors = spf_matrix_product(algebra, axes.vectors, scatter->rows);
    return axes;
}

/* Z' S Z, for the columns of Z given as rows. */
static spf_matrix restrict_to(const spf_scatter *scatter, spf_matrix z)
{
    spf_algebra *algebra = scatter->algebra;
    if (scatter->sum.rows > 0)
        return spf_matrix_dots(algebra, spf_matrix_product(algebra, z, scatter->sum), z);
    spf_matrix projected = spf_matrix_dots(algebra, z, scatter->rows);
    return spf_matrix_dots(algebra, projected, projected);
}

static double pixel_variance(const spf_scatter *scatter)
{
    double trace = 0;
    for (size_t i = 0; i < scatter->sum.rows; i++)
        trace += spf_matrix_row(scatter->sum, i)[i];
    for (size_t i = 0; i < scatter->rows.rows; i++)
        trace += spf_matrix_row_energy(scatter->rows, i);
    spf_shape shape = scatter->shape;
    return trace / (double)(shape.columns * shape.length * shape.turns);
}

spf_axes spf_scatter_discriminant(spf_scatter *between, const spf_scatter *within, double ridge,
                                  size_t count)
{
    spf_algebra *algebra = between->algebra;
    spf_axes z = spf_scatter_principal(between, SIZE_MAX); /* equation 5: Z = V Db^(-1/2) */
    divide_by_roots(z);

    /* Where nobody's photos differ, any lambda gives the same axes: those of PCA. */
    double variance = pixel_variance(within);
    double lambda = variance > 0 ? fmax(ridge, least_ridge) * variance : 1;
    spf_matrix inner = restrict_to(within, z.vectors);
    for (size_t k = 0; k < inner.rows; k++)
        spf_matrix_row(inner, k)[k] += lambda / z.values[k]; /* Z' Z = 1 / Db */

    spf_axes w = spf_matrix_eigen(algebra, inner, count, SPF_SMALLEST_FIRST); /* equation 6 */
    w.vectors = spf_matrix_product(algebra, w.vectors, z.vectors);            /* 7: W = Z U */
    /* Rounding must not take a variance below the ridge's own share of it. */
    for (size_t k = 0; k < w.vectors.rows; k++)
        w.values[k] = fmax(w.values[k], lambda * spf_matrix_row_energy(w.vectors, k));
    return w;
}
