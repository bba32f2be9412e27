/* Running independent tasks on several threads. */
#ifndef SPF_CORE_PARALLEL_H
#define SPF_CORE_PARALLEL_H

#include <spectroface/base.h>

typedef spf_status spf_task_fn(void *context, size_t index);

/* Runs task(context, 0 .. count - 1) in any order. After a failure it starts no later task, and
 * reports the failure with the lowest index, message included, as one thread would have. A call
 * from inside a task runs on that task's thread. `runtime` may be NULL, for one thread. */
spf_status spf_parallel_for(const spf_runtime *runtime, size_t count, spf_task_fn *task,
                            void *context);

/* How many threads spf_parallel_for() would use for many tasks. */
size_t spf_parallel_width(const spf_runtime *runtime);

/* Tells the runtime's callback, if any. SPF_ERR_CANCELLED if that asks to stop. */
spf_status spf_progress(const spf_runtime *runtime, size_t done, size_t total);

/* For public calls: SPF_ERR_ARGUMENT if a field is out of range. */
spf_status spf_runtime_check(const spf_runtime *runtime);

#endif
