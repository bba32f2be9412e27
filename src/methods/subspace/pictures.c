/* The pictures of Zhu and Sung's figures 1 to 5. The series are:
 *
 *     face             the face as the method takes it
 *     stacked          its stacked form, with `stack` above 1
 *     error-face       the noise that error-face takes its basis from
 *     covariance-face  Z Z', for covariance
 *     basis            the first 18: b_k as a face, or b_k b_k' where features are energies
 *     reconstruction   the face, or Z Z', from as many features as the picture's number; LDA's axes
 *                      are not orthogonal and stacked ones overlap, so those have none
 *
 * Faces keep their grey levels. The rest are stretched from black to white, a reconstruction by
 * as much as its original. */
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "methods/subspace/subspace.h"

enum { BASES_SHOWN = 18 };
static const size_t reconstructed_from[] = {5, 30, 64};

typedef struct painter {
    const spf_subspace *self;
    spf_matrix canvas; /* row by row, as large as any picture */
    spf_picture_fn *receive;
    void *user;
} painter;

/* The values that are drawn black and white. */
typedef struct levels {
    double black, white;
} levels;

static const levels grey_levels = {0, UINT8_MAX};

static levels extremes(const painter *in, spf_size size)
{
    levels range = {INFINITY, -INFINITY};
    for (int i = 0; i < size.width * size.height; i++)
        range = (levels){fmin(range.black, in->canvas.at[i]), fmax(range.white, in->canvas.at[i])};
    return range;
}

static spf_status send(const painter *in, const char *series, size_t number, spf_size size,
                       levels range)
{
    double span = range.white - range.black;
    spf_grey grey;
    SPF_TRY(spf_grey_create(&grey, size.width, size.height));
    for (int i = 0; i < size.width * size.height; i++) {
        double level = span > 0 ? (in->canvas.at[i] - range.black) / span : 0.5;
        grey.pixels[i] = (uint8_t)lround(UINT8_MAX * SPF_CLAMP(level, 0, 1));
    }
    spf_image picture = spf_grey_view(grey);
    spf_status status = in->receive(in->user, series, (int)number, &picture);
    free(grey.pixels);
    return status;
}

static void clear(const painter *in)
{
    memset(in->canvas.at, 0, in->canvas.rows * in->canvas.columns * sizeof *in->canvas.at);
}

/* Of what a basis vector stands for. */
static spf_size basis_size(const spf_subspace *self)
{
    int side = self->layout.stacked.height;
    return self->energies ? (spf_size){side, side} : self->size;
}

static void paint_face(const painter *in, const float *face)
{
    for (size_t i = 0; i < in->self->layout.pixels; i++)
        in->canvas.at[in->self->layout.pixel[i]] = face[i];
}

static void add_basis(const painter *in, size_t k, double weight)
{
    const spf_basis *basis = in->self->basis;
    for (size_t i = 0; i < basis->length; i++) {
        double entry = weight * spf_basis_entry(basis, k, i);
        if (!basis->energies)
            in->canvas.at[in->self->layout.pixel[i]] += entry;
        for (size_t j = 0; basis->energies && j < basis->length; j++)
            in->canvas.at[i * basis->length + j] += entry * spf_basis_entry(basis, k, j);
    }
}

static spf_status draw_bases(const painter *in)
{
    spf_size size = basis_size(in->self);
    for (size_t k = 0; k < SPF_MIN(in->self->basis->features, BASES_SHOWN); k++) {
        clear(in);
        add_basis(in, k, 1);
        SPF_TRY(send(in, "basis", k, size, extremes(in, size)));
    }
    return SPF_OK;
}

static spf_status draw_error_face(const painter *in, const spf_face_source *faces)
{
    spf_fitting fitting;
    spf_fitting_open(&fitting, in->self, faces, NULL);
    spf_matrix error = spf_fitting_error_face(&fitting, spf_fitting_mean(&fitting));
    for (size_t i = 0; i < error.columns; i++)
        in->canvas.at[in->self->layout.pixel[i]] = error.at[i];
    SPF_TRY(spf_fitting_close(&fitting));
    return send(in, "error-face", 0, in->self->size, extremes(in, in->self->size));
}

