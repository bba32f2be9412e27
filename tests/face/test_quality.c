/* Which faces may be enrolled. */
#include <spectroface/io.h>

#include "support/test.h"
#include "synth/synth.h"

enum { WIDTH = SPF_SYNTH_WIDTH, HEIGHT = SPF_SYNTH_HEIGHT };

static uint8_t pixels[WIDTH * HEIGHT];
static const spf_grey canvas = {pixels, WIDTH, HEIGHT, WIDTH};

static spf_status check(double *quality, spf_grey picture)
{
    spf_image image = spf_grey_view(picture);
    spf_face *face;
    assert_ok(spf_face_cut(&face, &image, NULL, NULL, NULL));
    spf_status status = spf_face_check(quality, face);
    spf_face_free(face);
    return status;
}

/* Each pass adds a half to the blur's variance, in pixels squared. */
static void blur(int passes)
{
    while (passes--)
        for (int step = 1; step <= WIDTH; step += WIDTH - 1) {
            uint8_t before[sizeof pixels];
            memcpy(before, pixels, sizeof pixels);
            for (int i = step; i < WIDTH * HEIGHT - step; i++)
                pixels[i] =
                    (uint8_t)((before[i - step] + 2 * before[i] + before[i + step] + 2) / 4);
        }
}

static void expose(int gain_percent, int offset)
{
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(pixels[i] * gain_percent / 100 + offset);
}

static void poor_faces_are_refused_with_the_reason(void **state)
{
    (void)state;
    for (uint64_t person = 0; person < 10; person++) {
        spf_grey tiny = {pixels, 23, 28, WIDTH};
        spf_synth_crop(tiny, person, 0);
        assert_fails(check(NULL, tiny), SPF_ERR_FACE, "too small: 23 pixels");
        spf_synth_crop(canvas, person, 0);
        expose(10, 0);
        assert_fails(check(NULL, canvas), SPF_ERR_FACE, "too dark");
        spf_synth_crop(canvas, person, 0);
        expose(4, 240);
        assert_fails(check(NULL, canvas), SPF_ERR_FACE, "washed out");
        spf_synth_crop(canvas, person, 0);
        blur(32);
        assert_fails(check(NULL, canvas), SPF_ERR_FACE, "too blurred");
    }
    assert_fails(spf_face_check(NULL, NULL), SPF_ERR_ARGUMENT, "face");
}

static void blanks_and_noise_are_refused(void **state)
{
    (void)state;
    for (int level = 0; level < 256; level += 51) {
        memset(pixels, level, sizeof pixels);
        assert_fails(check(NULL, canvas), SPF_ERR_FACE, "blank");
    }
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = (uint8_t)(i % WIDTH + i / WIDTH);
    assert_int_equal(check(NULL, canvas), SPF_ERR_FACE);
    spf_random random = {1};
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)spf_random_next(&random);
    assert_fails(check(NULL, canvas), SPF_ERR_FACE, "noise");
}

static void the_better_photo_scores_higher(void **state)
{
    (void)state;
    for (uint64_t person = 0; person < 10; person++) {
        double best, worse;
        spf_synth_crop(canvas, person, 0);
        assert_ok(check(&best, canvas));
        blur(3);
        assert_ok(check(&worse, canvas));
        assert_that(worse < best);
        spf_synth_crop(canvas, person, 0);
        expose(50, 0);
        assert_ok(check(&worse, canvas));
        assert_that(worse < best);
        spf_shot turned = spf_synth_shot(person, 0);
        turned.yaw = 20;
        spf_synth_draw(canvas, (spf_box){2, 18, 88, 88}, person, turned);
        assert_ok(check(&worse, canvas));
        assert_that(worse < best);
    }
}

static size_t count_refused(const char *input, bool cropped)
{
    spf_inputs inputs = {0};
    assert_ok(spf_inputs_add(&inputs, test_data("%s", input)));
    spf_find_options options = spf_find_defaults();
    options.cropped = cropped;
    options.choice = SPF_FACE_CENTER;
    size_t refused = 0;
    for (size_t i = 0; i < inputs.count; i++) {
        spf_faces faces;
        assert_ok(spf_faces_load(&faces, inputs.items[i].path, NULL, &options));
        if (faces.count && spf_face_check(NULL, faces.items[0]) != SPF_OK) {
            print_message("%s: %s\n", inputs.items[i].path, spf_last_error());
            refused++;
        }
        spf_faces_clear(&faces);
    }
    spf_inputs_clear(&inputs);
    return refused;
}

static void real_photos_are_accepted(void **state)
{
    (void)state;
    assert_int_equal(count_refused("orl", true), 0);
    assert_int_equal(count_refused("protocols/yaleb-enroll.csv", true), 0);
    assert_int_equal(count_refused("yale", false), 0);
    assert_int_equal(count_refused("protocols/caltech-enroll.csv", false), 0);
    /* A few of these candid photos show a head turned far aside. */
    assert_in_range(count_refused("protocols/lfw487-enroll.csv", false), 0, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poor_faces_are_refused_with_the_reason),
        cmocka_unit_test(blanks_and_noise_are_refused),
        cmocka_unit_test(the_better_photo_scores_higher),
        cmocka_unit_test(real_photos_are_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
