#include "workers.h"

#include "common/command.h"

typedef struct job {
    spf_status (*work)(void *context);
    void *context;
    GAsyncQueue *done;
    spf_status status;
    char *message;
} job;

static GThreadPool *pool;

static void run_job(void *pointer, void *unused)
{
    (void)unused;
    job *j = pointer;
    g_autoptr(GAsyncQueue) done = g_async_queue_ref(j->done);
    j->status = j->work(j->context);
    j->message = j->status == SPF_OK ? NULL : g_strdup(spf_last_error());
    g_async_queue_push(done, j);
}

spf_status workers_start(void)
{
    g_autoptr(GError) error = NULL;
    size_t count = cli_given.threads ? cli_given.threads : 2 * g_get_num_processors();
    pool = g_thread_pool_new(run_job, NULL, (int)count, true, &error);
    return error ? CLI_FAIL(SPF_ERR_MEMORY, "%s", error->message) : SPF_OK;
}

void workers_stop(void)
{
    if (pool)
        g_thread_pool_free(g_steal_pointer(&pool), false, true);
}

spf_status workers_run(spf_status (*work)(void *context), void *context)
{
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    job j = {.work = work, .context = context, .done = done};
    g_thread_pool_push(pool, &j, NULL);
    g_async_queue_pop(done);
    g_autofree char *message = j.message;
    return message ? CLI_FAIL(j.status, "%s", message) : SPF_OK;
}
