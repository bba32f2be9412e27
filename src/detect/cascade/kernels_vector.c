/* The cascade on many windows at once, one in each 16-bit lane. cascade.h has the arithmetic.
 *
 * No integral image of the photo is kept. Each batch of windows gets its own, laid out as
 * [y][x][lane], so that a rectangle's corner is one aligned load at an offset known at build time,
 * whether the windows are neighbours (sweep) or scattered over the pyramid (judge). Pixels enter
 * as pairs: a 16-bit lane holds pixel x in its low byte and pixel x + 1 in its high byte. */
#include "core/util.h"
#include "detect/cascade/kernels.h"
#include "simd/lanes16.h"

enum {
    LANES = SPF_VLANES16,
    PAIRS = SPF_WINDOW / 2,
    /* Integral rows that a sweep holds: two windows' worth still fits the first-level cache. */
    STRIP_ROWS = 2 * SPF_WINDOW + 1,
};

/* Running sums of the squared inner pixels of all rows so far, modulo 2^32. Two lanes share 32
 * bits: `both` adds them as one number and `odd` adds the upper one alone. */
typedef struct squares {
    spf_vu32 both, odd;
} squares;

typedef struct integral_row {
    spf_vu16 sum[SPF_WINDOW_CORNERS];
} integral_row;

SPF_VINLINE spf_vu16 splat(spf_twice16 value)
{
    return (spf_vu16)spf_vsplat_u32(value);
}

/* Fills row[1] and total[1] from row[0], total[0] and PAIRS vectors of pixels, `step` bytes apart.
 */
SPF_VINLINE void integrate_row(integral_row *row, squares *total, const void *pixels, size_t step)
{
    spf_vu16 across = {0};
    squares sum = total[0];
    row[1].sum[0] = across;
#pragma GCC unroll 20
    for (size_t x = 0; x < SPF_WINDOW; x++) {
        spf_vu16 pair = spf_vload_u16((const uint8_t *)pixels + x / 2 * step);
        spf_vu16 pixel = x % 2 ? pair >> 8 : pair & 0xff;
        across += pixel;
        row[1].sum[x + 1] = row[0].sum[x + 1] + across;
        if (x >= 1 && x <= SPF_WINDOW_INNER) {
            spf_vu32 square = (spf_vu32)(pixel * pixel);
            sum.both += square;
            sum.odd += square >> 16;
        }
    }
    total[1] = sum;
}

/* The products wrap around, but their difference is at most (324 * 127.5)^2 < 2^31. */
SPF_VINLINE spf_vu32 norm_of(spf_vu32 sum, spf_vu32 square_sum)
{
    return (spf_vu32)spf_vroot_i32((spf_vi32)(square_sum * SPF_INNER_PIXELS - sum * sum));
}

/* The sum of the inner pixels of rows [top, bottom). Nine rows fit 16 bits; all 18 do not. */
SPF_VINLINE spf_vu32 inner_sum(const integral_row *row, int top, int bottom)
{
    return (spf_vu32)(row[bottom].sum[SPF_WINDOW - 1] - row[bottom].sum[1] -
                      row[top].sum[SPF_WINDOW - 1] + row[top].sum[1]);
}

SPF_VINLINE spf_vu16 window_norm(const integral_row *row, const squares *total)
{
    spf_vu32 upper = inner_sum(row, 1, SPF_WINDOW / 2);
    spf_vu32 lower = inner_sum(row, SPF_WINDOW / 2, SPF_WINDOW - 1);
    spf_vu32 odd = total[SPF_WINDOW - 1].odd - total[1].odd;
    spf_vu32 even = total[SPF_WINDOW - 1].both - total[1].both - (odd << 16);
    return (spf_vu16)(norm_of((upper & 0xffff) + (lower & 0xffff), even) |
                      norm_of((upper >> 16) + (lower >> 16), odd) << 16);
}

