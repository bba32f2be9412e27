/* The decision's rules, worked through with round numbers. */
#include "search/rate.h"
#include "support/test.h"

static const spf_rate_table round_numbers = {
    .usual_rival = 0.1F,
    .rival_share = 0.7F,
    .close_margin = 0.06F,
    .photo_bias = 0.015F,
    .leads = {0.1F, 0.2F, 0.3F, 0.4F, 0.6F},
};

/* People whose score is their evidence, in the order offered. */
static spf_top_two top_of(const float *evidence, size_t count)
{
    spf_top_two top = spf_top_two_empty();
    for (size_t i = 0; i < count; i++)
        spf_top_two_offer(&top, (spf_pair_score){evidence[i], evidence[i], SPF_REASON_NONE});
    return top;
}

#define TOP(...) top_of((float[]){__VA_ARGS__}, SPF_COUNT(((float[]){__VA_ARGS__})))

static void assert_decades(spf_top_two top, double decades)
{
    assert_that(fabs(-log10(spf_top_two_rate(&top, &round_numbers)) - decades) < 1e-4);
}

static bool is_contested(spf_top_two top)
{
    return spf_top_two_contested(&top, &round_numbers);
}

static void the_rate_runs_between_the_calibrated_leads(void **state)
{
    (void)state;
    assert_decades(TOP(-1), 0);
    assert_decades(TOP(0.15F), 0.5);
    assert_decades(TOP(0.3F), 2);
    assert_decades(TOP(0.5F), 3.5);
    assert_decades(TOP(0.8F), 5);
}

static void a_strong_rival_raises_the_rate_and_a_weak_one_never_lowers_it(void **state)
{
    (void)state;
    assert_decades(TOP(-0.5F, 0.3F, 0.05F), 2);
    assert_decades(TOP(0.2F, 0.3F, 0.05F), 1.3);
    assert_decades(TOP(0.3F, 0.05F, 0.2F), 1.3);
}

static void two_who_would_both_match_contest_each_other(void **state)
{
    (void)state;
    assert_true(is_contested(TOP(0.9F, 0.88F)));
    assert_decades(TOP(0.9F, 0.88F), 3.75); /* no stranger does that well */
    assert_false(is_contested(TOP(0.9F, 0.7F)));
    assert_false(is_contested(TOP(0.25F, 0.24F)));
    assert_false(is_contested(TOP(0.9F)));
}

static void more_photos_need_a_better_fit(void **state)
{
    (void)state;
    spf_pair_score one = {0.5F, 0.3F, SPF_REASON_NONE};
    assert_that(spf_score_of_person(one, 1, &round_numbers).evidence == one.evidence);
    spf_pair_score few = spf_score_of_person(one, 3, &round_numbers),
                   many = spf_score_of_person(one, 30, &round_numbers);
    assert_that(many.evidence < few.evidence && few.evidence < one.evidence);
    assert_that(many.score < few.score && few.score < one.score);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rate_runs_between_the_calibrated_leads),
        cmocka_unit_test(a_strong_rival_raises_the_rate_and_a_weak_one_never_lowers_it),
        cmocka_unit_test(two_who_would_both_match_contest_each_other),
        cmocka_unit_test(more_photos_need_a_better_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
