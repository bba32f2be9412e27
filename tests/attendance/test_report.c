/* Visits, and the days and months that reports make of them. */
#include <glib.h>
#include <spectroface/attendance.h>

#include "support/test.h"

enum { ANN = 1, BOB, HOUR = 3600000 };

static spf_gallery *gallery;
static spf_site site;

static void use_site(spf_site wanted)
{
    site = wanted;
    assert_ok(spf_attendance_configure(gallery, &site));
}

static int open_gallery(void **state)
{
    (void)state;
    int64_t person;
    assert_ok(spf_gallery_open(&gallery, NULL, &(spf_gallery_options){.mode = SPF_OPEN_CREATE}));
    assert_ok(spf_gallery_add_person(&person, gallery, "Ann", "01"));
    assert_ok(spf_gallery_add_person(&person, gallery, "Bob", NULL));
    use_site((spf_site){"Europe/Paris", .night_shift = 13});
    return 0;
}

static int close_gallery(void **state)
{
    (void)state;
    spf_gallery_close(gallery);
    return 0;
}

static void record(int64_t person, int64_t first, int64_t last)
{
    assert_ok(spf_gallery_record_visit(gallery, &(spf_visit){person, first, last, .door = "Gate"}));
}

/* Times of 2025 such as "03-31T08:00", with spaces between, in the site's zone. */
static void seen(int64_t person, const char *times)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(site.zone);
    g_auto(GStrv) words = g_strsplit(times, " ", 0);
    for (char **word = words; *word; word++) {
        g_autofree char *text = g_strconcat("2025-", *word, ":00", NULL);
        g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, zone);
        record(person, 1000 * g_date_time_to_unix(time), 1000 * g_date_time_to_unix(time));
    }
}

static bool describe(void *text, const spf_attendance *line)
{
    g_string_append_printf(text, "%s %s ", line->period + 5, line->name);
    if (line->first)
        g_string_append_printf(text, "%.5s-%.5s %gh", line->first + 11, line->last + 11,
                               (double)line->seconds / 3600);
    if (!line->first || strlen(line->period) < 10)
        g_string_append_printf(text, "[%d in, %d absent]", line->present, line->absent);
    if (line->seen_once && strlen(line->period) < 10)
        g_string_append_printf(text, "[%d once]", line->seen_once);
    if (line->note)
        g_string_append_printf(text, " (%s; seen %.5s)", line->note,
                               line->seen_last ? line->seen_last + 11 : "never");
    g_string_append(text, "\n");
    return true;
}

static char *report(spf_attendance_options options)
{
    GString *text = g_string_new(NULL);
    assert_ok(spf_attendance_report(gallery, &options, describe, text));
    return g_string_free(text, false);
}

#define assert_report(expected, ...)                                                               \
    do {                                                                                           \
        g_autofree char *text = report((spf_attendance_options){__VA_ARGS__});                     \
        assert_string_equal(text, expected);                                                       \
    } while (0)

static void count_visit(void *count, const spf_visit *visit)
{
    (void)visit;
    ++*(int *)count;
}

static int stored_visits(void)
{
    int count = 0;
    assert_ok(spf_gallery_visits(gallery, 0, 0, SPF_LAST_INSTANT, count_visit, &count));
    return count;
}

static void days_and_months_have_hours_and_absentees(void **state)
{
    (void)state;
    seen(ANN, "01-30T17:30 01-30T12:00 01-30T08:00 02-03T09:00");
    seen(BOB, "01-28T06:00 01-28T23:00");
    assert_report("01-30 Ann 08:00-17:30 9.5h\n01-30 Bob [0 in, 1 absent]\n"
                  "02-03 Ann 09:00-09:00 0h\n02-03 Bob [0 in, 1 absent]\n",
                  .from = "2025-01-29");
    assert_report("01-28 Bob 06:00-23:00 17h\n01-29 Bob [0 in, 1 absent]\n", .from = "2025-01-28",
                  .to = "2025-01-29", .person = BOB);
    assert_report(
        "01 Ann 08:00-17:30 9.5h[1 in, 1 absent]\n01 Bob 06:00-23:00 17h[1 in, 1 absent]\n"
        "02 Ann 09:00-09:00 0h[1 in, 0 absent][1 once]\n02 Bob [0 in, 1 absent]\n",
        .by_month = true);
}

