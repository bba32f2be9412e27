/* Prints before a real webcam, alone and right after or before a live face. */
#include <spectroface/io.h>

#include "stage.h"
#include "track/liveness.h"

static spf_photo member, members_print, stranger;

static void load(spf_photo *photo, const char *path)
{
    if (!photo->pixels)
        assert_ok(
            spf_photo_load(photo, test_data("%s", path), &(spf_load_options){.colour = true}));
}

static void open_door(const char *method, bool skip_liveness)
{
    test_use_models();
    load(&member, "webcam/0005/0005_00_00_01_0.jpg");
    load(&members_print, "prints/0005/0005_00_00_01_365.jpg");
    load(&stranger, "webcam/0007/0007_00_00_01_0.jpg");
    spf_tracker_options options = spf_tracker_defaults();
    options.skip_liveness = skip_liveness;
    options.find.choice = SPF_FACE_LARGEST;
    stage_open(method, &options);
    spf_method_info info;
    assert_ok(spf_method_check(&info, method));
    options.find.detector = info.detector;
    spf_faces faces;
    assert_ok(spf_faces_find(&faces, &member.image, NULL, &options.find));
    assert_ok(spf_gallery_enroll(stage.gallery, "Ann", faces.items[0]));
    spf_faces_clear(&faces);
}

static void a_print_is_a_spoof_unless_the_check_is_off(void **method)
{
    open_door(*method, false);
    show(member.image, 30);
    assert_that(!spf_tracker_liveness_gap(stage.tracker) && stage.last.live == SPF_LIVE_YES);
    assert_ok(spf_tracker_finish(stage.tracker));
    show(members_print.image, 40);
    spf_track_info track;
    assert_int_equal(spf_tracker_tracks(&track, 1, stage.tracker), 1);
    assert_that(track.state == SPF_TRACK_SPOOF && !track.person.name[0] && !stage.last.face);
    assert_in_the_end("+Ann@0 -Ann@29 +!@30 -!@69");

    static spf_photo good_print; /* which either method recognises */
    load(&good_print, "prints/0005/0005_00_08_03_299.jpg");
    open_door(*method, true);
    show(good_print.image, 30);
    assert_int_equal(stage.last.live, SPF_LIVE_UNCHECKED);
    assert_in_the_end("+Ann@0 -Ann@29");
}

static void a_print_inherits_nothing_from_the_live_face_before_it(void **method)
{
    open_door(*method, false);
    show(member.image, 30);
    show(members_print.image, 60);
    show(member.image, 30);
    assert_log_is_like("+Ann@0 -Ann@29 +!@30 -!@89 +Ann@90 -Ann@119");

    open_door(*method, false);
    show(stranger.image, 30);
    fade(stranger.image, members_print.image, 25);
    show(members_print.image, 100);
    assert_null(strstr(stage.log->str, "Ann"));
    assert_log_is_like("+?@0 * -!@154");
}

static void nor_does_a_live_stranger_inherit_a_prints_name(void **method)
{
    open_door(*method, false);
    show(members_print.image, 40);
    fade(members_print.image, stranger.image, 25);
    show(stranger.image, 100);
    assert_null(strstr(stage.log->str, "Ann"));
    assert_log_is_like("+!@0 * -?@164");
}

/* The print's surroundings appear around a face whose own pixels stay, so its track never breaks.
 */
static void a_name_goes_when_its_face_stops_being_live(void **method)
{
    open_door(*method, false);
    spf_photo pasted = {0};
    load(&pasted, "webcam/0005/0005_00_00_01_0.jpg");
    show(pasted.image, 30);
    spf_track_info before, after;
    spf_tracker_tracks(&before, 1, stage.tracker);
    for (int y = 0; y < pasted.image.height; y++)
        for (int x = 0; x < pasted.image.width; x++) {
            spf_box face = before.box;
            if (x < face.x || y < face.y || x >= face.x + face.width || y >= face.y + face.height)
                memcpy(pasted.pixels + y * pasted.image.stride + 3 * x,
                       members_print.pixels + y * pasted.image.stride + 3 * x, 3);
        }
    show(pasted.image, 100);
    spf_tracker_tracks(&after, 1, stage.tracker);
    assert_that(after.track == before.track && after.state == SPF_TRACK_SPOOF);
    assert_log_is_like("+Ann@0 -Ann@* +!@* -!@129");
    spf_photo_clear(&pasted);
}

static void frames_without_colour_are_not_checked(void **state)
{
    (void)state;
    open_door("elastic", false);
    spf_image grey = FRAME({1, .x = 0});
    static uint8_t pixels[FILM_WIDTH * FILM_HEIGHT * 3];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = grey.pixels[i / 3];
    show((spf_image){pixels, FILM_WIDTH, FILM_HEIGHT, 3 * FILM_WIDTH, SPF_PIXEL_RGB}, 10);
    assert_string_equal(spf_tracker_liveness_gap(stage.tracker), "the frames have no colour");
    assert_int_equal(stage.last.live, SPF_LIVE_UNCHECKED);
    assert_in_the_end("+1@0 -1@9");
}

static void one_odd_sample_changes_nothing(void **state)
{
    (void)state;
    spf_live_history history = {0};
    for (int i = 0; i < 100; i++) {
        spf_live_history_add(&history, i % 10 == 9);
        assert_int_equal(spf_live_history_verdict(history), SPF_LIVE_NO);
        assert_int_equal(spf_is_sure_spoof(history), i >= 2);
    }
    for (int i = 0; i < 3; i++)
        spf_live_history_add(&history, true);
    assert_int_equal(spf_live_history_verdict(history), SPF_LIVE_YES);
}

#define with_each_method(test)                                                                     \
    cmocka_unit_test_prestate(test, "elastic"), cmocka_unit_test_prestate(test, "network")

int main(void)
{
    const struct CMUnitTest tests[] = {
        with_each_method(a_print_is_a_spoof_unless_the_check_is_off),
        with_each_method(a_print_inherits_nothing_from_the_live_face_before_it),
        with_each_method(nor_does_a_live_stranger_inherit_a_prints_name),
        with_each_method(a_name_goes_when_its_face_stops_being_live),
        cmocka_unit_test(frames_without_colour_are_not_checked),
        cmocka_unit_test(one_odd_sample_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
