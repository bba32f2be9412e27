#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/error.h"
#include "core/parallel.h"
#include "support/test.h"

enum { TASKS = 500 };

static spf_status count_visit(void *context, size_t index)
{
    ((int *)context)[index]++;
    return SPF_OK;
}

static spf_status fail_from_100(void *context, size_t index)
{
    (void)context;
    return index < 100 ? SPF_OK : SPF_FAIL(SPF_ERR_LIMIT, "task %zu.", index);
}

static void each_task_runs_once_and_the_first_failure_is_reported(void **state)
{
    (void)state;
    for (int threads = 0; threads < 5; threads++) {
        spf_runtime runtime = {.threads = threads};
        int visits[TASKS] = {0};
        assert_ok(spf_parallel_for(&runtime, TASKS, count_visit, visits));
        for (size_t i = 0; i < TASKS; i++)
            assert_int_equal(visits[i], 1);
        assert_fails(spf_parallel_for(&runtime, TASKS, fail_from_100, NULL), SPF_ERR_LIMIT,
                     "task 100.");
    }
}

static bool visits_each_once(void)
{
    int visits[TASKS] = {0}, once = 0;
    spf_status status = spf_parallel_for(&(spf_runtime){.threads = 4}, TASKS, count_visit, visits);
    for (size_t i = 0; i < TASKS; i++)
        once += visits[i] == 1;
    return status == SPF_OK && once == TASKS;
}

/* The limit does not bind root. */
static bool forbid_threads(void)
{
    return (geteuid() != 0 || setuid(65534) == 0) &&
           setrlimit(RLIMIT_NPROC, &(struct rlimit){0, 0}) == 0 && fork() < 0;
}

static void a_forked_child_works_with_threads_or_with_none(void **state)
{
    (void)state;
    assert_true(visits_each_once());
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(!(visits_each_once() && forbid_threads() && visits_each_once()));
    }
    int outcome;
    assert_that(waitpid(child, &outcome, 0) == child && outcome == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once_and_the_first_failure_is_reported),
        cmocka_unit_test(a_forked_child_works_with_threads_or_with_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
