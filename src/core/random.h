/* Seeded random numbers that are the same on every machine: SplitMix64 (Steele, Lea and Flood,
 * 2014). Start with `spf_random random = {seed};`. */
#ifndef SPF_CORE_RANDOM_H
#define SPF_CORE_RANDOM_H

#include <math.h>

#include "core/util.h"

typedef struct spf_random {
    uint64_t state;
} spf_random;

static inline uint64_t spf_random_next(spf_random *random)
{
    uint64_t z = random->state += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

/* 0 to n - 1, for n above 0. */
static inline size_t spf_random_below(spf_random *random, size_t n)
{
    return (size_t)(spf_random_next(random) % n);
}

/* From `low` up to but not including `high`. */
static inline double spf_random_between(spf_random *random, double low, double high)
{
    return low + (high - low) * (double)(spf_random_next(random) >> 11) * 0x1p-53;
}

/* Mean 0 and variance 1, by Box and Muller's transform. */
static inline double spf_random_normal(spf_random *random)
{
    double radius = sqrt(-2 * log(1 - spf_random_between(random, 0, 1)));
    return radius * cos(spf_random_between(random, 0, 2 * SPF_PI));
}

#endif
