/* The figures of docs/accuracy.md, by the program, on the real databases. */
#include "support/program.h"

static void evaluate(const char *set, const char *flags)
{
    shell(0, "spectroface eval --enroll '%s' --probe '%s' %s --no-pairs --format jsonl",
          test_data("protocols/%s-enroll.csv", set), test_data("protocols/%s-probe.csv", set),
          flags);
    assert_rows(1);
}

static void assert_percent(const char *key, double low, double high)
{
    assert_in_range(lrint(1e4 * row_number(0, key)), lrint(100 * low), lrint(100 * high));
}

/* stranger_rates fails if galleries of 1, 5 or half the people, or verify, name too many. */
static void assert_set(const char *set, const char *flags, double rank1, double matched)
{
    evaluate(set, flags);
    assert_percent("rank1", rank1, 100);
    assert_percent("matched", matched, 100);
    assert_percent("misnamed", 0, 0.5);
    shell(0, "stranger_rates '%s' --set %s none", test_data("."), set);
}

static void orl(void **state)
{
    (void)state;
    assert_set("orl", "--cropped", 97, 78.4);
}

static void orl_with_any_photo_enrolled(void **state)
{
    (void)state;
    shell(0, "spectroface eval '%s' --cropped --splits 10 --no-pairs --format jsonl",
          test_data("orl"));
    assert_percent("rank1", 94.5, 100);
}

static void yale(void **state)
{
    (void)state;
    assert_set("yale", "", 99.3, 77.7);
}

static void yale_b(void **state)
{
    (void)state;
    assert_set("yaleb", "--cropped", 97, 28.4);
}

static void caltech(void **state)
{
    (void)state;
    assert_set("caltech", "", 98, 87.1);
}

static void webcam(void **state)
{
    (void)state;
    assert_set("webcam", "--face largest", 85, 48.8);
}

static void lfw(void **state)
{
    (void)state;
    evaluate("lfw487", "--face center");
    assert_percent("rank1", 38, 100);
    assert_percent("matched", 7.4, 100);
    assert_percent("misnamed", 0, 0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(orl),     program_test(orl_with_any_photo_enrolled),
        program_test(yale),    program_test(yale_b),
        program_test(caltech), program_test(webcam),
        program_test(lfw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
