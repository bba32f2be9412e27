/* The elastic method's kernels on vectors.
 *
 * Lanes are positions, so one multiply-add compares two numbers of a cell with a whole row of its
 * window. A dot product of unit vectors fits 16 bits, which lets the sums stay in 16-bit lanes:
 * they may wrap on the way, and come back. */
#include "methods/elastic/kernels.h"
#include "simd/dot.h"

#define UNROLLED _Pragma("GCC unroll 32")

/* Eight sums at a time hide the latency of the additions. */
static void filter(float *dst, const float *src, const spf_taps *taps, int width, int height,
                   int step)
{
    enum { SUMS = 8, ACROSS = SPF_MAP_WIDTH / SPF_VLANES32, DOWN = SUMS / ACROSS };
    for (int y = 0; y < height; y += DOWN)
        for (int x = 0; x < width; x += SPF_MAP_WIDTH) {
            spf_vf32 sums[SUMS] = {0};
            for (int k = 0; k < taps->count; k++) {
                const float *from = src + step * y * SPF_PLANE_STRIDE + x + taps->offset[k];
                UNROLLED
                for (int i = 0; i < SUMS; i++)
                    sums[i] += taps->weight[k] *
                               spf_vload_f32(from + i / ACROSS * step * SPF_PLANE_STRIDE +
                                             i % ACROSS * SPF_VLANES32);
            }
            UNROLLED
            for (int i = 0; i < SUMS; i++)
                spf_vstore_f32(dst + (y + i / ACROSS) * SPF_PLANE_STRIDE + x +
                                   i % ACROSS * SPF_VLANES32,
                               sums[i]);
        }
}

static void magnitude(float *dst, const float *const planes[4], float sign)
{
    const float *cc = planes[0], *ss = planes[1], *sc = planes[2], *cs = planes[3];
    for (int y = 0; y < SPF_MAP_HEIGHT; y++)
        for (int x = 0; x < SPF_MAP_WIDTH; x += SPF_VLANES32) {
            int i = y * SPF_PLANE_STRIDE + x;
            spf_vf32 real = spf_vload_f32(cc + i) + sign * spf_vload_f32(ss + i);
            spf_vf32 imaginary = spf_vload_f32(sc + i) - sign * spf_vload_f32(cs + i);
            spf_vstore_f32(dst + i, spf_vsqrt_f32(real * real + imaginary * imaginary));
        }
}

SPF_VINLINE spf_vi32 level_of(const float *from, float gain)
{
    spf_vf32 root = spf_vsqrt_f32(spf_vsqrt_f32(spf_vload_f32(from)));
    spf_vi32 level = __builtin_convertvector(root * gain + 0.5F, spf_vi32);
    return (level | (level > 255)) & 255;
}

static void compress(uint8_t (*dst)[2], const float *even, const float *odd, float gain)
{
    uint16_t pairs[SPF_MAP_WIDTH][2];
    for (int x = 0; x < SPF_MAP_WIDTH; x += SPF_VLANES32)
        spf_vstore_i32(pairs[x], level_of(even + x, gain) | level_of(odd + x, gain) << 16);
    for (int x = 0; x < SPF_MAP_WIDTH; x += SPF_VLANES32)
        spf_vstore_narrow_u16(dst[x], spf_vload_u16(pairs[x]));
}

enum { ROW_VECTORS = SPF_MAP_WIDTH / SPF_VLANES16, OUTPUTS = 8 / ROW_VECTORS };

