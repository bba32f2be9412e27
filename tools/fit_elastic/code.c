/* The axes of the compact code, and those that tell a face from other things. */
#include "methods/elastic/code.h"
#include "core/error.h"
#include "fit.h"
#include "methods/elastic/weights.h"

enum { N = SPF_POOLED_VALUES, VIEWS_PER_FACE = 3 };

static const double code_shake = 0.07;
static const double face_shake = 0.04;
static const double change_weight = 8;
static const double code_ridge = 0.1;
static const double face_ridge = 0.5;

static spf_status take_pooled(uint8_t pooled[SPF_POOLED_SIZE], const fitting *fit, size_t face,
                              view how)
{
    spf_spectra spectra;
    SPF_TRY(view_spectra(&spectra, fit, face, how));
    spf_pool_spectra(pooled, &spectra);
    return SPF_OK;
}

/* Stores the rows on one scale, which it returns: that at which the largest entry is `largest`. */
static double store_axes(uint8_t axes[][SPF_POOLED_SIZE], spf_matrix rows, double largest)
{
    double size = 0;
    for (size_t i = 0; i < rows.rows * N; i++)
        size = fmax(size, fabs(rows.at[i]));
    for (size_t row = 0; row < rows.rows; row++)
        for (size_t i = 0; i < SPF_POOLED_SIZE; i++) {
            double value = i < N ? spf_matrix_row(rows, row)[i] * largest / size : 0;
            axes[row][i] = (uint8_t)(lrint(value) + SPF_BYTE_ZERO);
        }
    return largest / size;
}

/* Outlines of the faces, and how much each changes when its view is shaken. */
static spf_status sample_outlines(spf_matrix pooled, spf_matrix changes, fitting *fit)
{
    for (size_t row = 0; row < pooled.rows; row++) {
        view steady = view_drawn(&fit->random);
        uint8_t pair[2][SPF_POOLED_SIZE];
        SPF_TRY(take_pooled(pair[0], fit, row / VIEWS_PER_FACE, steady));
        SPF_TRY(take_pooled(pair[1], fit, row / VIEWS_PER_FACE,
                            view_shaken(steady, code_shake, &fit->random)));
        for (size_t i = 0; i < N; i++) {
            spf_matrix_row(pooled, row)[i] = pair[0][i];
            spf_matrix_row(changes, row)[i] = pair[1][i] - pair[0][i];
        }
    }
    return SPF_OK;
}

/* Whitens the spread of the pooled spectra together with their changes, and keeps the directions in
 * which most is left of the spread: those that tell people apart and hold still. */
spf_status fit_code(fitting *fit)
{
    spf_algebra *algebra = &fit->algebra;
    spf_matrix pooled = spf_matrix_create(algebra, fit->faces.count * VIEWS_PER_FACE, N);
    spf_matrix changes = spf_matrix_create(algebra, pooled.rows, N);
    spf_matrix both = spf_matrix_create(algebra, N, N), spread = spf_matrix_create(algebra, N, N);
    SPF_TRY(algebra->status);
    SPF_TRY(sample_outlines(pooled, changes, fit));
    spf_matrix mean = centre_rows(algebra, pooled);
    add_scatter(algebra, both, pooled, 1);
    add_scatter(algebra, both, changes, change_weight);
    spf_matrix white = whitening(algebra, both, N, code_ridge);
    add_scatter(algebra, spread, spf_matrix_dots(algebra, pooled, white), 1);
    spf_axes best = spf_matrix_eigen(algebra, spread, SPF_CODE_SIZE, SPF_LARGEST_FIRST);
    spf_matrix axes = spf_matrix_product(algebra, best.vectors, white);
    spf_matrix codes = spf_matrix_dots(algebra, pooled, axes);
    SPF_TRY(algebra->status);
    double scale = store_axes(fit->model->code_axes, axes, INT8_MAX), lengths = 0;
    for (size_t row = 0; row < codes.rows; row++)
        lengths += sqrt(spf_matrix_row_energy(codes, row));
    fit->model->usual_length = (int32_t)lrint(scale * lengths / (double)codes.rows);
    for (size_t i = 0; i < N; i++)
        fit->model->mean_pooled[i] = (uint8_t)lrint(mean.at[i]);
    return SPF_OK;
}

/* Anything but an upright face: some piece of the head and its surroundings, turned. */
static view view_of_no_face(spf_random *random)
{
    float size = (float)spf_random_between(random, 0.4, 1);
    view piece = {.frame = {0.8F * size, size, (float)spf_random_between(random, 0, 0.9)}};
    piece.shift = (float)spf_random_between(random, -0.35, 0.35);
    piece.roll = (float)spf_random_between(random, 1, 2 * SPF_PI - 1);
    return piece;
}

static view view_of_framing(int framing, spf_random *random)
{
    int zoom = framing / 2;
    view framed = view_at(zoom / (SPF_ZOOMS - 1.0));
    framed.frame.centre += framing % 2 ? 0.04F : -0.04F;
    return view_shaken(framed, face_shake, random);
}

/* With a framing below 0, of things that are no face. */
static spf_status sample_shapes(spf_matrix shapes, fitting *fit, int framing)
{
    for (size_t row = 0; row < shapes.rows; row++) {
        view how =
            framing < 0 ? view_of_no_face(&fit->random) : view_of_framing(framing, &fit->random);
        uint8_t pooled[SPF_POOLED_SIZE];
        int8_t shape[SPF_POOLED_SIZE];
        SPF_TRY(take_pooled(pooled, fit, row % fit->faces.count, how));
        spf_pooled_shape(shape, pooled);
        for (size_t i = 0; i < N; i++)
            spf_matrix_row(shapes, row)[i] = shape[i];
    }
    return SPF_OK;
}

/* Fisher's discriminant for each framing. */
spf_status fit_faceness(fitting *fit)
{
    spf_algebra *algebra = &fit->algebra;
    spf_matrix others = spf_matrix_create(algebra, fit->faces.count * VIEWS_PER_FACE, N);
    spf_matrix faces = spf_matrix_create(algebra, fit->faces.count / 2, N);
    SPF_TRY(algebra->status);
    SPF_TRY(sample_shapes(others, fit, -1));
    spf_matrix others_mean = centre_rows(algebra, others);
    for (int framing = 0; framing < SPF_FRAMINGS; framing++) {
        SPF_TRY(sample_shapes(faces, fit, framing));
        spf_matrix gap = centre_rows(algebra, faces), spread = spf_matrix_create(algebra, N, N);
        add_scatter(algebra, spread, others, 1);
        add_scatter(algebra, spread, faces, 1);
        SPF_TRY(algebra->status);
        for (size_t i = 0; i < N; i++)
            gap.at[i] -= others_mean.at[i];
        spf_matrix white = whitening(algebra, spread, N, face_ridge);
        spf_matrix axis = spf_matrix_product(algebra, spf_matrix_dots(algebra, gap, white), white);
        spf_matrix zero = spf_matrix_dots(algebra, axis, others_mean);
        spf_matrix unit = spf_matrix_dots(algebra, axis, gap);
        SPF_TRY(algebra->status);
        double scale = store_axes(fit->model->face_axes + framing, axis, INT8_MAX);
        fit->model->face_zero[framing] = (int32_t)lrint(zero.at[0] * scale);
        fit->model->face_unit[framing] = (int32_t)lrint(unit.at[0] * scale);
    }
    return SPF_OK;
}
