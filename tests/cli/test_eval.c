/* spectroface eval. */
#include "support/program.h"

/* Compares each search with identify's line for it, and the summary with their count. */
static void assert_same_as_identify(const char *enroll, const char *probe, const char *options)
{
    shell(0,
          "rm -f g.db; spectroface enroll g.db %s %s > /dev/null\n"
          "spectroface identify g.db %s --format jsonl",
          enroll, options, probe);
    json_t *answers = json_incref(printed.rows);
    size_t count = json_array_size(answers), right = 0;
    shell(0, "spectroface eval --enroll %s --probe %s %s --trials --no-pairs --format jsonl",
          enroll, probe, options);
    assert_rows(count);
    static const char *const keys[] = {"file", "status", "name", "score", "stranger_rate"};
    for (size_t i = 0; i < count; i++) {
        json_t *answer = json_array_get(answers, i);
        for (size_t k = 0; k < SPF_COUNT(keys); k++)
            if (!json_equal(json_object_get(answer, keys[k]), row_field(i, keys[k])))
                test_fail(options, keys[k], __FILE__, __LINE__);
        json_t *best = json_array_get(json_object_get(answer, "candidates"), 0);
        right += (size_t)json_equal(json_object_get(best, "name"), row_field(i, "person"));
    }
    json_decref(answers);
    shell(0, "spectroface eval --enroll %s --probe %s %s --no-pairs --format jsonl", enroll, probe,
          options);
    assert_that(right > 0 && row_number(0, "probes") == (double)count);
    assert_that(fabs(row_number(0, "rank1") - (double)right / (double)count) < 1e-12);
}

static void each_method_answers_as_enroll_and_identify_do(void **state)
{
    (void)state;
    write_people("in", 6, 0, 2);
    write_people("door", 6, 2, 3);
    spf_method_info method;
    for (size_t i = 0; test_method_at(&method, i); i++) {
        char options[64];
        snprintf(options, sizeof options, "--cropped --method %s", method.name);
        assert_same_as_identify("in", "door", options);
    }
}

static void so_do_detected_faces_and_a_missed_face_is_a_miss(void **state)
{
    (void)state;
    shell(0, "spectroface-synth in --people 4; spectroface-synth door --people 4 --first-photo 1");
    write_blank("door/person-001/wall.jpg");
    assert_same_as_identify("in", "door", "");
    assert_that(row_number(0, "no_face") == 1 && row_number(0, "rank1") <= 0.8);
}

static void so_do_real_photos(void **state)
{
    (void)state;
    shell(0, "ln -s '%s' data", test_data("."));
    test_data("protocols/orl-enroll.csv");
    assert_same_as_identify("data/protocols/orl-enroll.csv", "data/protocols/orl-probe.csv",
                            "--cropped");
}

static void splits_follow_their_seed_on_any_threads(void **state)
{
    (void)state;
    write_people("all", 6, 0, 4);
    shell(0, "split() { spectroface eval all --cropped --per-person 1 --splits 3 --method pca "
             "--trials --format jsonl \"$@\"; }\n"
             "split --seed 7 --threads 1 > a; split --seed 7 --threads 3 | cmp - a\n"
             "split --seed 8 > b; if cmp -s a b; then exit 1; fi; cat a");
    assert_rows(3 * 18);
    double right = 0;
    for (size_t i = 0; i < 3 * 18; i++)
        right += !strcmp(row_text(i, "name"), row_text(i, "person"));
    shell(0, "spectroface eval all --cropped --per-person 1 --splits 3 --seed 7 --method vote "
             "--method pca --features --format jsonl");
    assert_rows(2);
    assert_row(0, "method", "vote");
    assert_that(row_number(0, "feature1") > 0 && row_number(0, "feature13") > 0);
    assert_that(row_number(1, "probes") == 18 && row_number(1, "runs") == 3);
    assert_that(fabs(row_number(1, "rank1") - right / (3 * 18)) < 1e-12);
    assert_that(row_number(1, "rank1_low") < row_number(1, "rank1"));
    assert_that(row_number(1, "rank1") <= row_number(1, "rank5") && row_number(1, "rank10") == 1);
    assert_that(json_is_null(row_field(1, "matched")));
}

