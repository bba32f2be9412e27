#include <string.h>

#include "methods/vote/kernels.h"
#include "support/check.h"

static const spf_vote_kernels *const scalar = &spf_vote_kernels_scalar;

/* Of many sizes, from `low` times that size to the size itself. */
static float *floats(spf_random *random, size_t n, double low)
{
    float *values = check_buffer(random, n * sizeof *values);
    for (size_t i = 0; i < n; i++)
        values[i] =
            (float)(spf_random_between(random, low, 1) * exp(spf_random_between(random, -3, 14)));
    return values;
}

static bool same(const float *a, const float *b, size_t n)
{
    size_t i = 0;
    while (i < n && a[i] == b[i])
        i++;
    return i == n;
}

static void check_transform(const spf_vote_kernels *kernels, spf_random *random, int rows)
{
    size_t size = (size_t)rows * SPF_BAND, area = SPF_BAND_AREA;
    const float *a = floats(random, size / 2, -1), *b = floats(random, area / 2, -1);
    float *got = floats(random, size, 0), *want = floats(random, size, 0);
    kernels->multiply(got, a, b, rows);
    scalar->multiply(want, a, b, rows);
    CHECK(same(got, want, size));

    const float *sums = floats(random, 4 * area, -1);
    got = floats(random, 2 * area, 0), want = floats(random, 2 * area, 0);
    kernels->magnitudes(got, sums);
    scalar->magnitudes(want, sums);
    CHECK(same(got, want, 2 * area));
}

static void check_sample(const spf_vote_kernels *kernels, spf_random *random, size_t n)
{
    const float *src = floats(random, 2 * SPF_BAND + 2, 0);
    spf_spectrum_tap *taps = check_buffer(random, n * sizeof *taps);
    for (size_t i = 0; i < n; i++) {
        taps[i].place = (int)spf_random_below(random, SPF_BAND + 1);
        for (int k = 0; k < 4; k++)
            taps[i].weights[k] = (float)spf_random_between(random, 0, 1);
    }
    float *got = floats(random, n, 0), *want = floats(random, n, 0);
    kernels->sample(got, src, taps, n);
    scalar->sample(want, src, taps, n);
    CHECK(same(got, want, n));
}

static void check_rows(const spf_vote_kernels *kernels, spf_random *random, size_t n)
{
    const float *src = floats(random, n, 0);
    uint8_t *got = check_buffer(random, n), *want = check_buffer(random, n);
    CHECK(kernels->distance(got, want, n) == scalar->distance(got, want, n));
    kernels->logarithm(got, src, 0.0005F, 36, n);
    scalar->logarithm(want, src, 0.0005F, 36, n);
    CHECK(memcmp(got, want, n) == 0);

    size_t stride = 3 + spf_random_below(random, 90);
    const uint8_t *pixels = check_buffer(random, n + 2 * stride + 2);
    uint16_t *bins = check_buffer(random, 2 * n), *twins = check_buffer(random, 2 * n);
    kernels->texture_bins(bins, pixels + stride + 1, (ptrdiff_t)stride, n);
    scalar->texture_bins(twins, pixels + stride + 1, (ptrdiff_t)stride, n);
    CHECK(memcmp(bins, twins, 2 * n) == 0);
}

static void check_longest_distance(const spf_vote_kernels *kernels, spf_random *random)
{
    size_t n = 1 << 17;
    const uint8_t *black = memset(check_buffer(random, n), 0, n);
    const uint8_t *white = memset(check_buffer(random, n), 255, n);
    CHECK(kernels->distance(black, white, n) == (uint64_t)n * 255 * 255);
}

void check_kernels(spf_isa isa, spf_random *random)
{
    const spf_vote_kernels *kernels = spf_vote_kernels_for(isa);
    check_longest_distance(kernels, random);
    check_transform(kernels, random, SPF_HALF_BAND);
    check_transform(kernels, random, SPF_BAND);
    for (size_t n = 0; n <= 140; n++) {
        check_rows(kernels, random, n);
        check_sample(kernels, random, n / 4 * 4);
        check_release();
    }
}
