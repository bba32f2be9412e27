/* What writers cost the searches of a gallery in a file. */
#include <glib.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fill.h"
#include "sections.h"

enum { PEOPLE = 2000, MANY_PEOPLE = 100000, IDLE_ROUNDS = 5, CHANGES = 41 };
static const double busy_seconds = 5;

static const char *const path = "shared.db";

static int ascending(const void *a, const void *b)
{
    return SPF_ORDER(*(const double *)a, *(const double *)b);
}

/* Sorts the values. */
static double quantile(double *values, size_t count, double share)
{
    qsort(values, count, sizeof *values, ascending);
    return values[(size_t)(share * (double)(count - 1))];
}

static const char *show_seconds(double seconds)
{
    return bench_show_time((bench_time){seconds, NAN});
}

static double time_search(const bench_search *search, size_t probe)
{
    double start = bench_now();
    bench_identify((void *)search, probe % BENCH_PROBES);
    return bench_now() - start;
}

/* In memory that the two processes share. */
typedef struct signals {
    atomic_bool stop;
    atomic_size_t commits;
} signals;

typedef struct writer {
    spf_gallery *gallery;
    const char *name;
    spf_face *face;
    int searching_core;
    signals *shared;
} writer;

/* It keeps off the searches' core, so that they show waits for the gallery and not for the CPU. */
static void *keep_writing(void *context)
{
    const writer *self = context;
    cpu_set_t cores;
    bench_pin(false);
    BENCH_SYSTEM(sched_getaffinity(0, sizeof cores, &cores) == 0);
    CPU_CLR((size_t)self->searching_core, &cores);
    BENCH_SYSTEM(CPU_COUNT(&cores) == 0 || sched_setaffinity(0, sizeof cores, &cores) == 0);
    for (; !self->shared->stop; self->shared->commits += 2) {
        BENCH_OK(spf_gallery_enroll(self->gallery, self->name, self->face));
        BENCH_OK(spf_gallery_remove(self->gallery, self->name));
    }
    return NULL;
}

static pid_t start_writing_process(writer self)
{
    fflush(stdout);
    pid_t child = fork();
    BENCH_SYSTEM(child >= 0);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        keep_writing(&self);
        _exit(0);
    }
    return child;
}

/* Gives each search's time over its probe's idle time, and sets the rate of commits. */
static GArray *search_among_writers(double *commits_a_second, const bench_search *search,
                                    const double *idle)
{
    signals *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    BENCH_SYSTEM(shared != MAP_FAILED);
    writer here = {search->gallery, "here", bench_detected(200), sched_getcpu(), shared};
    writer there = {search->gallery, "there", bench_detected(201), sched_getcpu(), shared};
    pid_t process = start_writing_process(there);
    GThread *thread = g_thread_new("writer", keep_writing, &here);
    GArray *ratios = g_array_new(false, false, sizeof(double));
    for (double end = bench_now() + busy_seconds; bench_now() < end;) {
        double ratio = time_search(search, ratios->len) / idle[ratios->len % BENCH_PROBES];
        g_array_append_val(ratios, ratio);
    }
    *commits_a_second = (double)shared->commits / busy_seconds;
    shared->stop = true;
    g_thread_join(thread);
    int outcome;
    BENCH_SYSTEM(waitpid(process, &outcome, 0) == process && outcome == 0);
    munmap(shared, sizeof *shared);
    return ratios;
}

static void show_among_writers(const char *method, const bench_search *search)
{
    double idle[BENCH_PROBES], rounds[BENCH_PROBES][IDLE_ROUNDS], commits;
    for (size_t i = 0; i < (size_t)BENCH_PROBES * IDLE_ROUNDS; i++)
        rounds[i % BENCH_PROBES][i / BENCH_PROBES] = time_search(search, i);
    for (size_t i = 0; i < BENCH_PROBES; i++)
        idle[i] = quantile(rounds[i], IDLE_ROUNDS, 0.5);
    g_autoptr(GArray) busy = search_among_writers(&commits, search, idle);
    double *ratios = (double *)busy->data;
    bench_row("`%s` | %s | %.0f | %u | %.2fx | %.2fx", method,
              show_seconds(quantile(idle, BENCH_PROBES, 0.5)), commits, busy->len,
              quantile(ratios, busy->len, 0.5), quantile(ratios, busy->len, 0.99));
}

/* Another handle makes the changes, so the search itself must catch up. */
static void show_after_changes(const char *method, const bench_search *search)
{
    spf_gallery *other = bench_open(path, method, SPF_ISA_BEST);
    double usual[CHANGES], added[CHANGES], removed[CHANGES];
    bench_identify_all((void *)search, 0);
    for (size_t i = 0; i < CHANGES; i++) {
        usual[i] = time_search(search, i);
        BENCH_OK(spf_gallery_enroll(other, "visitor", bench_detected(200)));
        added[i] = time_search(search, i) / usual[i];
        BENCH_OK(spf_gallery_remove(other, "visitor"));
        removed[i] = time_search(search, i) / usual[i];
    }
    spf_gallery_close(other);
    bench_row("`%s` | %s | %.2fx | %.2fx", method, show_seconds(quantile(usual, CHANGES, 0.5)),
              quantile(added, CHANGES, 0.5), quantile(removed, CHANGES, 0.5));
}

static void for_each_method(size_t people, void (*show)(const char *, const bench_search *))
{
    static const char *const methods[] = {"elastic", "network"};
    spf_face *probes[BENCH_PROBES];
    for (size_t i = 0; i < BENCH_PROBES; i++)
        probes[i] = bench_detected(100 + i);
    for (size_t i = 0; i < (spf_network_ready() ? 2U : 1U); i++) {
        bench_search search = {bench_open(path, methods[i], SPF_ISA_BEST), probes};
        bench_fill(search.gallery, methods[i], 0, people);
        show(methods[i], &search);
        spf_gallery_close(search.gallery);
        unlink(path);
    }
}

void bench_sharing(void)
{
    if (bench_counts_cpu_time()) {
        puts("\nSharing is skipped: waits need the wall clock.");
        return;
    }
    bench_table("Searching 2,000 people while a thread and another process enrol and remove",
                "Method | Idle search | Commits a second | Searches | Median, over idle | "
                "99th percentile, over idle");
    for_each_method(PEOPLE, show_among_writers);
    bench_table("The first search after a change, at 100,000 people",
                "Method | Usual search | After adding one | After removing one");
    for_each_method(MANY_PEOPLE, show_after_changes);
}
