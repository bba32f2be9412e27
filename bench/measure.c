#include "measure.h"

#include <fcntl.h>
#include <glib.h>
#include <malloc.h>
#include <sched.h>
#include <spawn.h>
#include <stdarg.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { LEAST_ROUNDS = 3, MOST_ROUNDS = 31, MOST_JOBS = 4 };
static const double race_seconds = 0.25;

static bool use_cpu_time;
static cpu_set_t all_cores;
static double marked_memory;

void bench_fail(const char *what, const char *why)
{
    fprintf(stderr, "spectroface-bench: %s: %s\n", what, why);
    exit(2);
}

const char *bench_text(const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return g_intern_string(text);
}

void bench_clock_start(bool cpu_time)
{
    use_cpu_time = cpu_time;
    BENCH_SYSTEM(sched_getaffinity(0, sizeof all_cores, &all_cores) == 0);
}

bool bench_counts_cpu_time(void)
{
    return use_cpu_time;
}

double bench_now(void)
{
    struct timespec time;
    struct rusage children = {0};
    clock_gettime(use_cpu_time ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &time);
    if (use_cpu_time)
        getrusage(RUSAGE_CHILDREN, &children);
    return (double)(time.tv_sec + children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
           1e-6 * (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) +
           1e-9 * (double)time.tv_nsec;
}

void bench_pin(bool one_core)
{
    cpu_set_t cores = all_cores;
    if (one_core) {
        CPU_ZERO(&cores);
        CPU_SET((size_t)sched_getcpu(), &cores);
    }
    BENCH_SYSTEM(sched_setaffinity(0, sizeof cores, &cores) == 0);
}

bench_time bench_once(bench_job job)
{
    double start = bench_now();
    for (size_t item = 0; item < job.items; item++)
        job.work(job.context, item);
    return (bench_time){(bench_now() - start) / (double)job.items, NAN};
}

static int ascending(const void *a, const void *b)
{
    return SPF_ORDER(*(const double *)a, *(const double *)b);
}

void bench_race(bench_time *out, const bench_job *jobs, size_t count)
{
    bench_race_at_least(out, jobs, count, LEAST_ROUNDS);
}

void bench_race_at_least(bench_time *out, const bench_job *jobs, size_t count, size_t least_rounds)
{
    g_assert(count <= MOST_JOBS && least_rounds > 0 && least_rounds <= MOST_ROUNDS);
    double seconds[MOST_JOBS][MOST_ROUNDS], end = bench_now() + race_seconds;
    size_t rounds = 0;
    for (; rounds < least_rounds || (rounds < MOST_ROUNDS && bench_now() < end); rounds++)
        for (size_t i = 0; i < count; i++)
            seconds[i][rounds] = bench_once(jobs[i]).seconds;
    for (size_t i = 0; i < count; i++) {
        double *sorted = seconds[i];
        qsort(sorted, rounds, sizeof *sorted, ascending);
        double median = sorted[rounds / 2];
        double range = sorted[rounds - 1 - rounds / 4] - sorted[rounds / 4];
        out[i] = (bench_time){median, range / 2 / median};
    }
}

bench_time bench_repeat(bench_job job)
{
    bench_time time;
    bench_race(&time, &job, 1);
    return time;
}

static const char *three_digits(double value)
{
    return bench_text("%.*f", value < 10 ? 2 : value < 100 ? 1 : 0, value);
}

const char *bench_show_time(bench_time time)
{
    static const char *const units[] = {"s", "ms", "µs", "ns"};
    size_t unit = 0;
    for (; time.seconds < 1 && unit + 1 < SPF_COUNT(units); unit++)
        time.seconds *= 1000;
    const char *spread = isnan(time.spread) ? "" : bench_text(" ±%.0f%%", 100 * time.spread);
    return bench_text("%s %s%s", three_digits(time.seconds), units[unit], spread);
}

const char *bench_show_ratio(bench_time slow, bench_time fast)
{
    return bench_text("%sx", three_digits(slow.seconds / fast.seconds));
}

const char *bench_show_bytes(double bytes)
{
    return bytes < 1e6 ? bench_text("%s kB", three_digits(bytes / 1e3))
                       : bench_text("%s MB", three_digits(bytes / 1e6));
}

void bench_table(const char *title, const char *columns)
{
    printf("\n### %s\n\n| %s |\n|---|", title, columns);
    for (const char *bar = columns; (bar = strchr(bar, '|')); bar++)
        fputs("---|", stdout);
    putchar('\n');
}

void bench_row(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("| ", stdout);
    vprintf(format, arguments);
    puts(" |");
    fflush(stdout);
    va_end(arguments);
}

static double peak_memory(void)
{
    char *status = NULL;
    BENCH_SYSTEM(g_file_get_contents("/proc/self/status", &status, NULL, NULL));
    const char *line = strstr(status, "VmHWM:");
    BENCH_SYSTEM(line);
    double bytes = 1024 * strtod(line + strlen("VmHWM:"), NULL);
    g_free(status);
    return bytes;
}

/* Freed memory is given back first, or reusing it would not count. Writing 5 to clear_refs sets the
 * peak to what is resident now. */
void bench_memory_mark(void)
{
    malloc_trim(0);
    int file = open("/proc/self/clear_refs", O_WRONLY);
    BENCH_SYSTEM(file >= 0 && write(file, "5", 1) == 1 && close(file) == 0);
    marked_memory = peak_memory();
}

double bench_memory_growth(void)
{
    return peak_memory() - marked_memory;
}

double bench_file_size(const char *path)
{
    struct stat file;
    BENCH_SYSTEM(stat(path, &file) == 0);
    return (double)file.st_size;
}

void bench_spawn(const char *const *program, const char *arguments, int worst)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) split = g_strsplit(arguments, " ", 0);
    g_strv_builder_addv(builder, (const char **)program);
    g_strv_builder_addv(builder, (const char **)split);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "errors.txt",
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child;
    errno = posix_spawn(&child, words[0], &files, NULL, words, environ);
    int status = 0;
    BENCH_SYSTEM(errno == 0 && waitpid(child, &status, 0) == child);
    if (!WIFEXITED(status) || WEXITSTATUS(status) > worst) {
        char *errors = NULL;
        BENCH_SYSTEM(g_file_get_contents("errors.txt", &errors, NULL, NULL));
        bench_fail(arguments, errors);
    }
    posix_spawn_file_actions_destroy(&files);
}

void bench_command(void *arguments, size_t item)
{
    (void)item;
    bench_spawn((const char *[]){SPF_PROGRAM, NULL}, bench_text("%s --quiet", (char *)arguments),
                1);
}

bench_job bench_command_job(const char *arguments)
{
    return (bench_job){bench_command, (void *)arguments, 1};
}
