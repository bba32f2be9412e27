#include <string.h>

#include "methods/elastic/kernels.h"
#include "methods/elastic/weights.h"
#include "support/check.h"

static const spf_elastic_kernels *const scalar = &spf_elastic_kernels_scalar;

static size_t plane_size(int width, int height)
{
    return ((size_t)(height - 1) * SPF_PLANE_STRIDE + (size_t)width) * sizeof(float);
}

static float *random_floats(spf_random *random, size_t size, double low, double high)
{
    float *values = check_buffer(random, size);
    for (size_t i = 0; i < size / sizeof *values; i++)
        values[i] = (float)spf_random_between(random, low, high);
    return values;
}

/* A copy, so that what a kernel should leave alone is compared too. */
static void *twin_of(spf_random *random, const void *buffer, size_t size)
{
    return memcpy(check_buffer(random, size), buffer, size);
}

/* Half of them end up at the limit. */
static void limit_weights(int8_t *weights, size_t count)
{
    for (size_t i = 0; i < count; i++)
        weights[i] = spf_to_weight(weights[i]);
}

static void check_filter(const spf_elastic_kernels *kernels, spf_random *random, int count)
{
    enum { REACH = 2 * SPF_PLANE_STRIDE };
    int width = SPF_MAP_WIDTH * (1 + count % 2), height = 8 * (1 + count % 3);
    int step = 1 + count / 2 % 2;
    spf_taps taps = {.count = count};
    for (int k = 0; k < count; k++) {
        taps.offset[k] = k < 2 ? k * REACH : (int)spf_random_below(random, REACH);
        taps.weight[k] = (float)spf_random_normal(random);
    }
    size_t size = plane_size(width, height);
    float *src = random_floats(random, plane_size(width + REACH, step * (height - 1) + 1), -9, 9);
    void *got = check_buffer(random, size), *want = twin_of(random, got, size);
    kernels->filter(got, src, &taps, width, height, step);
    scalar->filter(want, src, &taps, width, height, step);
    CHECK(memcmp(got, want, size) == 0);
}

static void check_magnitude(const spf_elastic_kernels *kernels, spf_random *random, float sign)
{
    size_t size = plane_size(SPF_MAP_WIDTH, SPF_MAP_HEIGHT);
    const float *planes[4];
    for (int i = 0; i < 4; i++)
        planes[i] = random_floats(random, size, -2, 2);
    void *got = check_buffer(random, size), *want = twin_of(random, got, size);
    kernels->magnitude(got, planes, sign);
    scalar->magnitude(want, planes, sign);
    CHECK(memcmp(got, want, size) == 0);
}

static void check_compress(const spf_elastic_kernels *kernels, spf_random *random)
{
    float *even = random_floats(random, SPF_MAP_WIDTH * sizeof *even, 0, 4);
    float *odd = random_floats(random, SPF_MAP_WIDTH * sizeof *odd, 0, 4);
    even[0] = odd[5] = 0;
    size_t size = 2 * SPF_MAP_WIDTH;
    void *got = check_buffer(random, size), *want = check_buffer(random, size);
    kernels->compress(got, even, odd, 200);
    scalar->compress(want, even, odd, 200);
    CHECK(memcmp(got, want, size) == 0);
}

static void check_project(const spf_elastic_kernels *kernels, spf_random *random)
{
    spf_projection *projection = check_buffer(random, sizeof *projection);
    limit_weights((int8_t *)projection->weights, sizeof projection->weights);
    const void *rows = check_buffer(random, (2 * SPF_PATCH_STEP + 1) * sizeof(spf_spectra_row));
    size_t size = sizeof(spf_vector_row);
    void *got = check_buffer(random, size), *want = twin_of(random, got, size);
    kernels->project(got, rows, projection);
    scalar->project(want, rows, projection);
    CHECK(memcmp(got, want, size) == 0);
}

static spf_cell *random_cells(spf_random *random, size_t count)
{
    spf_cell *cells = check_buffer(random, count * sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        limit_weights(cells[i].weights, SPF_DEPTH);
        spf_cell_add_up(&cells[i]);
    }
    return cells;
}

static void check_atom_cosines(const spf_elastic_kernels *kernels, spf_random *random)
{
    const void *atoms = check_buffer(random, (size_t)SPF_DEPTH * SPF_ATOMS);
    const spf_cell *cell = random_cells(random, 1);
    size_t size = SPF_ATOMS * sizeof(int16_t);
    void *got = check_buffer(random, size), *want = check_buffer(random, size);
    kernels->atom_cosines(got, atoms, cell);
    scalar->atom_cosines(want, atoms, cell);
    CHECK(memcmp(got, want, size) == 0);
}

/* With large values the sums wrap; with small ones the slack decides the best place. */
static void check_match(const spf_elastic_kernels *kernels, spf_random *random, int spread)
{
    uint8_t *map = check_buffer(random, sizeof(spf_vector_map));
    for (size_t i = 0; i < sizeof(spf_vector_map); i++)
        map[i] = (uint8_t)(SPF_BYTE_ZERO - spread / 2 + map[i] % spread);
    const void *cells = random_cells(random, (size_t)SPF_CELL_ROWS * SPF_CELL_COLUMNS);
    size_t size = sizeof(spf_part_fits);
    void *got = check_buffer(random, size), *want = check_buffer(random, size);
    kernels->match(got, (const void *)map, cells);
    scalar->match(want, (const void *)map, cells);
    CHECK(memcmp(got, want, size) == 0);
}

static void check_multiply(const spf_elastic_kernels *kernels, spf_random *random, int inner)
{
    int rows = 4 * (1 + inner % 3), columns = 32 * (1 + inner % 2);
    const float *a = random_floats(random, (size_t)(rows * inner) * sizeof(float), -9, 9);
    const float *b = random_floats(random, (size_t)(inner * columns) * sizeof(float), -9, 9);
    size_t size = (size_t)(rows * columns) * sizeof(float);
    void *got = random_floats(random, size, -9, 9), *want = twin_of(random, got, size);
    kernels->multiply(got, a, b, rows, inner, columns);
    scalar->multiply(want, a, b, rows, inner, columns);
    CHECK(memcmp(got, want, size) == 0);
}

void check_kernels(spf_isa isa, spf_random *random)
{
    const spf_elastic_kernels *kernels = spf_elastic_kernels_for(isa);
    for (int count = 0; count <= SPF_MAX_TAPS; count++) {
        check_filter(kernels, random, count);
        check_compress(kernels, random);
        check_release();
        check_multiply(kernels, random, count + 1);
        check_release();
    }
    for (int round = 0; round < 4; round++) {
        check_magnitude(kernels, random, round % 2 ? 1 : -1);
        check_release();
        check_project(kernels, random);
        check_atom_cosines(kernels, random);
        check_match(kernels, random, 4 << 2 * round);
        check_release();
    }
}
