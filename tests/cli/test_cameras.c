/* watch on cameras: a real RTSP server on loopback, passwords, and sources that point elsewhere. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spectroface/video.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/film.h"
#include "support/program.h"

typedef struct camera {
    GPid process;
    FILE *out;
    long port;
} camera;

static camera start_camera(long port)
{
    camera started;
    g_autofree char *command = g_strdup_printf(
        "/usr/bin/python3 '%s/tests/cli/rtsp_camera.py' %ld door.jpg", SPF_SOURCE_DIR, port);
    started.process = program_start(&started.out, STDERR_FILENO, command);
    char line[32];
    assert_that(fgets(line, sizeof line, started.out));
    started.port = strtol(line, NULL, 10);
    return started;
}

static void stop_camera(camera running)
{
    assert_that(kill(running.process, SIGKILL) == 0);
    program_finish(running.process, running.out);
}

static void a_camera_that_stalls_or_restarts_is_opened_again(void **state)
{
    (void)state;
    film_make_gallery("g");
    film_append("door.y4m", FRAME({1, .x = 0}), 1);
    shell(0, "ffmpeg -v error -i door.y4m -q:v 1 -pix_fmt yuvj420p door.jpg");
    alarm(240);
    camera door = start_camera(0);
    shell(2, "spectroface watch g rtsp://ann:wr0ng@127.0.0.1:%ld/door", door.port);
    assert_has(printed.err, "refuses the user name or password");
    assert_null(strstr(printed.err, "wr0ng"));

    int errors[2];
    assert_that(pipe(errors) == 0);
    FILE *out, *err = fdopen(errors[0], "r");
    g_autofree char *command = g_strdup_printf(
        "spectroface watch g rtsp://ann:s3cret@127.0.0.1:%ld/door --format csv", door.port);
    GPid watch = program_start(&out, errors[1], command);
    program_await_line(out, "arrive,Person-01,match");

    assert_that(kill(door.process, SIGSTOP) == 0);
    assert_null(strstr(program_await_line(err, "no frame has come"), "s3cret"));
    program_await_line(out, "leave,Person-01,match");
    stop_camera(door);
    door = start_camera(door.port);
    program_await_line(err, "frames are coming");
    program_await_line(out, "arrive,Person-01,match");

    stop_camera(door);
    assert_null(strstr(program_await_line(err, "; reconnecting"), "s3cret"));
    program_await_line(out, "leave,Person-01,match");
    assert_that(kill(watch, SIGTERM) == 0);
    assert_int_equal(program_finish(watch, out), 0);
    fclose(err);
    close(errors[1]);
    alarm(0);
}

static void a_label_has_no_password(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"rtsp://ann:s3cret@cam:554/door", "rtsp://cam:554"},
        {"rtsps://ann:s3@cret@cam", "rtsps://cam"},
        {"rtsp://ann:s3/cret@cam/door", "rtsp://..."},
        {"rtsp://cam/user=ann&password=s3cret", "rtsp://cam"},
        {"rtsp://cam?password=s3@cret", "rtsp://..."},
        {"http://ann:s3cret@cam/", "http://cam"},
        {"ann:s3cret@cam/door", "cam"},
        {"rtsp:/ann:s3cret@cam", "..."},
        {"films/door.mp4", "films/door.mp4"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        char label[SPF_VIDEO_LABEL_SIZE];
        spf_video_label(label, cases[i][0]);
        assert_string_equal(label, cases[i][1]);
    }
}

static int listen_on_loopback(int *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_that(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 &&
                listen(listener, 8) == 0 &&
                getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    *port = ntohs(address.sin_port);
    return listener;
}

static void assert_nobody_called(int listener)
{
    assert_int_equal(poll(&(struct pollfd){.fd = listener, .events = POLLIN}, 1, 0), 0);
    close(listener);
}

static void a_playlist_opens_nothing(void **state)
{
    (void)state;
    film_make_gallery("g");
    film_append("door.y4m", FRAME({1, .x = 0}), 10);
    int port, listener = listen_on_loopback(&port);
    shell(0,
          "printf '#EXTM3U\\n#EXT-X-TARGETDURATION:1\\n#EXTINF:1,\\nhttp://127.0.0.1:%d/1.ts\\n"
          "#EXT-X-ENDLIST\\n' | tee list.m3u8 > list.mp4\n"
          "printf 'ffconcat version 1.0\\nfile door.y4m\\n' > list.avi",
          port);
    const char *sources[] = {"list.m3u8", "list.mp4", "list.avi", "- < list.m3u8"};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        shell(2, "spectroface watch g %s", sources[i]);
        assert_has(printed.err, "playlists are not followed");
    }
    shell(2, "spectroface watch g concat:door.y4m");
    assert_has(printed.err, "No such file");
    shell(2, "spectroface watch g http://ann:s3cret@127.0.0.1:%d/ 2>&1", port);
    assert_has(printed.out, "must start with rtsp://");
    shell(2, "spectroface watch rtsp://ann:s3cret@127.0.0.1:%d/ g", port);
    assert_null(strstr(printed.err, "s3cret"));
    shell(2, "spectroface enroll g http://ann:s3cret@127.0.0.1:%d/ --name Ann 2>&1", port);
    assert_null(strstr(printed.out, "s3cret"));
    assert_nobody_called(listener);
}

static void a_redirection_is_not_followed(void **state)
{
    (void)state;
    film_make_gallery("g");
    int port, named = listen_on_loopback(&port), other_port,
              other = listen_on_loopback(&other_port);
    alarm(120);
    FILE *out;
    g_autofree char *command = g_strdup_printf("spectroface watch g rtsp://127.0.0.1:%d/", port);
    int err = open("err", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    GPid watch = program_start(&out, err, command);
    int client = accept(named, NULL, NULL);
    char request[1024];
    assert_that(read(client, request, sizeof request) > 0);
    dprintf(client, "RTSP/1.0 302 Moved\r\nCSeq: 1\r\nLocation: rtsp://127.0.0.1:%d/\r\n\r\n",
            other_port);
    assert_int_equal(program_finish(watch, out), 2);
    shell(0, "grep redirects err");
    assert_nobody_called(other);
    close(client);
    close(named);
    close(err);
    alarm(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_camera_that_stalls_or_restarts_is_opened_again),
        program_test(a_label_has_no_password),
        program_test(a_playlist_opens_nothing),
        program_test(a_redirection_is_not_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