/* Components first to first + OUTPUTS - 1, for the whole row. */
static void project_some(spf_vu16 (*out)[ROW_VECTORS], const spf_spectra_row *rows,
                         const spf_projection *projection, int first)
{
    spf_vu16 sums[OUTPUTS][ROW_VECTORS];
    UNROLLED
    for (int i = 0; i < OUTPUTS * ROW_VECTORS; i++)
        sums[i / ROW_VECTORS][i % ROW_VECTORS] =
            spf_vsplat_u16((uint16_t)projection->offset[first + i / ROW_VECTORS]);
    for (int down = 0; down < 3; down++)
        for (int across = 0; across < 3; across++)
#pragma GCC unroll 1
            for (int pair = 0; pair < SPF_BANDS / 2; pair++) {
                const uint8_t *from = rows[down * SPF_PATCH_STEP][pair][across * SPF_PATCH_STEP];
                const int8_t(*weights)[2] = projection->weights[down][across][pair] + first;
                UNROLLED
                for (int i = 0; i < OUTPUTS * ROW_VECTORS; i++)
                    sums[i / ROW_VECTORS][i % ROW_VECTORS] +=
                        spf_vdot2_u8(spf_vload_u8(from + i % ROW_VECTORS * SPF_VBYTES),
                                     spf_vsplat_pair(weights[i / ROW_VECTORS]));
            }
    UNROLLED
    for (int i = 0; i < OUTPUTS * ROW_VECTORS; i++)
        out[i / ROW_VECTORS][i % ROW_VECTORS] = sums[i / ROW_VECTORS][i % ROW_VECTORS];
}

/* The even or the odd signed 16-bit lanes. */
SPF_VINLINE spf_vf32 lanes_to_floats(spf_vu16 v, int odd)
{
    return __builtin_convertvector((spf_vi32)((spf_vu32)v << (odd ? 0 : 16)) >> 16, spf_vf32);
}

SPF_VINLINE spf_vu32 to_bytes(spf_vu16 v, const spf_vf32 scale[2])
{
    const float zero = SPF_BYTE_ZERO + 0.5F;
    spf_vi32 even = __builtin_convertvector(lanes_to_floats(v, 0) * scale[0] + zero, spf_vi32);
    spf_vi32 odd = __builtin_convertvector(lanes_to_floats(v, 1) * scale[1] + zero, spf_vi32);
    return (spf_vu32)(even | odd << 16);
}

static void project(spf_vector_row *dst, const spf_spectra_row *rows,
                    const spf_projection *projection)
{
    spf_vu16 raw[SPF_DEPTH][ROW_VECTORS];
    for (int k = 0; k < SPF_DEPTH; k += OUTPUTS)
        project_some(raw + k, rows, projection, k);
    for (int v = 0; v < ROW_VECTORS; v++) {
        spf_vf32 even = spf_vsplat_f32(1), odd = even;
        for (int k = 0; k < SPF_DEPTH; k++) {
            even += lanes_to_floats(raw[k][v], 0) * lanes_to_floats(raw[k][v], 0);
            odd += lanes_to_floats(raw[k][v], 1) * lanes_to_floats(raw[k][v], 1);
        }
        const float unit = SPF_UNIT;
        spf_vf32 scale[2] = {unit / spf_vsqrt_f32(even), unit / spf_vsqrt_f32(odd)};
        for (int k = 0; k < SPF_DEPTH; k += 2)
            spf_vstore_u32((*dst)[k / 2][SPF_MARGIN_X + v * SPF_VLANES16],
                           to_bytes(raw[k][v], scale) | to_bytes(raw[k + 1][v], scale) << 8);
    }
}

/* What cancels the bytes' zero in a dot product with weights of this sum. */
SPF_VINLINE spf_vu16 zero_for(int weights_sum)
{
    return spf_vsplat_u16((uint16_t)(-SPF_BYTE_ZERO * weights_sum));
}

static void atom_cosines(int16_t dst[SPF_ATOMS], const uint8_t atoms[][SPF_ATOMS][2],
                         const spf_cell *cell)
{
    enum { SUMS = 8 };
    for (int atom = 0; atom < SPF_ATOMS; atom += SUMS * SPF_VLANES16) {
        spf_vu16 sums[SUMS] = {0};
        for (int k = 0; k < SPF_DEPTH; k += 2) {
            spf_vi8 weights = spf_vsplat_pair(cell->weights + k);
            UNROLLED
            for (int i = 0; i < SUMS; i++)
                sums[i] +=
                    spf_vdot2_u8(spf_vload_u8(atoms[k / 2][atom + i * SPF_VLANES16]), weights);
        }
        UNROLLED
        for (int i = 0; i < SUMS; i++)
            spf_vstore_u16(dst + atom + i * SPF_VLANES16,
                           sums[i] + zero_for(cell->sums[0] + cell->sums[1]));
    }
}

