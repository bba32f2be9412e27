/* The filters and the wavelet against brute force. */
#include "image/filter.h"
#include "image/wavelet.h"
#include "support/test.h"

enum { MOST = 72, STRIDE = MOST + 5 };

/* Slopes with noise on them, and a flat corner. */
static spf_image picture(spf_random *random, int width, int height)
{
    static uint8_t pixels[MOST * STRIDE];
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            pixels[y * STRIDE + x] =
                x > 50 && y > 10
                    ? 77
                    : (uint8_t)((size_t)(3 * x + 5 * y) + spf_random_below(random, 90));
    return (spf_image){pixels, width, height, STRIDE, SPF_PIXEL_GREY};
}

static int by_value(const void *a, const void *b)
{
    return *(const uint8_t *)a - *(const uint8_t *)b;
}

/* What a filter should give, from the window's pixels in row order. */
typedef double rule_fn(uint8_t *values, int window);
typedef spf_status filter_fn(spf_grey dst, spf_image src, int window, spf_isa isa);

static double least(uint8_t *values, int window)
{
    uint8_t found = 255;
    for (int i = 0; i < window * window; i++)
        found = SPF_MIN(found, values[i]);
    return found;
}

static double greatest(uint8_t *values, int window)
{
    uint8_t found = 0;
    for (int i = 0; i < window * window; i++)
        found = SPF_MAX(found, values[i]);
    return found;
}

static double middle(uint8_t *values, int window)
{
    qsort(values, (size_t)window * (size_t)window, 1, by_value);
    int median = values[window * window / 2];
    return median;
}

static double normalised(uint8_t *values, int window)
{
    double low = least(values, window), high = greatest(values, window);
    int centre = values[window * window / 2];
    return low == high ? 0 : 255 * (centre - low) / (high - low);
}

static double blurred(uint8_t *values, int window)
{
    double deviation = window == 5 ? 1.1 : 2, sum = 0, total = 0;
    for (int y = -window / 2; y <= window / 2; y++)
        for (int x = -window / 2; x <= window / 2; x++) {
            double weight = exp(-(x * x + y * y) / (2 * deviation * deviation));
            sum += weight * *values++;
            total += weight;
        }
    return sum / total;
}

static double apply(rule_fn *rule, spf_image src, int x, int y, int window)
{
    uint8_t values[SPF_MAX_WINDOW * SPF_MAX_WINDOW] = {0}, *next = values;
    for (int j = y - window / 2; j <= y + window / 2; j++)
        for (int i = x - window / 2; i <= x + window / 2; i++)
            *next++ =
                spf_image_row(src, SPF_CLAMP(j, 0, src.height - 1))[SPF_CLAMP(i, 0, src.width - 1)];
    return rule(values, window);
}

/* The filter runs in place, which is the harder case. */
static void assert_filter(filter_fn *filter, rule_fn *rule, int window, double tolerance)
{
    static const int sizes[][2] = {{1, 1}, {3, 9}, {32, 2}, {MOST, 25}};
    spf_random random = {1};
    for (size_t i = 0; i < SPF_COUNT(sizes); i++) {
        spf_image src = picture(&random, sizes[i][0], sizes[i][1]);
        uint8_t pixels[MOST * STRIDE];
        spf_grey dst = {memcpy(pixels, src.pixels, sizeof pixels), src.width, src.height, STRIDE};
        assert_ok(filter(dst, spf_grey_view(dst), window, SPF_ISA_BEST));
        for (int y = 0; y < src.height; y++)
            for (int x = 0; x < src.width; x++)
                assert_that(fabs(spf_grey_row(dst, y)[x] - apply(rule, src, x, y, window)) <=
                            tolerance);
    }
}

static spf_status median(spf_grey dst, spf_image src, int window, spf_isa isa)
{
    assert_int_equal(window, 5);
    return spf_median(dst, src, isa);
}

static void window_filters_match_brute_force(void **state)
{
    (void)state;
    static const int windows[] = {1, 3, 9, 17, 25, SPF_MAX_WINDOW};
    for (size_t i = 0; i < SPF_COUNT(windows); i++) {
        assert_filter(spf_erode, least, windows[i], 0);
        assert_filter(spf_dilate, greatest, windows[i], 0);
        assert_filter(spf_normalise_windows, normalised, windows[i], 0.5);
    }
    assert_filter(median, middle, 5, 0);
    assert_filter(spf_gaussian, blurred, 5, 1.5);
    assert_filter(spf_gaussian, blurred, 11, 1.5);
}

static void pixel_filters_give_worked_values(void **state)
{
    (void)state;
    uint8_t a[] = {10, 200, 60, 110}, b[] = {255, 0, 51, 110}, out[4];
    spf_grey first = {a, 2, 2, 2}, second = {b, 2, 2, 2}, dst = {out, 2, 2, 2};
    spf_subtract(dst, spf_grey_view(first), spf_grey_view(second), SPF_ISA_BEST);
    assert_memory_equal(out, ((uint8_t[]){0, 200, 9, 0}), 4);
    spf_apply_mask(dst, spf_grey_view(first), spf_grey_view(second), 110, SPF_ISA_BEST);
    assert_memory_equal(out, ((uint8_t[]){10, 110, 100, 110}), 4);
    spf_stretch(first, SPF_ISA_BEST);
    assert_memory_equal(a, ((uint8_t[]){0, 255, 67, 134}), 4);
}

/* One periodic level along the rows, written out transposed. */
static void halve_exactly(double plane[MOST][MOST], int width, int height)
{
    const double root = sqrt(3), taps[] = {1 + root, 3 + root, 3 - root, 1 - root};
    double out[MOST][MOST] = {0};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width / 2; x++)
            for (int k = 0; k < 4; k++)
                out[x][y] += taps[k] / 8 * plane[y][(2 * x + k) % width];
    memcpy(plane, out, sizeof out);
}

static void the_wavelet_matches_its_formula(void **state)
{
    (void)state;
    spf_random random = {2};
    spf_image src = picture(&random, MOST, MOST);
    double plane[MOST][MOST];
    for (int y = 0; y < MOST; y++)
        for (int x = 0; x < MOST; x++)
            plane[y][x] = spf_image_row(src, y)[x];
    for (int levels = 0, side = MOST; levels <= 3; levels++, side /= 2) {
        float band[MOST * MOST];
        assert_ok(spf_wavelet_low_band(band, src, levels, SPF_ISA_BEST));
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++)
                assert_that(fabs(band[y * side + x] - plane[y][x]) < 0.05);
        halve_exactly(plane, side, side);
        halve_exactly(plane, side, side / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(window_filters_match_brute_force),
        cmocka_unit_test(pixel_filters_give_worked_values),
        cmocka_unit_test(the_wavelet_matches_its_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
