/* The harness that checks vector kernels against their scalar twins. */
#ifndef SPF_TESTS_CHECK_H
#define SPF_TESTS_CHECK_H

#include <spectroface/base.h>

#include "core/random.h"

/* Each check_NAME.c defines this. It is called for every vector target that the CPU has, twice:
 * with check_buffer() against a guard page at its end, and at its start. */
void check_kernels(spf_isa isa, spf_random *random);

/* Random bytes, a quarter of them 0 or 255, against a page that cannot be touched. The size should
 * be a multiple of the alignment needed. They last until check_release(). */
void *check_buffer(spf_random *random, size_t size);
void check_release(void);

/* Ends the program with a message unless the condition holds. */
#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)
void check_that(bool holds, const char *text, const char *file, int line);

#endif
