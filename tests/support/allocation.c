/* Failing allocations on purpose. The linker sends the project's own calls here (--wrap). */
#include "support/test.h"

static _Thread_local size_t countdown; /* fails the allocation that takes it from 1 to 0 */

static bool fails(void)
{
    return countdown > 0 && --countdown == 0;
}

/* NOLINTBEGIN: the linker dictates these names. */
#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return fails() ? NULL : __real_##name arguments;                                           \
    }
WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
/* NOLINTEND */

void test_each_allocation(spf_status (*work)(void *context), void *context)
{
    for (size_t nth = 1;; nth++) {
        countdown = nth;
        spf_status status = work(context);
        bool failed_one = countdown == 0;
        countdown = 0;
        if (!failed_one) {
            assert_ok(status);
            assert_that(nth > 1);
            return;
        }
        if (status != SPF_ERR_MEMORY)
            assert_ok(status);
    }
}
