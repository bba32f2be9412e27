/* Scatter matrices, summed in one pass over the faces, and the axes that PCA and LDA find in them.
 */
#ifndef SPF_SUBSPACE_SCATTER_H
#define SPF_SUBSPACE_SCATTER_H

#include "methods/subspace/algebra.h"
#include "methods/subspace/layout.h"

/* S = E[(M - mean)(M - mean)'] over samples M of one shape, with their turns. */
typedef struct spf_scatter {
    spf_algebra *algebra;
    spf_shape shape;
    double total;    /* the weight that all samples will have together */
    double weight;   /* of this group's samples so far */
    spf_matrix mean; /* theirs, as one row */
    spf_matrix sum;  /* S, or empty when there are too few samples to make that worth holding */
    spf_matrix rows; /* R: what R' R has still to add to `sum`; with that empty, S = R' R */
    size_t held;     /* rows of R in use */
} spf_scatter;

/* Expects `steps` samples besides the first of each group. */
spf_scatter spf_scatter_create(spf_algebra *algebra, spf_shape shape, size_t steps, double total);

void spf_scatter_add(spf_scatter *scatter, const double *sample, double weight);

/* Samples from here on are measured from their own mean. */
void spf_scatter_start_group(spf_scatter *scatter);

/* Call once, after the last sample. */
void spf_scatter_finish(spf_scatter *scatter);

/* The leading eigenpairs, at most `count`, without the null space. Spoils the scatter. */
spf_axes spf_scatter_principal(spf_scatter *scatter, size_t count);

/* Direct LDA: the rows of W' and the diagonal of Dw, smallest first, at most `count`, such that
 * W' Sb W = I and W' (Sw + lambda I) W = Dw. Lambda is `ridge` times the variance of one pixel
 * within a person. Spoils `between`. */
spf_axes spf_scatter_discriminant(spf_scatter *between, const spf_scatter *within, double ridge,
                                  size_t count);

#endif
