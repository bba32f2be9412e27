#include "common/console.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "common/command.h"
#include "common/text.h"

/* Microseconds until the bar first shows, and between its redraws. */
enum { BAR_DELAY = 300000, BAR_PERIOD = 100000 };

enum { INSISTING_MILLISECONDS = 500 };

static atomic_int caught_signal;
static bool failed, said_yes;
static int output_error; /* the first errno that standard output gave */

static struct {
    const char *label; /* NULL while no bar is wanted */
    size_t total;
    gint64 started, due;
    bool drawn;
} bar;

static void say(const char *prefix, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *hidden = cli_text_without_passwords(message);
    g_autofree char *printable = cli_text_printable(hidden);
    cli_progress_clear();
    cli_flush_output(); /* keeps the order where both streams go to one place */
    fprintf(stderr, "%s%s\n", prefix, printable);
}

void cli_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say("spectroface: ", format, arguments);
    va_end(arguments);
    failed = true;
}

void cli_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say("spectroface: warning: ", format, arguments);
    va_end(arguments);
}

void cli_remark(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!cli_given.quiet)
        say("", format, arguments);
    va_end(arguments);
}

void cli_say_yes(void)
{
    said_yes = true;
}

void cli_progress_clear(void)
{
    if (bar.drawn)
        fputs("\r\033[K", stderr);
    bar.drawn = false;
}

void cli_progress_start(const char *label, size_t total)
{
    cli_progress_clear();
    bool capable = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    bar.label = capable && !cli_given.quiet ? label : NULL;
    bar.total = total;
    bar.started = g_get_monotonic_time();
    bar.due = bar.started + BAR_DELAY;
}

static void draw_bar(size_t done, size_t total)
{
    gint64 now = g_get_monotonic_time();
    if (!bar.label || done == 0 || done >= total || now < bar.due)
        return;
    static const char full[] = "########################";
    const int length = sizeof full - 1;
    double share = (double)done / (double)total;
    long left = (long)((double)(now - bar.started) / G_USEC_PER_SEC * (1 - share) / share);
    char line[160];
    snprintf(line, sizeof line, "%s [%-*.*s] %zu of %zu, %ld:%02ld left", bar.label, length,
             (int)(share * length), full, done, total, left / 60, left % 60);

    /* A line that wrapped could not be cleared. */
    struct winsize window;
    bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    fprintf(stderr, "\r%.*s\033[K", known ? window.ws_col - 1 : 79, line);
    bar.drawn = true;
    bar.due = now + BAR_PERIOD;
}

void cli_progress(size_t done)
{
    draw_bar(done, bar.total);
}

static bool on_progress(void *user, size_t done, size_t total)
{
    (void)user;
    if (bar.total == 0)
        draw_bar(done, total);
    return !cli_interrupted();
}

spf_runtime cli_runtime(void)
{
    return (spf_runtime){(int)cli_given.threads, (spf_isa)cli_given.isa, on_progress, NULL};
}

/* timeout(1) sends each signal twice, so only a later one counts as insisting. */
static void on_signal(int number)
{
    static atomic_llong first_milliseconds;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long milliseconds = now.tv_sec * 1000LL + now.tv_nsec / 1000000;
    if (!caught_signal) {
        first_milliseconds = milliseconds;
        caught_signal = number;
    } else if (milliseconds - first_milliseconds > INSISTING_MILLISECONDS) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void cli_catch_signals(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* as it stays under nohup */
        sigaction(SIGHUP, &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* a file past its limit is then a write error like a full disk */
}

bool cli_interrupted(void)
{
    return caught_signal != 0;
}

void cli_flush_output(void)
{
    if (fflush(stdout) != 0 && !output_error)
        output_error = errno;
}

static spf_status check_output(void)
{
    cli_flush_output();
    if (!ferror(stdout))
        return SPF_OK;
    return CLI_FAIL(SPF_ERR_IO, "cannot write to standard output: %s",
                    strerror(output_error ? output_error : EIO));
}

spf_status cli_may_continue(void)
{
    CLI_TRY(check_output());
    return cli_interrupted() ? CLI_FAIL(SPF_ERR_CANCELLED, "interrupted") : SPF_OK;
}

int cli_finish(spf_status status, bool asks)
{
    cli_progress_clear();
    if (status == SPF_ERR_CANCELLED && cli_interrupted()) {
        cli_error("interrupted");
        return 128 + caught_signal;
    }
    if (status != SPF_OK || check_output() != SPF_OK)
        cli_error("%s", spf_last_error());
    if (failed)
        return CLI_EXIT_FAILED;
    return asks && !said_yes ? CLI_EXIT_NO : CLI_EXIT_DONE;
}
