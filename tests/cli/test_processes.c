/* Signals, terminals and several processes at once. */
#define _GNU_SOURCE /* NOLINT: for pseudo-terminals */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "support/program.h"

/* Three commits, and more lines than a pipe holds: until they are read, the program cannot end. */
enum { MANY = 3001 };

static void write_long_list(int length)
{
    write_crop("a.pgm", 1, 0);
    shell(0, "seq -f 'a.pgm;person %%g' %d > list.csv", length);
}

/* Signals the command once it has printed something, and gives how it ended. */
static int stop_midway(const char *command, int signal_number)
{
    FILE *out;
    int err = open("err", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    GPid process = program_start(&out, err, command);
    close(err);
    assert_that(ungetc(getc(out), out) != EOF && kill(process, signal_number) == 0);
    return program_finish(process, out);
}

static size_t people_in_sound_gallery(void)
{
    shell(0, "spectroface info g.db --check --format jsonl");
    return (size_t)row_number(0, "people");
}

static void a_stopped_enrolment_keeps_what_it_reported_and_can_be_repeated(void **state)
{
    (void)state;
    const char *command =
        "spectroface enroll g.db list.csv --cropped --allow-lookalikes --format jsonl";
    write_long_list(MANY);
    assert_int_equal(stop_midway(command, SIGINT), 128 + SIGINT);
    size_t reported = json_array_size(printed.rows);
    assert_in_range(reported, 1, MANY - 1);
    assert_int_equal(people_in_sound_gallery(), reported);
    shell(0, "grep -qx 'spectroface: interrupted' err; test ! -e g.db-journal; rm g.db");

    assert_int_equal(stop_midway(command, SIGKILL), -SIGKILL);
    reported = json_array_size(printed.rows);
    size_t kept = people_in_sound_gallery();
    assert_in_range(kept, reported, MANY - 1);
    shell(0, "%s", command);
    assert_row(kept - 1, "status", "unchanged");
    assert_row(kept, "status", "enrolled");
    assert_int_equal(people_in_sound_gallery(), MANY);
}

static void identify_stops_between_lines(void **state)
{
    (void)state;
    write_long_list(MANY);
    shell(0, "spectroface enroll g.db a.pgm --cropped");
    assert_int_equal(stop_midway("spectroface identify g.db list.csv --format jsonl", SIGTERM),
                     128 + SIGTERM);
    assert_in_range(json_array_size(printed.rows), 1, MANY - 1);
    assert_that(g_str_has_suffix(printed.out, "}\n"));
}

/* Interrupts a command that waits for a photo from a named pipe. Gives how it ended. */
static int interrupt_while_stuck(int times, int milliseconds_apart)
{
    FILE *out;
    int photo = open("pipe", O_RDWR | O_CLOEXEC), unread = 1;
    assert_that(photo >= 0 && write(photo, "P", 1) == 1);
    GPid process = program_start(&out, -1, "spectroface detect pipe");
    while (ioctl(photo, FIONREAD, &unread) == 0 && unread > 0)
        g_usleep(1000);
    struct pollfd ended = {.fd = fileno(out)};
    do
        assert_that(kill(process, SIGINT) == 0);
    while (--times > 0 && poll(&ended, 1, milliseconds_apart) == 0);
    close(photo);
    return program_finish(process, out);
}

static void insisting_ends_it_but_an_echo_of_the_signal_does_not(void **state)
{
    (void)state;
    shell(0, "mkfifo pipe");
    assert_int_equal(interrupt_while_stuck(2, 5), 128 + SIGINT);
    assert_int_equal(interrupt_while_stuck(100, 100), -SIGINT);
}

static void a_named_pipes_writer_may_come_late(void **state)
{
    (void)state;
    write_long_list(1);
    shell(0, "mkfifo late; (sleep 0.3; timeout 9 cp a.pgm late) & spectroface enroll late.db late "
             "--cropped");
}

/* What a command writes to a terminal on standard error, when its reader is slow. */
static void run_on_terminal(char *seen, size_t size, const char *command)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_that(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int err = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
    FILE *out;
    GPid process = program_start(&out, err, command);
    close(err);
    assert_that(ungetc(getc(out), out) != EOF);
    g_usleep(G_USEC_PER_SEC / 3);
    assert_int_equal(program_finish(process, out), 0);
    size_t length = 0;
    for (ssize_t got; (got = read(terminal, seen + length, size - 1 - length)) > 0;)
        length += (size_t)got;
    seen[length] = '\0';
    close(terminal);
}

static void progress_shows_on_a_terminal_only(void **state)
{
    (void)state;
    write_long_list(1100);
    g_setenv("TERM", "xterm", true);
    shell(0, "spectroface enroll g.db a.pgm --cropped");
    char seen[65536];
    run_on_terminal(seen, sizeof seen, "spectroface identify g.db list.csv --format jsonl");
    assert_rows(1100);
    assert_has(seen, "\rIdentifying [");
    assert_that(g_str_has_suffix(seen, "\r\033[K"));
    run_on_terminal(seen, sizeof seen, "spectroface identify g.db list.csv --format jsonl --quiet");
    assert_string_equal(seen, "");
    shell(0, "spectroface identify g.db list.csv --format jsonl | { sleep 0.4; cat; }");
    assert_string_equal(printed.err, "");
}

static void several_processes_create_enrol_and_identify_at_once(void **state)
{
    (void)state;
    write_people("in", 6, 0, 4);
    shell(0, "for person in p1 p2 p3 p4 p5 p6; do\n"
             "  for photo in in/$person/*; do\n"
             "    spectroface enroll g.db $photo --name $person --cropped --threads 1 > /dev/null\n"
             "    spectroface identify g.db $photo --closed-set --format jsonl | grep -q "
             "\"\\\"name\\\":\\\"$person\\\",.*box\"\n"
             "  done & jobs+=($!)\n"
             "done\n"
             "for job in \"${jobs[@]}\"; do wait $job; done");
    assert_int_equal(people_in_sound_gallery(), 6);
    assert_that(row_number(0, "photos") == 24);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_stopped_enrolment_keeps_what_it_reported_and_can_be_repeated),
        program_test(identify_stops_between_lines),
        program_test(insisting_ends_it_but_an_echo_of_the_signal_does_not),
        program_test(a_named_pipes_writer_may_come_late),
        program_test(progress_shows_on_a_terminal_only),
        program_test(several_processes_create_enrol_and_identify_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
