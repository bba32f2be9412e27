/* Small helpers for sizes and memory. */
#ifndef SPF_CORE_UTIL_H
#define SPF_CORE_UTIL_H

#include <stdint.h>
#include <stdlib.h>

#define SPF_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SPF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SPF_MAX(a, b) ((a) > (b) ? (a) : (b))
#define SPF_CLAMP(x, low, high) SPF_MIN(SPF_MAX(x, low), high)

/* -1, 0 or 1, for qsort(). */
#define SPF_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#define SPF_PI 3.14159265358979323846

/* A cache line, and the widest vector. */
#define SPF_ALIGN 64

static inline size_t spf_divide_up(size_t n, size_t parts)
{
    return (n + parts - 1) / parts;
}

static inline size_t spf_round_up(size_t n, size_t step)
{
    return spf_divide_up(n, step) * step;
}

/* Uninitialised room for `count` items, aligned to SPF_ALIGN, for free(). NULL only on failure,
 * also when `count` is 0. */
static inline void *spf_alloc(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX - SPF_ALIGN)
        return NULL;
    return aligned_alloc(SPF_ALIGN, spf_round_up(bytes ? bytes : 1, SPF_ALIGN));
}

/* Like calloc(), but NULL only on failure. */
static inline void *spf_zalloc(size_t count, size_t size)
{
    return calloc(count ? count : 1, size);
}

/* Makes room for one more item after `count`, doubling *capacity when it is used up. Returns the
 * array, which may have moved, or NULL on failure, when `items` is still the caller's. */
static inline void *spf_grow(void *items, size_t *capacity, size_t count, size_t size)
{
    if (count < *capacity)
        return items;
    size_t larger = SPF_MAX(2 * count, 64);
    void *moved = larger <= PTRDIFF_MAX / size ? realloc(items, larger * size) : NULL;
    if (moved)
        *capacity = larger;
    return moved;
}

#endif
