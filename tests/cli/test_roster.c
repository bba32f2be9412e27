/* spectroface enroll with rosters, numbered folders and standard input. */
#include "support/inputs.h"

/* p/101.pgm and so on. */
static void write_staff(int people)
{
    for (int person = 1; person <= people; person++) {
        char path[32];
        snprintf(path, sizeof path, "p/%d.pgm", 100 + person);
        write_crop(path, person, 0);
    }
}

/* `expected` has a line "name,id" for each person. */
static void assert_people(const char *expected)
{
    shell(0, "spectroface list g.db --format jsonl");
    g_autoptr(GString) got = g_string_new("");
    for (size_t i = 0; i < json_array_size(printed.rows); i++)
        g_string_append_printf(got, "%s,%s\n", row_text(i, "name"), row_text(i, "id"));
    assert_string_equal(got->str, expected);
}

static void rosters_give_people_with_their_ids(void **state)
{
    (void)state;
    static const char *const rosters[][2] = {
        {"Roll No,Student Name,Photo\n0101,Ann Lee,p/101.pgm\n0102,Bob Ray,p/102.pgm\n", ""},
        {"id,name,image_filename\n0101,Ann Lee,101.pgm\n0102,Bob Ray,102.pgm\n", "p"},
        {"\xef\xbb\xbfStaff No;First Name;Last Name\r\n0101;Ann;Lee\r\n0102;Bob;Ray\r\n", "p/*"},
        {"Ref\tWho\n0101\tAnn Lee\n0102\tBob Ray\n", "p --column id=ref --column name=2"},
    };
    write_staff(2);
    for (size_t i = 0; i < SPF_COUNT(rosters); i++) {
        put("staff.csv", rosters[i][0]);
        shell(0, "rm -f g.db; spectroface enroll g.db staff.csv %s --cropped", rosters[i][1]);
        assert_people("Ann Lee,0101\nBob Ray,0102\n");
    }
    put("staff.csv", "Matricule;Nom\n101;Zo\xeb\n");
    shell(0, "rm g.db; spectroface enroll g.db staff.csv p --cropped --encoding windows-1252");
    assert_has(printed.err, "staff.csv: id from \"Matricule\", name from \"Nom\".");
    assert_has(printed.err, "left out 1 photo that no row clearly names, such as p/102.pgm");
    assert_people("Zoë,101\n");
}

static void namesakes_are_two_people_and_a_blank_photo_fails_alone(void **state)
{
    (void)state;
    write_staff(2);
    put("staff.csv",
        "id,name,photo\n101,Ann Lee,p/101.pgm\n103,Cy Young,\n102,Ann Lee,p/102.pgm\n");
    shell(2, "spectroface enroll g.db staff.csv --cropped --format jsonl");
    assert_row(1, "status", "error");
    assert_has(printed.err, "staff.csv: line 3 gives no photo of Cy Young");
    assert_people("Ann Lee,101\nAnn Lee,102\n");
}

static void an_unusable_list_gives_one_message_and_no_gallery(void **state)
{
    (void)state;
    static const char *const rosters[] = {"id,name\n1,Ann\n2,Bob\n",
                                          "name,photo\nA,a.jpg\nB,b.jpg\n",
                                          "team,photo\nx,p/101.pgm\nx,p/102.pgm\n"};
    write_staff(2);
    for (size_t i = 0; i < SPF_COUNT(rosters); i++) {
        put("staff.csv", rosters[i]);
        shell(2, "spectroface enroll g.db staff.csv --cropped --quiet");
        assert_that(!*printed.out && strchr(printed.err, '\n')[1] == '\0');
    }
    shell(2, "spectroface enroll g.db staf.csv p --cropped");
    shell(1, "test -e g.db");
}

static void enrol_staff(int people)
{
    write_staff(people);
    shell(0,
          "(echo id,name; seq 101 %d | sed 's/.*/&,Person &/') > staff.csv\n"
          "spectroface enroll g.db staff.csv p --cropped",
          100 + people);
}

