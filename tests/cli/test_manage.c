/* The commands that look after a gallery. */
#include <sqlite3.h>
#include <unistd.h>

#include "support/postgres.h"
#include "support/program.h"

static void enrol_three(void)
{
    write_people("in", 3, 0, 2);
    shell(0, "spectroface enroll g.db in --cropped");
}

static void assert_people(const char *lines)
{
    shell(0, "spectroface list g.db --format csv | tail -n +2 | cut -d, -f1,2");
    assert_string_equal(printed.out, lines);
}

static void remove_erases_people_and_goes_on_past_a_wrong_name(void **state)
{
    (void)state;
    enrol_three();
    write_crop("Wilhelmina.pgm", 9, 0);
    shell(0, "spectroface enroll g.db Wilhelmina.pgm; grep -q Wilhelmina g.db");
    shell(2, "spectroface remove g.db p1 nobody Wilhelmina --format jsonl");
    assert_rows(2);
    assert_row(1, "name", "Wilhelmina");
    assert_has(printed.err, "nobody");
    assert_people("p2,2\np3,2\n");
    shell(1, "grep Wilhelmina g.db*");
    shell(0, "spectroface identify g.db Wilhelmina.pgm --format jsonl");
    assert_row(0, "status", "unknown");

    shell(0, "spectroface remove g.db p2 p3; spectroface identify g.db in/p2 --format jsonl");
    assert_row(0, "status", "unknown");
    assert_has(printed.err, "nobody is enrolled");
}

static void one_photo_can_be_removed_by_its_number(void **state)
{
    (void)state;
    enrol_three();
    shell(0, "spectroface list g.db p2 --photos --format jsonl");
    assert_rows(2);
    assert_row(1, "source", "1.pgm");
    int photo = (int)row_number(1, "photo");
    shell(2, "spectroface remove g.db p1 --photo %d", photo);
    assert_people("p1,2\np2,2\np3,2\n");
    shell(0, "spectroface remove g.db --photo %d", photo);
    shell(2, "spectroface remove g.db --photo %d", photo);
    assert_people("p1,2\np2,1\np3,2\n");
}

static void rename_merges_only_when_asked(void **state)
{
    (void)state;
    enrol_three();
    shell(0, "spectroface rename g.db p1 Zoë");
    shell(2, "spectroface rename g.db p1 Ann");
    shell(2, "spectroface rename g.db p2 Zoë");
    assert_has(printed.err, "--merge");
    assert_people("Zoë,2\np2,2\np3,2\n");
    shell(0, "spectroface rename g.db p2 Zoë --merge");
    assert_people("Zoë,4\np3,2\n");
}

static void namesakes_are_told_apart_by_id_or_number(void **state)
{
    (void)state;
    enrol_three();
    shell(0, "spectroface rename g.db p1 'John Smith'");
    shell(0, "spectroface rename g.db p2 'John Smith' --new-id 007 --format jsonl");
    assert_row(0, "id", "007");
    shell(2, "spectroface rename g.db p3 --new-id 007");
    shell(2, "spectroface remove g.db 'John Smith'");
    assert_has(printed.err, "person 1 with no id, person 2 with id 007");
    shell(2, "spectroface verify g.db 'John Smith' in/p2/0.pgm");
    shell(2, "spectroface list g.db 'jon smith'");
    assert_has(printed.err, "did you mean \"John Smith\"?");
    shell(2, "spectroface list g.db --id 7");
    shell(2, "spectroface list g.db p3 --id 007");
    shell(0, "spectroface verify g.db --id 007 in/p2/0.pgm");
    shell(1, "spectroface verify g.db --person 1 in/p2/0.pgm");
    shell(0, "spectroface identify g.db in/p1/0.pgm in/p2/0.pgm --format jsonl");
    assert_has(printed.out, "\"reason\":null,\"id\":null}\n");
    assert_row(1, "id", "007");
    shell(0, "spectroface rename g.db --id 007 --new-id badge-4711; grep -q badge-4711 g.db");
    shell(0, "spectroface remove g.db --id badge-4711");
    shell(1, "grep badge-4711 g.db*");
    assert_people("John Smith,2\np3,2\n");
}

