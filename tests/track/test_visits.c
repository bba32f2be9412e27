/* What the tracker reports for the things that happen before a camera. */
#include <math.h>

#include "stage.h"

static void members_and_strangers_arrive_and_leave(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    show(FRAME({0}), 10);
    show(FRAME({1, .photo = 1}), 8);
    assert_so_far("+1@10");
    show(FRAME({0}), 45);
    assert_so_far("+1@10");
    show(FRAME({0}), 12);
    assert_so_far("+1@10 -1@17");
    show(FRAME({STRANGER, .photo = 1}), 45);
    assert_so_far("+1@10 -1@17 +?@75");
    show(FRAME({0}), 60);
    show(FRAME({1, .photo = 2}), 10);
    assert_in_the_end("+1@10 -1@17 +?@75 -?@119 +1@180 -1@189");
}

static void a_walk_with_a_turning_head_is_one_visit(void **state)
{
    (void)state;
    for (size_t person = 2; person <= STRANGER; person += STRANGER - 2) {
        stage_open(NULL, NULL);
        for (int i = 0; i < 90; i++)
            show(FRAME({person, 2 * i, .yaw = 60 * sinf((float)i * 0.0706F), .size = 60 + i / 3}),
                 1);
        assert_in_the_end(person == 2 ? "+2@0 -2@89" : "+?@0 -?@89");
    }
}

static void a_short_absence_does_not_split_a_visit(void **state)
{
    (void)state;
    for (size_t person = 3; person <= STRANGER; person += STRANGER - 3) {
        stage_open(NULL, NULL);
        for (int photo = 0; photo < 4; photo++) {
            show(FRAME({person, 50 * photo, .photo = photo}), 15);
            show(FRAME({0}), 35);
        }
        assert_in_the_end(person == 3 ? "+3@0 -3@164" : "+?@0 -?@164");
    }
}

static void linger_sets_how_short_that_is(void **state)
{
    (void)state;
    spf_tracker_options options = spf_tracker_defaults();
    options.linger = 0.5;
    stage_open(NULL, &options);
    show(FRAME({1, .x = 0}), 10);
    show(FRAME({0}), 20);
    show(FRAME({1, .x = 0}), 10);
    assert_in_the_end("+1@0 -1@9 +1@30 -1@39");
}

static void a_face_in_the_same_spot_inherits_no_name(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    show(FRAME({1, .x = 0}), 20);
    show(FRAME({STRANGER, .x = 0}), 20);
    show(FRAME({2, .x = 0}), 20);
    show(FRAME({3, .x = 0}), 20);
    show(FRAME({STRANGER + 1, .x = 0}), 20);
    assert_in_the_end("+1@0 -1@19 +?@20 -?@39 +2@40 -2@59 +3@60 -3@79 +?@80 -?@99");
}

static void nor_does_one_that_fades_in(void **state)
{
    (void)state;
    for (size_t next = 2; next <= STRANGER; next += STRANGER - 2) {
        stage_open(NULL, NULL);
        show(FRAME({1, .x = 0}), 25);
        fade(FRAME({1, .x = 0}), FRAME({next, .x = 0}), 50);
        show(FRAME({next, .x = 0}), 125);
        int left, arrived;
        char who;
        /* NOLINTNEXTLINE(cert-err34-c) */
        assert_int_equal(sscanf(stage_close(), "+1@0 -1@%d +%c@%d", &left, &who, &arrived), 3);
        assert_in_range(left, 25, 80);
        assert_int_equal(arrived, left);
        assert_int_equal(who, next == 2 ? '2' : '?');
    }
}

static void people_who_cross_keep_their_names(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    show(FRAME({1, .x = 0}), 10);
    for (int i = 0; i <= 40; i++)
        show(FRAME({1, .x = 4 * i}, {2, 160 - 4 * i, .size = 80}), 1);
    show(FRAME({1, .x = 160}), 10);
    assert_in_the_end("+1@0 +2@10 -2@50 -1@60");
}

