/* Timing, memory, child processes and tables. Any failure ends the benchmark with a message. */
#ifndef SPF_BENCH_MEASURE_H
#define SPF_BENCH_MEASURE_H

#include <errno.h>
#include <math.h>
#include <spectroface.h>
#include <stdio.h>
#include <string.h>

#include "core/util.h"

_Noreturn void bench_fail(const char *what, const char *why);

#define BENCH_OK(call) ((call) == SPF_OK ? (void)0 : bench_fail(#call, spf_last_error()))
#define BENCH_SYSTEM(condition) ((condition) ? (void)0 : bench_fail(#condition, strerror(errno)))

/* Formats text that lasts as long as the program. */
const char *bench_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* With `cpu_time`, times are this process's and its children's CPU time and not the wall clock. */
void bench_clock_start(bool cpu_time);
bool bench_counts_cpu_time(void);
double bench_now(void);

/* Keeps this thread and its later children to one core, or frees them to use all. */
void bench_pin(bool one_core);

/* One round of a job calls work(context, 0 .. items - 1). */
typedef struct bench_job {
    void (*work)(void *context, size_t item);
    void *context;
    size_t items;
} bench_job;

typedef struct bench_time {
    double seconds; /* for one item: the median over rounds */
    double spread;  /* half the range of the middle rounds, over the median; NAN for one round */
} bench_time;

/* Times jobs against each other. They take turns, round by round, so that they share whatever else
 * the machine is doing. There are 3 to 31 rounds, as many as fit in about a quarter of a second. */
void bench_race(bench_time *out, const bench_job *jobs, size_t count);
void bench_race_at_least(bench_time *out, const bench_job *jobs, size_t count, size_t least_rounds);
bench_time bench_repeat(bench_job job);

/* One round, for work that is long or cannot be repeated. */
bench_time bench_once(bench_job job);

/* Cells of a table: "1.23 ms ±2%", "12.3x" and "45.6 MB". */
const char *bench_show_time(bench_time time);
const char *bench_show_ratio(bench_time slow, bench_time fast);
const char *bench_show_bytes(double bytes);

/* Starts a Markdown table. `columns`, like a row, has " | " between its cells. */
void bench_table(const char *title, const char *columns);
void bench_row(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The most that resident memory has grown since the last mark, in bytes. */
void bench_memory_mark(void);
double bench_memory_growth(void);

double bench_file_size(const char *path);

/* Runs the words of `program` followed by `arguments`, which are split at spaces. Its errors are
 * shown only if its status is above `worst`. */
void bench_spawn(const char *const *program, const char *arguments, int worst);

/* A job's work: runs the spectroface program. Status 1, a "no" or a refused photo, is no failure.
 */
void bench_command(void *arguments, size_t item);
bench_job bench_command_job(const char *arguments);

#endif
