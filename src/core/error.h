/* Failing with a message. */
#ifndef SPF_CORE_ERROR_H
#define SPF_CORE_ERROR_H

#include <spectroface/base.h>

/* Records the message and yields the status. */
#define SPF_FAIL(status, ...) (spf_error_set(__VA_ARGS__), (spf_status)(status))
#define SPF_FAIL_MEMORY() SPF_FAIL(SPF_ERR_MEMORY, "out of memory")

/* Returns a failure to the caller. For use where nothing is left to release. */
#define SPF_TRY(call)                                                                              \
    do {                                                                                           \
        spf_status tried = (call);                                                                 \
        if (tried != SPF_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

/* Checks an argument of a public call. */
#define SPF_REQUIRE(condition)                                                                     \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return SPF_FAIL(SPF_ERR_ARGUMENT, "%s needs %s", __func__, #condition);                \
    } while (0)

#endif
