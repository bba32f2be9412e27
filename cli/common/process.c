#include "common/process.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* ONNX Runtime starts by filling 30 MB, and a fault for each 4 kB of it is a quarter of a command's
 * time. So the heap keeps what is freed, up to the limits that malloc() would reach by itself, and
 * its start gets huge pages where the system has them. Only pages that are used take memory. */
void cli_prepare_heap(void)
{
#ifdef __GLIBC__
    enum { LARGEST_BLOCK = 32 << 20, START = 31 << 20 };
    if (!mallopt(M_MMAP_THRESHOLD, LARGEST_BLOCK) || !mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_BLOCK))
        return;
    void *start = aligned_alloc((size_t)sysconf(_SC_PAGESIZE), START);
    if (start)
        madvise(start, START, MADV_HUGEPAGE);
    free(start);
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
