/* The subspace methods of Zhu and Sung, "The Spectral-Face Analysis for Face Recognition".
 *
 * Each is fitted to the enrolled faces and turns a face into a short list of features, which are
 * compared by Euclidean distance. M is a face as a matrix, Z is M less the mean face, and z is Z as
 * one vector. Equation numbers are the paper's.
 *
 *     method           axes                                          feature k
 *     pca              eigenvectors u of E[z z']                     u . z
 *     lda              direct LDA on z (5, 6)                        w . z / sqrt(dw)      (7)
 *     covariance       eigenpairs u, s of E[Z Z'] (8, 9)             |Z' u|^2 / s          (11)
 *     covariance-lda   direct LDA with Z Z' for z z'                 |M' w|^2 / sqrt(dw)   (7)
 *     algebraic        singular vectors u, v of the mean face        u' Z v
 *     error-face       singular vectors u, v of E[Z], nearly zero    u' Z v                (15)
 *
 * Where we choose or differ:
 * - The paper gives no formula for covariance LDA's features. Ours is its equation 7 as printed,
 *   which takes off no mean and divides by sqrt(dw), applied to M M'. That reaches the paper's
 *   figure. `equation=11` gives |Z' w|^2 / dw, which does not.
 * - Both kinds of LDA add a ridge to the within-person scatter; `ridge=0` is the paper's. With
 *   one photo each there is no such scatter, and they are pca and covariance.
 * - With just two people enrolled, energies are taken of M instead of Z.
 * - The error face is rounding noise, which no other program would repeat. Seeded Gaussian noise
 *   does as well and is the default. */
#include "methods/subspace/subspace.h"

#include <string.h>

#include "core/error.h"
#include "methods/subspace/nearest.h"

#define OPTION(field, kind, ...)                                                                   \
    {                                                                                              \
        .name = #field, .offset = offsetof(spf_subspace, field), .type = SPF_OPTION_##kind,        \
        __VA_ARGS__                                                                                \
    }

#define COMMON_OPTIONS(feature_count)                                                              \
    OPTION(size, SIZE, .preset = "64x64", .low = 2, .high = 256,                                   \
           .help = "the size that faces are scaled to"),                                           \
        OPTION(features, INT, .preset = (feature_count), .high = 65536,                            \
               .help = "the most features to keep; 0 for all that the faces give"),                \
        OPTION(classifier, CHOICE, .preset = "nn", .values = "nn|nfl",                             \
               .help = "nearest neighbour, or nearest line through two photos of a person"),       \
        OPTION(select, CHOICE, .preset = "leading", .values = "leading|fisher",                    \
               .help = "keep the first features, or the best by between-to-within variance")

#define STACK_OPTION                                                                               \
    OPTION(stack, INT, .preset = "1", .low = 1, .high = 8,                                         \
           .help = "circulant stacking of this many tiles a side")

#define RIDGE_OPTION                                                                               \
    OPTION(ridge, INT, .preset = "10", .high = 10000,                                              \
           .help = "added to the within-person scatter, in pixel variances; 0 as in the paper")

static const spf_option pca_options[] = {COMMON_OPTIONS("64"), {0}};
static const spf_option lda_options[] = {COMMON_OPTIONS("0"), RIDGE_OPTION, {0}};
static const spf_option stacked_options[] = {COMMON_OPTIONS("0"), STACK_OPTION, {0}};

static const spf_option covariance_lda_options[] = {
    COMMON_OPTIONS("0"),
    STACK_OPTION,
    RIDGE_OPTION,
    OPTION(equation, CHOICE, .preset = "7", .values = "7|11",
           .help = "the paper's equation that features follow"),
    {0}};

static const spf_option error_face_options[] = {
    COMMON_OPTIONS("0"),
    STACK_OPTION,
    OPTION(noise, CHOICE, .preset = "seeded", .values = "seeded|round-off",
           .help = "take the basis from Gaussian noise, or from the mean's rounding error"),
    OPTION(seed, INT, .preset = "1", .high = INT32_MAX, .help = "of the Gaussian noise"),
    {0}};

