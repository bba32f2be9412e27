/* The three formats, users' text in them, and output files. */
#include "support/program.h"

static void names_in_any_script_survive_every_format(void **state)
{
    (void)state;
    static const char *const names[] = {"Zoë", "山田 太郎", "Lee, \"Ann\"", "محمد"};
    write_people("in", 4, 0, 1);
    for (size_t i = 0; i < SPF_COUNT(names); i++)
        shell(0, "spectroface enroll 名簿.db in/p%zu --cropped --name '%s'", i + 1, names[i]);
    shell(0, "spectroface list 名簿.db --format jsonl");
    for (size_t i = 0; i < SPF_COUNT(names); i++)
        assert_row(i, "name", names[i]);
    shell(0, "spectroface list 名簿.db --format csv");
    assert_string_equal(printed.out, "name,photos,id,person,consent\nZoë,1,,1,\n山田 "
                                     "太郎,1,,2,\n\"Lee, \"\"Ann\"\"\",1,,3,\nمحمد,1,,4,\n");
    shell(0, "spectroface list 名簿.db");
    assert_string_equal(printed.out, "NAME        PHOTOS  ID  PERSON  CONSENT\n"
                                     "Zoë         1       -   1       -\n"
                                     "山田 太郎   1       -   2       -\n"
                                     "Lee, \"Ann\"  1       -   3       -\n"
                                     "محمد        1       -   4       -\n");
}

static void formulas_stay_text_in_csv(void **state)
{
    (void)state;
    write_crop("=1+1.pgm", 1, 0);
    write_crop("@sum.pgm", 2, 0);
    write_crop("+a.pgm", 3, 0);
    write_crop("-b.pgm", 4, 0);
    shell(0, "spectroface enroll --cropped --method pca -- g.db =1+1.pgm @sum.pgm +a.pgm -b.pgm");
    shell(0, "spectroface list g.db --format csv");
    assert_string_equal(
        printed.out,
        "name,photos,id,person,consent\n'=1+1,1,,1,\n'@sum,1,,2,\n'+a,1,,3,\n'-b,1,,4,\n");
    shell(0, "spectroface identify g.db =1+1.pgm --top 1 --format csv");
    assert_has(printed.out, "\n'=1+1.pgm,nearest,'=1+1,");
    assert_has(printed.out, ",0,0,92,112,'=1+1 ");

    /* A negative number is no formula. */
    write_crop("other.pgm", 1, 1);
    shell(0, "spectroface identify g.db other.pgm --format csv");
    assert_has(printed.out, "nearest,'=1+1,-");
}

static void assert_harmless(const char *text)
{
    assert_that(g_utf8_validate(text, -1, NULL));
    assert_that(!strpbrk(text, "\033\r\a") && !strstr(text, "\xc2\x9b"));
}

static void odd_file_names_cannot_drive_a_terminal_or_break_json(void **state)
{
    (void)state;
    write_crop("ann.pgm", 1, 0);
    write_crop("odd/a\033[2J\r\n\xc2\x9b.pgm", 1, 0);
    write_crop("odd/b\xff.pgm", 1, 0);
    test_write_file("odd/c\a\xff.pgm", "P5", 2);
    shell(0, "spectroface enroll g.db ann.pgm --cropped");
    static const char *const formats[] = {"table", "csv", "jsonl"};
    for (size_t i = 0; i < SPF_COUNT(formats); i++) {
        shell(2, "spectroface identify g.db odd --format %s", formats[i]);
        assert_harmless(printed.out);
        assert_harmless(printed.err);
        assert_has(printed.err, "odd/c\\x07\\xff.pgm");
    }
    assert_rows(3);
    assert_row(0, "file", "odd/a\033[2J\r\n\xc2\x9b.pgm");
    assert_row(1, "file", "odd/b\\xff.pgm");
    assert_row(1, "name", "ann");

    shell(2, "spectroface enroll g.db odd");
    assert_has(printed.err, "control character");
    assert_has(printed.err, "not UTF-8");
    assert_harmless(printed.out);
}

