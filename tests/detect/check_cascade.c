/* Random pixels rarely pass more than a few stages, so every stage is also run on its own. */
#include <string.h>

#include "detect/cascade/kernels.h"
#include "support/check.h"

/* Blocks of 1 to 4 pixels at full, low or no contrast: extremes, and both sides of the flat rule.
 */
static spf_window random_pixels(spf_random *random, size_t width, size_t height, size_t slack)
{
    size_t stride = width + spf_random_below(random, 4), block = 1 + spf_random_below(random, 4);
    uint8_t *pixels = check_buffer(random, (height - 1) * stride + width + slack);
    int shift = (int)spf_random_below(random, 4);
    for (size_t y = height; y-- > 0;)
        for (size_t x = width; x-- > 0;)
            pixels[y * stride + x] = pixels[y / block * stride + x / block] >> shift;
    return (spf_window){pixels, stride};
}

static void check_sweep(const spf_cascade_kernels *kernels, spf_random *random, size_t columns)
{
    size_t row_step = columns % 9 == 0 ? SPF_WINDOW : 1 + spf_random_below(random, 3);
    size_t rows = 1 + spf_random_below(random, 50 / row_step + 2);
    spf_window corner = random_pixels(random, 2 * (columns - 1) + SPF_WINDOW,
                                      (rows - 1) * row_step + SPF_WINDOW, SPF_SWEEP_SLACK);
    uint8_t *got = check_buffer(random, columns * rows),
            *want = check_buffer(random, columns * rows);
    int stages = 1 + (int)spf_random_below(random, SPF_CASCADE_STAGES);
    kernels->sweep(got, corner, columns, rows, row_step, stages);
    spf_cascade_kernels_scalar.sweep(want, corner, columns, rows, row_step, stages);
    CHECK(memcmp(got, want, columns * rows) == 0);
}

/* Returns a bit for each stage that some window passed. */
static unsigned check_judge(const spf_cascade_kernels *kernels, spf_random *random, size_t count)
{
    enum { SIDE = 32, SPARE = SIDE - SPF_WINDOW };
    spf_window images[] = {random_pixels(random, SIDE, SIDE, 0),
                           random_pixels(random, SIDE, SIDE, 0)};
    spf_window *windows = check_buffer(random, count * sizeof *windows);
    for (size_t i = 0; i < count; i++) {
        size_t x = i < 2 ? i * SPARE : spf_random_below(random, SPARE + 1);
        size_t y = i < 2 ? i * SPARE : spf_random_below(random, SPARE + 1);
        windows[i] = images[i % 2];
        windows[i].pixels += y * windows[i].stride + x;
    }
    uint8_t *got = check_buffer(random, count), *want = check_buffer(random, count);
    unsigned passed = 0;
    for (int first = (int)count % 2; first < SPF_CASCADE_STAGES; first += 2) {
        int end = first + 1 + (first + 1 < SPF_CASCADE_STAGES);
        kernels->judge(got, windows, count, first, end);
        spf_cascade_kernels_scalar.judge(want, windows, count, first, end);
        CHECK(memcmp(got, want, count) == 0);
        for (size_t i = 0; i < count; i++)
            passed |= (unsigned)(got[i] > first) << first;
    }
    return passed;
}

void check_kernels(spf_isa isa, spf_random *random)
{
    unsigned passed = 0;
    for (size_t count = 1; count <= 66; count++) {
        check_sweep(spf_cascade_kernels_for(isa), random, count);
        passed |= check_judge(spf_cascade_kernels_for(isa), random, count);
        check_release();
    }
    CHECK(passed == (1U << SPF_CASCADE_STAGES) - 1);
}
