/* The tracker's bounds: on attempts, memory and arguments. */
#include <math.h>

#include "core/util.h"
#include "stage.h"
#include "track/budget.h"
#include "track/visit.h"

static void the_shares_of_a_budget_never_add_up_to_more_than_it(void **state)
{
    (void)state;
    spf_budget budget = {0};
    double total = 0;
    for (size_t attempt = 0; attempt < 1000000; attempt++) {
        if (attempt % 1000 == 999)
            spf_budget_add_photos(&budget, 2);
        double share = spf_budget_pay(&budget, 1);
        assert_that(share > 0);
        total += share;
    }
    assert_that(total > 0.99 && total < 1);
    spf_budget_add_photos(&budget, 2);
    assert_that(spf_budget_pay(&budget, 2) == spf_budget_pay(&(spf_budget){0}, 2));
}

/* Each photo is a new track in a new place, and there is never time for the visit to end. */
static void breaking_the_track_earns_no_further_attempts(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    for (int photo = 0; photo < 40; photo++) {
        show(FRAME({STRANGER, photo % 3 * 80, .photo = photo}), 8);
        show(FRAME({0}), 30);
    }
    assert_that(stage.tracker->follower.last_id > 20);
    assert_that(stage.tracker->visits[0].budget.attempts >= 6);
    assert_in_the_end("+?@0 -?@1489");
}

/* With a long linger, more people come than there are places for tracks or visits. */
static void a_stream_of_people_fills_no_table(void **state)
{
    (void)state;
    spf_tracker_options options = spf_tracker_defaults();
    options.linger = 3600;
    stage_open(NULL, &options);
    for (size_t person = 100; person < 110 + SPF_MAX_TRACKS; person++) {
        show(FRAME({person, (int)person % 3 * 80, .size = 60}), 7);
        show(FRAME({0}), 1);
    }
    assert_int_equal(stage.tracker->follower.count, SPF_MAX_TRACKS);
    /* Synthetic people are too alike to fill the visits by themselves. */
    stage.tracker->places_used = SPF_MAX_VISITS;
    for (spf_open_visit *visit = stage.tracker->visits;
         visit < stage.tracker->visits + SPF_MAX_VISITS; visit++)
        visit->key = visit->key ? visit->key : ++stage.tracker->last_key;
    g_string_truncate(stage.log, 0);
    show(FRAME({1, .x = 0}), 10);
    assert_log_is_like("*-1@601");
}

/* The stage's own assertions are the test: visits pair up, and nobody is present twice. */
static void events_stay_consistent_whatever_happens(void **state)
{
    (void)state;
    spf_random random = {1};
    stage_open(NULL, NULL);
    for (int scene = 0; scene < 150; scene++) {
        film_actor actors[4] = {0};
        for (size_t i = 0, count = spf_random_below(&random, 4); i < count; i++)
            actors[i] = (film_actor){1 + spf_random_below(&random, FILM_ROLES), (int)(i * 90 - 10),
                                     .photo = (int)spf_random_below(&random, 3), .size = 64};
        show(film_frame(actors), 1 << spf_random_below(&random, 6));
        size_t one = 1 + spf_random_below(&random, FILM_ROLES),
               change = spf_random_below(&random, 10);
        bool enrolled = test_photos_of(stage.gallery, test_name(one)) > 0;
        if (change < 2)
            film_enroll(stage.gallery, one, one);
        else if (change == 2 && enrolled)
            assert_ok(spf_gallery_remove(stage.gallery, test_name(one)));
        else if (change == 3 && enrolled)
            assert_ok(spf_gallery_rename(stage.gallery, test_name(one),
                                         test_name(one % FILM_ROLES + 1), true));
        else if (change == 4)
            assert_ok(spf_tracker_settle(stage.tracker));
    }
    assert_that(stage.tracker->last_number > 50);
    stage_close();
}

static void frames_may_be_in_colour_and_change_size(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    spf_image grey = FRAME({1, .x = 160});
    static uint8_t pixels[FILM_WIDTH * FILM_HEIGHT * 3];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = grey.pixels[i / 3];
    show((spf_image){pixels, FILM_WIDTH, FILM_HEIGHT, 3 * FILM_WIDTH, SPF_PIXEL_BGR}, 10);
    show((spf_image){pixels, 1, 1, 1, SPF_PIXEL_GREY}, 2);
    show(grey, 10);
    assert_in_the_end("+1@0 -1@21");
}

static void wrong_arguments_are_refused(void **state)
{
    (void)state;
    stage_open("vote", NULL);
    spf_tracker *tracker;
    assert_fails(spf_tracker_create(&tracker, NULL, NULL, note_event, NULL), SPF_ERR_ARGUMENT,
                 "gallery");
    spf_tracker_options options = spf_tracker_defaults();
    options.false_match = 0.01;
    assert_fails(spf_tracker_create(&tracker, stage.gallery, &options, note_event, NULL),
                 SPF_ERR_ARGUMENT, "no calibrated");
    options.linger = NAN;
    assert_fails(spf_tracker_create(&tracker, stage.gallery, &options, note_event, NULL),
                 SPF_ERR_ARGUMENT, "linger");
    assert_null(tracker);

    spf_image frame = FRAME({0});
    show(frame, 2);
    assert_fails(spf_tracker_feed(stage.tracker, &frame, (spf_moment){0}), SPF_ERR_ARGUMENT,
                 "seconds");
    assert_fails(spf_tracker_feed(stage.tracker, &frame, (spf_moment){.seconds = NAN}),
                 SPF_ERR_ARGUMENT, "seconds");
    assert_fails(spf_tracker_feed(stage.tracker, NULL, (spf_moment){.seconds = 1}),
                 SPF_ERR_ARGUMENT, "");
    assert_fails(spf_tracker_settle(NULL), SPF_ERR_ARGUMENT, "tracker");
    assert_fails(spf_tracker_finish(NULL), SPF_ERR_ARGUMENT, "tracker");
    spf_tracker_free(NULL);
    assert_in_the_end("");
}

/* It goes on after a failure, and must still close what it opened. */
static spf_status watch_two_people(void *context)
{
    const spf_image *frames = context;
    spf_tracker *tracker;
    spf_status status = spf_tracker_create(&tracker, stage.gallery, NULL, note_event, NULL);
    if (status != SPF_OK)
        return status;
    for (int i = 0; i < 4; i++) {
        spf_status fed =
            spf_tracker_feed(tracker, &frames[i / 2], (spf_moment){.seconds = i * 0.3});
        status = status == SPF_OK ? fed : status;
    }
    spf_status finished = spf_tracker_finish(tracker);
    spf_tracker_free(tracker);
    assert_int_equal(g_hash_table_size(stage.present), 0);
    return status == SPF_OK ? finished : status;
}

static void a_failed_allocation_is_survived(void **state)
{
    (void)state;
    stage_open(NULL, NULL);
    spf_image frames[] = {FRAME({1, -20, .size = 48}), FRAME({STRANGER, -20, .size = 48})};
    frames[0].width = frames[1].width = 90;
    test_each_allocation(watch_two_people, frames);
    assert_that(g_str_has_suffix(stage_close(), "+1@0 -1@0 +?@0 -?@0"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shares_of_a_budget_never_add_up_to_more_than_it),
        cmocka_unit_test(breaking_the_track_earns_no_further_attempts),
        cmocka_unit_test(a_stream_of_people_fills_no_table),
        cmocka_unit_test(events_stay_consistent_whatever_happens),
        cmocka_unit_test(frames_may_be_in_colour_and_change_size),
        cmocka_unit_test(wrong_arguments_are_refused),
        cmocka_unit_test(a_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
