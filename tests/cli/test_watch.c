/* watch on films, and enroll from a video. */
#include "support/film.h"
#include "support/people.h"
#include "support/program.h"

/* Person 1 from frame 5 to 29, and a stranger from 90 to 119. */
static void make_door(void)
{
    film_make_gallery("g");
    film_append("door.y4m", FRAME({0}), 5);
    film_append("door.y4m", FRAME({1, .photo = 1}), 25);
    film_append("door.y4m", FRAME({0}), 60);
    film_append("door.y4m", FRAME({4, .photo = 1}), 30);
}

/* The rows, as "arrive NAME, leave NAME", where * stands for anything. */
static void assert_events(const char *expected)
{
    g_autoptr(GString) events = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(printed.rows); i++)
        g_string_append_printf(events, "%s%s %s", i ? ", " : "", row_text(i, "event"),
                               row_text(i, "name"));
    if (!g_pattern_match_simple(expected, events->str))
        fail_msg("%s", events->str);
}

static const char door_events[] = "arrive Person-01, leave Person-01, arrive null, leave null";

static void a_file_gives_offsets_in_each_format(void **state)
{
    (void)state;
    make_door();
    shell(0, "spectroface watch g door.y4m --format jsonl");
    assert_events(door_events);
    assert_row(0, "status", "match");
    assert_row(1, "time", "00:00:01.160");
    assert_that(row_number(1, "frame") == 29 && row_number(1, "duration") == 0.96);
    assert_row(3, "status", "unknown");
    shell(0, "spectroface watch g --format csv --start 2025-03-31T23:59:59+02:00 < door.y4m");
    assert_has(printed.out, "time,event,name,status,visit,frame,seconds,duration,score,stranger_"
                            "rate,x,y,width,height,id,person,live,advice\n"
                            "2025-03-31T23:59:59.200+02:00,arrive,Person-01,match,1,5,0.2,,");
    assert_has(printed.out, "\n2025-04-01T00:00:03.760+02:00,leave,,unknown,2,119,4.76,1.16,,,");
    shell(0, "TZ=UTC-1 spectroface watch g door.y4m --start '2025-03-31 08:30' --method pca");
    assert_has(printed.out, "2025-03-31T08:30:00.200+01:00  arrive  Person-01         nearest");
    assert_has(printed.err, "no calibrated threshold");
}

static void a_pipe_has_the_clock(void **state)
{
    (void)state;
    make_door();
    g_autoptr(GDateTime) before = g_date_time_new_from_unix_utc(time(NULL));
    shell(0, "ffmpeg -v error -i door.y4m -vf noise=alls=6:allf=t -q:v 3 door.avi\n"
             "ffmpeg -v error -i door.avi -f yuv4mpegpipe - | spectroface watch g --format jsonl");
    assert_events("arrive Person-01*");
    g_autoptr(GDateTime) logged = g_date_time_new_from_iso8601(row_text(0, "time"), NULL);
    assert_in_range(g_date_time_difference(logged, before), 0, 600 * G_TIME_SPAN_SECOND);
}

static void a_gap_in_a_film_is_not_spent_at_the_door(void **state)
{
    (void)state;
    film_make_gallery("g");
    film_append("door.y4m", FRAME({1, .x = 0}), 50);
    shell(0, "ffmpeg -v error -i door.y4m -vf 'setpts=PTS+gte(N\\,25)*60/TB' -vsync passthrough "
             "-q:v 1 -c:v mpeg4 gap.mkv\n"
             "spectroface watch g gap.mkv --format jsonl");
    assert_events("arrive Person-01, leave Person-01, arrive Person-01, leave Person-01");
    assert_that(row_number(1, "duration") == 0.96 && row_number(2, "seconds") == 61);
}

static void a_print_is_a_spoof_with_no_name(void **state)
{
    (void)state;
    test_use_models();
    shell(0,
          "ln -s '%s' data; spectroface enroll g data/webcam/0001/*01_0.jpg --name Ann --face "
          "largest\n"
          "for set in webcam prints; do\n"
          "  cat data/$set/0001/0001_00_00_01_* |\n"
          "  ffmpeg -v error -f image2pipe -c:v mjpeg -framerate 4 -i - -c copy $set.avi\n"
          "done",
          test_data("."));
    shell(0, "for film in webcam.avi prints.avi 'prints.avi --no-liveness'; do\n"
             "  spectroface watch g $film --face largest --format csv |\n"
             "  grep arrive | cut -d, -f3,4,17\n"
             "done");
    test_hide_models();
    assert_string_equal(printed.out, "Ann,match,yes\n,spoof,no\nAnn,match,\n");
    assert_string_equal(printed.err, "");
}

static void failures_are_reported_and_visits_closed(void **state)
{
    (void)state;
    make_door();
    shell(2, "head -c 1000000 door.y4m | spectroface watch g --format jsonl");
    assert_events("arrive Person-01, leave Person-01");
    assert_has(printed.err, "standard input: the video is truncated in frame 19");
    shell(2, "spectroface watch g g");
    assert_has(printed.err, "g: not a video");
    shell(2, "spectroface watch g door.y4m --start noon");
    assert_has(printed.err, "--start takes");
    shell(2, "spectroface watch g door.y4m --linger -1");
    assert_has(printed.err, "may linger");
    shell(2, "spectroface watch g door.y4m --false-match 1e-12");
    assert_has(printed.err, "supports false-match rates");
    shell(2, "spectroface watch g door.y4m > /dev/full");
    assert_has(printed.err, "cannot write");
}