SPF_VINLINE spf_vu16 corner_at(const integral_row *window, size_t corner)
{
    return *(const spf_vu16 *)((const char *)window + corner * (SPF_VBYTES / SPF_CORNER_UNIT));
}

SPF_VINLINE spf_vu16 rect_sum(const integral_row *window, const spf_haar_rect *rect)
{
    return corner_at(window, rect->plus & 0xffff) + corner_at(window, rect->plus >> 16) -
           corner_at(window, rect->minus & 0xffff) - corner_at(window, rect->minus >> 16);
}

SPF_VINLINE spf_vu16 is_above(const integral_row *window, spf_vu16 norm, const spf_haar_node *node)
{
    spf_vu16 parts = rect_sum(window, &node->part);
    if (node->has_second_part)
        parts += rect_sum(window, &node->second_part);
    spf_vu16 value = parts * splat(node->weight) - rect_sum(window, &node->whole);
    spf_vu16 limit = spf_vmulhigh_u16(norm, splat(node->threshold)) >> node->shift;
    return (spf_vu16)((spf_vi16)value > (spf_vi16)limit);
}

SPF_VINLINE spf_vi16 passes(const integral_row *window, spf_vu16 norm, const spf_haar_stage *stage)
{
    spf_vu16 total = spf_vsplat_u16((uint16_t)stage->start);
    const spf_haar_tree *end = spf_cascade_trees + stage->end_tree;
    for (const spf_haar_tree *tree = spf_cascade_trees + stage->first_tree; tree < end; tree++) {
        spf_vu16 descends = is_above(window, norm, &tree->root) ^ splat(tree->flip);
        spf_vu16 rise = is_above(window, norm, &tree->child) & splat(tree->rise);
        total += descends & (splat(tree->low) + rise);
    }
    return (spf_vi16)total >= 0;
}

/* Writes the depths of the first `count` lanes. */
static void run_stages(uint8_t *depth, size_t count, const integral_row *window,
                       const squares *total, int first, int end)
{
    spf_vi16 lane;
    for (int i = 0; i < LANES; i++)
        lane[i] = (int16_t)i;

    spf_vu16 norm = window_norm(window, total);
    spf_vi16 alive = (norm > SPF_FLAT_NORM) & (lane < (int16_t)count);
    spf_vi16 reached = spf_vsplat_i16((int16_t)first);
    for (int stage = first; stage < end && spf_vany_i16(alive); stage++) {
        alive &= passes(window, norm, &spf_cascade_stages[stage]);
        reached -= alive;
    }
    uint8_t bytes[LANES];
    spf_vstore_narrow_u16(count == LANES ? depth : bytes, (spf_vu16)reached);
    if (count < LANES)
        memcpy(depth, bytes, count);
}

/* Walks down one vector's worth of columns, adding integral rows as the window needs them. */
static void sweep_strip(uint8_t *depth, spf_window corner, size_t count, size_t columns,
                        size_t rows, size_t row_step, int stages)
{
    integral_row strip[STRIP_ROWS];
    squares total[STRIP_ROWS];
    memset(strip, 0, sizeof strip[0]);
    memset(total, 0, sizeof total[0]);

    size_t last = 0;
    for (size_t r = 0, top = 0; r < rows; r++, top += row_step) {
        if (top + SPF_WINDOW >= STRIP_ROWS) {
            memmove(strip, strip + top, (last - top + 1) * sizeof *strip);
            memmove(total, total + top, (last - top + 1) * sizeof *total);
            last -= top;
            top = 0;
        }
        for (; last < top + SPF_WINDOW; last++, corner.pixels += corner.stride)
            integrate_row(strip + last, total + last, corner.pixels, 2);
        run_stages(depth + r * columns, count, strip + top, total + top, 0, stages);
    }
}

