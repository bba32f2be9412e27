/* What `make data` runs, against local archives. */
#include "support/program.h"

#define FETCH SPF_SOURCE_DIR "/tools/fetch_orl.sh data \"file://$PWD/orl.zip\""
#define ZIP "cmake -E tar cf ../orl.zip --format=zip"

static void an_intact_copy_is_kept_and_a_changed_pixel_refused(void **state)
{
    (void)state;
    shell(0, "mkdir all && cp -RL --no-preserve=mode '%s' all/faces", test_data("orl"));
    shell(0, "(cd all/faces && " ZIP " *) && mv all/orl.zip . && " FETCH);
    shell(0, "diff -r all/faces data/orl && ls -A data");
    assert_string_equal(printed.out, "orl\n");
    shell(0, "rm orl.zip && " FETCH);
    assert_has(printed.out, "already there");

    /* With the people one folder down. */
    shell(0, "rm -r data && (cd all && " ZIP " faces) && " FETCH " && diff -r all/faces data/orl");

    shell(0, "printf '\\377' | dd of=all/faces/s40/10.pgm bs=1 seek=10317 conv=notrunc");
    shell(1, "rm -r data && (cd all && " ZIP " faces) && " FETCH);
    assert_has(printed.err, "recorded hash");
    shell(0, "rmdir data");
}

static void failures_leave_nothing_and_replace_nothing(void **state)
{
    (void)state;
    shell(1, FETCH);
    assert_has(printed.err, "cannot fetch");
    shell(1, "echo '<html>moved</html>' > orl.zip && " FETCH);
    assert_has(printed.err, "not a ZIP");
    shell(1, "rmdir data && mkdir -p data/orl && echo mine > data/orl/notes && " FETCH);
    assert_has(printed.err, "not an intact copy");
    shell(0, "grep mine data/orl/notes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(an_intact_copy_is_kept_and_a_changed_pixel_refused),
        program_test(failures_leave_nothing_and_replace_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