static void a_cropped_gallery_takes_upright_frames_as_faces(void **state)
{
    (void)state;
    write_people("people", 3, 0, 1);
    write_crop("0.pgm", 2, 1);
    shell(0,
          "spectroface enroll g people --cropped > /dev/null\n"
          "ffmpeg -v error -loop 1 -t 4 -i 0.pgm -vf \"geq='p(X,Y)*lt(T,1)'\" -f yuv4mpegpipe v\n"
          "spectroface watch g v --format jsonl");
    assert_events("arrive p2, leave p2");
    assert_that(row_number(1, "frame") == 24);
    film_append("wide", FRAME({0}), 1);
    shell(0, "spectroface watch g wide");
    assert_has(printed.err, "faces are detected");
}

static void enroll_takes_a_video(void **state)
{
    (void)state;
    for (int photo = 0; photo < 8; photo++)
        film_append("ann", FRAME({1, .photo = photo}), 5);
    shell(2, "spectroface enroll g ann");
    assert_has(printed.err, "--name");
    shell(2, "head -c 1000000 ann | spectroface enroll g - --name Ann");
    assert_has(printed.err, "truncated");
    assert_false(g_file_test("g", G_FILE_TEST_EXISTS));
    shell(0, "spectroface enroll g ann --name Ann --format jsonl");
    assert_in_range(json_array_size(printed.rows), 3, SPF_MAX_PORTRAITS);
    assert_row(0, "status", "enrolled");
    shell(0, "cat ann | spectroface enroll g - --name Ann --format jsonl");
    assert_row(0, "status", "unchanged");
    film_append("ann", FRAME({2, .x = 0}), 40);
    shell(2, "spectroface enroll g ann --name Bob --format jsonl");
    assert_row(0, "status", "refused");
    assert_has(printed.err, "ann: the video seems to show several people");
}

/* Each person's first photos follow each other, drifting and noisy; the second person is not
 * enrolled. */
static void real_people_are_told_apart(void **state)
{
    (void)state;
    shell(0,
          "ln -s '%s' faces\n"
          "for s in s01 s03 s07 s09 s11; do\n"
          "  set -- faces/$s/*; spectroface enroll g $1 --name $s\n"
          "done",
          test_data("caltech"));
    shell(0, "for s in s03 s05 s07; do set -- faces/$s/*; cat $2 $3 $4; done |\n"
             "ffmpeg -v error -f image2pipe -c:v mjpeg -i - -vf scale=600:400,setsar=1 -pix_fmt "
             "gray photos.y4m\n"
             "ffmpeg -v error -r 1 -i photos.y4m -vf 'fps=25,"
             "pad=760:540:80:60,crop=640:480:30+30*sin(3*t):30,noise=alls=8:allf=t' "
             "-pix_fmt yuv420p -f yuv4mpegpipe - | spectroface watch g --format jsonl --start "
             "2025-03-31");
    assert_events("arrive s03, leave s03, arrive null, *leave null, arrive s07, leave s07");
    assert_that(json_array_size(printed.rows) <= 8);
}

/* Each of ORL's people shows their other nine photos, four frames each, with a gap to the next. */
static void real_strangers_get_no_name_however_many_photos_they_show(void **state)
{
    (void)state;
    shell(0,
          "ln -s '%s' faces; mkdir staff\n"
          "for s in $(seq 20); do cp faces/s$s/1.pgm staff/s$s.pgm; done\n"
          "spectroface enroll g staff > /dev/null\n"
          "(printf 'P5 92 112 255 '; head -c 10304 /dev/zero) > gap\n"
          "for s in $(seq 40); do cat faces/s$s/{2..10}.pgm gap gap gap gap gap gap gap; done |\n"
          "ffmpeg -v error -f pgm_pipe -framerate 2.5 -i - -vf pad=200:200:54:44:gray,fps=10 "
          "-f yuv4mpegpipe - | spectroface watch g --format jsonl --start 2025-03-31",
          test_data("orl"));
    bool matched[40] = {false};
    int members = 0, wrong = 0;
    for (size_t i = 0; i < json_array_size(printed.rows); i++) {
        int person = (int)row_number(i, "frame") / 64;
        if (!g_str_equal(row_text(i, "status"), "match") || matched[person])
            continue;
        matched[person] = true;
        ++*(strtol(row_text(i, "name") + 1, NULL, 10) == person + 1 ? &members : &wrong);
    }
    assert_in_range(members, 18, 20);
    assert_int_equal(wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_file_gives_offsets_in_each_format),
        program_test(a_pipe_has_the_clock),
        program_test(a_gap_in_a_film_is_not_spent_at_the_door),
        program_test(a_print_is_a_spoof_with_no_name),
        program_test(failures_are_reported_and_visits_closed),
        program_test(a_cropped_gallery_takes_upright_frames_as_faces),
        program_test(enroll_takes_a_video),
        program_test(real_people_are_told_apart),
        program_test(real_strangers_get_no_name_however_many_photos_they_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
