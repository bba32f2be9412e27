/* spectroface enroll. */
#include "support/program.h"

static void each_kind_of_input_gives_names(void **state)
{
    (void)state;
    write_people("tree", 2, 0, 2);
    write_crop("flat/Cy.pgm", 3, 0);
    write_crop("lists/pictures/1.pgm", 4, 0);
    write_crop("lists/pictures/2.pgm", 5, 0);
    write_crop("Fay.pgm", 6, 0);
    shell(0, "printf 'path,name\\npictures/1.pgm,Di\\n' > lists/a.csv\n"
             "printf 'pictures/2.pgm;7\\n' > lists/opencv.txt; echo notes > tree/.DS_Store\n"
             "spectroface enroll g.db tree flat lists/a.csv lists/opencv.txt Fay.pgm --cropped");
    shell(0, "spectroface list g.db --format csv | cut -d, -f1,2");
    assert_string_equal(printed.out, "name,photos\np1,2\np2,2\nCy,1\nDi,1\n7,1\nFay,1\n");
    shell(0, "stat -c %%a g.db");
    assert_string_equal(printed.out, "600\n");
}

static void a_glob_over_peoples_folders_does_not_mix_them(void **state)
{
    (void)state;
    write_people("tree", 2, 0, 2);
    shell(2, "spectroface enroll g.db tree/* --cropped");
    assert_has(printed.err, "the folder above");
    shell(2, "spectroface enroll g.db tree/*/*.pgm --cropped");
    shell(1, "test -e g.db");
    shell(0, "spectroface enroll g.db tree/* --cropped --name both");

    write_crop("staff/ann/photo.pgm", 1, 0);
    write_crop("staff/bob/photo.pgm", 2, 0);
    shell(2, "spectroface enroll g.db staff/*/*");
    assert_has(printed.err, "staff/bob/photo.pgm: several folders");

    write_crop("may/ann.pgm", 5, 0);
    write_crop("may/1001.pgm", 4, 0);
    write_crop("june/ann.pgm", 5, 1);
    shell(0, "spectroface enroll g.db may june");
    shell(0, "spectroface list g.db --format csv | cut -d, -f1,2");
    assert_string_equal(printed.out, "name,photos\nboth,4\n1001,1\nann,2\n");
}

static void a_photo_is_enrolled_once_under_either_spelling(void **state)
{
    (void)state;
    write_crop("a.pgm", 1, 0);
    shell(0, "spectroface enroll g.db a.pgm --cropped --name 'Zoe\xcc\x88' --format jsonl");
    assert_row(0, "status", "enrolled");
    assert_row(0, "name", "Zoë");
    shell(0, "spectroface enroll g.db a.pgm --name Zoë --format jsonl");
    assert_row(0, "status", "unchanged");
    shell(0, "spectroface list g.db --format csv | cut -d, -f1,2");
    assert_string_equal(printed.out, "name,photos\nZoë,1\n");
}

static void bad_files_are_named_and_the_rest_go_on(void **state)
{
    (void)state;
    write_scene("ann.jpg", 1, 0);
    write_scene("bob.jpg", 2, 0);
    write_blank("wall.jpg");
    shell(0, ": > empty.jpg; head -c 2000 ann.jpg > cut.jpg; echo words > text.jpg");
    shell(2, "spectroface enroll g.db gone.jpg ann.jpg empty.jpg cut.jpg text.jpg wall.jpg bob.jpg "
             "--format jsonl");
    static const char *const expected[][2] = {
        {"gone.jpg", "error"},   {"ann.jpg", "enrolled"}, {"empty.jpg", "error"},
        {"cut.jpg", "error"},    {"text.jpg", "error"},   {"wall.jpg", "no_face"},
        {"bob.jpg", "enrolled"},
    };
    assert_rows(SPF_COUNT(expected));
    for (size_t i = 0; i < SPF_COUNT(expected); i++) {
        assert_row(i, "file", expected[i][0]);
        assert_row(i, "status", expected[i][1]);
        assert_that(!strstr(printed.err, expected[i][0]) == !strcmp(expected[i][1], "enrolled"));
    }
    shell(0, "spectroface info g.db --check --format jsonl");
    assert_that(row_number(0, "people") == 2);
}

static void nothing_enrolled_leaves_no_gallery(void **state)
{
    (void)state;
    write_blank("wall.pgm");
    shell(2, "spectroface enroll g.db gone.jpg wall.pgm");
    shell(2, "spectroface enroll g.db wall.pgm --cropped --format jsonl");
    assert_row(0, "status", "refused");
    shell(2, "mkdir empty; spectroface enroll g.db empty");
    shell(1, "test -e g.db");
}

