/* The synthetic faces are what other tests take them for. */
#include "support/test.h"
#include "synth/synth.h"

static bool same_crop(uint64_t person, uint64_t photo, uint64_t other_person, uint64_t other_photo)
{
    spf_face *a, *b;
    assert_ok(spf_synth_face(&a, person, photo));
    assert_ok(spf_synth_face(&b, other_person, other_photo));
    bool same = memcmp(spf_face_image(a).pixels, spf_face_image(b).pixels,
                       SPF_SYNTH_WIDTH * SPF_SYNTH_HEIGHT) == 0;
    spf_face_free(a);
    spf_face_free(b);
    return same;
}

static void the_numbers_decide_the_pixels(void **state)
{
    (void)state;
    assert_true(same_crop(7, 3, 7, 3));
    assert_false(same_crop(7, 3, 7, 4));
    assert_false(same_crop(7, 3, 8, 3));
}

static void scenes_show_one_face_that_can_be_enrolled(void **state)
{
    (void)state;
    static uint8_t pixels[320 * 240];
    spf_grey canvas = {pixels, 320, 240, 320};
    spf_image image = spf_grey_view(canvas);
    for (uint64_t person = 0; person < 40; person++) {
        spf_box drawn = spf_synth_scene(canvas, person, person % 4);
        spf_faces faces;
        assert_ok(spf_faces_find(&faces, &image, NULL, NULL));
        assert_that(faces.count == 1);
        spf_box found = spf_face_box(faces.items[0]);
        assert_that(abs(found.x - drawn.x) < drawn.width / 5);
        assert_that(abs(found.y - drawn.y) < drawn.width / 5);
        assert_that(abs(found.width - drawn.width) < drawn.width / 4);
        assert_ok(spf_face_check(NULL, faces.items[0]));
        spf_faces_clear(&faces);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_numbers_decide_the_pixels),
        cmocka_unit_test(scenes_show_one_face_that_can_be_enrolled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
