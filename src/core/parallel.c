/* The library's only use of OpenMP. Without it everything runs on the caller's thread. */
#include "core/parallel.h"

#include <stdatomic.h>
#include <string.h>
#ifdef _OPENMP
#include <omp.h>
#endif

#include "core/error.h"
#include "core/util.h"

enum { MAX_THREADS = 1024 };

size_t spf_parallel_width(const spf_runtime *runtime)
{
#ifdef _OPENMP
    if (runtime && !omp_in_parallel())
        return (size_t)(runtime->threads ? runtime->threads : omp_get_max_threads());
#endif
    (void)runtime;
    return 1;
}

static spf_status run_on_threads(int threads, size_t count, spf_task_fn *task, void *context)
{
    atomic_size_t first_failed = count;
    spf_status status = SPF_OK;
    char message[SPF_ERROR_SIZE];
    (void)threads;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (size_t i = 0; i < count; i++) {
        spf_status outcome = i < first_failed ? task(context, i) : SPF_OK;
        if (outcome == SPF_OK)
            continue;
#pragma omp critical(spf_failure)
        if (i < first_failed) {
            first_failed = i;
            status = outcome;
            memcpy(message, spf_last_error(), sizeof message);
        }
    }
    return status == SPF_OK ? SPF_OK : SPF_FAIL(status, "%s", message);
}

spf_status spf_parallel_for(const spf_runtime *runtime, size_t count, spf_task_fn *task,
                            void *context)
{
    size_t width = spf_parallel_width(runtime);
    if (width > 1 && count > 1)
        return run_on_threads((int)SPF_MIN(width, count), count, task, context);
    for (size_t i = 0; i < count; i++)
        SPF_TRY(task(context, i));
    return SPF_OK;
}

spf_status spf_progress(const spf_runtime *runtime, size_t done, size_t total)
{
    if (runtime && runtime->progress && !runtime->progress(runtime->user, done, total))
        return SPF_FAIL(SPF_ERR_CANCELLED, "stopped on request");
    return SPF_OK;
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
