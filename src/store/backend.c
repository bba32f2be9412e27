/* What the back ends share. */
#include "store/backend.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <xxhash.h>

#include "core/error.h"
#include "core/parallel.h"

enum {
    SHORT_WAIT = 250,             /* is never cut off, so a program that is ending can still save */
    LONGEST_WAIT = 10 * 60 * 1000 /* another writer may be rebuilding a large gallery */
};

int64_t spf_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

spf_status spf_location_keep_waiting(const spf_location *location, int64_t waited)
{
    if (waited > LONGEST_WAIT)
        return SPF_FAIL(SPF_ERR_IO, "%s: another program has held it too long", location->label);
    return waited > SHORT_WAIT ? spf_progress(&location->runtime, 0, 1) : SPF_OK;
}

void spf_location_set_damaged(const spf_location *location, const char *format, ...)
{
    char words[SPF_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    spf_error_set("%s is damaged: %s", location->label, words);
}

spf_status spf_location_check_format(const spf_location *location, int64_t format)
{
    if (format > SPF_STORE_FORMAT)
        return SPF_FAIL(SPF_ERR_FORMAT,
                        "%s has format %lld, from a newer Spectroface; this one reads up to %d",
                        location->label, (long long)format, SPF_STORE_FORMAT);
    return format > 0 ? SPF_OK : SPF_DAMAGED_AT(location, "it has no format version");
}

spf_status spf_fail_exists(const char *label)
{
    return SPF_FAIL(SPF_ERR_EXISTS, "%s exists already, and is left as it is", label);
}

spf_status spf_fail_system(const char *label)
{
    return SPF_FAIL(errno == ENOENT ? SPF_ERR_NOT_FOUND : SPF_ERR_IO, "%s: %s", label,
                    strerror(errno));
}

uint64_t spf_store_hash(spf_span bytes, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes.data, bytes.size, seed);
}
