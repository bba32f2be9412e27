#include <string.h>

#include "image/filter_kernels.h"
#include "support/check.h"

static const spf_filter_kernels *const scalar = &spf_filter_kernels_scalar;

/* In place, with the second input further along, as the window filters run it. */
static void check_row(spf_row_fn *vector, spf_row_fn *twin, spf_random *random, size_t n)
{
    size_t ahead = 1 + spf_random_below(random, 70);
    uint8_t *got = check_buffer(random, n + ahead), *want = check_buffer(random, n + ahead);
    memcpy(want, got, n + ahead);
    vector(got, got, got + ahead, n);
    twin(want, want, want + ahead, n);
    CHECK(memcmp(got, want, n + ahead) == 0);
}

static void check_pixels(const spf_filter_kernels *kernels, spf_random *random, size_t n)
{
    uint8_t *src = check_buffer(random, n), *low = check_buffer(random, n);
    uint8_t *high = check_buffer(random, n), fill = (uint8_t)spf_random_next(random);
    uint8_t *got = check_buffer(random, n), *want = check_buffer(random, n);
    kernels->mask(got, src, low, fill, n);
    scalar->mask(want, src, low, fill, n);
    CHECK(memcmp(got, want, n) == 0);

    scalar->least(low, low, src, n);
    scalar->greatest(high, high, src, n);
    kernels->stretch(got, src, low, high, n);
    scalar->stretch(want, src, low, high, n);
    CHECK(memcmp(got, want, n) == 0);

    int16_t *wide = check_buffer(random, 2 * n), *wide_twin = check_buffer(random, 2 * n);
    kernels->widen(wide, src, (int)(n % 8), n);
    scalar->widen(wide_twin, src, (int)(n % 8), n);
    CHECK(memcmp(wide, wide_twin, 2 * n) == 0);

    for (size_t i = 0; i < n; i++) /* or the range would nearly always be 0 to 255 */
        src[i] = (uint8_t)(128 + 30 * spf_random_normal(random));
    spf_range empty = {255, 0}, a = kernels->range(empty, src, n), b = scalar->range(empty, src, n);
    CHECK(a.low == b.low && a.high == b.high);
}

static void check_every_stretch(const spf_filter_kernels *kernels)
{
    uint8_t src[256], low[256] = {0}, high[256], got[256], want[256];
    for (int span = 0; span < 256; span++) {
        for (int i = 0; i < 256; i++)
            src[i] = (uint8_t)SPF_MIN(i, span);
        memset(high, span, sizeof high);
        kernels->stretch(got, src, low, high, sizeof got);
        scalar->stretch(want, src, low, high, sizeof want);
        CHECK(memcmp(got, want, sizeof got) == 0);
    }
}

static void check_median(const spf_filter_kernels *kernels, spf_random *random, int width)
{
    int height = 1 + (int)spf_random_below(random, 6), stride = width + 4;
    size_t size = (size_t)width * (size_t)height;
    const uint8_t *src = check_buffer(random, (size_t)stride * (size_t)(height + 4));
    spf_grey got = {check_buffer(random, size), width, height, width};
    spf_grey want = {check_buffer(random, size), width, height, width};
    kernels->median(got, src, stride);
    scalar->median(want, src, stride);
    CHECK(memcmp(got.pixels, want.pixels, size) == 0);
}

static void check_halve(const spf_filter_kernels *kernels, spf_random *random, int side)
{
    size_t stride = 2 * (size_t)side + 2, size = 2 * stride * (size_t)side;
    int16_t *src = check_buffer(random, 2 * stride * stride);
    for (size_t i = 0; i < stride * stride; i++)
        src[i] = (int16_t)SPF_CLAMP(src[i], -23000, 23000);
    int16_t *got = check_buffer(random, size), *want = check_buffer(random, size);
    memcpy(want, got, size);
    kernels->halve(got, src, (ptrdiff_t)stride, side);
    scalar->halve(want, src, (ptrdiff_t)stride, side);
    CHECK(memcmp(got, want, size) == 0);
}

void check_kernels(spf_isa isa, spf_random *random)
{
    const spf_filter_kernels *kernels = spf_filter_kernels_for(isa);
    check_every_stretch(kernels);
    for (size_t n = 0; n <= 140; n++) {
        check_row(kernels->least, scalar->least, random, n);
        check_row(kernels->greatest, scalar->greatest, random, n);
        check_row(kernels->subtract, scalar->subtract, random, n);
        check_pixels(kernels, random, n);
        check_median(kernels, random, (int)n);
        if (n <= 70)
            check_halve(kernels, random, (int)n);
        check_release();
    }
}
