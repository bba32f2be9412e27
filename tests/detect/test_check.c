/* What is no face cannot be enrolled, and a turned photo is set upright. */
#include <spectroface/io.h>

#include "face/face.h"
#include "support/test.h"
#include "synth/synth.h"

static bool can_enrol(spf_image image, const spf_find_options *options)
{
    spf_faces faces;
    assert_ok(spf_faces_find(&faces, &image, NULL, options));
    bool fit = faces.count > 0 && spf_face_check(NULL, faces.items[0]) == SPF_OK;
    spf_faces_clear(&faces);
    return fit;
}

/* The odd-numbered rooms are those that the classifier was not fitted to. */
static void rooms_and_their_parts_are_refused(void **state)
{
    (void)state;
    spf_inputs rooms = {0};
    assert_ok(spf_inputs_add(&rooms, test_data("rooms")));
    spf_find_options whole = spf_find_defaults(), cropped = whole;
    whole.upright = cropped.upright = cropped.cropped = true;
    spf_random random = {1};
    size_t tried = 0, wholes = 0, parts = 0;
    for (size_t i = 1; i < rooms.count; i += 4, tried++) {
        spf_photo photo;
        assert_ok(spf_photo_load(&photo, rooms.items[i].path, NULL));
        wholes += can_enrol(photo.image, &whole);
        int side =
            50 + (int)spf_random_below(&random, (size_t)SPF_MIN(photo.width, photo.height) - 50);
        spf_box part = {(int)spf_random_below(&random, (size_t)(photo.width - side)),
                        (int)spf_random_below(&random, (size_t)(photo.height - side)), side, side};
        parts += can_enrol(spf_image_part(photo.image, part), &cropped);
        spf_photo_clear(&photo);
    }
    print_message("of %zu rooms, %zu and %zu cropped parts could be enrolled\n", tried, wholes,
                  parts);
    assert_that(tried >= 90 && wholes == 0 && parts <= 1);
    spf_inputs_clear(&rooms);
}

/* Each turn of the photo must give the upright face, at its place in the turned photo. */
static void assert_set_upright(spf_image photo, spf_find_options options)
{
    spf_faces upright, faces;
    options.choice = SPF_FACE_LARGEST;
    assert_ok(spf_faces_find(&upright, &photo, NULL, &options));
    assert_int_equal(upright.count, 1);
    spf_box box = spf_face_box(upright.items[0]);
    options.upright = true;
    for (int quarters = 0; quarters < 4; quarters++) {
        spf_image turned;
        uint8_t *owned;
        assert_ok(spf_image_turn(&turned, &owned, photo, quarters));
        assert_ok(spf_faces_find(&faces, &turned, NULL, &options));
        assert_that(faces.count == 1 && spf_face_equal(faces.items[0], upright.items[0]));
        spf_box found = spf_face_box(faces.items[0]);
        assert_memory_equal(&found, &box, sizeof box);
        box = (spf_box){turned.height - box.y - box.height, box.x, box.height, box.width};
        spf_faces_clear(&faces);
        free(owned);
    }
    spf_faces_clear(&upright);
}

static void synthetic_photos_are_set_upright(void **state)
{
    (void)state;
    static uint8_t pixels[320 * 240];
    spf_find_options options = spf_find_defaults();
    for (uint64_t person = 0; person < 8; person++) {
        options.cropped = person % 2;
        spf_grey canvas = {pixels, 320, 240, 320};
        if (options.cropped)
            spf_synth_crop(canvas = (spf_grey){pixels, 92, 112, 92}, person, 0);
        else
            spf_synth_scene(canvas, person, 0);
        assert_set_upright(spf_grey_view(canvas), options);
    }
}

static void set_real_photos_upright(const char *list, spf_find_options options)
{
    spf_inputs inputs = {0};
    assert_ok(spf_inputs_add(&inputs, test_data("protocols/%s-enroll.csv", list)));
    for (size_t i = 0; i < inputs.count; i += 2) {
        spf_photo photo;
        assert_ok(
            spf_photo_load(&photo, inputs.items[i].path, &(spf_load_options){.colour = true}));
        assert_set_upright(photo.image, options);
        spf_photo_clear(&photo);
    }
    spf_inputs_clear(&inputs);
}

static void so_are_real_ones_with_either_detector(void **state)
{
    (void)state;
    spf_find_options options = spf_find_defaults();
    set_real_photos_upright("caltech", options);
    options.cropped = true;
    set_real_photos_upright("orl", options);
    test_use_models();
    options.cropped = false;
    options.detector = SPF_DETECTOR_NETWORK;
    set_real_photos_upright("caltech", options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_and_their_parts_are_refused),
        cmocka_unit_test(synthetic_photos_are_set_upright),
        cmocka_unit_test(so_are_real_ones_with_either_detector),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
