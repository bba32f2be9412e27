/* The stranger rates on people, sets and kinds of condition that are in no group of the fit. The
 * tool fails if one is above its promise. */
#include "support/program.h"

/* The number in a column of a condition's row, counted from 0. */
static double cell(const char *condition, int column)
{
    g_autofree char *start = g_strdup_printf("\n| %s |", condition);
    const char *at = strstr(printed.out, start);
    for (int i = 0; at && i <= column; i++)
        at = strchr(at + 1, '|');
    assert_that(at);
    return strtod(at + 1, NULL);
}

enum { ENROLLED = 2, MEMBERS_NAMED = 7 };

static void london_under_left_out_kinds(void **state)
{
    (void)state;
    static const char *const kinds[] = {"wired-glass", "text", "shadow-edge",
                                        "thick-glasses+side-lamp"};
    for (size_t i = 0; i < SPF_COUNT(kinds); i++) {
        shell(0, "stranger_rates '%s' %s", test_data("."), kinds[i]);
        assert_that(cell(kinds[i], ENROLLED) > 50);
    }
}

static void members_are_still_named(void **state)
{
    (void)state;
    shell(0, "stranger_rates '%s' none sunglasses", test_data("."));
    assert_that(cell("none", MEMBERS_NAMED) > 97 && cell("sunglasses", MEMBERS_NAMED) > 60);
}

static void yale_b_under_one_lamp(void **state)
{
    (void)state;
    shell(0, "stranger_rates '%s' --set yaleb-lamps none", test_data("."));
    assert_that(cell("none", ENROLLED) > 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(london_under_left_out_kinds),
        program_test(members_are_still_named),
        program_test(yale_b_under_one_lamp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