static void the_zone_decides_the_day(void **state)
{
    (void)state;
    seen(ANN, "06-02T00:30 06-02T03:00");
    assert_report("06-02 Ann 00:30-03:00 2.5h\n", .person = ANN);
    use_site((spf_site){.zone = "America/St_Johns"});
    assert_report("06-01 Ann 20:00-22:30 2.5h\n", .person = ANN);
    char time[SPF_TIME_SIZE];
    assert_ok(spf_attendance_time(time, &site, 0));
    assert_string_equal(time, "1969-12-31T20:30:00-03:30");
    const char *wrong[] = {"Paris", "UTC+2", "/etc/localtime", "Europe/../UTC", "Europe/Nowhere"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        g_strlcpy(site.zone, wrong[i], sizeof site.zone);
        assert_fails(spf_attendance_configure(gallery, &site), SPF_ERR_ARGUMENT, "no time zone");
    }
}

static void nights_when_clocks_change_are_an_hour_shorter_or_longer(void **state)
{
    (void)state;
    seen(ANN, "03-29T22:00 03-30T06:00 10-25T22:00 10-26T06:00");
    assert_report("03-29 Ann 22:00-06:00 7h\n10-25 Ann 22:00-06:00 9h\n", .person = ANN);
}

/* Among them zones whose clocks change at midnight, and by half an hour. */
static void every_instant_lies_within_its_day(void **state)
{
    (void)state;
    const spf_site sites[] = {{.zone = "America/Havana"},
                              {.zone = "America/Santiago"},
                              {"Australia/Lord_Howe", .day_start = 2},
                              {"Europe/Paris", .day_start = 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(sites); i++) {
        GTimeZone *held = g_time_zone_new_identifier(sites[i].zone); /* so it is read once */
        for (int64_t hour = 55 * 8766; hour < 56 * 8766; hour++) {
            char day[SPF_DAY_SIZE];
            int64_t start, end;
            assert_ok(spf_attendance_day(day, &sites[i], hour * HOUR));
            assert_ok(spf_attendance_bounds(&start, &end, &sites[i], day));
            assert_in_range(hour * HOUR, start, end - 1);
        }
        g_time_zone_unref(held);
    }
}

static void a_week_of_nights_recovers_from_a_missed_arrival(void **state)
{
    (void)state;
    seen(ANN, "01-07T06:00 01-07T22:00 01-08T02:00 01-08T06:00 01-08T22:00 01-09T06:00");
    assert_report("01-07 Ann 06:00-06:00 8h\n01-08 Ann 22:00-06:00 8h\n", .person = ANN);
    assert_ok(spf_attendance_correct(gallery, ANN, "2025-01-06", "22:00", "6:00", "forgot"));
    assert_report("01-06 Ann 22:00-06:00 8h (forgot; seen 06:00)\n"
                  "01-07 Ann 22:00-06:00 8h\n01-08 Ann 22:00-06:00 8h\n",
                  .person = ANN);
}

static void twelve_hour_shifts_pair_alike_whatever_the_range(void **state)
{
    (void)state;
    seen(ANN, "01-30T18:55 01-31T07:05 01-31T18:55 02-01T07:05 02-01T19:00 02-02T07:00");
    seen(BOB, "01-31T07:00 01-31T19:00 02-01T07:00 02-01T19:00 02-02T07:00");
    assert_report("02-01 Ann 19:00-07:00 12h\n02-01 Bob 07:00-19:00 12h\n", .from = "2025-02-01",
                  .to = "2025-02-01");
}

static void an_evening_shift_leaves_the_next_morning_alone(void **state)
{
    (void)state;
    seen(ANN, "01-06T18:00 01-06T22:00 01-07T06:30 01-07T06:35 01-07T15:00");
    assert_report("01-06 Ann 18:00-22:00 4h\n01-07 Ann 06:30-15:00 8.5h\n", .person = ANN);
    /* Nights with a break, and a night followed by an afternoon. */
    seen(BOB,
         "01-06T19:00 01-06T23:00 01-07T07:00 01-07T22:00 01-08T06:00 01-08T14:00 01-08T22:00");
    assert_report("01-06 Bob 19:00-07:00 12h\n01-07 Bob 22:00-06:00 8h\n01-08 Bob 14:00-22:00 8h\n",
                  .person = BOB);
}

static void the_site_can_move_the_days_end_and_turn_nights_off(void **state)
{
    (void)state;
    seen(ANN, "01-06T08:00 01-07T00:30 01-09T20:00 01-10T07:00");
    use_site((spf_site){"Europe/Paris", .day_start = 4});
    assert_report("01-06 Ann 08:00-00:30 16.5h\n01-09 Ann 20:00-20:00 0h\n"
                  "01-10 Ann 07:00-07:00 0h\n",
                  .person = ANN);
}

static void a_correction_is_kept_beside_what_it_replaced(void **state)
{
    (void)state;
    seen(ANN, "01-06T19:30 01-07T08:00 01-07T17:00");
    assert_ok(spf_attendance_correct(gallery, ANN, "2025-01-06", NULL, NULL, "ill"));
    assert_report("01-06 Ann [0 in, 1 absent] (ill; seen 19:30)\n01-07 Ann 08:00-17:00 9h\n",
                  .person = ANN);
    g_usleep(2000); /* the later of two corrections holds */
    assert_ok(spf_attendance_correct(gallery, ANN, "2025-01-06", "09:00", "19:30", "came"));
    assert_report("01-06 Ann 09:00-19:30 10.5h (came; seen 19:30)\n01-07 Ann 08:00-17:00 9h\n",
                  .person = ANN);
    assert_int_equal(stored_visits(), 5);
    assert_fails(spf_attendance_correct(gallery, ANN, "2025-01-06", "9", "17:00", NULL),
                 SPF_ERR_ARGUMENT, "not a time");
    assert_fails(spf_attendance_correct(gallery, 9, "2025-01-06", NULL, NULL, NULL),
                 SPF_ERR_NOT_FOUND, "");
}

static void visits_merge_expire_and_go_with_their_person(void **state)
{
    (void)state;
    int64_t now = g_get_real_time() / 1000, old = now - 100 * HOUR;
    for (int again = 0; again < 2; again++) {
        record(ANN, old, old);
        record(ANN, old + 3, old + 5000);
        record(ANN, now, now);
        record(BOB, now, now);
    }
    assert_int_equal(stored_visits(), 3);
    use_site((spf_site){.keep_days = 4});
    use_site((spf_site){.keep_days = 0});
    assert_int_equal(stored_visits(), 2);
    assert_ok(spf_gallery_remove_person(gallery, ANN));
    assert_int_equal(stored_visits(), 1);
}

static void an_event_is_not_recorded_for_somebody_else(void **state)
{
    (void)state;
    spf_event event = {.verdict = SPF_MATCH, .person = {.name = "Bob", .person = ANN}};
    assert_fails(spf_gallery_record_event(gallery, "Gate", &event), SPF_ERR_NOT_FOUND, "Bob");
    event.person.person = BOB;
    event.verdict = SPF_NEAREST;
    assert_ok(spf_gallery_record_event(gallery, "Gate", &event));
    assert_int_equal(stored_visits(), 0);
}

#define report_test(test) cmocka_unit_test_setup_teardown(test, open_gallery, close_gallery)

int main(void)
{
    const struct CMUnitTest tests[] = {
        report_test(days_and_months_have_hours_and_absentees),
        report_test(the_zone_decides_the_day),
        report_test(nights_when_clocks_change_are_an_hour_shorter_or_longer),
        report_test(every_instant_lies_within_its_day),
        report_test(a_week_of_nights_recovers_from_a_missed_arrival),
        report_test(twelve_hour_shifts_pair_alike_whatever_the_range),
        report_test(an_evening_shift_leaves_the_next_morning_alone),
        report_test(the_site_can_move_the_days_end_and_turn_nights_off),
        report_test(a_correction_is_kept_beside_what_it_replaced),
        report_test(visits_merge_expire_and_go_with_their_person),
        report_test(an_event_is_not_recorded_for_somebody_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
