/* The decision's rules, worked through with round numbers. */
#include "methods/elastic/rate.h"
#include "support/test.h"

static const spf_elastic_calibration round_numbers = {
    .allowances = {[SPF_TEXTURE] = -0.5F, [SPF_COMMONNESS] = 1},
    .usual_rival = 0.1F,
    .leads = {0.1F, 0.2F, 0.3F, 0.4F, 0.6F},
};

/* People whose score is their evidence, in the order offered. */
static spf_standing standing_of(const float *evidence, size_t count)
{
    spf_standing standing = spf_standing_empty();
    for (size_t i = 0; i < count; i++)
        spf_standing_offer(&standing, (spf_likeness){evidence[i], evidence[i], true});
    return standing;
}

#define STANDING(...) standing_of((float[]){__VA_ARGS__}, SPF_COUNT(((float[]){__VA_ARGS__})))

static void assert_decades(spf_standing standing, double decades)
{
    assert_that(fabs(-log10(spf_standing_rate(&standing, &round_numbers)) - decades) < 1e-4);
}

static bool is_contested(spf_standing standing)
{
    return spf_standing_contested(&standing, &round_numbers);
}

static void traits_are_allowed_for(void **state)
{
    (void)state;
    spf_traits probe = {{[SPF_TEXTURE] = -SPF_ONE / 5}, true};
    spf_traits enrolled = {{[SPF_COMMONNESS] = SPF_ONE / 4}, true};
    spf_likeness pair = spf_likeness_of(0.8F, &probe, &enrolled, &round_numbers);
    assert_that(fabs(pair.score - (0.8 - 0.4 * 0.25)) < 1e-3);
    assert_that(fabs(pair.evidence - (0.8 - 0.1 - 0.25)) < 1e-3);
    assert_true(pair.of_faces);
    enrolled.is_face = false;
    assert_false(spf_likeness_of(0.8F, &probe, &enrolled, &round_numbers).of_faces);
}

static void the_rate_runs_between_the_calibrated_leads(void **state)
{
    (void)state;
    assert_decades(STANDING(-1), 0);
    assert_decades(STANDING(0.15F), 0.5);
    assert_decades(STANDING(0.3F), 2);
    assert_decades(STANDING(0.5F), 3.5);
    assert_decades(STANDING(0.8F), 5);
}

static void a_strong_rival_raises_the_rate_and_a_weak_one_never_lowers_it(void **state)
{
    (void)state;
    assert_decades(STANDING(-0.5F, 0.3F, 0.05F), 2);
    assert_decades(STANDING(0.2F, 0.3F, 0.05F), 1.3);
    assert_decades(STANDING(0.3F, 0.05F, 0.2F), 1.3);
}

static void two_who_would_both_match_contest_each_other(void **state)
{
    (void)state;
    assert_true(is_contested(STANDING(0.9F, 0.88F)));
    assert_decades(STANDING(0.9F, 0.88F), 3.75); /* no stranger does that well */
    assert_false(is_contested(STANDING(0.9F, 0.7F)));
    assert_false(is_contested(STANDING(0.25F, 0.24F)));
    assert_false(is_contested(STANDING(0.9F)));
}

static void more_photos_need_a_better_fit(void **state)
{
    (void)state;
    spf_likeness one = {0.5F, 0.3F, true};
    assert_that(spf_likeness_among(one, 1).evidence == one.evidence);
    spf_likeness few = spf_likeness_among(one, 3), many = spf_likeness_among(one, 30);
    assert_that(many.evidence < few.evidence && few.evidence < one.evidence);
    assert_that(many.score < few.score && few.score < one.score);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(traits_are_allowed_for),
        cmocka_unit_test(the_rate_runs_between_the_calibrated_leads),
        cmocka_unit_test(a_strong_rival_raises_the_rate_and_a_weak_one_never_lowers_it),
        cmocka_unit_test(two_who_would_both_match_contest_each_other),
        cmocka_unit_test(more_photos_need_a_better_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
