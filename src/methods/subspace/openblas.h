/* OpenBLAS, loaded when a basis is first fitted and called on one thread. */
#ifndef SPF_SUBSPACE_OPENBLAS_H
#define SPF_SUBSPACE_OPENBLAS_H

#include <cblas.h>
#include <lapack.h>
#include <spectroface/base.h>

/* The LAPACK routines end with the length of each string argument, as Fortran passes it. */
typedef struct spf_openblas {
    __typeof__(cblas_dgemm) *dgemm;
    __typeof__(cblas_dsyrk) *dsyrk;
    __typeof__(LAPACK_dsyevr_base) *dsyevr;
    __typeof__(LAPACK_dgesdd_base) *dgesdd;
    __typeof__(openblas_get_num_threads) *get_threads;
    __typeof__(openblas_set_num_threads) *set_threads;
} spf_openblas;

/* Nothing needs releasing. SPF_ERR_NOT_FOUND: OpenBLAS is not installed. */
spf_status spf_openblas_load(spf_openblas *out);

/* Every call goes between these two. Pass the first one's result to the second. */
int spf_openblas_enter(const spf_openblas *blas);
void spf_openblas_leave(const spf_openblas *blas, int threads);

#endif
