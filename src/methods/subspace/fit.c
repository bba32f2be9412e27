/* Fitting each method's basis; the formulae are at the top of subspace.c.
 *
 * No more features are kept than the rank allows. Where there are no axes at all, as with one
 * person or equal photos, seeded random ones keep the distance meaningful. Two people lie at Z and
 * -Z, which Z Z' cannot tell apart, so the covariance methods then use M M'. Where the mean has no
 * rounding error, as for 2, 4 or 8 photos, noise=round-off takes the seeded noise. */
#include <math.h>

#include "methods/subspace/scatter.h"
#include "methods/subspace/subspace.h"

enum { RANDOM_AXES = 64 };

/* A singular value below this share of the largest is rounding error. */
static const double negligible = 1e-12;

/* A basis before it is packed: the b_k of spf_basis, and the centre. */
typedef struct fitted {
    spf_matrix vectors;
    const double *centre;
} fitted;

static void add_face(spf_scatter *scatter, spf_matrix room, const float *face)
{
    for (size_t i = 0; i < room.columns; i++)
        room.at[i] = face[i];
    spf_scatter_add(scatter, room.at, 1);
}

/* Multiplies each vector by its value to the given power. */
static spf_matrix weighted(spf_axes axes, double power)
{
    for (size_t k = 0; k < axes.vectors.rows; k++)
        spf_matrix_scale_row(axes.vectors, k, pow(axes.values[k], power));
    return axes.vectors;
}

/* pca and covariance. */
static fitted fit_principal(spf_fitting *fitting, size_t count)
{
    const spf_subspace *self = fitting->subspace;
    size_t photos = fitting->faces->photos;
    spf_matrix room = spf_matrix_create(&fitting->algebra, 1, self->layout.pixels);
    spf_scatter total =
        spf_scatter_create(&fitting->algebra, self->layout.shape, photos - 1, (double)photos);
    for (size_t photo = 0; spf_fitting_read(fitting, photo); photo++)
        add_face(&total, room, fitting->face);
    spf_scatter_finish(&total);

    spf_axes axes = spf_scatter_principal(&total, count);
    return (fitted){self->energies ? weighted(axes, -0.5) : axes.vectors, total.mean.at};
}

/* lda and covariance-lda. A person counts in Sb once for each photo, so that Sb + Sw is the total
 * scatter. */
static fitted fit_discriminant(spf_fitting *fitting, size_t count)
{
    const spf_subspace *self = fitting->subspace;
    spf_algebra *algebra = &fitting->algebra;
    size_t photos = fitting->faces->photos, people = 0;
    for (size_t photo = 0; photo < photos; photo++)
        people += spf_fitting_ends_person(fitting, photo);
    spf_shape shape = self->layout.shape;
    spf_matrix room = spf_matrix_create(algebra, 1, self->layout.pixels);
    spf_scatter between = spf_scatter_create(algebra, shape, people - 1, (double)photos);
    spf_scatter within = spf_scatter_create(algebra, shape, photos - people, (double)photos);
    for (size_t photo = 0; spf_fitting_read(fitting, photo); photo++) {
        add_face(&within, room, fitting->face);
        if (spf_fitting_ends_person(fitting, photo)) {
            spf_scatter_add(&between, within.mean.at, within.weight);
            spf_scatter_start_group(&within);
        }
    }
    spf_scatter_finish(&between);
    spf_scatter_finish(&within);

    spf_axes axes = spf_scatter_discriminant(&between, &within, self->ridge, count);
    if (self->energies && self->equation == SPF_EQUATION_7)
        return (fitted){weighted(axes, -0.25), NULL}; /* an energy squares the weight */
    return (fitted){weighted(axes, -0.5), between.mean.at};
}

/* The stacked form of one statistic, a column to a row. */
static spf_matrix stacked_columns(spf_algebra *algebra, const spf_layout *layout,
                                  spf_matrix statistic)
{
    spf_matrix columns =
        spf_matrix_create(algebra, (size_t)layout->stacked.width, (size_t)layout->stacked.height);
    for (size_t i = 0; i < columns.rows * columns.columns; i++)
        columns.at[i] = statistic.at[layout->stack[i]];
    return columns;
}

