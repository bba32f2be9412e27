/* spectroface attendance and keys. tests/attendance has the arithmetic. */
#include "support/program.h"

static void enrol_two(void)
{
    write_scene("ann.jpg", 1, 0);
    write_scene("bob.jpg", 2, 0);
    shell(0, "spectroface enroll g.db ann.jpg --name Ann --id 007\n"
             "spectroface enroll g.db bob.jpg --name =Bob");
}

static void a_correction_shows_in_each_format(void **state)
{
    (void)state;
    enrol_two();
    shell(0, "spectroface attendance g.db");
    assert_has(printed.err, "nothing to report");
    shell(0, "spectroface attendance g.db --set-zone Asia/Kolkata\n"
             "spectroface attendance g.db --id 007 --correct 2025-03-31 --first 8:30 --last 17:00");
    assert_has(printed.out, "2025-03-31T08:30:00+05:30  2025-03-31T17:00:00+05:30  8.5");
    shell(0, "TZ=UTC spectroface attendance g.db --format jsonl");
    assert_rows(2);
    assert_row(0, "id", "007");
    assert_row(0, "first", "2025-03-31T08:30:00+05:30");
    assert_that(row_number(0, "seconds") == 30600 && json_is_null(row_field(1, "seconds")));
    shell(0, "spectroface attendance g.db --by month --format csv");
    assert_has(printed.out, "\n2025-03,,'=Bob,,,,,0,1,0,0\n");
}

static void without_a_zone_the_machines_counts(void **state)
{
    (void)state;
    enrol_two();
    shell(0,
          "TZ=UTC spectroface attendance g.db Ann --correct 2025-03-31 --first 8:00 --last 9:00\n"
          "TZ=Asia/Tokyo spectroface attendance g.db Ann");
    assert_has(printed.out, "2025-03-31T17:00:00+09:00");
}

static void mistakes_are_named_and_print_no_rows(void **state)
{
    (void)state;
    enrol_two();
    static const char *const cases[][2] = {
        {"attendance g.db --from 31/03/2025", "not a day"},
        {"attendance g.db --from 2025-04-01 --to 2025-03-01", "is after"},
        {"attendance g.db Anne", "Ann"},
        {"attendance g.db Ann --correct 2025-03-31", "--absent"},
        {"attendance g.db Ann --correct 2025-03-31 --first 8:00", "both times"},
        {"attendance g.db --set-zone Mars/Base", "no time zone"},
        {"attendance none.db", "none.db"},
        {"keys g.db add", "--role"},
        {"keys g.db revoke first", "number"},
        {"keys g.db remove 1", "add, list or revoke"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell(2, "spectroface %s --format csv", cases[i][0]);
        assert_that(strstr(printed.err, cases[i][1]) && !printed.out[0]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_correction_shows_in_each_format),
        program_test(without_a_zone_the_machines_counts),
        program_test(mistakes_are_named_and_print_no_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
