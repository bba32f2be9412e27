/* Running tasks on several threads.
 *
 * Each call starts its own threads and joins them. That costs some tens of microseconds, and leaves
 * no pool that a forked child would wait for. The caller works too, so a thread that cannot start
 * only makes the call slower. */
#define _GNU_SOURCE /* NOLINT: for sched_getaffinity() */
#include "core/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "core/error.h"
#include "core/util.h"

enum { MAX_THREADS = 1024 };

static _Thread_local bool in_task;     /* beside other threads' tasks */
static _Thread_local bool in_callback; /* whose caller may hold what other threads would need */
static _Thread_local bool is_worker;

static size_t usable_cores(void)
{
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)SPF_CLAMP(cores, 1, MAX_THREADS);
}

size_t spf_parallel_width(const spf_runtime *runtime)
{
    if (!runtime || in_task || in_callback)
        return 1;
    return runtime->threads ? (size_t)runtime->threads : usable_cores();
}

typedef struct team {
    spf_task_fn *task;
    void *context;
    atomic_size_t next;
    atomic_size_t end;    /* the count, or the lowest index that has failed */
    pthread_mutex_t lock; /* for recording a failure */
    spf_status status;
    char message[SPF_ERROR_SIZE];
} team;

static void record_failure(team *all, size_t index, spf_status status)
{
    pthread_mutex_lock(&all->lock);
    if (index < all->end) {
        all->end = index;
        all->status = status;
        memcpy(all->message, spf_last_error(), sizeof all->message);
    }
    pthread_mutex_unlock(&all->lock);
}

static void take_tasks(team *all)
{
    in_task = true;
    for (size_t index; (index = all->next++) < all->end;) {
        spf_status status = all->task(all->context, index);
        if (status != SPF_OK)
            record_failure(all, index, status);
    }
    in_task = false;
}

static void *run_worker(void *all)
{
    is_worker = true;
    take_tasks(all);
    return NULL;
}

/* Gives how many started. Signals from outside stay with the program's own threads. */
static size_t start_workers(pthread_t *workers, size_t count, team *all)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGPIPE};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < SPF_COUNT(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    size_t started = 0;
    while (started < count && pthread_create(&workers[started], NULL, run_worker, all) == 0)
        started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static spf_status run_on_threads(size_t threads, size_t count, spf_task_fn *task, void *context)
{
    team all = {task, context, .end = count, .lock = PTHREAD_MUTEX_INITIALIZER};
    pthread_t workers[MAX_THREADS];
    size_t started = start_workers(workers, threads - 1, &all);
    take_tasks(&all);
    while (started > 0)
        pthread_join(workers[--started], NULL);
    pthread_mutex_destroy(&all.lock);
    return all.status == SPF_OK ? SPF_OK : SPF_FAIL(all.status, "%s", all.message);
}

spf_status spf_parallel_for(const spf_runtime *runtime, size_t count, spf_task_fn *task,
                            void *context)
{
    SPF_REQUIRE(task);
    SPF_TRY(runtime ? spf_runtime_check(runtime) : SPF_OK);
    size_t width = count > 1 ? spf_parallel_width(runtime) : 1;
    if (width > 1)
        return run_on_threads(SPF_MIN(width, count), count, task, context);
    for (size_t i = 0; i < count; i++)
        SPF_TRY(task(context, i));
    return SPF_OK;
}

spf_status spf_progress(const spf_runtime *runtime, size_t done, size_t total)
{
    if (!runtime || !runtime->progress || is_worker || in_callback)
        return SPF_OK;
    in_callback = true;
    bool go_on = runtime->progress(runtime->user, done, total);
    in_callback = false;
    return go_on ? SPF_OK : SPF_FAIL(SPF_ERR_CANCELLED, "stopped on request");
}

spf_status spf_runtime_check(const spf_runtime *runtime)
{
    if (runtime->threads < 0 || runtime->threads > MAX_THREADS)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "threads must be 0 to %d, not %d", MAX_THREADS,
                        runtime->threads);
    if (!spf_isa_name(runtime->isa))
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%d is not an instruction set", (int)runtime->isa);
    return SPF_OK;
}
