/* The spectroface against a direct transform and its invariances, and worked texture bins. */
#include <complex.h>

#include "image/resample.h"
#include "methods/vote/spectrum.h"
#include "methods/vote/texture.h"
#include "support/test.h"
#include "synth/synth.h"

enum { SIDE = 128, BAND = SPF_BAND, SIZE = SPF_SPECTRUM_SIZE, OFFSET = 2000 };

typedef struct canvas {
    uint8_t pixels[SIDE * SIDE];
} canvas;

typedef struct feature {
    uint8_t values[SIZE];
} feature;

static spf_grey grey(canvas *picture, int side)
{
    return (spf_grey){picture->pixels, side, side, side};
}

static feature describe(canvas picture, int side, int order, bool padding)
{
    static spf_spectrum spectrum;
    spf_spectrum_init(&spectrum, (spf_spectrum_options){order, OFFSET, padding}, SPF_ISA_BEST);
    feature out;
    assert_ok(
        spf_spectrum_describe(out.values, &spectrum, spf_grey_view(grey(&picture, side)), NULL));
    return out;
}

static double apart(feature a, feature b)
{
    return sqrt((double)spf_vote_kernels_scalar.distance(a.values, b.values, SIZE));
}

static double direct_magnitude(const uint8_t *band, double u, double v)
{
    double complex sum = 0;
    for (int y = 0; y < BAND; y++)
        for (int x = 0; x < BAND; x++)
            sum += band[y * BAND + x] * cexp(-2 * SPF_PI * I * (u * x + v * y) / BAND);
    return cabs(sum);
}

static double interpolated_magnitude(const uint8_t *band, double u, double v, double spacing)
{
    double sum = 0;
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++) {
            double x = floor(u / spacing) + i, y = floor(v / spacing) + j;
            sum += (1 - fabs(u / spacing - x)) * (1 - fabs(v / spacing - y)) *
                   direct_magnitude(band, x * spacing, y * spacing);
        }
    return sum;
}

/* A picture of the band's own size skips the wavelet. This one needs stretching threefold. */
static void the_spectroface_matches_a_direct_transform(void **state)
{
    (void)state;
    canvas picture = {0};
    uint8_t band[BAND * BAND];
    spf_random random = {1};
    for (int i = 0; i < BAND * BAND; i++) {
        size_t level = i < 2 ? 85 * (size_t)i : (size_t)i % 29 + spf_random_below(&random, 50);
        picture.pixels[i] = (uint8_t)(40 + level);
        band[i] = (uint8_t)(3 * level);
    }
    for (int padding = 0; padding < 2; padding++) {
        feature got = describe(picture, BAND, 1, padding);
        for (int i = 0; i < SIZE; i += 3) {
            int ring = i / BAND;
            double radius = (ring + 1) / 2.0, angle = i % BAND * SPF_PI / BAND;
            double m = interpolated_magnitude(band, radius * cos(angle), radius * sin(angle),
                                              padding ? 0.5 : 1);
            double want = 255 * log(1 + m / OFFSET) / log(1 + 255.0 * BAND * BAND / OFFSET);
            assert_that(fabs(got.values[i] - want) < 0.52);
        }
    }
}

/* A face on black, turned clockwise and scaled about its middle. */
static canvas posed(int person, float radians, float scale)
{
    canvas face = {0}, out;
    spf_synth_crop((spf_grey){face.pixels + 24 * SIDE + 32, 64, 80, SIDE}, (uint64_t)person, 0);
    spf_warp(grey(&out, SIDE), spf_grey_view(grey(&face, SIDE)),
             spf_affine_similarity(64, 64, 64, 64, 1 / scale, -radians));
    return out;
}

static canvas rolled(canvas picture, int right, int down)
{
    canvas out;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            out.pixels[(y + down) % SIDE * SIDE + (x + right) % SIDE] =
                picture.pixels[y * SIDE + x];
    return out;
}

