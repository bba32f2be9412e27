/* What every cmocka test includes. */
#ifndef SPF_TESTS_TEST_H
#define SPF_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <spectroface.h>
#include <stdio.h>
#include <string.h>

#include "core/random.h"

/* Unlike cmocka's own, these are known not to return on failure, which the analyser needs. */
_Noreturn void test_fail(const char *what, const char *detail, const char *file, int line);

#define assert_that(condition)                                                                     \
    ((condition) ? (void)0 : test_fail(#condition, "does not hold", __FILE__, __LINE__))
#define assert_ok(call)                                                                            \
    ((call) == SPF_OK ? (void)0 : test_fail(#call, spf_last_error(), __FILE__, __LINE__))

/* The call fails with this status, and its message contains these words. */
#define assert_fails(call, status, words)                                                          \
    ((call) == (status) && strstr(spf_last_error(), words)                                         \
         ? (void)0                                                                                 \
         : test_fail(#call " should give " #status, spf_last_error(), __FILE__, __LINE__))

/* Paths are on loan until 16 more have been asked for. */

/* A path in the data folder. If nothing is there the test is skipped, or in CI fails. */
const char *test_data(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Tests start with no models in sight, whatever is installed. This shows the library and the
 * programs those beside the data folder, or skips the test as test_data() does. */
void test_use_models(void);
void test_hide_models(void);

/* spf_method_at(), with the models in sight for just the method that needs them. */
bool test_method_at(spf_method_info *out, size_t index);

/* A path in a folder that is empty at the program's start and removed at its end. */
const char *test_scratch(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A whole file, with a NUL after it, for free(). `size` may be NULL. */
char *test_read_file(const char *path, size_t *size);
void test_write_file(const char *path, const void *bytes, size_t size);

/* Runs `work` again and again, failing its first allocation, then its second, and so on, until it
 * needs no more. It must then succeed, and before that succeed or give SPF_ERR_MEMORY. It must run
 * on one thread. Leaks show under AddressSanitizer. */
void test_each_allocation(spf_status (*work)(void *context), void *context);

#endif