enum {
    WINDOW = SPF_WINDOW_HEIGHT * SPF_WINDOW_WIDTH,
    PLACES = WINDOW - 2 * SPF_WINDOW_WIDTH, /* of a part; the last two of each row are void */
    RUN = 5 /* vectors of a window at a time: ten sums, and registers to spare */
};

/* Adds the pairs from `first` up to `last`. Both cells share each load from the map. */
SPF_VINLINE void add_products(spf_vu16 sums[2][RUN], const uint8_t *window, int vector,
                              const spf_cell *plain, const spf_cell *mirrored, int first, int last)
{
#pragma GCC unroll 1
    for (int pair = first; pair < last; pair++) {
        const uint8_t *from = window + (size_t)pair * (sizeof(spf_vector_row) / (SPF_DEPTH / 2));
        spf_vi8 a = spf_vsplat_pair(plain->weights + 2 * pair);
        spf_vi8 b = spf_vsplat_pair(mirrored->weights + 2 * pair);
        UNROLLED
        for (int i = 0; i < RUN; i++) {
            spf_vu8 bytes = spf_vload_window(from, sizeof(spf_vector_row), vector + i);
            sums[0][i] += spf_vdot2_u8(bytes, a);
            sums[1][i] += spf_vdot2_u8(bytes, b);
        }
    }
}

/* The responses of a cell, and of its opposite mirrored, all over one window. */
static void respond(int16_t out[2][WINDOW], const uint8_t *window, const spf_cell *plain,
                    const spf_cell *mirrored)
{
    UNROLLED
    for (int vector = 0; vector < WINDOW / SPF_VLANES16; vector += RUN) {
        spf_vu16 sums[2][RUN] = {0};
        add_products(sums, window, vector, plain, mirrored, 0, SPF_DEPTH / 4);
        UNROLLED
        for (int i = 0; i < RUN; i++) {
            sums[0][i] += zero_for(plain->sums[0] + plain->sums[1]);
            sums[1][i] = zero_for(mirrored->sums[1] - mirrored->sums[0]) - sums[1][i];
        }
        add_products(sums, window, vector, plain, mirrored, SPF_DEPTH / 4, SPF_DEPTH / 2);
        UNROLLED
        for (int i = 0; i < 2 * RUN; i++)
            spf_vstore_i16(out[i / RUN] + (vector + i % RUN) * SPF_VLANES16,
                           (spf_vi16)sums[i / RUN][i % RUN] >> 2);
    }
}

/* dst[i] = the best of src[i + step] and, less the slack, its two neighbours. */
SPF_VINLINE void loosen(int16_t *dst, const int16_t *src, int step)
{
    UNROLLED
    for (int i = 0; i < PLACES; i += SPF_VLANES16) {
        spf_vi16 aside = spf_vmax_i16(spf_vload_i16(src + i), spf_vload_i16(src + i + 2 * step));
        spf_vstore_i16(dst + i, spf_vmax_i16(spf_vload_i16(src + i + step), aside - SPF_SLACK));
    }
}

typedef int16_t cell_places[2][PLACES]; /* [mirrored] */

