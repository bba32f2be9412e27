/* What a method does with the faces that a camera gives. */
#ifndef STRANGER_RATES_MEASURE_H
#define STRANGER_RATES_MEASURE_H

#include "camera.h"
#include "methods/method.h"
#include "trials/draws.h"

enum { GALLERIES = 3 };

/* 1, 5, and 50 or half the people. */
static inline size_t gallery_size(const photo_set *set, int which)
{
    return which == 0 ? 1 : which == 1 ? 5 : set->people >= 100 ? 50 : set->people / 2;
}

typedef struct photo_results {
    size_t faces, enrolled;
    rates identify[GALLERIES], verify;
} photo_results;

spf_status measure_photos(photo_results *out, const photo_set *set, const spf_method *method);

typedef struct visit_results {
    size_t visits[GALLERIES], named[GALLERIES]; /* of strangers */
} visit_results;

/* Adds to *out. */
spf_status measure_visits(visit_results *out, camera *from, const char *method);

#endif