static void a_dry_run_shows_what_the_update_then_does(void **state)
{
    (void)state;
    enrol_staff(3);
    write_crop("p/104.pgm", 4, 0);
    put("staff.csv", "id,name\n101,Ann Ray\n102,Person 102\n104,Di Wu\n");
    for (int dry = 1; dry >= 0; dry--) {
        shell(0, "cp g.db before; spectroface enroll g.db staff.csv p --sync --format jsonl %s",
              dry ? "--dry-run; cmp g.db before" : "");
        static const char *const rows[][2] = {
            {"renamed", "101"}, {"unchanged", "102"}, {"enrolled", "104"}, {"removed", "103"}};
        assert_rows(SPF_COUNT(rows));
        for (size_t i = 0; i < SPF_COUNT(rows); i++) {
            assert_row(i, "status", rows[i][0]);
            assert_row(i, "id", rows[i][1]);
        }
        assert_row(0, "old_name", "Person 101");
    }
    assert_people("Ann Ray,101\nPerson 102,102\nDi Wu,104\n");
    shell(0, "spectroface enroll new.db p --cropped --dry-run; test ! -e new.db");
    shell(0, "printf 'id,name\\n102,Bob\\n' | spectroface enroll g.db -");
    assert_people("Ann Ray,101\nBob,102\nDi Wu,104\n");
}

/* However early the file ends, nobody is lost or renamed without the user's yes. */
static void a_cut_off_roster_erases_nobody(void **state)
{
    (void)state;
    enrol_staff(6);
    shell(0, "spectroface list g.db > before\n"
             "for size in $(seq 0 $(head -4 staff.csv | wc -c)); do\n"
             "    head -c $size staff.csv > cut.csv\n"
             "    if spectroface enroll g.db cut.csv --sync < /dev/null; then exit 1; fi\n"
             "done; spectroface list g.db | cmp - before");
    assert_has(printed.err, "leaves out 3 people");
    shell(2, "head -6 staff.csv | sed '1s/$/,Team/; 2,$s/$/,Sales/' | head -c -3 |\n"
             "    spectroface enroll g.db - --sync");
    assert_has(printed.err, "leaves out 1 person");
    shell(2, "(head -6 staff.csv; echo 107,Nobody) | spectroface enroll g.db - --sync --yes");
    assert_has(printed.err, "nobody was removed, since some inputs failed");
    shell(0, "head -2 staff.csv | spectroface enroll g.db - --sync --yes");
    assert_people("Person 101,101\n");
}

static void a_terminal_is_asked_before_many_are_erased(void **state)
{
    (void)state;
    enrol_staff(3);
    put("one.csv", "id,name\n101,Person 101\n");
    shell(2, "echo n | script -qec 'spectroface enroll g.db one.csv --sync' /dev/null");
    assert_has(printed.out, "Erase 2 of the 3 people");
    shell(0, "echo y | script -qec 'spectroface enroll g.db one.csv --sync' /dev/null");
    assert_people("Person 101,101\n");
}

static void an_id_is_not_handed_to_another_face(void **state)
{
    (void)state;
    enrol_staff(2);
    write_crop("new.pgm", 9, 0);
    shell(2, "spectroface enroll g.db new.pgm --id 101 --name Eve");
    assert_has(printed.err, "Person 101");
    shell(2, "printf 'id,name\\n101,Newcomer\\n102,Person 101\\n' | spectroface enroll g.db -");
    shell(2, "spectroface enroll g.db p/101.pgm --id 0101 --name 'Person 101'");
    assert_has(printed.err, "leading zeros");
    write_crop("more.pgm", 1, 1);
    shell(0, "spectroface enroll g.db more.pgm --id 101");
    assert_people("Person 101,101\nPerson 102,102\n");
}