static spf_status draw_stacked(const painter *in, const float *face)
{
    const spf_layout *layout = &in->self->layout;
    spf_size size = layout->stacked;
    for (int x = 0; x < size.width; x++)
        for (int y = 0; y < size.height; y++)
            in->canvas.at[y * size.width + x] = face[layout->stack[x * size.height + y]];
    return send(in, "stacked", 0, size, grey_levels);
}

static void paint_covariance_face(const painter *in, const float *z)
{
    spf_shape shape = in->self->layout.shape;
    clear(in);
    for (const float *column = z; column < z + in->self->layout.pixels; column += shape.length)
        for (size_t y = 0; y < shape.length; y++)
            for (size_t x = 0; x < shape.length; x++)
                in->canvas.at[y * shape.length + x] += (double)column[y] * column[x];
}

/* Equations 10 and 14. For the covariance face b_k = u_k / sqrt(s_k), so s_k u_k u_k' is
 * b_k b_k' / |b_k|^4; the other axes have length 1. */
static void paint_reconstruction(const painter *in, const float *features, size_t count)
{
    const spf_basis *basis = in->self->basis;
    clear(in);
    if (!basis->energies)
        paint_face(in, spf_basis_centre(basis));
    for (size_t k = 0; k < count; k++) {
        double energy = 0;
        for (size_t i = 0; i < basis->length; i++)
            energy += pow(spf_basis_entry(basis, k, i), 2);
        add_basis(in, k, features[k] / (energy * energy));
    }
}

/* `pixels` is the face, with room after it for its features. */
static spf_status draw_reconstructions(const painter *in, float *pixels)
{
    const spf_subspace *self = in->self;
    spf_size size = basis_size(self);
    levels range = grey_levels;
    float *features = pixels + self->layout.pixels;
    spf_basis_project(features, self->basis, &self->layout, pixels);
    if (self->energies) {
        paint_covariance_face(in, pixels);
        range = extremes(in, size);
        SPF_TRY(send(in, "covariance-face", 0, size, range));
    }
    for (size_t i = 0; i < SPF_COUNT(reconstructed_from); i++)
        if (reconstructed_from[i] <= self->basis->features) {
            paint_reconstruction(in, features, reconstructed_from[i]);
            SPF_TRY(send(in, "reconstruction", reconstructed_from[i], size, range));
        }
    return SPF_OK;
}

static spf_status draw_all(const painter *in, const spf_face_source *faces, const spf_face *face,
                           float *pixels)
{
    const spf_subspace *self = in->self;
    SPF_TRY(spf_layout_read(pixels, &self->layout, face));
    paint_face(in, pixels);
    SPF_TRY(send(in, "face", 0, self->size, grey_levels));
    if (self->stack > 1)
        SPF_TRY(draw_stacked(in, pixels));
    if (self->statistic == SPF_ERROR_FACE)
        SPF_TRY(draw_error_face(in, faces));
    SPF_TRY(draw_bases(in));
    if (self->stack > 1 || self->statistic == SPF_CLASS_SCATTERS)
        return SPF_OK;
    return draw_reconstructions(in, pixels);
}

spf_status spf_subspace_illustrate(const spf_method *method, const spf_face_source *faces,
                                   const spf_face *face, spf_picture_fn *receive, void *user)
{
    const spf_subspace *self = method->state;
    size_t side = (size_t)SPF_MAX(self->layout.stacked.width, self->layout.stacked.height);
    painter in = {self, {spf_zalloc(side * side, sizeof(double)), side, side}, receive, user};
    float *pixels = spf_alloc(self->layout.pixels + self->basis->features, sizeof *pixels);
    spf_status status;
    if (in.canvas.at && pixels)
        status = draw_all(&in, faces, face, pixels);
    else
        status = SPF_FAIL_MEMORY();
    free(in.canvas.at);
    free(pixels);
    return status;
}
