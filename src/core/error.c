/* The version, and each thread's last error message. */
#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char last_error[SPF_ERROR_SIZE];

const char *spf_version(void)
{
    return SPF_VERSION;
}

const char *spf_last_error(void)
{
    return last_error;
}

void spf_error_set(const char *format, ...)
{
    /* Formatted aside, because an argument may be the message that is being replaced. */
    char message[SPF_ERROR_SIZE] = "";
    if (format) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
    }
    memcpy(last_error, message, sizeof message);
}