static void a_failed_write_is_an_error(void **state)
{
    (void)state;
    write_crop("ann.pgm", 1, 0);
    shell(0, "spectroface enroll g.db ann.pgm --cropped");
    static const char *const commands[] = {"list g.db", "identify g.db ann.pgm --format jsonl",
                                           "verify g.db ann ann.pgm", "--help"};
    for (size_t i = 0; i < SPF_COUNT(commands); i++) {
        shell(2, "spectroface %s > /dev/full", commands[i]);
        assert_has(printed.err, "standard output: No space left");
    }
}

static void quiet_leaves_results_and_errors(void **state)
{
    (void)state;
    write_crop("ann.pgm", 1, 0);
    shell(0, "spectroface enroll g.db ann.pgm --cropped");
    assert_has(printed.err, "Enrolled 1 photo");
    shell(2, "spectroface enroll g.db ann.pgm gone.pgm --quiet");
    assert_has(printed.out, "unchanged");
    assert_that(g_str_has_prefix(printed.err, "spectroface: gone.pgm: "));
    assert_that(strchr(printed.err, '\n')[1] == '\0');
}

static void output_files_never_replace_an_input_or_a_gallery(void **state)
{
    (void)state;
    write_people("in", 2, 0, 2);
    write_scene("a.jpg", 1, 0);
    shell(0, "spectroface enroll g.db in --cropped; ln -s in/p1/0.pgm link; cp a.jpg a-face1.png\n"
             "echo in/p1/0.pgm\\;a > list.csv; cksum g.db list.csv a-face1.png in/*/* > sums");
    static const char *const targets[] = {"g.db", "list.csv", "./in/p2/../p2/1.pgm", "link"};
    for (size_t i = 0; i < SPF_COUNT(targets); i++) {
        shell(2, "spectroface eval --enroll list.csv --probe in --cropped --scores %s", targets[i]);
        assert_has(printed.err, "refusing to overwrite");
    }
    shell(2, "spectroface detect a.jpg a-face1.png --out .");
    assert_has(printed.err, "a-face1.png: refusing to overwrite");
    shell(0, "cksum g.db list.csv a-face1.png in/*/* | diff - sums");
}

static void detect_saves_each_face_under_a_name_of_its_own(void **state)
{
    (void)state;
    write_group("one/party.jpg", (int[]){1, 2}, (int[]){80, 120}, 2);
    write_scene("two/party.jpg", 3, 0);
    write_blank("wall.jpg");
    const char list[] = "path,name\ntwo/party.jpg,../up\n";
    test_write_file("list.csv", list, sizeof list - 1);
    shell(0, "spectroface detect one two wall.jpg list.csv --out faces --format jsonl");
    assert_rows(5);
    assert_row(0, "status", "found");
    assert_row(3, "status", "no_face");
    assert_row(2, "saved", "faces/party~2-face1.png");
    shell(0, "find . -name '*.png' | sort");
    assert_string_equal(printed.out, "./faces/_._up/party-face1.png\n./faces/party-face1.png\n"
                                     "./faces/party-face2.png\n./faces/party~2-face1.png\n");
    shell(0, "find faces -perm /077");
    assert_string_equal(printed.out, "");
    shell(0, "spectroface detect faces/party-face2.png --format jsonl");
    assert_row(0, "status", "found");
    shell(0, "spectroface detect one --min-size 110 --format jsonl");
    assert_rows(1);
    shell(0, "cp two/party.jpg 'J. Smith'; spectroface detect 'J. Smith' --out . --format jsonl");
    assert_row(0, "saved", "./J. Smith-face1.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(names_in_any_script_survive_every_format),
        program_test(formulas_stay_text_in_csv),
        program_test(odd_file_names_cannot_drive_a_terminal_or_break_json),
        program_test(a_failed_write_is_an_error),
        program_test(quiet_leaves_results_and_errors),
        program_test(output_files_never_replace_an_input_or_a_gallery),
        program_test(detect_saves_each_face_under_a_name_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
