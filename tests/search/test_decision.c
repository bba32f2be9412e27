#include "search/decision.h"
#include "support/test.h"

static spf_verdict verdict(spf_rule rule, double rate, bool contested)
{
    spf_query query = {.ranking.count = 2, .stranger_rate = rate, .contested = contested};
    return spf_decide(&rule, &query).verdict;
}

static void a_match_is_rare_for_strangers_and_uncontested(void **state)
{
    (void)state;
    spf_rule rule = {.false_match = 0.01};
    assert_int_equal(verdict(rule, 0.01, false), SPF_MATCH);
    assert_int_equal(verdict(rule, 0.0101, false), SPF_UNKNOWN);
    assert_int_equal(verdict(rule, NAN, false), SPF_UNKNOWN);
    assert_int_equal(verdict(rule, 1e-9, true), SPF_UNKNOWN);
    assert_int_equal(verdict((spf_rule){.false_match = NAN}, 0, false), SPF_NEAREST);
    rule.closed_set = true;
    assert_int_equal(verdict(rule, 0, false), SPF_NEAREST);
    assert_int_equal(spf_decide(&rule, &(spf_query){0}).verdict, SPF_UNKNOWN);
}

static void tightening_holds_at_every_rate_and_loosening_only_where_it_was_fitted(void **state)
{
    (void)state;
    assert_int_equal(verdict((spf_rule){0.001, false, {4, 0.01}}, 0.0005, false), SPF_UNKNOWN);
    assert_int_equal(verdict((spf_rule){0.01, false, {0.25, 0.01}}, 0.039, false), SPF_MATCH);
    assert_int_equal(verdict((spf_rule){0.01, false, {0.25, 0.01}}, 0.041, false), SPF_UNKNOWN);
    assert_int_equal(verdict((spf_rule){0.001, false, {0.25, 0.01}}, 0.002, false), SPF_UNKNOWN);
    assert_int_equal(verdict((spf_rule){0.5, false, {0.1, 0.01}}, 1, false), SPF_UNKNOWN);
}

static int ascending(const void *a, const void *b)
{
    return SPF_ORDER(*(const double *)a, *(const double *)b);
}

/* At a site where strangers pass `excess` times as often as the shipped rate says, the share of new
 * strangers that pass after a fit to `count` of them. */
static double rate_after_fit(spf_random *random, double excess, size_t count)
{
    double rates[2000];
    for (size_t i = 0; i < count; i++)
        rates[i] = fmin(1, spf_random_between(random, 0, 1) / excess);
    qsort(rates, count, sizeof *rates, ascending);
    return excess * 0.01 / spf_correction_fit(rates, count, 0.01, true).factor;
}

static void a_fit_keeps_new_strangers_under_the_rate(void **state)
{
    (void)state;
    spf_random random = {1};
    const double sites[] = {0.2, 8};
    for (size_t s = 0; s < SPF_COUNT(sites); s++) {
        double mean = 0, over = 0;
        for (int round = 0; round < 200; round++) {
            double rate = rate_after_fit(&random, sites[s], 2000);
            mean += rate / 200;
            over += rate > 0.01;
        }
        assert_that(mean > 0.004 && mean < 0.008 && over <= 16);
    }
}

static void few_trials_never_loosen(void **state)
{
    (void)state;
    spf_random random = {2};
    assert_int_equal(spf_correction_trials_needed(0.01), 299);
    for (int round = 0; round < 50; round++)
        assert_that(rate_after_fit(&random, 0.01, 298) <= 0.0001001);
    double refused[299];
    for (size_t i = 0; i < SPF_COUNT(refused); i++)
        refused[i] = 1;
    assert_that(spf_correction_fit(refused, 299, 0.01, true).factor < 1);
    assert_that(spf_correction_fit(refused, 299, 0.01, false).factor == 1);
}

static void one_person_is_matched_once_in_a_photo(void **state)
{
    (void)state;
    spf_candidate firsts[] = {{"a", 2, .person = 1},
                              {"b", 1, .person = 2},
                              {"a", 3, .person = 1},
                              {"a", 1, .person = 1},
                              {"b", 9, .person = 2}};
    spf_answer answers[5];
    for (size_t i = 0; i < 5; i++)
        answers[i] = (spf_answer){i < 4 ? SPF_MATCH : SPF_UNKNOWN, .count = 1, &firsts[i]};
    spf_answers_exclude_twins(answers, 5);
    for (size_t i = 0; i < 5; i++)
        assert_int_equal(answers[i].verdict, i == 1 || i == 2 ? SPF_MATCH : SPF_UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_is_rare_for_strangers_and_uncontested),
        cmocka_unit_test(tightening_holds_at_every_rate_and_loosening_only_where_it_was_fitted),
        cmocka_unit_test(a_fit_keeps_new_strangers_under_the_rate),
        cmocka_unit_test(few_trials_never_loosen),
        cmocka_unit_test(one_person_is_matched_once_in_a_photo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