/* u' Z v is linear in the face, stacked or not. Adds to `out` the weight that it gives each pixel:
 * the sum of u v' over the pixel's places. v is column k of `across`. */
static void fold_outer_product(double *out, const spf_layout *layout, const double *u,
                               spf_matrix across, size_t k)
{
    const uint32_t *entry = layout->stack;
    for (size_t x = 0; x < across.rows; x++) {
        double v = spf_matrix_row(across, x)[k];
        for (int y = 0; y < layout->stacked.height; y++)
            out[*entry++] += u[y] * v;
    }
}

/* algebraic and error-face. */
static fitted fit_singular(spf_fitting *fitting, size_t count)
{
    const spf_layout *layout = &fitting->subspace->layout;
    spf_algebra *algebra = &fitting->algebra;
    spf_matrix mean = spf_fitting_mean(fitting), statistic = mean, across;
    if (fitting->subspace->statistic == SPF_ERROR_FACE)
        statistic = spf_fitting_error_face(fitting, mean);
    spf_axes down = spf_matrix_svd(algebra, &across, stacked_columns(algebra, layout, statistic));

    size_t rank = 0;
    while (rank < down.vectors.rows && down.values[rank] > negligible * down.values[0])
        rank++;
    spf_matrix vectors = spf_matrix_create(algebra, SPF_MIN(count, rank), layout->pixels);
    for (size_t k = 0; k < vectors.rows; k++)
        fold_outer_product(spf_matrix_row(vectors, k), layout, spf_matrix_row(down.vectors, k),
                           across, k);
    return (fitted){vectors, mean.at};
}

static fitted fit_leading(spf_fitting *fitting, size_t count)
{
    switch (fitting->subspace->statistic) {
    case SPF_TOTAL_SCATTER:
        return fit_principal(fitting, count);
    case SPF_CLASS_SCATTERS: /* One photo each leaves LDA nothing to learn from. */
        return fitting->faces->photos > fitting->faces->people ? fit_discriminant(fitting, count)
                                                               : fit_principal(fitting, count);
    default:
        return fit_singular(fitting, count);
    }
}

/* Faces that do not differ give no axes, and without any every probe would be at distance 0. */
static spf_matrix random_axes(spf_fitting *fitting, size_t count)
{
    size_t length = fitting->subspace->layout.shape.length;
    spf_matrix axes = spf_fitting_noise(fitting, SPF_MIN(count, length), length);
    for (size_t k = 0; k < axes.rows; k++)
        spf_matrix_scale_row(axes, k, 1 / sqrt(spf_matrix_row_energy(axes, k)));
    return axes;
}

/* NULL after a failure. */
static spf_basis *pack(spf_fitting *fitting, fitted from)
{
    const spf_subspace *self = fitting->subspace;
    spf_basis *basis = NULL;
    if (fitting->algebra.status == SPF_OK)
        fitting->algebra.status =
            spf_basis_create(&basis, &self->layout, self->energies, from.vectors, from.centre);
    return basis;
}

spf_status spf_subspace_fit(void **basis, size_t *size, const spf_method *method,
                            const spf_face_source *faces, const spf_runtime *runtime)
{
    const spf_subspace *self = method->state;
    size_t count = self->features ? (size_t)self->features : SIZE_MAX;
    bool selects = self->select == SPF_SELECT_FISHER;
    spf_fitting fitting;
    spf_fitting_open(&fitting, self, faces, runtime);
    fitted result = fit_leading(&fitting, selects ? SIZE_MAX : count);
    if (result.vectors.rows == 0)
        result.vectors = random_axes(&fitting, SPF_MIN(count, RANDOM_AXES));
    /* Two people lie at Z and -Z from their mean, and an energy cannot tell those apart. */
    if (self->energies && faces->people == 2)
        result.centre = NULL;
    spf_basis *packed = pack(&fitting, result);
    if (packed && selects) {
        result.vectors = spf_fitting_select(&fitting, packed, result.vectors, count);
        free(packed);
        packed = pack(&fitting, result);
    }
    *basis = packed;
    *size = packed ? spf_basis_size(packed) : 0;
    return spf_fitting_close(&fitting);
}
