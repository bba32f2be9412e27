/* BLAS prints on a bad argument and LAPACK may stop the program, so no call is made with a zero
 * dimension. LAPACK allocates nothing: each routine is first asked how much room it wants. It reads
 * matrices column by column, so it sees the transpose of ours. */
#include "methods/subspace/algebra.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"

void spf_algebra_open(spf_algebra *algebra)
{
    *algebra = (spf_algebra){0};
    algebra->status = spf_openblas_load(&algebra->blas);
}

spf_status spf_algebra_close(spf_algebra *algebra)
{
    while (algebra->blocks) {
        void **block = algebra->blocks;
        algebra->blocks = *block;
        free(block);
    }
    return algebra->status;
}

/* Zeroed, and always aligned alike, since OpenBLAS's rounding can depend on that. */
static void *allocate(spf_algebra *algebra, size_t count, size_t size)
{
    if (algebra->status != SPF_OK)
        return NULL;
    void **block = spf_alloc(1, SPF_ALIGN + count * size);
    if (!block) {
        algebra->status = SPF_FAIL_MEMORY();
        return NULL;
    }
    *block = algebra->blocks;
    algebra->blocks = block;
    return memset((char *)block + SPF_ALIGN, 0, count * size);
}

spf_matrix spf_matrix_create(spf_algebra *algebra, size_t rows, size_t columns)
{
    if (algebra->status == SPF_OK && columns && rows > SPF_MATRIX_LIMIT / columns)
        algebra->status = SPF_FAIL(SPF_ERR_LIMIT,
                                   "fitting needs a matrix of %zu x %zu, which is over 1 GiB; use "
                                   "a smaller size, or the method covariance",
                                   rows, columns);
    double *at = allocate(algebra, rows * columns, sizeof *at);
    return at ? (spf_matrix){at, rows, columns} : (spf_matrix){0};
}

void spf_matrix_scale_row(spf_matrix matrix, size_t row, double factor)
{
    double *entries = spf_matrix_row(matrix, row);
    for (size_t i = 0; i < matrix.columns; i++)
        entries[i] *= factor;
}

double spf_matrix_row_energy(spf_matrix matrix, size_t row)
{
    const double *entries = spf_matrix_row(matrix, row);
    double sum = 0;
    for (size_t i = 0; i < matrix.columns; i++)
        sum += entries[i] * entries[i];
    return sum;
}

static bool has_work(const spf_algebra *algebra, spf_matrix matrix)
{
    return algebra->status == SPF_OK && matrix.rows > 0 && matrix.columns > 0;
}

static spf_matrix multiply(spf_algebra *algebra, spf_matrix a, spf_matrix b, bool transposed)
{
    spf_matrix out = spf_matrix_create(algebra, a.rows, transposed ? b.rows : b.columns);
    if (has_work(algebra, a) && has_work(algebra, b)) {
        int threads = spf_openblas_enter(&algebra->blas);
        algebra->blas.dgemm(CblasRowMajor, CblasNoTrans, transposed ? CblasTrans : CblasNoTrans,
                            (int)out.rows, (int)out.columns, (int)a.columns, 1, a.at,
                            (int)a.columns, b.at, (int)b.columns, 0, out.at, (int)out.columns);
        spf_openblas_leave(&algebra->blas, threads);
    }
    return out;
}

spf_matrix spf_matrix_product(spf_algebra *algebra, spf_matrix a, spf_matrix b)
{
    return multiply(algebra, a, b, false);
}

spf_matrix spf_matrix_dots(spf_algebra *algebra, spf_matrix a, spf_matrix b)
{
    return multiply(algebra, a, b, true);
}

void spf_matrix_add_gram(spf_algebra *algebra, spf_matrix sum, spf_matrix a, bool of_columns)
{
    if (!has_work(algebra, a))
        return;
    int threads = spf_openblas_enter(&algebra->blas);
    algebra->blas.dsyrk(CblasRowMajor, CblasUpper, of_columns ? CblasTrans : CblasNoTrans,
                        (int)sum.rows, (int)(of_columns ? a.rows : a.columns), 1, a.at,
                        (int)a.columns, 1, sum.at, (int)sum.columns);
    spf_openblas_leave(&algebra->blas, threads);
}

