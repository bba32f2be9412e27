#include "common/process.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

/* Loading a network allocates and frees its weights several times, and fresh pages are costly. So
 * the heap keeps what is freed, up to the limits that malloc() would reach by itself. */
void cli_prepare_heap(void)
{
#ifdef __GLIBC__
    enum { LARGEST_BLOCK = 32 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGEST_BLOCK);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_BLOCK);
#endif
}

#if defined(__has_feature) && !defined(__SANITIZE_ADDRESS__)
#if __has_feature(address_sanitizer)
#define CHECKS_LEAKS
#endif
#endif

void cli_exit(int status)
{
#if defined(CHECKS_LEAKS) || defined(__SANITIZE_ADDRESS__)
    exit(status);
#else
    fflush(NULL);
    _Exit(status);
#endif
}
