/* Spectra, templates and fits, each against another way to the same answer. */
#include <complex.h>

#include "methods/elastic/evidence.h"
#include "methods/elastic/template.h"
#include "support/people.h"

enum { WIDTH = 2 * SPF_MAP_WIDTH, HEIGHT = 2 * SPF_MAP_HEIGHT };

static spf_describer describer;

static int start(void **state)
{
    (void)state;
    spf_describer_init(&describer, &spf_elastic_fitted, SPF_ISA_BEST);
    return 0;
}

/* A synthetic face at the method's own size, so that nothing is resampled. */
static spf_face *portrait(size_t person, size_t photo)
{
    spf_face *face;
    assert_ok(spf_face_create(&face, WIDTH, HEIGHT, false));
    face->cropped = true;
    assert_ok(
        spf_face_frame(face->crop, test_face(person, photo), spf_elastic_frame, SPF_ISA_BEST));
    return face;
}

static int reflected(int i, int size)
{
    return i < 0 ? -1 - i : i >= size ? 2 * size - 1 - i : i;
}

/* Changes a portrait in place. */
static spf_face *moved(spf_face *face, int right, int down, bool mirrored)
{
    uint8_t before[HEIGHT][WIDTH];
    memcpy(before, face->crop.pixels, sizeof before);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            spf_grey_row(face->crop, y)[mirrored ? WIDTH - 1 - x : x] =
                before[reflected(y - down, HEIGHT)][reflected(x - right, WIDTH)];
    return face;
}

/* Frees both faces. */
static float fit_of(spf_face *searched, spf_face *enrolled)
{
    static spf_elastic_probe probe;
    spf_elastic_detail detail;
    uint8_t code[SPF_CODE_SIZE];
    assert_ok(spf_elastic_prepare(&probe, &describer, searched));
    assert_ok(spf_elastic_describe(code, &detail, &describer, enrolled));
    spf_face_free(searched);
    spf_face_free(enrolled);
    spf_part_fits fits = spf_elastic_fit(&describer, &probe, &detail);
    return spf_elastic_pair_of(&fits, &probe.traits, &detail.traits).fit;
}

typedef struct plane {
    int width, height;
    double at[HEIGHT][WIDTH];
} plane;

/* The sum around (x, y) of a square Gaussian window times a plane wave, pixel by pixel. */
static double complex window_sum(const plane *in, double x, double y, int side, double sigma,
                                 double across, double down)
{
    double complex sum = 0;
    double total = 0;
    for (int i = 0; i < side; i++)
        for (int j = 0; j < side; j++) {
            double v = i - (side - 1) / 2.0, u = j - (side - 1) / 2.0;
            double bell = exp(-(u * u + v * v) / (2 * sigma * sigma));
            double value =
                in->at[reflected((int)(y + v), in->height)][reflected((int)(x + u), in->width)];
            sum +=
                bell * value * (across != 0 || down != 0 ? cexp(I * (across * u + down * v)) : 1);
            total += bell;
        }
    return sum / total;
}

static void even_out_directly(plane *out, spf_grey picture)
{
    static plane light = {WIDTH, HEIGHT, {{0}}}, size = {WIDTH, HEIGHT, {{0}}};
    *out = (plane){WIDTH, HEIGHT, {{0}}};
    for (int i = 0; i < HEIGHT * WIDTH; i++)
        light.at[i / WIDTH][i % WIDTH] = log(picture.pixels[i] + 2);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            out->at[y][x] = light.at[y][x] - creal(window_sum(&light, x, y, 13, 3.2, 0, 0));
            size.at[y][x] = fabs(out->at[y][x]);
        }
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            out->at[y][x] /= creal(window_sum(&size, x, y, 13, 3.2, 0, 0)) + 0.02;
}

