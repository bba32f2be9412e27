#include "methods/method.h"
#include "support/test.h"

static void assert_spelled(const char *spec, const char *spelling)
{
    char out[SPF_SPEC_SIZE];
    assert_ok(spf_method_normalise(out, spec));
    assert_string_equal(out, spelling);
}

static void a_spec_has_one_spelling(void **state)
{
    (void)state;
    assert_spelled("vote:experiment=1", "vote");
    assert_spelled("VOTE:Normalise=no, experiment=02", "vote:experiment=2,normalise=off");
    assert_spelled("pca:size=32", "pca:size=32x32");
    assert_spelled("pca:", "pca");
}

static void mistakes_are_named_with_what_would_do(void **state)
{
    (void)state;
    assert_fails(spf_method_check(NULL, "lbph"), SPF_ERR_ARGUMENT, "covariance-lda");
    assert_fails(spf_method_check(NULL, ""), SPF_ERR_ARGUMENT, "no method");
    assert_fails(spf_method_check(NULL, "vote:experiments=2"), SPF_ERR_ARGUMENT, "has experiment,");
    assert_fails(spf_method_check(NULL, "vote:experiment=4"), SPF_ERR_ARGUMENT, "1..3, not \"4\"");
    assert_fails(spf_method_check(NULL, "vote:experiment=2x"), SPF_ERR_ARGUMENT, "2x");
    assert_fails(spf_method_check(NULL, "vote:experiment"), SPF_ERR_ARGUMENT, "experiment=1");
    assert_fails(spf_method_check(NULL, "pca:size=32,size=64"), SPF_ERR_ARGUMENT, "one value");
    assert_fails(spf_method_check(NULL, "pca:size=32x"), SPF_ERR_ARGUMENT, "WxH");
    assert_fails(spf_method_check(NULL, "pca:classifier=n"), SPF_ERR_ARGUMENT, "nn|nfl");
    char endless[SPF_SPEC_SIZE + 1] = "";
    memset(endless, 'a', SPF_SPEC_SIZE);
    assert_fails(spf_method_check(NULL, endless), SPF_ERR_LIMIT, "at most");
}

static void every_listed_preset_is_accepted_and_changes_nothing(void **state)
{
    (void)state;
    spf_method_info method;
    spf_option_info option;
    for (size_t m = 0; spf_method_at(&method, m); m++)
        for (size_t o = 0; spf_method_option_at(&option, m, o); o++) {
            char spec[SPF_SPEC_SIZE];
            snprintf(spec, sizeof spec, "%s:%s=%s", method.name, option.name, option.preset);
            assert_that(o < SPF_MAX_OPTIONS && *option.help && *option.values);
            assert_spelled(spec, method.name);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spec_has_one_spelling),
        cmocka_unit_test(mistakes_are_named_with_what_would_do),
        cmocka_unit_test(every_listed_preset_is_accepted_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
