/* The kernels of the elastic method. Weights in bytes are at most SPF_WEIGHT_LIMIT in size. Floats
 * are summed in one order, so every target gives the same bits. */
#ifndef SPF_ELASTIC_KERNELS_H
#define SPF_ELASTIC_KERNELS_H

#include "methods/elastic/layout.h"
#include "simd/isa.h"

enum {
    SPF_PLANE_STRIDE = 96, /* floats from one row to the next, in every plane */
    SPF_MAX_TAPS = 16,
    SPF_SLACK = 160 /* what a cell pays for each step aside from its part: 0.04 of its cosine */
};

typedef struct spf_taps {
    int count;
    int offset[SPF_MAX_TAPS];
    float weight[SPF_MAX_TAPS];
} spf_taps;

typedef struct spf_elastic_kernels {
    /* dst(y, x) = the sum of weight[k] * src(step * y, x)[offset[k]]. The width is a multiple of
     * SPF_MAP_WIDTH, and the height of 8. */
    void (*filter)(float *dst, const float *src, const spf_taps *taps, int width, int height,
                   int step);

    /* Over a map: dst = |cc + sign * ss + i (sc - sign * cs)| for the planes cc, ss, sc, cs. */
    void (*magnitude)(float *dst, const float *const planes[4], float sign);

    /* Over a row of a map: dst[x] = the fourth roots of even[x] and odd[x], which are not negative,
     * times `gain`, rounded and at most 255. */
    void (*compress)(uint8_t (*dst)[2], const float *even, const float *odd, float gain);

    /* Writes the unit vectors of one row, between its margins, from the patches whose top taps are
     * in rows[0]. */
    void (*project)(spf_vector_row *dst, const spf_spectra_row *rows,
                    const spf_projection *projection);

    /* dst[a] = the sum of (atoms[k / 2][a][k % 2] - SPF_BYTE_ZERO) * weights[k], modulo 2^16. */
    void (*atom_cosines)(int16_t dst[SPF_ATOMS], const uint8_t atoms[][SPF_ATOMS][2],
                         const spf_cell *cell);

    /* For each part, as it is and mirrored: the best sum, over its places in its window, of a
     * quarter of each cell's dot product with the map, modulo 2^16. A cell may take one step aside
     * along each axis. */
    void (*match)(spf_part_fits *fits, const spf_vector_map *map, const spf_cells *cells);

    /* dst += a b, for matrices with no gaps, where `a` has `inner` columns. `rows` is a multiple of
     * 4, and `columns` of 32. */
    void (*multiply)(float *dst, const float *a, const float *b, int rows, int inner, int columns);
} spf_elastic_kernels;

SPF_KERNELS_DECLARE(spf_elastic_kernels)

#endif