/* Room for a LAPACK routine. With sizes of -1 the routine only writes the sizes that it wants. */
typedef struct workspace {
    double *reals;
    int *integers;
    int real_count, integer_count;
} workspace;

static void check_info(spf_algebra *algebra, int info)
{
    if (info != 0)
        algebra->status = SPF_FAIL(SPF_ERR_LIMIT, "the faces give no basis: its decomposition did "
                                                  "not converge");
}

/* The smallest eigenvalues, ascending, and their vectors. `support` holds two integers for each. */
static void run_dsyevr(spf_algebra *algebra, spf_axes out, spf_matrix a, int *support,
                       workspace work)
{
    if (!has_work(algebra, out.vectors))
        return;
    int n = (int)a.rows, first = 1, last = (int)out.vectors.rows, found = 0, info = 0;
    double unused = 0, default_tolerance = 0;
    int threads = spf_openblas_enter(&algebra->blas);
    algebra->blas.dsyevr("V", "I", "L", &n, a.at, &n, &unused, &unused, &first, &last,
                         &default_tolerance, &found, out.values, out.vectors.at, &n, support,
                         work.reals, &work.real_count, work.integers, &work.integer_count, &info, 1,
                         1, 1);
    spf_openblas_leave(&algebra->blas, threads);
    check_info(algebra, info);
}

static void negate(double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = -values[i];
}

spf_axes spf_matrix_eigen(spf_algebra *algebra, spf_matrix symmetric, size_t count,
                          spf_axes_order order)
{
    size_t n = symmetric.rows;
    /* LAPACK uses all n values as scratch, however few are asked for. */
    spf_axes out = {spf_matrix_create(algebra, SPF_MIN(count, n), n),
                    spf_matrix_create(algebra, 1, n).at};
    int *support = allocate(algebra, 2 * n, sizeof *support);
    if (order == SPF_LARGEST_FIRST)
        negate(symmetric.at, n * n);

    double reals = 0;
    int integers = 0;
    run_dsyevr(algebra, out, symmetric, support, (workspace){&reals, &integers, -1, -1});
    workspace work = {allocate(algebra, (size_t)reals, sizeof reals),
                      allocate(algebra, (size_t)integers, sizeof integers), (int)reals, integers};
    run_dsyevr(algebra, out, symmetric, support, work);
    if (algebra->status != SPF_OK)
        return (spf_axes){0};
    if (order == SPF_LARGEST_FIRST)
        negate(out.values, out.vectors.rows);
    return out;
}

static void run_dgesdd(spf_algebra *algebra, spf_axes right, spf_matrix left, spf_matrix a,
                       workspace work)
{
    if (!has_work(algebra, a))
        return;
    int m = (int)a.columns, n = (int)a.rows, count = (int)left.columns, info = 0;
    int threads = spf_openblas_enter(&algebra->blas);
    algebra->blas.dgesdd("S", &m, &n, a.at, &m, right.values, right.vectors.at, &m, left.at, &count,
                         work.reals, &work.real_count, work.integers, &info, 1);
    spf_openblas_leave(&algebra->blas, threads);
    check_info(algebra, info);
}

spf_axes spf_matrix_svd(spf_algebra *algebra, spf_matrix *left, spf_matrix a)
{
    size_t count = SPF_MIN(a.rows, a.columns);
    spf_axes right = {spf_matrix_create(algebra, count, a.columns),
                      spf_matrix_create(algebra, 1, count).at};
    *left = spf_matrix_create(algebra, a.rows, count);

    double reals = 0;
    workspace work = {&reals, allocate(algebra, 8 * count, sizeof(int)), -1, 0};
    run_dgesdd(algebra, right, *left, a, work);
    work.real_count = (int)reals;
    work.reals = allocate(algebra, (size_t)reals, sizeof reals);
    run_dgesdd(algebra, right, *left, a, work);
    return algebra->status == SPF_OK ? right : (spf_axes){0};
}