static void an_empty_file_becomes_the_gallery(void **state)
{
    (void)state;
    write_crop("ann.pgm", 1, 0);
    shell(0, ": > g.db; spectroface enroll g.db ann.pgm --cropped > /dev/null; stat -c %%a g.db");
    assert_string_equal(printed.out, "600\n");
    shell(0, "spectroface list g.db ann");
}

static void one_of_several_faces_must_be_chosen(void **state)
{
    (void)state;
    write_group("pair.jpg", (int[]){1, 2, 3}, (int[]){120, 100, 100}, 3);
    write_group("front.jpg", (int[]){4, 5}, (int[]){140, 50}, 2);
    shell(2, "spectroface enroll g.db pair.jpg front.jpg --format jsonl");
    assert_row(0, "status", "refused");
    assert_has(printed.err, "--face");
    assert_row(1, "status", "enrolled");

    shell(0, "spectroface enroll g.db pair.jpg --face largest --name left");
    shell(0, "spectroface enroll g.db pair.jpg --face center --name middle");
    shell(0, "spectroface identify g.db pair.jpg --face largest --format jsonl");
    assert_row(0, "name", "left");
    assert_that(json_integer_value(json_array_get(row_field(0, "box"), 0)) < 240);
    shell(0, "spectroface identify g.db pair.jpg --face center --format jsonl");
    assert_row(0, "name", "middle");
}

static void a_gallery_remembers_cropped_and_its_method(void **state)
{
    (void)state;
    write_people("in", 2, 0, 1);
    write_scene("scene.jpg", 3, 0);
    shell(0, "spectroface enroll g.db in/p1 --name a --cropped --method vote");
    shell(0, "spectroface enroll g.db in/p2 --name b --method vote:experiment=1");
    shell(2, "spectroface enroll g.db in/p2 --name c --method pca");
    assert_has(printed.err, "rebuild");
    shell(0, "spectroface info g.db --format jsonl");
    assert_row(0, "method", "vote");
    assert_that(json_is_true(row_field(0, "cropped")) && row_number(0, "people") == 2);

    shell(0, "spectroface identify g.db scene.jpg --format jsonl");
    assert_has(printed.out, "[0,0,320,240]");
    shell(0, "spectroface identify g.db scene.jpg --uncropped --format jsonl");
    assert_row(0, "status", "nearest");
    assert_that(!strstr(printed.out, "[0,0,320,240]"));
}

static void a_known_face_gets_another_name_only_as_a_twin(void **state)
{
    (void)state;
    write_people("in", 4, 0, 1);
    shell(0, "spectroface enroll g.db in --cropped --quiet");
    assert_string_equal(printed.err, "");
    shell(2, "spectroface enroll g.db in/p2 --name twin --format jsonl");
    assert_row(0, "status", "refused");
    assert_has(printed.err, "already enrolled as \"p2\"");
    shell(0, "spectroface enroll g.db in/p2 --name twin --allow-lookalikes");
    shell(0, "spectroface duplicates g.db --format jsonl");
    assert_rows(1);
    assert_row(0, "first", "p2");
    assert_row(0, "second", "twin");
}

static void another_face_under_a_known_name_is_pointed_out(void **state)
{
    (void)state;
    write_people("in", 4, 0, 1);
    write_crop("other.pgm", 9, 0);
    shell(0, "spectroface enroll g.db in --cropped --quiet");
    shell(0, "spectroface enroll g.db other.pgm --name p3 --quiet");
    assert_has(printed.err, "other.pgm: this face is unlike the other photos of \"p3\"");
    shell(0, "spectroface duplicates g.db --format jsonl");
    assert_rows(1);
    assert_row(0, "kind", "different_faces");
    assert_that(row_number(0, "second_photo") == 5);
}

static void a_new_gallery_says_once_how_to_get_the_models(void **state)
{
    (void)state;
    write_people("in", 2, 0, 1);
    shell(0, "spectroface enroll g.db in/p1 --cropped --name a");
    assert_has(printed.err, "models");
    shell(0, "spectroface enroll g.db in/p2 --name b; spectroface enroll e.db in --cropped "
             "--method elastic");
    assert_that(!strstr(printed.err, "models"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(each_kind_of_input_gives_names),
        program_test(a_glob_over_peoples_folders_does_not_mix_them),
        program_test(a_photo_is_enrolled_once_under_either_spelling),
        program_test(bad_files_are_named_and_the_rest_go_on),
        program_test(nothing_enrolled_leaves_no_gallery),
        program_test(an_empty_file_becomes_the_gallery),
        program_test(one_of_several_faces_must_be_chosen),
        program_test(a_gallery_remembers_cropped_and_its_method),
        program_test(a_known_face_gets_another_name_only_as_a_twin),
        program_test(another_face_under_a_known_name_is_pointed_out),
        program_test(a_new_gallery_says_once_how_to_get_the_models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
