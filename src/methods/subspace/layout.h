/* How a face becomes the matrix that a subspace method works on. */
#ifndef SPF_SUBSPACE_LAYOUT_H
#define SPF_SUBSPACE_LAYOUT_H

#include "methods/method.h"

/* The longest side of a stacked face. */
enum { SPF_STACK_SIDE = 512 };

/* A face is held as `columns` vectors of `length`, one after the other, which have each pixel once.
 * They stand for `turns` times as many: themselves, rotated by every multiple of length / turns. */
typedef struct spf_shape {
    size_t columns, length, turns;
} spf_shape;

typedef struct spf_layout {
    spf_size face, stacked;
    size_t pixels;
    uint32_t *pixel; /* for each entry of a face as it is held: its place in the picture */
    uint32_t *stack; /* for each place in the stacked face, column by column: its entry */
    spf_shape shape;
    spf_isa isa;
} spf_layout;

/* With `as_vector` the shape is one long column. SPF_ERR_ARGUMENT: the size does not suit `stack`.
 * Release with free(out->pixel). */
spf_status spf_layout_create(spf_layout *out, spf_size face, int stack, bool as_vector,
                             spf_isa isa);

/* Writes the face's pixels in the layout's order. */
spf_status spf_layout_read(float *out, const spf_layout *layout, const spf_face *face);

#endif