static void copy_makes_a_private_backup_and_overwrites_nothing(void **state)
{
    (void)state;
    enrol_three();
    shell(0, "umask 0; spectroface copy g.db backup.db > /dev/null; stat -c %%a backup.db*");
    assert_string_equal(printed.out, "600\n");
    shell(0, "spectroface remove g.db p1; cp g.db before");
    shell(2, "spectroface copy backup.db g.db");
    assert_has(printed.err, "g.db exists");
    shell(0, "cmp g.db before; mv backup.db g.db; spectroface info g.db --check");
    assert_people("p1,2\np2,2\np3,2\n");
}

static void a_command_that_waits_for_a_writer_ends_on_sigterm(void **state)
{
    (void)state;
    enrol_three();
    sqlite3 *writer;
    assert_that(sqlite3_open("g.db", &writer) == SQLITE_OK &&
                sqlite3_exec(writer, "BEGIN EXCLUSIVE", NULL, NULL, NULL) == SQLITE_OK);
    assert_people("p1,2\np2,2\np3,2\n");
    /* Without --foreground a SIGCONT follows, which can hang LeakSanitizer's check at the exit. */
    shell(143,
          "timeout --foreground --preserve-status --kill-after 60 0.5 spectroface remove g.db p1");
    sqlite3_close(writer);
    assert_people("p1,2\np2,2\np3,2\n");
}

static void the_commands_take_a_uri_and_never_show_its_password(void **state)
{
    (void)state;
    enrol_three();
    g_setenv("URI", test_postgres_blank(), true);
    shell(0, "exec 2>&1; s() { spectroface $1 \"$URI\" \"${@:2}\"; }\n"
             "s list || spectroface copy g.db \"$URI\"; ! spectroface copy g.db \"$URI\"\n"
             "s info --check; s identify in/p1; s verify p2 in/p2/0.pgm; s duplicates; s rebuild\n"
             "s calibrate --reset; ! s info \"$URI\" || exit; ! s info "
             "postgres:///a?password=secret || exit\n"
             "s explain in/p1/0.pgm --out why.svg; s remove p1 nobody || s rename p2 Ann\n"
             "s enroll in/p1 --name p1; s calibrate || s copy again.db; s remove Ann p1 p3; s "
             "identify in/p1\n"
             "s explain in/p1/0.pgm --out why.svg || cat why.svg; mv again.db g.db");
    assert_has(printed.out, "postgresql://spectroface@127.0.0.1");
    assert_null(strstr(printed.out, "secret"));
    shell(2, "spectroface identify g.db \"$URI\" rtsp://ann:secret@127.0.0.1/door 2>&1");
    assert_has(printed.out, "rtsp://ann:...@127.0.0.1/door");
    assert_null(strstr(printed.out, "secret"));
    assert_people("Ann,2\np3,2\np1,2\n");
}

static void rebuild_changes_the_method_without_the_photos(void **state)
{
    (void)state;
    enrol_three();
    shell(0, "mv in/p2/0.pgm probe.pgm; rm -r in; spectroface rebuild g.db --method pca");
    shell(2, "spectroface rebuild g.db --method pca:features=none");
    shell(0, "spectroface info g.db --format jsonl");
    assert_row(0, "method", "pca");
    assert_row(0, "calibration", "none");
    shell(0, "spectroface identify g.db probe.pgm --format jsonl");
    assert_row(0, "status", "nearest");
    assert_row(0, "name", "p2");
    shell(2, "spectroface calibrate g.db");
    shell(2, "spectroface duplicates g.db");
}

static void calibrate_is_stored_and_reports_its_cost(void **state)
{
    (void)state;
    write_people("in", 8, 0, 1);
    write_people("door", 10, 1, 3);
    shell(0, "spectroface enroll g.db in --cropped");
    shell(0, "spectroface calibrate g.db door --format jsonl");
    assert_that(row_number(0, "members") == 24 && row_number(0, "strangers") >= 30);
    assert_that(row_number(0, "refused_after") >= row_number(0, "refused_before"));
    assert_has(printed.err, "refused");
    shell(0, "spectroface info g.db --format jsonl");
    assert_row(0, "calibration", "site");
    assert_that(row_number(0, "photos") == 8);
    shell(0, "spectroface calibrate g.db --reset; spectroface info g.db --format jsonl");
    assert_row(0, "calibration", "shipped");
}

