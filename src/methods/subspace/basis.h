/* A fitted basis, as it is stored and as it is used. */
#ifndef SPF_SUBSPACE_BASIS_H
#define SPF_SUBSPACE_BASIS_H

#include "core/util.h"
#include "methods/subspace/algebra.h"
#include "methods/subspace/layout.h"

/* With Z a face less the centre, feature k is b_k . Z where the face is one vector, and the energy
 * |Z' b_k|^2 where it is a matrix. Any scale is part of b_k. */
typedef struct spf_basis {
    uint32_t features; /* at least 1 */
    uint32_t length;   /* of each b_k */
    uint32_t pixels;
    uint32_t energies; /* 1 or 0 */
    uint8_t unused[SPF_ALIGN - 4 * sizeof(uint32_t)];
    /* The b_k in strips of SPF_STRIP, interleaved and padded with zeros; then the centre. */
    float values[];
} spf_basis;

/* Packs the rows of `vectors`. `centre` is NULL for zero. Release *out with free(). */
spf_status spf_basis_create(spf_basis **out, const spf_layout *layout, bool energies,
                            spf_matrix vectors, const double *centre);

size_t spf_basis_size(const spf_basis *basis);

/* Copies a stored basis, for free(). SPF_ERR_DAMAGED unless it suits the layout and gives finite
 * features. */
spf_status spf_basis_load(spf_basis **out, const spf_layout *layout, bool energies,
                          const void *stored, size_t size);

/* Entry i of b_k. */
float spf_basis_entry(const spf_basis *basis, size_t k, size_t i);

const float *spf_basis_centre(const spf_basis *basis);

/* See spf_extractor_basis(). Clear both also after a failure. */
spf_status spf_basis_unpack(spf_array *vectors, spf_array *mean, const spf_basis *basis,
                            const spf_layout *layout);

/* Writes the features of a face from spf_layout_read(), which is left with the centre taken off. */
void spf_basis_project(float *features, const spf_basis *basis, const spf_layout *layout,
                       float *face);

#endif
