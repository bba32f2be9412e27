/* Dense matrices on BLAS and LAPACK.
 *
 * A workspace owns every matrix made in it and remembers its first failure. From then on each call
 * does nothing and returns an empty matrix, so a calculation is written as its formulae and checked
 * once, when the workspace is closed. Empty matrices are valid arguments. */
#ifndef SPF_SUBSPACE_ALGEBRA_H
#define SPF_SUBSPACE_ALGEBRA_H

#include "methods/subspace/openblas.h"

/* The most entries in one matrix: 1 GiB. */
enum { SPF_MATRIX_LIMIT = 1 << 27 };

/* Row by row, with no gaps. Sets of vectors are held one to a row. */
typedef struct spf_matrix {
    double *at;
    size_t rows, columns;
} spf_matrix;

typedef struct spf_algebra {
    spf_status status;
    spf_openblas blas;
    void *blocks; /* a chain: each block starts with a pointer to the one before */
} spf_algebra;

/* Vectors, each with its eigenvalue or singular value. */
typedef struct spf_axes {
    spf_matrix vectors;
    double *values;
} spf_axes;

typedef enum spf_axes_order { SPF_LARGEST_FIRST, SPF_SMALLEST_FIRST } spf_axes_order;

void spf_algebra_open(spf_algebra *algebra);

/* Releases the matrices and returns the first failure. */
spf_status spf_algebra_close(spf_algebra *algebra);

static inline double *spf_matrix_row(spf_matrix matrix, size_t row)
{
    return matrix.at + row * matrix.columns;
}

/* The first rows, at most `count`, as a view. */
static inline spf_matrix spf_matrix_top(spf_matrix matrix, size_t count)
{
    return (spf_matrix){matrix.at, count < matrix.rows ? count : matrix.rows, matrix.columns};
}

/* All zero. */
spf_matrix spf_matrix_create(spf_algebra *algebra, size_t rows, size_t columns);

void spf_matrix_scale_row(spf_matrix matrix, size_t row, double factor);

/* The squared length of a row. */
double spf_matrix_row_energy(spf_matrix matrix, size_t row);

/* A B. */
spf_matrix spf_matrix_product(spf_algebra *algebra, spf_matrix a, spf_matrix b);

/* A B': the dot product of each row of A with each row of B. */
spf_matrix spf_matrix_dots(spf_algebra *algebra, spf_matrix a, spf_matrix b);

/* Adds A A' to the upper triangle of `sum`, or with `of_columns` A' A. */
void spf_matrix_add_gram(spf_algebra *algebra, spf_matrix sum, spf_matrix a, bool of_columns);

/* The first `count` eigenpairs, or all there are, of a symmetric matrix. Only its upper triangle is
 * read, and it is overwritten. */
spf_axes spf_matrix_eigen(spf_algebra *algebra, spf_matrix symmetric, size_t count,
                          spf_axes_order order);

/* Writes A, which is overwritten, as the sum of s_k l_k r_k', largest first. Returns the r_k and
 * s_k; the l_k are the columns of *left. */
spf_axes spf_matrix_svd(spf_algebra *algebra, spf_matrix *left, spf_matrix a);

#endif