static void strangers_come_from_a_folder_or_from_people_left_out(void **state)
{
    (void)state;
    write_people("in", 6, 0, 1);
    write_people("door", 6, 1, 2);
    shell(0, "spectroface-synth others --cropped --first-person 50 --people 5\n"
             "spectroface-synth padding --first-person 60 --people 3");
    shell(0, "spectroface eval --enroll in --probe door --strangers others --padding padding "
             "--cropped --format jsonl");
    assert_that(row_number(0, "people") == 9 && row_number(0, "strangers") == 5);
    assert_that(row_number(0, "matched") > 0 && row_number(0, "strangers_named") < 0.5);
    shell(
        0,
        "spectroface eval --enroll in --probe door --people 2 --splits 4 --cropped --format jsonl");
    assert_that(row_number(0, "people") == 2 && row_number(0, "runs") == 4);
    assert_that(row_number(0, "probes") == 4 && row_number(0, "strangers") == 8);

    shell(0, "spectroface eval --enroll in --probe door --cropped --method pca --method elastic "
             "--false-match 0.001 --format jsonl");
    assert_that(json_is_null(row_field(0, "false_match")) && row_number(1, "false_match") == 0.001);

    /* Under --cropped too, padding needs a face that can be detected. */
    write_blank("padding/wall/0.jpg");
    shell(0,
          "spectroface eval --enroll in --probe door --padding padding --cropped --format jsonl");
    assert_that(row_number(0, "people") == 9);
}

static void the_score_file_has_four_columns(void **state)
{
    (void)state;
    write_people("in", 3, 0, 1);
    write_people("door", 3, 1, 2);
    shell(0, "mv in/p1 'in/Ann Lee'; mv door/p1 'door/Ann Lee'\n"
             "spectroface eval --enroll in --probe door --cropped --scores s --format jsonl");
    assert_that(row_number(0, "eer") < 0.5);
    shell(0, "awk 'NF == 4 { all++; same += $1 == $2; sum[$1 == $2] += $4 }\n"
             "     END { print NR, all, same, (sum[1] / 6 > sum[0] / 12) }' s; head -1 s");
    assert_has(printed.out, "18 18 6 1\nAnn%20Lee Ann%20Lee door/Ann%20Lee/1.pgm ");
}

static void a_bad_probe_is_a_miss_and_a_mistyped_set_stops_the_run(void **state)
{
    (void)state;
    write_people("in", 3, 0, 1);
    shell(2, "cp -r in door; head -c 99 in/p1/0.pgm > door/p1/cut.pgm\n"
             "spectroface eval --enroll in --probe door --cropped --format jsonl");
    assert_has(printed.err, "cut.pgm");
    assert_that(row_number(0, "probes") == 4 && row_number(0, "rank1") == 0.75);
    shell(2, "spectroface eval --enroll in --probe in --strangers typo --cropped");
    assert_has(printed.err, "typo");
    assert_string_equal(printed.out, "");
}

static void methods_are_tested_against_the_first_and_the_report_says_how_it_was_made(void **state)
{
    (void)state;
    write_people("a <b>", 8, 0, 4);
    shell(0, "spectroface eval 'a <b>' --cropped --splits 3 --seed 7 --method algebraic:features=1 "
             "--method spectroface --format jsonl --report report.html");
    assert_that(json_is_null(row_field(0, "rank1_p")) && json_is_null(row_field(1, "matched_p")));
    assert_that(fabs(row_number(1, "rank1_gain") - row_number(1, "rank1") +
                     row_number(0, "rank1")) < 1e-12);
    assert_that(row_number(1, "rank1_p") < 0.05 && row_number(1, "seed") == 7);
    shell(0, "cat report.html");
    assert_has(printed.out, "spectroface eval &apos;a &lt;b&gt;&apos; --cropped --splits 3");
    assert_has(printed.out, "with the seed 7.");
    assert_has(printed.out, "paired permutation test");
}

static void namesakes_in_a_roster_stay_two_people(void **state)
{
    (void)state;
    write_scene("a.jpg", 1, 0);
    write_scene("b.jpg", 2, 0);
    shell(0, "printf 'id,name,photo\\n101,Jo,a.jpg\\n102,Jo,b.jpg\\n' > in.csv\n"
             "printf 'id,name,photo\\n101,Jo,a.jpg\\n102,Jo,a.jpg\\n' > door.csv\n"
             "spectroface eval --enroll in.csv --probe door.csv --scores pairs --format jsonl");
    assert_that(row_number(0, "people") == 2 && row_number(0, "misnamed") == 0.5);
    shell(0, "spectroface eval --enroll in.csv --probe door.csv --trials --format csv |\n"
             "    cut -d, -f11-; cut -d' ' -f1,2 pairs | tail -2");
    assert_string_equal(printed.out, "id,person_id,nearest_id\n101,101,101\n101,102,101\n"
                                     "Jo#101 Jo#102\nJo#102 Jo#102\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(each_method_answers_as_enroll_and_identify_do),
        program_test(so_do_detected_faces_and_a_missed_face_is_a_miss),
        program_test(so_do_real_photos),
        program_test(splits_follow_their_seed_on_any_threads),
        program_test(strangers_come_from_a_folder_or_from_people_left_out),
        program_test(the_score_file_has_four_columns),
        program_test(a_bad_probe_is_a_miss_and_a_mistyped_set_stops_the_run),
        program_test(methods_are_tested_against_the_first_and_the_report_says_how_it_was_made),
        program_test(namesakes_in_a_roster_stay_two_people),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
