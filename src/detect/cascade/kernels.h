/* The face cascade: Lienhart's 20 x 20 "frontalface_alt2", in 16-bit fixed point.
 *
 * A window passes through 20 stages and is a face when it passes all. A stage adds up two-node
 * trees, and a node compares a difference of rectangle sums with a multiple of the window's
 * contrast (Viola and Jones, CVPR 2001; Lienhart, Kuranov and Pisarevsky, DAGM 2003):
 *
 *     norm  = round(sqrt(324 sum(p^2) - sum(p)^2))       over the inner 18 x 18 pixels
 *     above = weight (part + second part) - whole > (norm * threshold) >> (16 + shift)
 *
 * tools/cascade_table.c turns OpenCV's XML file into the tables at build time. Everything is
 * computed modulo 2^16, so that a vector holds twice the windows it would in floating point. That
 * differs from OpenCV in two ways: leaves are rounded, which moves a window that is within about
 * 0.003 of a stage's threshold, and 14 of the 2,094 nodes are large enough to wrap around on a
 * contrast above 136 grey levels between their rectangles. */
#ifndef SPF_CASCADE_KERNELS_H
#define SPF_CASCADE_KERNELS_H

#include "simd/isa.h"

enum {
    SPF_WINDOW = 20,                     /* a window's side in pixels */
    SPF_WINDOW_CORNERS = SPF_WINDOW + 1, /* the side of its integral image */
    SPF_WINDOW_INNER = SPF_WINDOW - 2,   /* the side of the part whose contrast is measured */
    SPF_INNER_PIXELS = SPF_WINDOW_INNER * SPF_WINDOW_INNER,
    SPF_CASCADE_STAGES = 20,
    /* A window whose standard deviation is 10 grey levels or less is no face, as in OpenCV. */
    SPF_FLAT_NORM = 10 * SPF_INNER_PIXELS,
    /* Corners are stored times 8: x86 addressing scales by 2, 4 or 8 for free, and that reaches
     * vectors of 16, 32 and 64 bytes. */
    SPF_CORNER_UNIT = 8,
    /* Bytes past a row's last pixel that a sweep may read, without using them. */
    SPF_SWEEP_SLACK = 64,
};

/* The two corners that are added and the two that are subtracted, each (21 y + x) * SPF_CORNER_UNIT
 * in 16 bits: loads are what limits the kernel. A node with a negative threshold has them swapped.
 */
typedef struct spf_haar_rect {
    uint32_t plus, minus;
} spf_haar_rect;

/* A 16-bit value stored in both halves, because x86 broadcasts 32 bits with the load alone. */
typedef uint32_t spf_twice16;

typedef struct spf_haar_node {
    spf_haar_rect whole, part, second_part;
    spf_twice16 weight;
    spf_twice16 threshold;
    uint16_t shift;
    uint16_t has_second_part;
} spf_haar_node;

/* Adds (root's `above` ^ flip) & (low + (child's `above` & rise)) to its stage's total. */
typedef struct spf_haar_tree {
    spf_haar_node root, child;
    spf_twice16 flip, low, rise;
} spf_haar_tree;

/* Passed when start + its trees >= 0. Each stage is scaled so that no total leaves 16 bits. */
typedef struct spf_haar_stage {
    uint16_t first_tree, end_tree;
    int16_t start;
} spf_haar_stage;

extern const spf_haar_tree spf_cascade_trees[];
extern const spf_haar_stage spf_cascade_stages[SPF_CASCADE_STAGES];

/* A window's top left pixel, and the bytes from one of its rows to the next. */
typedef struct spf_window {
    const uint8_t *pixels;
    size_t stride;
} spf_window;

/* Both kernels give a window's depth: the number of stages it passes before it fails one. */
typedef struct spf_cascade_kernels {
    /* depth[r * columns + c] for the window at pixel (2 c, row_step * r) from `corner`, looking no
     * further than `stages`. row_step is 1 to 20. */
    void (*sweep)(uint8_t *depth, spf_window corner, size_t columns, size_t rows, size_t row_step,
                  int stages);
    /* depth[i] for any `count` windows, taking stages below `first` as passed and stopping at
     * `end`. */
    void (*judge)(uint8_t *depth, const spf_window *windows, size_t count, int first, int end);
} spf_cascade_kernels;

SPF_KERNELS_DECLARE(spf_cascade_kernels)

#endif
