/* The algebra, checked against plain loops over the paper's definitions. */
#include "methods/subspace/scatter.h"
#include "methods/subspace/set.h"

enum { LENGTH = 12, EACH = 3 };

typedef struct square {
    double at[LENGTH][LENGTH];
} square;

/* Random samples of EACH a person, and their scatters by both routes. */
typedef struct problem {
    spf_algebra algebra;
    spf_scatter total, between, within;
    square batch_total, batch_between, batch_within;
} problem;

static void add_outer(square *sum, const double *a, const double *mean, size_t size, double weight)
{
    for (size_t at = 0; at < size; at += LENGTH)
        for (size_t y = 0; y < LENGTH; y++)
            for (size_t x = 0; x < LENGTH; x++)
                sum->at[y][x] += weight * (a[at + y] - mean[at + y]) * (a[at + x] - mean[at + x]);
}

static const double *mean_of(spf_algebra *algebra, spf_matrix samples, size_t first, size_t count)
{
    double *mean = spf_matrix_create(algebra, 1, samples.columns).at;
    for (size_t n = first; n < first + count; n++)
        for (size_t i = 0; i < samples.columns; i++)
            mean[i] += spf_matrix_row(samples, n)[i] / (double)count;
    return mean;
}

static spf_matrix random_matrix(spf_algebra *algebra, size_t rows, size_t columns)
{
    spf_random random = {rows};
    spf_matrix matrix = spf_matrix_create(algebra, rows, columns);
    for (size_t i = 0; i < rows * columns; i++)
        matrix.at[i] = (double)spf_random_below(&random, 256);
    return matrix;
}

static void problem_create(problem *out, size_t columns, size_t people)
{
    *out = (problem){0};
    spf_algebra *algebra = &out->algebra;
    spf_algebra_open(algebra);
    assert_ok(algebra->status);
    size_t count = people * EACH, size = columns * LENGTH;
    double n = (double)count;
    spf_shape shape = {columns, LENGTH, 1};
    spf_matrix samples = random_matrix(algebra, count, size);
    const double *mean = mean_of(algebra, samples, 0, count);
    out->total = spf_scatter_create(algebra, shape, count - 1, n);
    out->between = spf_scatter_create(algebra, shape, people - 1, n);
    out->within = spf_scatter_create(algebra, shape, count - people, n);
    for (size_t first = 0; first < count; first += EACH) {
        const double *own = mean_of(algebra, samples, first, EACH);
        add_outer(&out->batch_between, own, mean, size, EACH / n);
        spf_scatter_add(&out->between, own, EACH);
        spf_scatter_start_group(&out->within);
        for (size_t i = first; i < first + EACH; i++) {
            const double *sample = spf_matrix_row(samples, i);
            add_outer(&out->batch_total, sample, mean, size, 1 / n);
            add_outer(&out->batch_within, sample, own, size, 1 / n);
            spf_scatter_add(&out->total, sample, 1);
            spf_scatter_add(&out->within, sample, 1);
        }
    }
    spf_scatter_finish(&out->total);
    spf_scatter_finish(&out->between);
    spf_scatter_finish(&out->within);
}

/* a' S b */
static double form(const double *a, const square *s, const double *b)
{
    double sum = 0;
    for (size_t y = 0; y < LENGTH; y++)
        for (size_t x = 0; x < LENGTH; x++)
            sum += a[y] * s->at[y][x] * b[x];
    return sum;
}

/* Columns a sample and people: few vectors (the small Gram matrix), many, and many matrices. */
static const size_t cases[][2] = {{1, 3}, {1, 5}, {1, 200}, {5, 60}};

static void streaming_gives_the_batch_scatter_in_fixed_memory(void **state)
{
    (void)state;
    problem p;
    problem_create(&p, 5, 400);
    for (size_t y = 0; y < LENGTH; y++)
        for (size_t x = 0; x < LENGTH; x++) {
            assert_that(near(spf_matrix_row(p.total.sum, y)[x], p.batch_total.at[y][x], 1e-10));
            assert_that(near(spf_matrix_row(p.within.sum, y)[x], p.batch_within.at[y][x], 1e-10));
            assert_that(near(spf_matrix_row(p.between.sum, y)[x], p.batch_between.at[y][x], 1e-10));
        }
    spf_shape face = {64, 64, 1};
    assert_int_equal(spf_scatter_create(&p.algebra, face, 100000, 100000).rows.rows,
                     spf_scatter_create(&p.algebra, face, 10, 10).rows.rows);
    assert_ok(spf_algebra_close(&p.algebra));
}

