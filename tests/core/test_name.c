#include "support/test.h"

static void assert_spelled(const char *name, const char *spelling)
{
    char out[SPF_NAME_SIZE];
    assert_ok(spf_name_normalise(out, name));
    assert_string_equal(out, spelling);
}

static void names_in_any_script_are_kept(void **state)
{
    (void)state;
    const char *names[] = {"O'Neil, \"Jo\"", "Иван", "李 明", "محمد", "=1+1", "می\u200cخواهم"};
    for (size_t i = 0; i < SPF_COUNT(names); i++)
        assert_spelled(names[i], names[i]);
}

static void accents_are_composed_and_outer_spaces_dropped(void **state)
{
    (void)state;
    assert_spelled("Rene\u0301e", "Ren\u00e9e");
    assert_spelled("\u1112\u1161\u11ab", "\ud55c");
    assert_spelled("\ufeff \u00a0a b\u3000", "a b");
}

static void a_pasted_name_is_the_typed_one(void **state)
{
    (void)state;
    assert_spelled("\u200eAnn\u00a0Lee\u200b", "Ann Lee");
    assert_spelled("\u0d28\u0d4d\u200d", "\u0d28\u0d4d\u200d");
    char out[SPF_NAME_SIZE];
    assert_fails(spf_name_normalise(out, "\u200b"), SPF_ERR_ARGUMENT, "empty");
}

static void control_characters_and_broken_text_are_refused(void **state)
{
    (void)state;
    char out[SPF_NAME_SIZE];
    const char *names[] = {
        "a\nb", "a\t", "\033[31m", "a\x7f", "a\xc2\x9b", "a\u2028b", "a\xe2\x80\xaez\xe2\x80\xac"};
    for (size_t i = 0; i < SPF_COUNT(names); i++)
        assert_fails(spf_name_normalise(out, names[i]), SPF_ERR_ARGUMENT, "control character");
    assert_fails(spf_name_normalise(out, "caf\xe9"), SPF_ERR_ARGUMENT, "UTF-8");
    assert_fails(spf_name_normalise(out, "  "), SPF_ERR_ARGUMENT, "empty");
}

static void the_limit_is_on_the_stored_spelling(void **state)
{
    (void)state;
    char out[SPF_NAME_SIZE], name[4000] = "";
    for (size_t i = 0; i < 127; i++)
        memcpy(name + 3 * i, "e\u0301", 4);
    assert_ok(spf_name_normalise(out, name));
    assert_int_equal(strlen(out), 254);
    memset(name, 'x', SPF_NAME_SIZE);
    name[SPF_NAME_SIZE] = '\0';
    assert_fails(spf_name_normalise(out, name), SPF_ERR_LIMIT, "255 bytes");
    assert_ok(spf_name_normalise(out, name + 1));
    memset(name, 'x', sizeof name - 1);
    assert_fails(spf_name_normalise(out, name), SPF_ERR_LIMIT, "255 bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_in_any_script_are_kept),
        cmocka_unit_test(accents_are_composed_and_outer_spaces_dropped),
        cmocka_unit_test(a_pasted_name_is_the_typed_one),
        cmocka_unit_test(control_characters_and_broken_text_are_refused),
        cmocka_unit_test(the_limit_is_on_the_stored_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
