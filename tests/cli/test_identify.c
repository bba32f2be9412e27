/* spectroface identify, verify and compare. */
#include "support/program.h"

static void enrol_three(void)
{
    write_scene("in/ann.jpg", 1, 0);
    write_scene("in/bob.jpg", 2, 0);
    write_scene("in/cy.jpg", 3, 0);
    write_scene("stranger.jpg", 4, 0);
    write_blank("wall.jpg");
    shell(0, "spectroface enroll g.db in");
}

static json_int_t box_part(size_t row, size_t part)
{
    return json_integer_value(json_array_get(row_field(row, "box"), part));
}

static void each_photo_gets_its_line_in_order(void **state)
{
    (void)state;
    enrol_three();
    shell(2, "spectroface identify g.db in/bob.jpg gone.jpg stranger.jpg wall.jpg --format jsonl");
    static const char *const expected[][3] = {{"in/bob.jpg", "match", "bob"},
                                              {"gone.jpg", "error", "null"},
                                              {"stranger.jpg", "unknown", "null"},
                                              {"wall.jpg", "no_face", "null"}};
    assert_rows(4);
    for (size_t i = 0; i < 4; i++) {
        assert_row(i, "file", expected[i][0]);
        assert_row(i, "status", expected[i][1]);
        assert_row(i, "name", expected[i][2]);
        assert_int_equal(json_array_size(row_field(i, "candidates")), i % 2 ? 0 : 3);
        assert_int_equal(json_array_size(row_field(i, "box")), i % 2 ? 0 : 4);
    }
    json_t *best = json_array_get(row_field(0, "candidates"), 0);
    assert_that(json_equal(json_object_get(best, "name"), row_field(0, "name")));
    assert_that(json_equal(json_object_get(best, "score"), row_field(0, "score")));
    assert_that(row_number(0, "score") > row_number(2, "score"));
    assert_that(row_number(0, "stranger_rate") <= 0.01);
    assert_has(printed.err, "gone.jpg");
    shell(0, "spectroface identify g.db stranger.jpg wall.jpg");
    assert_string_equal(printed.err, "");
}

static void only_a_calibrated_search_says_match(void **state)
{
    (void)state;
    enrol_three();
    shell(0,
          "spectroface identify g.db in/cy.jpg stranger.jpg --closed-set --top 2 --format jsonl");
    assert_row(0, "status", "nearest");
    assert_row(0, "name", "cy");
    assert_row(1, "status", "nearest");
    assert_int_equal(json_array_size(row_field(0, "candidates")), 2);
    shell(0, "spectroface identify g.db in/cy.jpg --method vote --format jsonl");
    assert_row(0, "status", "nearest");
    assert_row(0, "name", "cy");
    shell(2, "spectroface identify g.db in/cy.jpg --false-match 1e-30");
    assert_string_equal(printed.out, "");
    shell(0, "spectroface identify g.db wall.jpg --cropped --format jsonl");
    assert_row(0, "name", "null");
}

static void a_group_gets_one_answer_a_face_and_nobody_twice(void **state)
{
    (void)state;
    enrol_three();
    write_group("group.jpg", (int[]){2, 1, 2}, (int[]){90, 140, 115}, 3);
    shell(0, "spectroface identify g.db group.jpg --format jsonl");
    assert_rows(3);
    assert_that(box_part(0, 2) > box_part(1, 2) && box_part(1, 2) > box_part(2, 2));
    assert_in_range(box_part(0, 0), 240, 360);
    assert_row(0, "name", "ann");
    bool second_is_bob = !strcmp(row_text(1, "name"), "bob");
    assert_row(second_is_bob ? 1 : 2, "name", "bob");
    assert_row(second_is_bob ? 2 : 1, "status", "unknown");
}

static void output_is_the_same_for_any_threads_and_instruction_set(void **state)
{
    (void)state;
    enrol_three();
    write_people("crops", 6, 1, 2);
    shell(
        0,
        "for i in $(seq 100); do for f in crops/*/*; do echo \"$f;$i\"; done; done > list.csv\n"
        "ask() { spectroface identify g.db \"$@\" --format jsonl; }\n"
        "ask list.csv --cropped --threads 1 > one; ask list.csv --cropped --threads 5 | cmp - one\n"
        "ask in --isa scalar > scalar; ask in | cmp - scalar; cat one");
    assert_rows(1200);
    assert_row(1199, "file", "crops/p6/2.pgm");
}

static void verify_exits_0_only_for_a_calibrated_match(void **state)
{
    (void)state;
    enrol_three();
    write_group("pair.jpg", (int[]){1, 2}, (int[]){120, 110}, 2);
    shell(0, "spectroface verify g.db ann in/ann.jpg --format jsonl");
    assert_row(0, "status", "match");
    shell(1, "spectroface verify g.db bob in/ann.jpg --format jsonl");
    assert_row(0, "status", "unknown");
    shell(1, "spectroface verify g.db ann wall.jpg --format jsonl");
    assert_row(0, "status", "no_face");
    shell(1, "spectroface verify g.db ann wall.jpg --cropped");
    shell(1, "spectroface verify g.db ann pair.jpg");
    assert_has(printed.err, "--face");
    shell(0, "spectroface verify g.db ann pair.jpg --face largest");
    shell(1, "spectroface verify g.db ann in/ann.jpg --method vote");
    assert_has(printed.err, "calibrated");

    shell(2, "spectroface verify g.db ann pair.jpg --face all");
    shell(2, "spectroface verify g.db nobody wall.jpg");
    shell(2, "spectroface verify g.db ann gone.jpg");
    shell(2, "spectroface verify g.db ann in");
    shell(1, "spectroface verify g.db --help in/ann.jpg");
    shell(1, "spectroface verify g.db -h in/ann.jpg");
    shell(2, "spectroface verify g.db --version in/ann.jpg");
}

static void compare_exits_0_only_for_a_calibrated_match(void **state)
{
    (void)state;
    enrol_three();
    write_group("ann.jpg", (int[]){1}, (int[]){130}, 1);
    write_group("pair.jpg", (int[]){1, 2}, (int[]){120, 110}, 2);
    shell(0, "spectroface compare in/ann.jpg ann.jpg --format jsonl");
    assert_row(0, "status", "match");
    shell(1, "spectroface compare in/ann.jpg in/bob.jpg --format jsonl");
    assert_row(0, "status", "unknown");
    shell(1, "spectroface compare wall.jpg ann.jpg --format jsonl");
    assert_row(0, "status", "no_face");
    shell(1, "spectroface compare wall.jpg wall.jpg --cropped");
    shell(1, "spectroface compare ann.jpg pair.jpg");
    shell(1, "spectroface compare ann.jpg ann.jpg --method vote");
    shell(2, "spectroface compare wall.jpg gone.jpg --format jsonl");
    assert_row(0, "status", "error");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(each_photo_gets_its_line_in_order),
        program_test(only_a_calibrated_search_says_match),
        program_test(a_group_gets_one_answer_a_face_and_nobody_twice),
        program_test(output_is_the_same_for_any_threads_and_instruction_set),
        program_test(verify_exits_0_only_for_a_calibrated_match),
        program_test(compare_exits_0_only_for_a_calibrated_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
