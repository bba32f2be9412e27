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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once_and_the_first_failure_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
