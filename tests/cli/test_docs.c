/* The README's and the walk-through's commands, and the demo, as a new user would run them. */
#include "support/program.h"

/* The files that the pages speak of. In the film Ann passes, then a stranger, then Bob. */
static void lay_out_files(void)
{
    static const char *const names[] = {"Ann", "Bob", "Cy"};
    for (int i = 0; i < 3; i++) {
        char path[64];
        snprintf(path, sizeof path, "photos/%s/1.jpg", names[i]);
        write_scene(path, i + 1, 0);
        for (int photo = 1; photo <= 4; photo++) {
            snprintf(path, sizeof path, "door/%s/%d.jpg", names[i], photo);
            write_scene(path, i + 1, photo);
        }
    }
    write_group("new.jpg", (int[]){1}, (int[]){130}, 1);
    write_scene("dee.jpg", 4, 0);
    write_scene("visitors/1.jpg", 5, 0);
    shell(0, "cat photos/Ann/1.jpg visitors/1.jpg photos/Bob/1.jpg |\n"
             "ffmpeg -v error -f image2pipe -c:v mjpeg -framerate 1/4 -i - -r 10 -c:v mpeg4 -q:v 2 "
             "door.mp4");
}

/* Runs a page's sh blocks as one script. The film stands in for a webcam, make only checks that it
 * knows its target, a server stops once it has printed its link, and what would change the system
 * is left out. */
static void run_page(const char *page)
{
    shell(0,
          "sed -n '/^```sh$/,/^```$/{/^```/!p}' '%s/%s' |\n"
          "    sed 's|-f v4l2 .*-i /dev/video0|-i door.mp4|' > script\n"
          "grep -q spectroface script\n"
          "make() { command make -n -C '%s' \"$@\" > /dev/null; }\n"
          "sudo() { :; }; git() { :; }; cmake() { :; }\n"
          "spectroface() {\n"
          "    [ \"$1\" = serve ] || { env spectroface \"$@\"; return; }\n"
          "    : > link; env spectroface \"$@\" --listen 127.0.0.1:0 >> link &\n"
          "    until grep -q '#code=' link; do kill -0 $!; sleep 0.1; done; kill $!; wait $!\n"
          "}\n"
          "set -x; . ./script",
          SPF_SOURCE_DIR, page, SPF_SOURCE_DIR);
}

static void the_readme_works(void **state)
{
    (void)state;
    char *readme = test_read_file(SPF_SOURCE_DIR "/README.md", NULL);
    bool needs_data = strstr(readme, "../shared/data/");
    free(readme);
    if (needs_data)
        shell(0, "mkdir ../shared; ln -s '%s' ../shared/data", test_data("."));
    shell(0, "ln -s '%s' build; ln -s . spectroface", SPF_BINARY_DIR);
    lay_out_files();
    run_page("README.md");
    assert_that(g_regex_match_simple("new.jpg +match +Ann", printed.out, 0, 0));
}

static void the_walk_through_ends_with_an_attendance_report(void **state)
{
    (void)state;
    lay_out_files();
    run_page("docs/walkthrough.md");
    assert_that(g_regex_match_simple("new.jpg +match +Ann", printed.out, 0, 0));
    shell(0, "test -s why.png -a -s backup.db -a -s report.html\n"
             "cut -d, -f1,3,8 attendance.csv");
    assert_string_equal(printed.out,
                        "day,name,visits\n2025-03-31,Ann,1\n2025-03-31,Bob,1\n2025-03-31,Cy,0\n");
}

static void run_demo(const char *data)
{
    shell(0, "ln -s '%s'/spectroface{,-synth} .; SPECTROFACE_DATA='%s' '%s/tools/demo.sh' .",
          SPF_BINARY_DIR, data, SPF_SOURCE_DIR);
    assert_has(printed.out, " match ");
    assert_has(printed.out, " unknown ");
    assert_has(printed.out, "strangers named");
    assert_has(printed.out, "spectroface serve ");
}

static void the_demo_says_when_its_faces_are_synthetic(void **state)
{
    (void)state;
    run_demo("nowhere");
    assert_has(printed.out, "faces are synthetic");
}

static void the_demo_uses_orl_where_it_is(void **state)
{
    (void)state;
    run_demo(test_data("orl/.."));
    assert_has(printed.out, "Olivetti");
    assert_that(!strstr(printed.out, "synthetic"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(the_readme_works),
        program_test(the_walk_through_ends_with_an_attendance_report),
        program_test(the_demo_says_when_its_faces_are_synthetic),
        program_test(the_demo_uses_orl_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
