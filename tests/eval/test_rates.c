#include "eval/rates.h"
#include "support/test.h"

#define assert_near(a, b) assert_that(fabs((a) - (b)) < 1e-4)

static void wilson_intervals_match_published_ones(void **state)
{
    (void)state;
    /* Newcombe, Statistics in Medicine 17 (1998), table I. */
    spf_rate rate = spf_rate_of(81, 263, 263);
    assert_near(rate.low, 0.2553);
    assert_near(rate.high, 0.3662);
    assert_near(spf_rate_of(0, 20, 20).high, 0.1611);
    assert_near(spf_rate_of(810, 2630, 263).low, rate.low);
    assert_that(isnan(spf_rate_of(0, 0, 0).value));
}

static void searches_are_counted_by_their_outcome(void **state)
{
    (void)state;
    const spf_sample some = {"a", .face = (const spf_face *)&some}, faceless = {"a", .face = NULL};
    spf_trial trials[] = {
        {&some, &some, &some, 0, false, 1, SPF_MATCH, false, 5, .stranger_rate = 0.001},
        {&some, &some, &some, 0, false, 2, SPF_MATCH, false, 4, .stranger_rate = 0.002},
        {&faceless, NULL, &some, 0, false, 0, SPF_UNKNOWN, false, NAN, .stranger_rate = NAN},
        {&some, &some, NULL, 0, false, 0, SPF_UNKNOWN, false, 1, .stranger_rate = 0.9},
        {&some, &some, NULL, 0, true, 0, SPF_MATCH, false, 3, .stranger_rate = 0.005},
        {&some, &some, &some, 1, false, 1, SPF_UNKNOWN, false, 2, .stranger_rate = 0.1},
        {&some, &some, NULL, 1, true, 0, SPF_UNKNOWN, false, 1, .stranger_rate = 0.5},
    };
    spf_report report = {.runs = 2, .false_match = 0.01, .trials = trials, .trial_count = 7};
    assert_ok(spf_report_measure(&report, &(spf_protocol){.probe.count = 4, .strangers.count = 1}));
    assert_that(report.probes == 4 && report.strangers == 1);
    assert_that(report.no_face == 1 && report.not_enrolled == 1);
    assert_near(report.rank1.value, 0.4);
    assert_near(report.rank1_spread, 0.75 / sqrt(2));
    assert_near(report.cmc[1], 0.6);
    assert_near(report.matched.value, 0.2);
    assert_near(report.misnamed.value, 0.2);
    assert_near(report.strangers_named.value, 0.5);
    assert_near(report.open_set[0].threshold, 0.5);
    assert_near(report.open_set[0].true_accept, 0.4);
    assert_that(isnan(report.equal_error));
}

/* Impostors score 0 to 999 and genuine pairs `offset` more. */
static spf_report overlap(float offset)
{
    static spf_pair pairs[2000];
    for (size_t i = 0; i < 1000; i++) {
        pairs[2 * i] = (spf_pair){.score = (float)i};
        pairs[2 * i + 1] = (spf_pair){.score = (float)i + offset, .same = true};
    }
    spf_report report = {.runs = 1, .false_match = NAN, .pairs = pairs, .pair_count = 2000};
    assert_ok(spf_report_measure(&report, &(spf_protocol){0}));
    return report;
}

static void pair_rates_follow_the_overlap(void **state)
{
    (void)state;
    spf_report report = overlap(800);
    assert_near(report.equal_error, 0.1);
    assert_near(spf_report_true_accept(&report, 0.1), 0.9);
    assert_near(spf_report_true_accept(&report, 0.001), 0.801);
    assert_that(isnan(spf_report_true_accept(&report, 0.0001)));
    assert_near(overlap(2000).equal_error, 0);
    assert_near(overlap(0).equal_error, 0.5);
    assert_near(overlap(-2000).equal_error, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wilson_intervals_match_published_ones),
        cmocka_unit_test(searches_are_counted_by_their_outcome),
        cmocka_unit_test(pair_rates_follow_the_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