static void nobody_is_present_twice(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    show(FRAME({1, .x = 0}), 20);
    show(FRAME({1, .x = 0}, {1, .x = 160}), 40);
    assert_in_the_end("+1@0 +?@20 -1@59 -?@59");
}

static void one_face_can_be_chosen(void **state)
{
    (void)state;
    spf_tracker_options options = spf_tracker_defaults();
    for (options.find.choice = SPF_FACE_LARGEST; options.find.choice <= SPF_FACE_CENTER;
         options.find.choice++) {
        stage_open(NULL, &options);
        show(FRAME({1, -25, .size = 90}, {2, 100, .size = 64}), 20);
        assert_in_the_end(options.find.choice == SPF_FACE_LARGEST ? "+1@0 -1@19" : "+2@0 -2@19");
    }
}

static void changes_to_the_gallery_take_effect(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    for (int photo = 0; photo < 12; photo++) /* which uses up the first attempts */
        show(FRAME({STRANGER, .photo = photo}), 25);
    film_enroll(stage.gallery, STRANGER, STRANGER);
    show(FRAME({STRANGER, .photo = 11}), 25);
    assert_that(g_pattern_match_simple("+?@0 -?@3?? +4@3??", stage.log->str));
    g_string_truncate(stage.log, 0);
    assert_ok(spf_gallery_rename(stage.gallery, test_name(STRANGER), "Ann", false));
    show(FRAME({STRANGER, .photo = 11}), 25);
    assert_ok(spf_gallery_remove(stage.gallery, test_name(1)));
    show(FRAME({STRANGER, .photo = 11}), 25);
    assert_ok(spf_gallery_remove(stage.gallery, "Ann"));
    show(FRAME({STRANGER, .photo = 11}), 25);
    assert_log_is_like("-4@32? +Ann@32? -Ann@375 +?@375 -?@399");
}

static void a_method_without_calibration_never_matches(void **state)
{
    (void)state;
    stage_open("pca", NULL);
    show(FRAME({1, .x = 0}), 20);
    show(FRAME({2, .x = 0}), 20);
    assert_in_the_end("+~1@0 -~1@19 +~2@20 -~2@39");
}

static void a_pause_reports_who_is_waiting(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    show(FRAME({STRANGER, .x = 0}), 10);
    assert_so_far("");
    assert_ok(spf_tracker_settle(stage.tracker));
    assert_so_far("+?@0");
    show(FRAME({STRANGER, .x = 0}), 10);
    assert_in_the_end("+?@0 -?@19");
}

static void a_flash_of_an_unknown_face_is_no_visit(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    show(FRAME({STRANGER, .x = 0}), 1);
    show(FRAME({0}), 5);
    assert_in_the_end("");
}

static void frames_may_be_far_apart(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    for (int i = 0; i < 4; i++, stage.frame += 99)
        show(FRAME({i < 3 ? 1 : STRANGER, 40 * i, .photo = i}), 1);
    assert_in_the_end("+1@0 -1@200 +?@300 -?@300");
}

/* On loan until the next call. */
static spf_image dimmed(spf_image frame, int divisor)
{
    static uint8_t pixels[FILM_WIDTH * FILM_HEIGHT];
    static spf_random random = {1};
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(frame.pixels[i] / divisor + (int)spf_random_below(&random, 7));
    frame.pixels = pixels;
    return frame;
}

