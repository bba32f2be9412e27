/* Worked votes for every rule, and the options that set them. */
#include "methods/vote/rules.h"
#include "support/test.h"

/* `ballot` has a letter for each of the 13 features: its choice, with A enrolled first. */
static void assert_winner(spf_rule_options options, const char *ballot, char winner, int votes)
{
    spf_rules rules;
    assert_ok(spf_rules_parse(&rules, &options));
    assert_int_equal(strlen(ballot), SPF_FEATURES);
    uint32_t choices[SPF_FEATURES];
    for (size_t i = 0; i < rules.voters; i++)
        choices[i] = (uint32_t)ballot[rules.feature[i] - 1];
    assert_int_equal(spf_rules_elect(&rules, choices), winner);
    assert_int_equal(spf_rules_count(&rules, choices, (uint32_t)winner), votes);
}

static const spf_rule_options first = {1, "auto", "auto", 0}, second = {2, "auto", "auto", 0},
                              third = {3, "auto", "auto", 0};

static void the_majority_wins(void **state)
{
    (void)state;
    assert_winner(first, "ABCBDEFGHBCIJ", 'B', 3);
    assert_winner(first, "CCCCCCCCCCCCC", 'C', 13 + 6);
}

static void each_strong_pair_adds_two_votes(void **state)
{
    (void)state;
    assert_winner(first, "BAAACZZDEFGHI", 'Z', 4); /* 6 and 7 */
    assert_winner(first, "BAAACDEZZFGHI", 'Z', 4); /* 8 and 9 */
    assert_winner(first, "ZAAAZBCDEFGHI", 'Z', 4); /* 1 and 5 */
    assert_winner(first, "BAAACDZZEFGHI", 'A', 3); /* 7 and 8 are no pair */
    assert_winner(first, "BAAACZZDEAAHI", 'A', 5);
}

static void a_tie_goes_to_the_first_feature_or_the_earliest_person(void **state)
{
    (void)state;
    assert_winner(first, "ZAABCDEFGHIJZ", 'Z', 2);
    assert_winner(first, "AZZYBCDEFXXGY", 'X', 2);
    assert_winner(first, "MLKJIHGFEDCBA", 'M', 1);
}

static void the_second_experiment_has_five_voters(void **state)
{
    (void)state;
    assert_winner(second, "ABZAAAACAAAAZ", 'Z', 2);
    assert_winner(second, "ZAAAAAAZAAAAB", 'Z', 2);
}

static void the_third_experiment_puts_the_face_in_place_of_the_head(void **state)
{
    (void)state;
    assert_winner(third, "AZAAZBCDEAAAA", 'Z', 4);
    assert_winner(third, "AZAABCDEFAZAA", 'Z', 2);
}

static void options_replace_the_rules(void **state)
{
    (void)state;
    assert_winner((spf_rule_options){1, "auto", "none", 0}, "BAAACZZDEFGHI", 'A', 3);
    assert_winner((spf_rule_options){1, "auto", "12+13", 0}, "BAAACYYDEFGZZ", 'Z', 4);
    assert_winner((spf_rule_options){1, "auto", "auto", 3}, "MLKJIHGFEDCBA", 'K', 1);
    /* Of the experiment's pairs only 6 and 7 vote, and feature 2 takes over from 1. */
    assert_winner((spf_rule_options){1, "5-8+2", "auto", 0}, "AAAAAZZAAAAAA", 'Z', 4);
    assert_winner((spf_rule_options){1, "5-8+2", "auto", 0}, "AZAAABCDAAAAA", 'Z', 1);
}

static void bad_options_are_explained(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"vote:features=0", "features takes"},
        {"vote:features=14", "features takes"},
        {"vote:features=5-2", "features takes"},
        {"vote:features=1+", "features takes"},
        {"vote:features=1x", "features takes"},
        {"vote:features=99999999999999999999", "features takes"},
        {"vote:pairs=6", "pairs takes"},
        {"vote:pairs=6+6", "pairs takes"},
        {"vote:experiment=2,pairs=6+7", "features that vote"},
        {"vote:pairs=1+2/1+3/1+4/1+5/1+6/1+7/1+8/1+9/2+3", "up to 8"},
        {"vote:experiment=3,tie=1", "does not vote"},
        {"vote:lbp-window=100x16", "does not fit"},
        {"vote:window=16", "odd"},
        {"spectroface:window=4", "odd"},
    };
    for (size_t i = 0; i < SPF_COUNT(cases); i++)
        assert_fails(spf_method_check(NULL, cases[i][0]), SPF_ERR_ARGUMENT, cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_majority_wins),
        cmocka_unit_test(each_strong_pair_adds_two_votes),
        cmocka_unit_test(a_tie_goes_to_the_first_feature_or_the_earliest_person),
        cmocka_unit_test(the_second_experiment_has_five_voters),
        cmocka_unit_test(the_third_experiment_puts_the_face_in_place_of_the_head),
        cmocka_unit_test(options_replace_the_rules),
        cmocka_unit_test(bad_options_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