static spf_status init(spf_method *method)
{
    const spf_method_class *class = method->class;
    spf_subspace *self = method->state;
    self->energies = class == &spf_covariance_class || class == &spf_covariance_lda_class;
    self->statistic = SPF_TOTAL_SCATTER;
    if (class == &spf_lda_class || class == &spf_covariance_lda_class)
        self->statistic = SPF_CLASS_SCATTERS;
    else if (class == &spf_algebraic_class)
        self->statistic = SPF_MEAN_FACE;
    else if (class == &spf_error_face_class)
        self->statistic = SPF_ERROR_FACE;
    return spf_layout_create(&self->layout, self->size, SPF_MAX(self->stack, 1), !self->energies,
                             method->isa);
}

static void release(spf_method *method)
{
    spf_subspace *self = method->state;
    free(self->layout.pixel);
    free(self->basis);
}

static spf_status load(spf_method *method, const void *basis, size_t size)
{
    spf_subspace *self = method->state;
    SPF_TRY(spf_basis_load(&self->basis, &self->layout, self->energies, basis, size));
    method->code_size = self->basis->features * sizeof(float);
    return SPF_OK;
}

static spf_status describe(void *code, void *detail, const spf_method *method, const spf_face *face)
{
    (void)detail;
    const spf_subspace *self = method->state;
    float *pixels = spf_alloc(self->layout.pixels, sizeof *pixels);
    if (!pixels)
        return SPF_FAIL_MEMORY();
    spf_status status = spf_layout_read(pixels, &self->layout, face);
    if (status == SPF_OK)
        spf_basis_project(code, self->basis, &self->layout, pixels);
    free(pixels);
    return status;
}

static spf_status search(spf_query *queries, size_t count, const spf_method *method,
                         const spf_roster *roster)
{
    const spf_subspace *self = method->state;
    spf_nearest_search(queries, count, method, roster, self->basis->features,
                       self->classifier == SPF_NEAREST_LINE);
    return SPF_OK;
}

static spf_status export_features(spf_array *out, const spf_method *method, const void *code)
{
    const spf_subspace *self = method->state;
    SPF_TRY(spf_array_create(out, 1, 1, self->basis->features));
    memcpy(out->values, code, out->columns * sizeof *out->values);
    return SPF_OK;
}

static spf_status export_basis(spf_array *vectors, spf_array *mean, const spf_method *method)
{
    const spf_subspace *self = method->state;
    return spf_basis_unpack(vectors, mean, self->basis, &self->layout);
}

#define METHOD(title, table, text)                                                                 \
    {                                                                                              \
        .info = {.name = (title), .summary = (text), .version = 1}, .options = (table),            \
        .state_size = sizeof(spf_subspace), .init = init, .release = release,                      \
        .fit = spf_subspace_fit, .load = load, .describe = describe, .search = search,             \
        .features = export_features, .basis = export_basis, .illustrate = spf_subspace_illustrate  \
    }

const spf_method_class spf_pca_class = METHOD("pca", pca_options, "Turk and Pentland's eigenfaces");
const spf_method_class spf_lda_class =
    METHOD("lda", lda_options, "Yang's direct linear discriminant analysis");
const spf_method_class spf_algebraic_class =
    METHOD("algebraic", stacked_options, "Hong and Cheng's singular vectors of the mean face");
const spf_method_class spf_covariance_class =
    METHOD("covariance", stacked_options, "Zhu and Sung's covariance face, fitted in fixed memory");
const spf_method_class spf_covariance_lda_class =
    METHOD("covariance-lda", covariance_lda_options, "the covariance face with direct LDA");
const spf_method_class spf_error_face_class =
    METHOD("error-face", error_face_options, "Zhu and Sung's basis from a matrix of noise");