static void flicker_and_dim_light_split_no_visit(void **state)
{
    (void)state;
    static const int dark_frames[] = {1, 4, 30};
    for (size_t person = 1; person <= STRANGER; person += STRANGER - 1)
        for (size_t i = 0; i < G_N_ELEMENTS(dark_frames); i++)
            for (int divisor = 5; divisor <= 20; divisor *= 2) {
                stage_open(NULL, NULL);
                spf_image frame = FRAME({person, .x = 0});
                while (stage.frame < 90) {
                    for (int k = 0; k < dark_frames[i]; k++)
                        show(dimmed(frame, divisor), 1);
                    show(frame, dark_frames[i]);
                }
                const char *log = stage_close();
                if (!g_regex_match_simple(
                        person == 1 ? "^\\+1@\\d+ -1@\\d+$" : "^\\+\\?@\\d+ -\\?@\\d+$", log, 0, 0))
                    fail_msg("%d frames at 1/%d: %s", dark_frames[i], divisor, log);
            }
}

static spf_track_info only_track(void)
{
    spf_track_info tracks[2];
    assert_int_equal(spf_tracker_tracks(tracks, 2, stage.tracker), 1);
    return tracks[0];
}

static void each_frame_gives_boxes_states_and_advice(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    show(FRAME({1, .x = 100}), 2);
    spf_track_info first = only_track();
    assert_that(first.state == SPF_TRACK_CHECKING && first.visit == 0 && !first.person.name[0]);
    show(FRAME({1, .x = 104}), 10);
    spf_track_info later = only_track();
    assert_that(later.state == SPF_TRACK_NAMED && later.track == first.track && later.visit == 1);
    assert_string_equal(later.person.name, test_name(1));
    assert_in_range(later.box.x + later.box.width / 2, 175, 185);
    show(FRAME({0}), 60);
    assert_int_equal(spf_tracker_tracks(&later, 1, stage.tracker), 0);

    show(FRAME({STRANGER, .size = 44}), 50);
    assert_that(only_track().state == SPF_TRACK_UNKNOWN && stage.last.face);
    assert_that(only_track().advice == SPF_ADVICE_COME_CLOSER &&
                stage.last.advice == SPF_ADVICE_COME_CLOSER);
    show(dimmed(FRAME({STRANGER, .x = 100}), 4), 30);
    assert_int_equal(only_track().advice, SPF_ADVICE_MORE_LIGHT);
    stage_close();
}

/* A kiosk's "add this picture to the right person". */
static void keep_face(void *kept, const spf_event *event)
{
    if (event->kind == SPF_LEAVE)
        *(spf_face **)kept = spf_face_retain(event->face);
}

static void a_refused_visit_gives_its_best_face(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    spf_face *face = NULL;
    spf_tracker_free(stage.tracker);
    assert_ok(spf_tracker_create(&stage.tracker, stage.gallery, NULL, keep_face, &face));
    for (int size = 50; size <= 100; size++)
        show(FRAME({STRANGER, .size = size < 90 ? size : 180 - size}), 1);
    stage_close();
    assert_that(face && spf_face_box(face).width > 70);
    assert_ok(spf_face_check(NULL, face));
    spf_face_free(face);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_and_strangers_arrive_and_leave),
        cmocka_unit_test(a_walk_with_a_turning_head_is_one_visit),
        cmocka_unit_test(a_short_absence_does_not_split_a_visit),
        cmocka_unit_test(linger_sets_how_short_that_is),
        cmocka_unit_test(a_face_in_the_same_spot_inherits_no_name),
        cmocka_unit_test(nor_does_one_that_fades_in),
        cmocka_unit_test(people_who_cross_keep_their_names),
        cmocka_unit_test(nobody_is_present_twice),
        cmocka_unit_test(one_face_can_be_chosen),
        cmocka_unit_test(changes_to_the_gallery_take_effect),
        cmocka_unit_test(a_method_without_calibration_never_matches),
        cmocka_unit_test(a_pause_reports_who_is_waiting),
        cmocka_unit_test(a_flash_of_an_unknown_face_is_no_visit),
        cmocka_unit_test(frames_may_be_far_apart),
        cmocka_unit_test(flicker_and_dim_light_split_no_visit),
        cmocka_unit_test(each_frame_gives_boxes_states_and_advice),
        cmocka_unit_test(a_refused_visit_gives_its_best_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