static void assert_band(const spf_spectra *spectra, const plane *even, int band)
{
    static plane energy = {SPF_MAP_WIDTH, SPF_MAP_HEIGHT, {{0}}};
    bool fine = band < SPF_ANGLES;
    double wavelength = fine ? 3.6 : 3.6 * 2.1, frequency = 2 * SPF_PI / wavelength;
    double angle = band % SPF_ANGLES * SPF_PI / SPF_ANGLES;
    for (int y = 0; y < SPF_MAP_HEIGHT; y++)
        for (int x = 0; x < SPF_MAP_WIDTH; x++)
            energy.at[y][x] =
                cabs(window_sum(even, 2 * x + 0.5, 2 * y + 0.5, fine ? 8 : 14, 0.42 * wavelength,
                                frequency * cos(angle), frequency * sin(angle)));
    for (int y = 0; y < SPF_MAP_HEIGHT; y++)
        for (int x = 0; x < SPF_MAP_WIDTH; x++) {
            double level = 200 * pow(creal(window_sum(&energy, x, y, 3, 0.8, 0, 0)), 0.25);
            assert_that(fabs(spf_spectra_at(spectra, y, x, band) - level) < 0.52);
        }
}

static void spectra_are_those_of_a_direct_gabor_transform(void **state)
{
    (void)state;
    static plane even;
    spf_face *face = portrait(1, 2);
    spf_spectra spectra;
    assert_ok(spf_spectra_of_picture(&spectra, &describer.bank, spf_face_image(face)));
    even_out_directly(&even, face->crop);
    for (int band = 0; band < SPF_BANDS; band++)
        assert_band(&spectra, &even, band);
    spf_face_free(face);
}

static void a_mirrored_face_fits_as_well_and_has_the_same_code(void **state)
{
    (void)state;
    float plain = fit_of(portrait(2, 3), portrait(2, 3));
    assert_that(plain > 0.95F && plain <= 1);
    assert_that(fabsf(fit_of(moved(portrait(2, 3), 0, 0, true), portrait(2, 3)) - plain) < 0.005F);

    uint8_t codes[2][SPF_CODE_SIZE];
    for (int side = 0; side < 2; side++) {
        spf_face *face = moved(portrait(2, 3), 0, 0, side);
        spf_elastic_detail detail;
        assert_ok(spf_elastic_describe(codes[side], &detail, &describer, face));
        spf_face_free(face);
    }
    for (int i = 0; i < SPF_CODE_SIZE; i++)
        assert_that(abs(codes[0][i] - codes[1][i]) <= 2);
}

static void parts_follow_a_move_as_far_as_their_window(void **state)
{
    (void)state;
    float stranger = fit_of(portrait(4, 0), portrait(3, 0));
    assert_that(stranger < 0.6F);
    assert_that(fit_of(moved(portrait(3, 0), 10, 0, false), portrait(3, 0)) > 0.8F);
    assert_that(fit_of(moved(portrait(3, 0), -5, 5, false), portrait(3, 0)) > 0.75F);
    assert_that(fit_of(moved(portrait(3, 0), 0, 18, false), portrait(3, 0)) < stranger);
}

static void light_from_one_side_costs_little(void **state)
{
    (void)state;
    spf_face *lit = portrait(5, 0);
    for (int i = 0; i < HEIGHT * WIDTH; i++)
        lit->crop.pixels[i] = (uint8_t)(lit->crop.pixels[i] * (16 + i % WIDTH) / (16 + WIDTH));
    assert_that(fit_of(lit, portrait(5, 0)) > 0.9F);
}

static void every_instruction_set_gives_the_same_template(void **state)
{
    (void)state;
    static spf_describer scalar;
    static spf_elastic_detail details[2];
    uint8_t codes[2][SPF_CODE_SIZE];
    spf_describer_init(&scalar, &spf_elastic_fitted, SPF_ISA_SCALAR);
    assert_ok(spf_elastic_describe(codes[0], &details[0], &scalar, test_face(6, 1)));
    assert_ok(spf_elastic_describe(codes[1], &details[1], &describer, test_face(6, 1)));
    assert_memory_equal(codes[0], codes[1], SPF_CODE_SIZE);
    assert_memory_equal(&details[0], &details[1], sizeof details[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spectra_are_those_of_a_direct_gabor_transform),
        cmocka_unit_test(a_mirrored_face_fits_as_well_and_has_the_same_code),
        cmocka_unit_test(parts_follow_a_move_as_far_as_their_window),
        cmocka_unit_test(light_from_one_side_costs_little),
        cmocka_unit_test(every_instruction_set_gives_the_same_template),
    };
    return cmocka_run_group_tests(tests, start, NULL);
}