static void eigenpairs_have_no_residual(void **state)
{
    (void)state;
    for (size_t c = 0; c < SPF_COUNT(cases); c++) {
        problem p;
        problem_create(&p, cases[c][0], cases[c][1]);
        assert_that((p.total.sum.rows == 0) == (c == 0));
        spf_axes axes = spf_scatter_principal(&p.total, SIZE_MAX);
        assert_int_equal(axes.vectors.rows, SPF_MIN(cases[c][1] * EACH - 1, LENGTH));
        for (size_t k = 0; k < axes.vectors.rows; k++) {
            const double *u = spf_matrix_row(axes.vectors, k);
            assert_that(near(spf_matrix_row_energy(axes.vectors, k), 1, 1e-10));
            assert_that(k == 0 || axes.values[k] <= axes.values[k - 1]);
            for (size_t y = 0; y < LENGTH; y++) {
                double unit[LENGTH] = {0};
                unit[y] = 1;
                assert_that(near(form(unit, &p.batch_total, u), axes.values[k] * u[y], 1e-8));
            }
        }
        assert_ok(spf_algebra_close(&p.algebra));
    }
}

static void check_equation_6(size_t columns, size_t people, double ridge)
{
    problem p;
    problem_create(&p, columns, people);
    double trace = 0;
    for (size_t i = 0; i < LENGTH; i++)
        trace += p.batch_within.at[i][i];
    for (size_t i = 0; i < LENGTH; i++)
        p.batch_within.at[i][i] += ridge * trace / (double)(columns * LENGTH);

    spf_axes w = spf_scatter_discriminant(&p.between, &p.within, ridge, SIZE_MAX);
    assert_int_equal(w.vectors.rows, SPF_MIN(people - 1, LENGTH));
    for (size_t j = 0; j < w.vectors.rows; j++) {
        assert_that(j == 0 || w.values[j] >= w.values[j - 1]);
        for (size_t k = 0; k < w.vectors.rows; k++) {
            const double *a = spf_matrix_row(w.vectors, j), *b = spf_matrix_row(w.vectors, k);
            assert_that(near(form(a, &p.batch_between, b), j == k, 1e-9));
            assert_that(near(form(a, &p.batch_within, b), j == k ? w.values[k] : 0, 1e-5));
        }
    }
    assert_ok(spf_algebra_close(&p.algebra));
}

static void direct_lda_meets_both_identities_of_equation_6(void **state)
{
    (void)state;
    for (size_t c = 0; c < SPF_COUNT(cases); c++) {
        check_equation_6(cases[c][0], cases[c][1], 0);
        check_equation_6(cases[c][0], cases[c][1], 10);
    }
}

static void singular_triples_add_up_to_their_matrix(void **state)
{
    (void)state;
    spf_algebra algebra;
    spf_algebra_open(&algebra);
    assert_ok(algebra.status);
    for (size_t rows = 4; rows <= 10; rows += 3) {
        spf_matrix a = random_matrix(&algebra, rows, 7), left;
        spf_axes right = spf_matrix_svd(&algebra, &left, random_matrix(&algebra, rows, 7));
        for (size_t i = 0; i < rows * 7; i++) {
            double sum = 0;
            for (size_t k = 0; k < right.vectors.rows; k++)
                sum += right.values[k] * spf_matrix_row(left, i / 7)[k] *
                       spf_matrix_row(right.vectors, k)[i % 7];
            assert_that(near(sum, a.at[i], 1e-10));
        }
    }
    assert_ok(spf_algebra_close(&algebra));
}

static void a_huge_matrix_is_refused_and_ends_the_work(void **state)
{
    (void)state;
    spf_algebra algebra;
    spf_algebra_open(&algebra);
    assert_int_equal(spf_matrix_create(&algebra, 20000, 20000).rows, 0);
    assert_int_equal(spf_matrix_create(&algebra, 2, 2).rows, 0);
    assert_fails(spf_algebra_close(&algebra), SPF_ERR_LIMIT, "20000 x 20000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streaming_gives_the_batch_scatter_in_fixed_memory),
        cmocka_unit_test(eigenpairs_have_no_residual),
        cmocka_unit_test(direct_lda_meets_both_identities_of_equation_6),
        cmocka_unit_test(singular_triples_add_up_to_their_matrix),
        cmocka_unit_test(a_huge_matrix_is_refused_and_ends_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