static void sweep(uint8_t *depth, spf_window corner, size_t columns, size_t rows, size_t row_step,
                  int stages)
{
    for (size_t c = 0; c < columns; c += LANES) {
        spf_window strip = {corner.pixels + 2 * c, corner.stride};
        size_t count = SPF_MIN(columns - c, LANES);
        sweep_strip(depth + c, strip, count, columns, rows, row_step, stages);
    }
}

/* Four pixels of each of four windows. */
typedef uint32_t quads __attribute__((vector_size(16)));

/* Writes a row of four windows as five quads, to every second vector from `to`. */
SPF_VINLINE void transpose_row(uint8_t *to, const spf_window four[4], size_t y)
{
    quads row[4], last;
    for (int i = 0; i < 4; i++) {
        const uint8_t *pixels = four[i].pixels + y * four[i].stride;
        uint32_t end;
        memcpy(&row[i], pixels, sizeof row[i]);
        memcpy(&end, pixels + sizeof row[i], sizeof end);
        last[i] = end;
    }
    quads left_01 = __builtin_shufflevector(row[0], row[1], 0, 4, 1, 5);
    quads left_23 = __builtin_shufflevector(row[2], row[3], 0, 4, 1, 5);
    quads right_01 = __builtin_shufflevector(row[0], row[1], 2, 6, 3, 7);
    quads right_23 = __builtin_shufflevector(row[2], row[3], 2, 6, 3, 7);
    quads columns[] = {__builtin_shufflevector(left_01, left_23, 0, 1, 4, 5),
                       __builtin_shufflevector(left_01, left_23, 2, 3, 6, 7),
                       __builtin_shufflevector(right_01, right_23, 0, 1, 4, 5),
                       __builtin_shufflevector(right_01, right_23, 2, 3, 6, 7), last};
    for (size_t i = 0; i < SPF_COUNT(columns); i++)
        memcpy(to + 2 * i * SPF_VBYTES, &columns[i], sizeof columns[i]);
}

/* Turns `count` windows into pairs[y][x / 2][lane], moving four pixels at a time: the even lanes'
 * go to one vector and the odd lanes' to the next, and the two then trade halves. */
static void gather(spf_vu16 pairs[SPF_WINDOW][PAIRS], const spf_window *windows, size_t count)
{
    for (size_t group = 0; group < LANES / 4; group++) {
        spf_window four[4];
        for (size_t i = 0; i < 4; i++)
            four[i] = windows[SPF_MIN(group / 2 * 8 + group % 2 + 2 * i, count - 1)];
        for (size_t y = 0; y < SPF_WINDOW; y++)
            transpose_row((uint8_t *)&pairs[y][group % 2] + group / 2 * sizeof(quads), four, y);
    }
    for (size_t y = 0; y < SPF_WINDOW; y++)
        for (size_t x = 0; x < PAIRS; x += 2) {
            spf_vu32 even = (spf_vu32)pairs[y][x];
            spf_vu32 odd = (spf_vu32)pairs[y][x + 1];
            pairs[y][x] = (spf_vu16)((even & 0xffff) | odd << 16);
            pairs[y][x + 1] = (spf_vu16)(even >> 16 | (odd & 0xffff0000));
        }
}

static void judge(uint8_t *depth, const spf_window *windows, size_t count, int first, int end)
{
    spf_vu16 pairs[SPF_WINDOW][PAIRS];
    integral_row window[SPF_WINDOW_CORNERS];
    squares total[SPF_WINDOW_CORNERS];
    memset(window, 0, sizeof window[0]);
    memset(total, 0, sizeof total[0]);

    for (size_t i = 0; i < count; i += LANES) {
        size_t batch = SPF_MIN(count - i, LANES);
        gather(pairs, windows + i, batch);
        for (size_t y = 0; y < SPF_WINDOW; y++)
            integrate_row(window + y, total + y, pairs[y], SPF_VBYTES);
        run_stages(depth + i, batch, window, total, first, end);
    }
}

SPF_KERNELS_DEFINE(spf_cascade_kernels) = {sweep, judge};