/* Shifts by whole pixels of the low band change at most the rounding of a few values. */
static void shifts_change_nothing(void **state)
{
    (void)state;
    canvas face = posed(1, 0, 1), full;
    spf_synth_crop(grey(&full, SIDE), 1, 0);
    for (int order = 1; order <= 2; order++) {
        feature periodic = describe(full, SIDE, order, false),
                padded = describe(face, SIDE, order, true);
        assert_that(apart(periodic, describe(rolled(full, 52, 96), SIDE, order, false)) < 2);
        assert_that(apart(padded, describe(rolled(face, 20, 12), SIDE, order, true)) < 2);
        assert_that(apart(padded, describe(posed(2, 0, 1), SIDE, order, true)) > 30);
    }
    feature odd = describe(rolled(full, 37, 70), SIDE, 1, false);
    feature unshifted = describe(full, SIDE, 1, false);
    spf_synth_crop(grey(&full, SIDE), 2, 0);
    assert_that(apart(unshifted, odd) < apart(unshifted, describe(full, SIDE, 1, false)) / 4);
}

/* How far a change of pose moves a face, in units of the distance between people. */
static double moved_by(int order, float radians, float scale)
{
    double moved = 0, between = 0;
    for (int person = 1; person <= 6; person++) {
        feature upright = describe(posed(person, 0, 1), SIDE, order, true);
        moved += apart(upright, describe(posed(person, radians, scale), SIDE, order, true));
        between += apart(upright, describe(posed(person + 1, 0, 1), SIDE, order, true));
    }
    return moved / between;
}

static void the_second_order_tolerates_turning_and_scaling(void **state)
{
    (void)state;
    assert_that(moved_by(1, 0.5F, 1) > 1);
    assert_that(moved_by(2, 0.5F, 1) < 0.5);
    assert_that(moved_by(2, 0, 1.15F) < 0.7 * moved_by(1, 0, 1.15F));
}

static void texture_bins_have_worked_values(void **state)
{
    (void)state;
    static const struct {
        uint8_t pixels[9];
        int pattern, contrast;
    } cases[] = {
        {{60, 50, 20, 70, 55, 10, 90, 80, 70}, 1 + 8 + 32 + 64 + 128, 74 - 27},
        {{0, 0, 255, 0, 0, 0, 0, 0, 0}, 4, 255},
        {{9, 9, 9, 9, 9, 41, 9, 9, 9}, 16, 32},
        {{9, 9, 9, 9, 9, 40, 9, 9, 9}, 16, 31},
        {{200, 99, 200, 99, 7, 200, 99, 200, 99}, 255, 0},
        {{7, 7, 7, 7, 7, 7, 7, 7, 7}, 0, 0},
    };
    for (size_t i = 0; i < SPF_COUNT(cases); i++) {
        uint16_t bin;
        spf_vote_kernels_scalar.texture_bins(&bin, cases[i].pixels + 4, 3, 1);
        assert_int_equal(bin, cases[i].pattern / 4 * 8 + cases[i].contrast / 32);
    }
}

/* One dark pixel in the second of two windows, each of which has 7 x 6 pixels off the border. */
static void each_window_has_its_own_histogram(void **state)
{
    (void)state;
    static spf_texture texture = {.size = {16, 8}, .window = {8, 8}};
    uint8_t pixels[8 * 16];
    memset(pixels, 100, sizeof pixels);
    pixels[4 * 16 + 12] = 0;
    const uint8_t stored[2][3] = {
        [SPF_COUNTS_ROOT] = {207, 204, 32}, [SPF_COUNTS_PLAIN] = {42, 41, 1}};
    for (texture.counts = 0; texture.counts < 2; texture.counts++) {
        uint8_t got[2 * SPF_TEXTURE_BINS] = {0}, want[2 * SPF_TEXTURE_BINS] = {0};
        want[0] = stored[texture.counts][0];
        want[SPF_TEXTURE_BINS] = stored[texture.counts][1];
        want[SPF_TEXTURE_BINS + 63 * 8] = stored[texture.counts][2];
        assert_ok(spf_texture_init(&texture));
        assert_int_equal(spf_texture_size(&texture), sizeof got);
        assert_ok(spf_texture_describe(
            got, &texture, (spf_image){pixels, 16, 8, 16, SPF_PIXEL_GREY}, SPF_ISA_BEST));
        assert_memory_equal(got, want, sizeof got);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_spectroface_matches_a_direct_transform),
        cmocka_unit_test(shifts_change_nothing),
        cmocka_unit_test(the_second_order_tolerates_turning_and_scaling),
        cmocka_unit_test(texture_bins_have_worked_values),
        cmocka_unit_test(each_window_has_its_own_histogram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
