#include "image/resample.h"
#include "support/test.h"

enum { WIDTH = 61, HEIGHT = 47 };

static spf_image noise(void)
{
    static uint8_t pixels[WIDTH * HEIGHT];
    spf_random random = {1};
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)spf_random_next(&random);
    return (spf_image){pixels, WIDTH, HEIGHT, WIDTH, SPF_PIXEL_GREY};
}

/* The mean of the image over a rectangle, with its border repeated. */
static double mean_over(spf_image image, double x, double y, double width, double height)
{
    double sum = 0;
    for (int j = (int)floor(y); j < y + height; j++)
        for (int i = (int)floor(x); i < x + width; i++) {
            double share =
                (fmin(i + 1, x + width) - fmax(i, x)) * (fmin(j + 1, y + height) - fmax(j, y));
            sum += share *
                   spf_image_row(image, SPF_CLAMP(j, 0, HEIGHT - 1))[SPF_CLAMP(i, 0, WIDTH - 1)];
        }
    return sum / (width * height);
}

static void resampling_averages_areas(void **state)
{
    (void)state;
    spf_image src = noise();
    spf_random random = {2};
    for (int round = 0; round < 200; round++) {
        spf_rect area = {(float)spf_random_between(&random, -30, 70),
                         (float)spf_random_between(&random, -30, 60),
                         (float)spf_random_between(&random, 1, 90),
                         (float)spf_random_between(&random, 1, 90)};
        spf_grey dst;
        assert_ok(spf_grey_create(&dst, 1 + (int)spf_random_below(&random, 70),
                                  1 + (int)spf_random_below(&random, 70)));
        assert_ok(spf_resample(dst, src, area, SPF_ISA_BEST));
        double dx = (double)area.width / dst.width, dy = (double)area.height / dst.height;
        double width = fmax(dx, 1), height = fmax(dy, 1);
        for (int y = 0; y < dst.height; y++)
            for (int x = 0; x < dst.width; x++) {
                double want = mean_over(src, area.x + (x + 0.5) * dx - width / 2,
                                        area.y + (y + 0.5) * dy - height / 2, width, height);
                assert_that(fabs(spf_grey_row(dst, y)[x] - want) < 4);
            }
        free(dst.pixels);
    }
}

static void the_same_size_is_a_copy(void **state)
{
    (void)state;
    spf_image src = noise();
    uint8_t pixels[WIDTH * HEIGHT];
    spf_grey dst = {pixels, WIDTH, HEIGHT, WIDTH};
    assert_ok(spf_resample(dst, src, spf_image_rect(src), SPF_ISA_BEST));
    assert_memory_equal(pixels, src.pixels, sizeof pixels);
}

static void a_quarter_turn_moves_pixels_exactly(void **state)
{
    (void)state;
    spf_image src = noise();
    uint8_t smooth[WIDTH * HEIGHT], nearest[WIDTH * HEIGHT];
    spf_affine turn = spf_affine_similarity(0, 0, WIDTH, 0, 1, (float)(SPF_PI / 2));
    spf_warp((spf_grey){smooth, HEIGHT, WIDTH, HEIGHT}, src, turn);
    spf_warp_nearest((spf_grey){nearest, HEIGHT, WIDTH, HEIGHT}, src, turn);
    for (int y = 0; y < WIDTH; y++)
        for (int x = 0; x < HEIGHT; x++) {
            assert_int_equal(smooth[y * HEIGHT + x], spf_image_row(src, x)[WIDTH - 1 - y]);
            assert_int_equal(nearest[y * HEIGHT + x], smooth[y * HEIGHT + x]);
        }
}

static void colours_become_grey_in_every_order(void **state)
{
    (void)state;
    static const uint8_t rgb[] = {200, 100, 50, 7}, bgr[] = {50, 100, 200, 7};
    for (spf_pixel_format format = SPF_PIXEL_RGB; format <= SPF_PIXEL_BGRA; format++) {
        bool reversed = format == SPF_PIXEL_BGR || format == SPF_PIXEL_BGRA;
        spf_image colour = {reversed ? bgr : rgb, 1, 1, 4, format}, grey;
        uint8_t *owned;
        assert_ok(spf_image_to_grey(&grey, &owned, &colour));
        assert_int_equal(grey.pixels[0], 124); /* 0.299 R + 0.587 G + 0.114 B */
        free(owned);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resampling_averages_areas),
        cmocka_unit_test(the_same_size_is_a_copy),
        cmocka_unit_test(a_quarter_turn_moves_pixels_exactly),
        cmocka_unit_test(colours_become_grey_in_every_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
