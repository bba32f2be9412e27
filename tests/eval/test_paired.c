/* The paired test, on reports that are made by hand. */
#include <math.h>
#include <stdlib.h>

#include "support/test.h"

enum { MOST = 30000 };
static spf_trial trials[2][MOST];
static spf_report reports[2];

static void start(void)
{
    for (int k = 0; k < 2; k++)
        reports[k] = (spf_report){.trials = trials[k], .false_match = NAN};
}

/* Adds searches for a person, which only the second method gets right, or if negative the first. */
static void add(size_t person, int searches)
{
    for (int i = 0; i < abs(searches); i++)
        for (int k = 0; k < 2; k++) {
            size_t photo = reports[k].trial_count++;
            trials[k][photo] =
                (spf_trial){.rank = k == (searches > 0) ? 1 : 2, .photo = photo, .person = person};
        }
}

static spf_comparison compare(spf_success success)
{
    spf_comparison test;
    assert_ok(spf_report_compare(&test, &reports[0], &reports[1], success));
    return test;
}

static void one_search_a_person_gives_mcnemars_exact_test(void **state)
{
    (void)state;
    start();
    for (size_t person = 0; person < 10; person++)
        add(person, person < 9 ? 1 : -1);
    spf_comparison test = compare(SPF_SUCCESS_RANK1);
    assert_that(test.searches == 10 && test.only_first == 1 && test.only_second == 9);
    assert_that(test.gain == 0.8 && fabs(test.p_value - 22.0 / 1024) < 1e-15);
    assert_that(isnan(compare(SPF_SUCCESS_NAMED).p_value));
}

static void it_agrees_with_trying_every_sign(void **state)
{
    (void)state;
    enum { PEOPLE = 9 };
    spf_random random = {1};
    for (int round = 0; round < 50; round++) {
        start();
        int d[PEOPLE], sum = 0, as_far = 0;
        for (size_t person = 0; person < PEOPLE; person++) {
            sum += d[person] = (int)spf_random_below(&random, 12) - 4;
            add(person, d[person]);
        }
        for (int signs = 0; signs < 1 << PEOPLE; signs++) {
            int flipped = 0;
            for (int person = 0; person < PEOPLE; person++)
                flipped += signs >> person & 1 ? d[person] : -d[person];
            as_far += abs(flipped) >= abs(sum);
        }
        assert_that(fabs(compare(SPF_SUCCESS_RANK1).p_value * (1 << PEOPLE) - as_far) < 1e-9);
    }
}

static void very_many_people_give_the_normal_tail(void **state)
{
    (void)state;
    start();
    for (size_t person = 0; person < 150 * 150; person++) /* 2 deviations of 150 from even */
        add(person, person < 150 * 150 / 2 + 150 ? 1 : -1);
    assert_that(fabs(compare(SPF_SUCCESS_RANK1).p_value - 0.0455) < 1e-4);
}

static void only_searches_that_both_made_count(void **state)
{
    (void)state;
    start();
    add(0, 5);
    reports[0].trials++;
    reports[0].trial_count--;
    trials[1][4].photo++;
    trials[1][2].stranger = true;
    assert_int_equal(compare(SPF_SUCCESS_RANK1).searches, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_search_a_person_gives_mcnemars_exact_test),
        cmocka_unit_test(it_agrees_with_trying_every_sign),
        cmocka_unit_test(very_many_people_give_the_normal_tail),
        cmocka_unit_test(only_searches_that_both_made_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
