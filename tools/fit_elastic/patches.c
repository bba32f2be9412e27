/* The projection of patches, by principal components, and the atoms, by spherical k-means. */
#include <string.h>

#include "core/error.h"
#include "fit.h"
#include "methods/elastic/template.h"
#include "methods/elastic/weights.h"

enum { PATCHES_PER_FACE = 32, HALF = SPF_DEPTH / 2, KMEANS_ROUNDS = 12 };

/* Of each component: the most at which the weights stay within their limit. */
static const double deviation = 1200;
static const double patch_ridge = 0.05;

/* What mirroring negates also changes most when the head or the lamp turns. */
static const double odd_weight = 0.8;

/* Values go by tap row, tap column and band. */
static int value_mirrored(int value)
{
    int tap = value / SPF_BANDS;
    return (tap / 3 * 3 + 2 - tap % 3) * SPF_BANDS + spf_band_mirrored(value % SPF_BANDS);
}

static void take_patch(double *patch, const spf_spectra *spectra, int y, int x)
{
    for (int value = 0; value < SPF_PATCH_VALUES; value++) {
        int tap = value / SPF_BANDS;
        patch[value] = spf_spectra_at(spectra, y + (tap / 3 - 1) * SPF_PATCH_STEP,
                                      x + (tap % 3 - 1) * SPF_PATCH_STEP, value % SPF_BANDS);
    }
}

/* Fills folds[0] with what mirroring negates of random patches, and folds[1] with what it keeps. */
static spf_status sample_patches(spf_matrix folds[2], fitting *fit)
{
    for (size_t face = 0, row = 0; face < fit->faces.count; face++) {
        spf_spectra spectra;
        SPF_TRY(view_spectra(&spectra, fit, face, view_drawn(&fit->random)));
        for (int i = 0; i < PATCHES_PER_FACE; i++, row++) {
            double patch[SPF_PATCH_VALUES];
            int y = (int)spf_random_below(&fit->random, SPF_MAP_HEIGHT);
            take_patch(patch, &spectra, y, (int)spf_random_below(&fit->random, SPF_MAP_WIDTH));
            for (int value = 0; value < SPF_PATCH_VALUES; value++) {
                double opposite = patch[value_mirrored(value)];
                spf_matrix_row(folds[0], row)[value] = (patch[value] - opposite) / 2;
                spf_matrix_row(folds[1], row)[value] = (patch[value] + opposite) / 2;
            }
        }
    }
    return SPF_OK;
}

/* Averaging a weight with its opposite's keeps the symmetry exact through the rounding. */
static void store_axis(spf_projection *projection, int k, const double *axis, const double *mean)
{
    double offset = 0, sign = k < HALF ? -1 : 1;
    for (int value = 0; value < SPF_PATCH_VALUES; value++) {
        int tap = value / SPF_BANDS, band = value % SPF_BANDS;
        double exact = (axis[value] + sign * axis[value_mirrored(value)]) / 2;
        int8_t weight = spf_to_weight((int)lrint(exact * deviation * (k < HALF ? odd_weight : 1)));
        projection->weights[tap / 3][tap % 3][band / 2][k][band % 2] = weight;
        offset -= weight * mean[value];
    }
    projection->offset[k] = k < HALF ? 0 : (int16_t)lrint(offset);
}

spf_status fit_projection(fitting *fit)
{
    spf_algebra *algebra = &fit->algebra;
    spf_matrix folds[2];
    for (int fold = 0; fold < 2; fold++)
        folds[fold] =
            spf_matrix_create(algebra, fit->faces.count * PATCHES_PER_FACE, SPF_PATCH_VALUES);
    SPF_TRY(algebra->status);
    SPF_TRY(sample_patches(folds, fit));
    spf_matrix mean = centre_rows(algebra, folds[1]);
    for (int fold = 0; fold < 2; fold++) {
        spf_matrix covariance = spf_matrix_create(algebra, SPF_PATCH_VALUES, SPF_PATCH_VALUES);
        add_scatter(algebra, covariance, folds[fold], 1);
        spf_matrix axes = whitening(algebra, covariance, HALF, patch_ridge);
        SPF_TRY(algebra->status);
        for (int k = 0; k < HALF; k++)
            store_axis(&fit->model->projection, fold * HALF + k, spf_matrix_row(axes, (size_t)k),
                       mean.at);
    }
    return SPF_OK;
}

/* Four random positions from each of some random rows of each face. */
static spf_status sample_vectors(spf_matrix vectors, fitting *fit)
{
    spf_spectra spectra;
    spf_vector_row projected;
    for (size_t row = 0; row < vectors.rows; row++) {
        if (row % PATCHES_PER_FACE == 0)
            SPF_TRY(view_spectra(&spectra, fit, row / PATCHES_PER_FACE, view_drawn(&fit->random)));
        const spf_spectra_row *rows = (const spf_spectra_row *)spectra.rows;
        if (row % 4 == 0)
            fit->bank.kernels->project(&projected,
                                       rows + spf_random_below(&fit->random, SPF_MAP_HEIGHT),
                                       &fit->model->projection);
        size_t x = SPF_MARGIN_X + spf_random_below(&fit->random, SPF_MAP_WIDTH);
        for (int k = 0; k < SPF_DEPTH; k++) {
            int value = projected[k / 2][x][k % 2] - SPF_BYTE_ZERO;
            spf_matrix_row(vectors, row)[k] = value;
        }
    }
    return SPF_OK;
}

static void store_atoms(spf_elastic_model *model, float sums[SPF_ATOMS][SPF_DEPTH])
{
    for (int atom = 0; atom < SPF_ATOMS; atom++) {
        int8_t unit[SPF_DEPTH];
        spf_to_weights(unit, sums[atom], SPF_DEPTH, SPF_UNIT);
        for (int k = 0; k < SPF_DEPTH; k++)
            model->atoms[k][atom] = (uint8_t)(unit[k] + SPF_BYTE_ZERO);
    }
}

static int nearest_atom(const spf_describer *describer, const double *vector)
{
    spf_cell cell;
    for (int k = 0; k < SPF_DEPTH; k++)
        cell.weights[k] = spf_to_weight((int)vector[k]);
    spf_cell_add_up(&cell);
    int16_t cosines[SPF_ATOMS];
    describer->bank.kernels->atom_cosines(cosines, describer->paired_atoms, &cell);
    int best = 0;
    for (int atom = 1; atom < SPF_ATOMS; atom++)
        best = cosines[atom] > cosines[best] ? atom : best;
    return best;
}

/* The first round gives each atom one random vector. */
spf_status fit_atoms(fitting *fit)
{
    spf_matrix vectors =
        spf_matrix_create(&fit->algebra, fit->faces.count * PATCHES_PER_FACE, SPF_DEPTH);
    SPF_TRY(fit->algebra.status);
    SPF_TRY(sample_vectors(vectors, fit));
    for (int round = 0; round <= KMEANS_ROUNDS; round++) {
        spf_describer describer;
        spf_describer_init(&describer, fit->model, fit->bank.isa);
        float sums[SPF_ATOMS][SPF_DEPTH] = {0};
        for (size_t i = 0; i < (round ? vectors.rows : SPF_ATOMS); i++) {
            const double *vector =
                spf_matrix_row(vectors, round ? i : spf_random_below(&fit->random, vectors.rows));
            float *sum = sums[round ? nearest_atom(&describer, vector) : (int)i];
            for (int k = 0; k < SPF_DEPTH; k++)
                sum[k] += (float)vector[k];
        }
        store_atoms(fit->model, sums);
    }
    return SPF_OK;
}
