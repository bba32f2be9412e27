#include "methods/subspace/basis.h"

#include <math.h>
#include <string.h>

#include "core/error.h"
#include "methods/subspace/kernels.h"

/* No fitted entry is larger, and up to here no feature overflows: an energy is the sum of at most
 * 512 squares, each of at most 512 products with a difference of grey levels. */
static const float largest_entry = 1e12F;

static size_t centre_offset(const spf_basis *basis)
{
    return spf_round_up(basis->features, SPF_STRIP) * basis->length;
}

static size_t entry_offset(const spf_basis *basis, size_t k, size_t i)
{
    return (k / SPF_STRIP * basis->length + i) * SPF_STRIP + k % SPF_STRIP;
}

size_t spf_basis_size(const spf_basis *basis)
{
    return sizeof *basis + (centre_offset(basis) + basis->pixels) * sizeof(float);
}

float spf_basis_entry(const spf_basis *basis, size_t k, size_t i)
{
    return basis->values[entry_offset(basis, k, i)];
}

const float *spf_basis_centre(const spf_basis *basis)
{
    return basis->values + centre_offset(basis);
}

static spf_basis header(const spf_layout *layout, bool energies, size_t features)
{
    return (spf_basis){.features = (uint32_t)features,
                       .length = (uint32_t)layout->shape.length,
                       .pixels = (uint32_t)layout->pixels,
                       .energies = energies};
}

spf_status spf_basis_create(spf_basis **out, const spf_layout *layout, bool energies,
                            spf_matrix vectors, const double *centre)
{
    spf_basis head = header(layout, energies, vectors.rows);
    spf_basis *basis = *out = spf_alloc(1, spf_basis_size(&head));
    if (!basis)
        return SPF_FAIL_MEMORY();
    memset(basis, 0, spf_basis_size(&head));
    *basis = head;
    for (size_t k = 0; k < vectors.rows; k++)
        for (size_t i = 0; i < vectors.columns; i++)
            basis->values[entry_offset(&head, k, i)] = (float)spf_matrix_row(vectors, k)[i];
    for (size_t i = 0; centre && i < layout->pixels; i++)
        basis->values[centre_offset(&head) + i] = (float)centre[i];
    return SPF_OK;
}

spf_status spf_basis_unpack(spf_array *vectors, spf_array *mean, const spf_basis *basis,
                            const spf_layout *layout)
{
    SPF_TRY(spf_array_create(mean, 1, (size_t)layout->face.height, (size_t)layout->face.width));
    for (size_t i = 0; i < layout->pixels; i++)
        mean->values[layout->pixel[i]] = spf_basis_centre(basis)[i];
    size_t rows = basis->energies ? 1 : mean->rows;
    SPF_TRY(spf_array_create(vectors, basis->features, rows, basis->length / rows));
    for (size_t k = 0; k < basis->features; k++)
        for (size_t i = 0; i < basis->length; i++)
            vectors->values[k * basis->length + (basis->energies ? i : layout->pixel[i])] =
                spf_basis_entry(basis, k, i);
    return SPF_OK;
}

static bool all_within(const float *values, size_t count, float limit)
{
    int outside = 0;
    for (size_t i = 0; i < count; i++)
        outside |= !(fabsf(values[i]) <= limit);
    return !outside;
}

static spf_status damaged(void)
{
    return SPF_FAIL(SPF_ERR_DAMAGED, "the stored basis is damaged");
}

spf_status spf_basis_load(spf_basis **out, const spf_layout *layout, bool energies,
                          const void *stored, size_t size)
{
    uint32_t features;
    if (size < sizeof(spf_basis))
        return damaged();
    memcpy(&features, stored, sizeof features);
    spf_basis head = header(layout, energies, features);
    if (features == 0 || features > SPF_MAX(head.length, SPF_STACK_SIDE) ||
        size != spf_basis_size(&head) || memcmp(stored, (const uint8_t *)&head, sizeof head) != 0)
        return damaged();

    spf_basis *basis = spf_alloc(1, size);
    if (!basis)
        return SPF_FAIL_MEMORY();
    memcpy(basis, stored, size);
    if (!all_within(basis->values, centre_offset(&head), largest_entry) ||
        !all_within(spf_basis_centre(basis), head.pixels, UINT8_MAX)) {
        free(basis);
        return damaged();
    }
    *out = basis;
    return SPF_OK;
}

/* Sums the squared projections of each column in each of its turns. */
static void project_energies(float out[SPF_STRIP], const spf_subspace_kernels *kernels,
                             const float *strip, spf_shape shape, const float *face)
{
    memset(out, 0, SPF_STRIP * sizeof *out);
    if (shape.turns == 1) {
        kernels->add_energies(out, face, shape.columns, shape.length, strip, shape.length);
        return;
    }
    float twice[2 * SPF_STACK_SIDE]; /* holds every rotation of a column */
    for (size_t column = 0; column < shape.columns; column++) {
        memcpy(twice, face + column * shape.length, shape.length * sizeof *face);
        memcpy(twice + shape.length, twice, shape.length * sizeof *face);
        kernels->add_energies(out, twice, shape.turns, shape.length / shape.turns, strip,
                              shape.length);
    }
}

void spf_basis_project(float *features, const spf_basis *basis, const spf_layout *layout,
                       float *face)
{
    const spf_subspace_kernels *kernels = spf_subspace_kernels_for(layout->isa);
    const float *centre = spf_basis_centre(basis);
    for (size_t i = 0; i < layout->pixels; i++)
        face[i] -= centre[i];
    for (size_t first = 0; first < basis->features; first += SPF_STRIP) {
        const float *strip = basis->values + entry_offset(basis, first, 0);
        float out[SPF_STRIP];
        if (basis->energies)
            project_energies(out, kernels, strip, layout->shape, face);
        else
            kernels->project(out, face, strip, basis->length);
        memcpy(features + first, out, SPF_MIN(basis->features - first, SPF_STRIP) * sizeof *out);
    }
}
