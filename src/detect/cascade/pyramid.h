/* A photo at every size that the cascade looks at, so that one 20-pixel window fits every face. */
#ifndef SPF_CASCADE_PYRAMID_H
#define SPF_CASCADE_PYRAMID_H

#include "image/grey.h"

enum {
    SPF_OCTAVE_LEVELS = 6,
    SPF_MAX_LEVELS = 13 * SPF_OCTAVE_LEVELS /* 13 halvings take the largest photo below a window */
};

/* What to look for. */
typedef struct spf_scope {
    float min_size, max_size; /* of a face, in the photo's pixels */
    int border; /* how many of a window's 20 pixels may lie outside the photo; 0 to 6 */
    spf_isa isa;
} spf_scope;

/* The level's x is (x - border) * scale in the photo, and likewise y. */
typedef struct spf_level {
    spf_grey image;
    float scale;
} spf_level;

typedef struct spf_pyramid {
    spf_level levels[SPF_MAX_LEVELS]; /* for small faces first */
    int count;
    int border;
    uint8_t *pixels; /* of all levels, and then SPF_SWEEP_SLACK more; for free() */
    size_t size;     /* without that slack */
} spf_pyramid;

/* Scales are whole powers of 2^(1/6), so a face meets the same levels whatever the scope. */
spf_status spf_pyramid_build(spf_pyramid *out, spf_image photo, spf_scope scope);

#endif