static void check_notices_damage(void **state)
{
    (void)state;
    enrol_three();
    shell(0, "spectroface info g.db --check --format jsonl");
    assert_row(0, "check", "ok");
    size_t size;
    char *bytes = test_read_file("g.db", &size);
    for (size_t i = size / 2; i < size; i += 1001)
        bytes[i] ^= 1;
    test_write_file("g.db", bytes, size);
    free(bytes);
    shell(2, "spectroface info g.db --check");
    assert_has(printed.err, "g.db");
}

static void a_photo_whose_name_is_damaged_can_be_removed(void **state)
{
    (void)state;
    enrol_three();
    shell(0, "spectroface rename g.db p3 Wilhelmina; sed -i s/Wilhelmina/Wilhelmine/ g.db");
    shell(2, "spectroface list g.db");
    assert_has(printed.err, "photo 5");
    shell(0, "spectroface remove g.db --photo 5; spectroface remove g.db --photo 6");
    shell(0, "spectroface info g.db --check");
    assert_people("p1,2\np2,2\n");
}

static const char *const readers[][2] = {
    {"list", ""},
    {"info", "--check"},
    {"duplicates", ""},
    {"identify", "in"},
    {"identify", "in --method pca"},
    {"verify", "p1 in/p1/0.pgm"},
};

static const char *const writers[][2] = {
    {"remove", "p1"},
    {"rename", "p1 ann"},
    {"rebuild", ""},
    {"calibrate", "--reset"},
};

static void a_wrong_path_is_refused_untouched(void **state)
{
    (void)state;
    write_people("in", 1, 0, 1);
    shell(0, "cp in/p1/0.pgm photo.pgm");
    static const char *const paths[] = {"typo.db", "photo.pgm", "in"};
    for (size_t p = 0; p < SPF_COUNT(paths); p++)
        for (size_t i = 0; i < SPF_COUNT(readers) + SPF_COUNT(writers); i++) {
            const char *const *words =
                i < SPF_COUNT(readers) ? readers[i] : writers[i - SPF_COUNT(readers)];
            shell(2, "spectroface %s %s %s", words[0], paths[p], words[1]);
            assert_that(strstr(printed.err, paths[p]) && !printed.out[0]);
        }
    shell(2, "spectroface enroll photo.pgm in --cropped");
    shell(2, "spectroface enroll no/such/folder.db in --cropped");
    shell(0, "cmp in/p1/0.pgm photo.pgm; ls");
    assert_string_equal(printed.out, "in\nphoto.pgm\n");
}

static void readers_need_no_right_to_write(void **state)
{
    (void)state;
    /* Root ignores permissions, and another user may be unable to reach the build. */
    const char *as_user =
        geteuid() == 0 ? "setpriv --reuid 65534 --regid 65534 --clear-groups" : "";
    enrol_three();
    shell(0, "cp g.db before; cp \"$(command -v spectroface)\" .\n"
             "chmod -R a+rX .; chmod a+x ..; chmod a-w g.db .");
    for (size_t i = 0; i < SPF_COUNT(readers); i++)
        shell(0, "%s ./spectroface %s g.db %s", as_user, readers[i][0], readers[i][1]);
    shell(2, "%s ./spectroface remove g.db p1", as_user);
    assert_has(printed.err, "g.db");

    shell(0, "chmod u+w g.db .");
    for (size_t i = 0; i < SPF_COUNT(readers); i++)
        shell(0, "spectroface %s g.db %s", readers[i][0], readers[i][1]);
    shell(0, "cmp g.db before");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(remove_erases_people_and_goes_on_past_a_wrong_name),
        program_test(one_photo_can_be_removed_by_its_number),
        program_test(rename_merges_only_when_asked),
        program_test(namesakes_are_told_apart_by_id_or_number),
        program_test(copy_makes_a_private_backup_and_overwrites_nothing),
        program_test(a_command_that_waits_for_a_writer_ends_on_sigterm),
        program_test(the_commands_take_a_uri_and_never_show_its_password),
        program_test(rebuild_changes_the_method_without_the_photos),
        program_test(calibrate_is_stored_and_reports_its_cost),
        program_test(check_notices_damage),
        program_test(a_photo_whose_name_is_damaged_can_be_removed),
        program_test(a_wrong_path_is_refused_untouched),
        program_test(readers_need_no_right_to_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
