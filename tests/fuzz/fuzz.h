/* What every fuzz target includes. */
#ifndef SPF_TESTS_FUZZ_H
#define SPF_TESTS_FUZZ_H

#include <spectroface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Crashes unless the condition holds, so that the fuzzer keeps the input. */
#define expect(condition)                                                                          \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: not %s (%s)\n", __FILE__, __LINE__, #condition,        \
                            spf_last_error()),                                                     \
                    abort()))

#endif
