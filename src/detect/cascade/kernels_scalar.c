/* The cascade on one window at a time: the definition of what cascade_vector.c computes. */
#include <math.h>

#include "detect/cascade/kernels.h"

typedef uint16_t integral[SPF_WINDOW_CORNERS * SPF_WINDOW_CORNERS];

static void integrate(integral sums, spf_window window)
{
    for (size_t i = 0; i < SPF_WINDOW_CORNERS; i++)
        sums[i] = sums[i * SPF_WINDOW_CORNERS] = 0;
    for (size_t y = 0; y < SPF_WINDOW; y++) {
        uint16_t *above = sums + y * SPF_WINDOW_CORNERS + 1;
        unsigned across = 0;
        for (size_t x = 0; x < SPF_WINDOW; x++) {
            across += window.pixels[y * window.stride + x];
            above[x + SPF_WINDOW_CORNERS] = (uint16_t)(above[x] + across);
        }
    }
}

static uint32_t window_norm(spf_window window)
{
    int64_t sum = 0, squares = 0;
    for (size_t y = 1; y <= SPF_WINDOW_INNER; y++)
        for (size_t x = 1; x <= SPF_WINDOW_INNER; x++) {
            int64_t pixel = window.pixels[y * window.stride + x];
            sum += pixel;
            squares += pixel * pixel;
        }
    return (uint32_t)floorf(sqrtf((float)(SPF_INNER_PIXELS * squares - sum * sum)) + 0.5F);
}

static int two_corners(const integral sums, uint32_t corners)
{
    return sums[(corners & 0xffff) / SPF_CORNER_UNIT] + sums[(corners >> 16) / SPF_CORNER_UNIT];
}

static int rect_sum(const integral sums, spf_haar_rect rect)
{
    return two_corners(sums, rect.plus) - two_corners(sums, rect.minus);
}

static bool is_above(const integral sums, uint32_t norm, const spf_haar_node *node)
{
    int parts = rect_sum(sums, node->part);
    if (node->has_second_part)
        parts += rect_sum(sums, node->second_part);
    int16_t value = (int16_t)((int16_t)node->weight * parts - rect_sum(sums, node->whole));
    return value > (int)(norm * (uint16_t)node->threshold >> (16 + node->shift));
}

static bool passes(const integral sums, uint32_t norm, spf_haar_stage stage)
{
    int total = stage.start;
    for (int i = stage.first_tree; i < stage.end_tree; i++) {
        const spf_haar_tree *tree = &spf_cascade_trees[i];
        if (is_above(sums, norm, &tree->root) == (tree->flip == 0))
            total +=
                (int16_t)tree->low + (is_above(sums, norm, &tree->child) ? (int16_t)tree->rise : 0);
    }
    return (int16_t)total >= 0;
}

static uint8_t depth_of(spf_window window, int stage, int end)
{
    uint32_t norm = window_norm(window);
    if (norm > SPF_FLAT_NORM) {
        integral sums;
        integrate(sums, window);
        while (stage < end && passes(sums, norm, spf_cascade_stages[stage]))
            stage++;
    }
    return (uint8_t)stage;
}

static void sweep(uint8_t *depth, spf_window corner, size_t columns, size_t rows, size_t row_step,
                  int stages)
{
    for (size_t r = 0; r < rows; r++)
        for (size_t c = 0; c < columns; c++) {
            const uint8_t *pixels = corner.pixels + r * row_step * corner.stride + 2 * c;
            depth[r * columns + c] = depth_of((spf_window){pixels, corner.stride}, 0, stages);
        }
}

static void judge(uint8_t *depth, const spf_window *windows, size_t count, int first, int end)
{
    for (size_t i = 0; i < count; i++)
        depth[i] = depth_of(windows[i], first, end);
}

SPF_KERNELS_DEFINE(spf_cascade_kernels) = {sweep, judge};