/* One pass after the other, so that each store has landed before a load straddles it. */
static void respond_row(cell_places *out, const spf_vector_map *map, const spf_cells *cells,
                        int row)
{
    _Alignas(SPF_VBYTES) int16_t responses[SPF_CELL_COLUMNS][2][WINDOW];
    for (int column = 0; column < SPF_CELL_COLUMNS; column++) {
        const uint8_t *window = (const uint8_t *)map->rows +
                                (size_t)(row * SPF_CELL_STEP) * sizeof(spf_vector_row) +
                                2 * column * SPF_CELL_STEP;
        respond(responses[column], window, &cells->at[row][column],
                &cells->at[row][SPF_CELL_COLUMNS - 1 - column]);
    }
    for (int i = 0; i < 2 * SPF_CELL_COLUMNS; i++)
        loosen(responses[i / 2][i % 2], responses[i / 2][i % 2], SPF_WINDOW_WIDTH);
    for (int i = 0; i < 2 * SPF_CELL_COLUMNS; i++)
        loosen(out[i / 2][i % 2], responses[i / 2][i % 2], 1);
}

static int16_t best_place(cell_places *top, cell_places *bottom, int side, const int16_t *ceiling)
{
    spf_vi16 best = spf_vsplat_i16(INT16_MIN);
    UNROLLED
    for (int i = 0; i < PLACES; i += SPF_VLANES16) {
        spf_vi16 sum = spf_vload_i16(top[0][side] + i) + spf_vload_i16(top[1][side] + i) +
                       spf_vload_i16(bottom[0][side] + i) + spf_vload_i16(bottom[1][side] + i);
        spf_vi16 limit = spf_vload_i16(ceiling + i % (2 * SPF_WINDOW_WIDTH));
        best = spf_vmax_i16(best, spf_vmin_i16(sum, limit));
    }
    return spf_vlargest_i16(best);
}

static void match(spf_part_fits *fits, const spf_vector_map *map, const spf_cells *cells)
{
    int16_t ceiling[2 * SPF_WINDOW_WIDTH]; /* shuts out the void places of two rows */
    for (int i = 0; i < 2 * SPF_WINDOW_WIDTH; i++)
        ceiling[i] = i % SPF_WINDOW_WIDTH < SPF_WINDOW_WIDTH - 2 ? INT16_MAX : INT16_MIN;
    _Alignas(SPF_VBYTES) cell_places places[2][SPF_CELL_COLUMNS]; /* [row % 2] */
    for (int row = 0; row < SPF_CELL_ROWS; row++) {
        respond_row(places[row % 2], map, cells, row);
        for (int column = 0; row > 0 && column < SPF_PART_COLUMNS; column++) {
            int part = (row - 1) * SPF_PART_COLUMNS + column;
            fits->plain[part] = best_place(places[0] + column, places[1] + column, 0, ceiling);
            fits->mirrored[part] = best_place(places[0] + column, places[1] + column, 1, ceiling);
        }
    }
}

/* A block of eight sums at a time, as in filter(). */
static void multiply(float *dst, const float *a, const float *b, int rows, int inner, int columns)
{
    enum { SUMS = 8, WIDTH = 32, ACROSS = WIDTH / SPF_VLANES32, DOWN = SUMS / ACROSS };
    for (int row = 0; row < rows; row += DOWN)
        for (int column = 0; column < columns; column += WIDTH) {
            float *block = dst + row * columns + column;
            spf_vf32 sums[SUMS];
            UNROLLED
            for (int i = 0; i < SUMS; i++)
                sums[i] = spf_vload_f32(block + i / ACROSS * columns + i % ACROSS * SPF_VLANES32);
            for (int k = 0; k < inner; k++) {
                UNROLLED
                for (int i = 0; i < SUMS; i++)
                    sums[i] += a[(row + i / ACROSS) * inner + k] *
                               spf_vload_f32(b + k * columns + column + i % ACROSS * SPF_VLANES32);
            }
            UNROLLED
            for (int i = 0; i < SUMS; i++)
                spf_vstore_f32(block + i / ACROSS * columns + i % ACROSS * SPF_VLANES32, sums[i]);
        }
}

SPF_KERNELS_DEFINE(spf_elastic_kernels) = {filter,       magnitude, compress, project,
                                           atom_cosines, match,     multiply};
