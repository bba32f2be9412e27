/* watch as it runs at a door: on a live pipe, while the gallery changes, and storing visits. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spectroface/attendance.h>
#include <unistd.h>

#include "support/film.h"
#include "support/people.h"
#include "support/program.h"

static void send(int pipe, const char *path)
{
    size_t size;
    char *bytes = test_read_file(path, &size);
    assert_that(write(pipe, bytes, size) == (ssize_t)size);
    free(bytes);
}

/* Stops the program for two seconds, while ten more frames pile up. Gives what it remarked. */
static char *remarks_after_a_stop(const char *command)
{
    FILE *out;
    int err = open("err", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    GPid process = program_start(&out, err, command);
    int pipe = open("pipe", O_WRONLY | O_CLOEXEC);
    send(pipe, "start.y4m");
    program_await_line(out, "arrive");
    assert_that(kill(process, SIGSTOP) == 0);
    sleep(2);
    assert_that(kill(process, SIGCONT) == 0);
    send(pipe, "more");
    close(pipe);
    close(err);
    assert_int_equal(program_finish(process, out), 0);
    return test_read_file("err", NULL);
}

static void a_late_reader_drops_frames_of_a_camera_and_not_of_a_recording(void **state)
{
    (void)state;
    film_make_gallery("g");
    film_append("start.y4m", FRAME({1, .x = 0}), 10);
    shell(0, "mkfifo pipe; tail -n +2 start.y4m > more");
    char *remarks = remarks_after_a_stop("spectroface watch g pipe --format jsonl");
    assert_has(remarks, "frames to keep up");
    free(remarks);
    remarks = remarks_after_a_stop("spectroface watch g pipe --format jsonl --start 2025-03-31");
    assert_null(strstr(remarks, "frames to keep up"));
    free(remarks);
}

typedef struct live_watch {
    GPid process;
    FILE *out, *err;
    int pipe;
} live_watch;

/* Watches the gallery g through a pipe, until person 1 has arrived. The file `more` has a further
 * second of them. */
static live_watch start_live(const char *command)
{
    film_append("start.y4m", FRAME({1, .x = 0}), FILM_RATE);
    shell(0, "mkfifo pipe; tail -n +2 start.y4m > more");
    alarm(120);
    int errors[2];
    assert_that(pipe(errors) == 0);
    live_watch w = {.err = fdopen(errors[0], "r")};
    w.process = program_start(&w.out, errors[1], command);
    close(errors[1]);
    setvbuf(w.out, NULL, _IONBF, 0); /* so that poll() sees each line */
    w.pipe = open("pipe", O_WRONLY | O_CLOEXEC);
    send(w.pipe, "start.y4m");
    program_await_line(w.out, "arrive,Person-01,match");
    return w;
}

static void stop_live(live_watch w, int signal_number)
{
    assert_that(kill(w.process, signal_number) == 0);
    assert_int_equal(program_finish(w.process, w.out), 0);
    close(w.pipe);
    fclose(w.err);
    alarm(0);
}

/* Sends frames until a line has these words, since a busy machine may drop any number of them. */
static void send_until(const live_watch *w, const char *words)
{
    do {
        while (poll(&(struct pollfd){.fd = fileno(w->out), .events = POLLIN}, 1, 200) == 0)
            send(w->pipe, "more");
    } while (!strstr(program_await_line(w->out, ""), words));
}

/* Each line is read while the pipe is still open, so it must have been flushed. */
static void a_live_pipe_follows_the_gallery_until_ctrl_c(void **state)
{
    (void)state;
    film_make_gallery("g");
    live_watch w = start_live("spectroface watch g pipe --format csv --quiet");
    shell(0, "spectroface remove g Person-01");
    send_until(&w, "arrive,,unknown");
    shell(0, "spectroface enroll g - --name '=Ann' < start.y4m");
    send_until(&w, "arrive,'=Ann,match");
    assert_that(write(w.pipe, "FRAME\nhalf", 10) == 10);
    stop_live(w, SIGINT);
    assert_has(printed.out, "leave,'=Ann,match");
}

/* The new gallery has the same faces under other names and numbers. */
static void a_gallery_that_is_replaced_or_removed_is_followed(void **state)
{
    (void)state;
    film_make_gallery("g");
    spf_gallery *other = test_open("new", SPF_OPEN_CREATE, NULL);
    film_enroll(other, 2, 3);
    film_enroll(other, 1, 1);
    assert_ok(spf_gallery_rename(other, test_name(1), "Ann", false));
    spf_gallery_close(other);
    shell(0, "cp g old");
    live_watch w = start_live("spectroface watch g pipe --format csv --quiet");
    shell(0, "cp new g");
    send_until(&w, "arrive,Ann,match");
    shell(0, "rm g");
    send_until(&w, "leave,Ann,match");
    program_await_line(w.err, "nobody is recognised");
    shell(0, "mv old g");
    send_until(&w, "arrive,Person-01,match");
    stop_live(w, SIGTERM);
}

static void add_visit(void *visits, const spf_visit *visit)
{
    g_array_append_val(visits, *visit);
}

static GArray *stored_visits(void)
{
    GArray *visits = g_array_new(false, false, sizeof(spf_visit));
    spf_gallery *gallery = test_open("g", SPF_OPEN_READ, NULL);
    assert_ok(spf_gallery_visits(gallery, 0, 0, INT64_C(1) << 47, add_visit, visits));
    spf_gallery_close(gallery);
    return visits;
}

static void a_hangup_ends_and_stores_the_open_visit(void **state)
{
    (void)state;
    film_make_gallery("g");
    signal(SIGHUP, SIG_DFL); /* in case the tests run under nohup */
    live_watch w =
        start_live("spectroface watch g pipe --format csv --door front --start 2025-03-31");
    g_autoptr(GArray) at_arrival = stored_visits();
    assert_int_equal(at_arrival->len, 1);
    send(w.pipe, "more");
    stop_live(w, SIGHUP);
    assert_has(printed.out, "leave,Person-01,match");
    g_autoptr(GArray) visits = stored_visits();
    assert_int_equal(visits->len, 1);
    assert_that(g_array_index(visits, spf_visit, 0).last >
                g_array_index(at_arrival, spf_visit, 0).last);
}

static void a_film_fed_twice_stores_its_visit_once(void **state)
{
    (void)state;
    film_make_gallery("g");
    film_append("door.y4m", FRAME({0}), 5);
    film_append("door.y4m", FRAME({1, .x = 0}), 25);
    shell(2, "spectroface watch g door.y4m --door front");
    assert_has(printed.err, "--start");
    shell(0, "spectroface rename g Person-01 --new-id 007\n"
             "spectroface attendance g --set-zone Asia/Tokyo > /dev/null\n"
             "for start in 1970-01-02T00:00:00Z 1970-01-02T09:00; do\n"
             "  spectroface watch g door.y4m --door front --format jsonl --start $start\n"
             "done");
    assert_has(printed.err, "Liveness is not checked");
    assert_row(0, "id", "007");
    assert_that(row_number(0, "person") == 1 && json_is_null(row_field(0, "live")));
    g_autoptr(GArray) visits = stored_visits();
    assert_int_equal(visits->len, 1);
    spf_visit visit = g_array_index(visits, spf_visit, 0);
    assert_that(visit.person == 1 && visit.first == 86400200 && visit.last == 86401160);
    assert_string_equal(visit.door, "front");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_late_reader_drops_frames_of_a_camera_and_not_of_a_recording),
        program_test(a_live_pipe_follows_the_gallery_until_ctrl_c),
        program_test(a_gallery_that_is_replaced_or_removed_is_followed),
        program_test(a_hangup_ends_and_stores_the_open_visit),
        program_test(a_film_fed_twice_stores_its_visit_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