static void people_from_a_folder_get_their_ids_from_a_roster(void **state)
{
    (void)state;
    write_crop("old/Ann.pgm", 1, 1);
    write_crop("old/Bob.pgm", 7, 0);
    shell(0, "spectroface enroll g.db old --cropped");
    write_staff(2);
    put("staff.csv", "id,name\n101,Ann\n102,Bob\n");
    shell(0, "spectroface enroll g.db staff.csv p");
    assert_people("Ann,101\nBob,null\nBob,102\n");
}

static void numbered_photos_of_one_face_need_the_option(void **state)
{
    (void)state;
    static const char *const schemes[] = {"User.%d.%d", "p%d (%d)", "p%d_0%d"};
    for (size_t i = 0; i < SPF_COUNT(schemes); i++) {
        shell(0, "rm -rf g.db in");
        for (int photo = 0; photo < 6; photo++) {
            g_autofree char *stem = g_strdup_printf(schemes[i], 1 + photo / 3, photo % 3);
            g_autofree char *path = g_strdup_printf("in/%s.pgm", stem);
            write_crop(path, 1 + photo / 3, photo % 3);
        }
        shell(2, "spectroface enroll g.db in --cropped %s", i == 2 ? "--method vote" : "");
        assert_has(printed.err, "--numbered");
        shell(0, "test ! -e g.db; spectroface enroll g.db in --cropped --numbered");
        assert_people(i == 0 ? "User.1,null\nUser.2,null\n" : "p1,null\np2,null\n");
    }
    write_crop("door.pgm", 2, 3);
    shell(0, "spectroface verify g.db p2 door.pgm");
}

static void numbered_photos_of_different_faces_are_different_people(void **state)
{
    (void)state;
    write_crop("in/student_01.pgm", 1, 0);
    write_crop("in/student_02.pgm", 2, 0);
    shell(0, "spectroface enroll g.db in --cropped");
    assert_people("student_01,null\nstudent_02,null\n");
}

static void nobody_is_called_front_or_smile(void **state)
{
    (void)state;
    write_crop("photos/ann/front.pgm", 1, 0);
    write_crop("photos/ann/smile.pgm", 1, 1);
    write_crop("photos/bob/front.pgm", 2, 0);
    write_crop("photos/bob/smile.pgm", 2, 1);
    static const char *const commands[] = {"spectroface enroll g.db photos/*",
                                           "spectroface enroll g.db photos/*/*",
                                           "cd photos; spectroface enroll ../g.db *"};
    for (size_t i = 0; i < SPF_COUNT(commands); i++) {
        shell(2, "%s --cropped", commands[i]);
        assert_has(printed.err, "the folder above");
    }
    shell(1, "test -e g.db");
}

static void a_dash_reads_a_photo(void **state)
{
    (void)state;
    write_scene("ann.jpg", 1, 0);
    write_scene("again.png", 1, 1);
    shell(2, "spectroface enroll g.db - < ann.jpg");
    assert_has(printed.err, "--name");
    shell(0, "cat ann.jpg | spectroface enroll g.db - --name Ann");
    shell(0, "spectroface enroll g.db - --name Ann --format jsonl < ann.jpg");
    assert_row(0, "status", "unchanged");
    shell(0, "cat again.png | spectroface verify g.db Ann -");
    shell(0, "cat again.png | spectroface explain g.db - --out why.svg");
    shell(0, "cat again.png | spectroface identify g.db - --format jsonl");
    assert_row(0, "name", "Ann");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(rosters_give_people_with_their_ids),
        program_test(namesakes_are_two_people_and_a_blank_photo_fails_alone),
        program_test(an_unusable_list_gives_one_message_and_no_gallery),
        program_test(a_dry_run_shows_what_the_update_then_does),
        program_test(a_cut_off_roster_erases_nobody),
        program_test(a_terminal_is_asked_before_many_are_erased),
        program_test(an_id_is_not_handed_to_another_face),
        program_test(people_from_a_folder_get_their_ids_from_a_roster),
        program_test(numbered_photos_of_one_face_need_the_option),
        program_test(numbered_photos_of_different_faces_are_different_people),
        program_test(nobody_is_called_front_or_smile),
        program_test(a_dash_reads_a_photo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
