/* The sizes and arrays that the steps of the elastic method hand to each other. */
#ifndef SPF_ELASTIC_LAYOUT_H
#define SPF_ELASTIC_LAYOUT_H

#include <stdint.h>

enum {
    /* The face is resampled to a picture, and the positions of a map are two pixels apart. */
    SPF_PICTURE_WIDTH = 64,
    SPF_PICTURE_HEIGHT = 80,
    SPF_MAP_WIDTH = SPF_PICTURE_WIDTH / 2,
    SPF_MAP_HEIGHT = SPF_PICTURE_HEIGHT / 2,

    /* The local spectrum at a position. Band = ring * SPF_ANGLES + angle. */
    SPF_RINGS = 2,
    SPF_ANGLES = 6,
    SPF_BANDS = SPF_RINGS * SPF_ANGLES,

    /* A patch is 3 x 3 spectra, this many positions apart. */
    SPF_PATCH_STEP = 2,
    SPF_PATCH_VALUES = 9 * SPF_BANDS,

    /* A patch is projected to a unit vector. Mirroring the face negates its first half. */
    SPF_DEPTH = 64,
    SPF_UNIT = 127,                /* a unit vector's length */
    SPF_ONE = SPF_UNIT * SPF_UNIT, /* and so a cosine of 1 */
    SPF_BYTE_ZERO = 128,           /* what stands for 0 in a vector of unsigned bytes */
    SPF_WEIGHT_LIMIT = 63,

    /* An enrolled face keeps the vectors of a grid of cells. A part is 2 x 2 cells. */
    SPF_CELL_STEP = 4,
    SPF_CELL_ROWS = SPF_MAP_HEIGHT / SPF_CELL_STEP,
    SPF_CELL_COLUMNS = SPF_MAP_WIDTH / SPF_CELL_STEP,
    SPF_CELLS = SPF_CELL_ROWS * SPF_CELL_COLUMNS,
    SPF_PART_ROWS = SPF_CELL_ROWS - 1,
    SPF_PART_COLUMNS = SPF_CELL_COLUMNS - 1,
    SPF_PARTS = SPF_PART_ROWS * SPF_PART_COLUMNS,

    /* The positions of the probe that a cell is compared with, and so the probe's margins. */
    SPF_WINDOW_WIDTH = 16,
    SPF_WINDOW_HEIGHT = 10,
    SPF_MARGIN_X = (SPF_WINDOW_WIDTH - SPF_CELL_STEP) / 2,
    SPF_MARGIN_Y = (SPF_WINDOW_HEIGHT - SPF_CELL_STEP) / 2,

    SPF_ATOMS = 256, /* patches that are common to all faces */

    /* The compact code is projected from the spectra, pooled over half the face. */
    SPF_POOLED_ROWS = 13,
    SPF_POOLED_COLUMNS = 3,
    SPF_POOLED_VALUES = SPF_POOLED_ROWS * SPF_POOLED_COLUMNS * SPF_BANDS,
    SPF_POOLED_SIZE = 512, /* with zeros up to whole vectors */
    SPF_CODE_SIZE = 256
};

/* In the maps, values are interleaved two by two, as the multiply-add instructions want them. */

/* [y][band / 2][x][band % 2], with the border repeated SPF_PATCH_STEP times all round. */
typedef uint8_t spf_spectra_row[SPF_BANDS / 2][SPF_MAP_WIDTH + 2 * SPF_PATCH_STEP][2];
typedef struct spf_spectra {
    spf_spectra_row rows[SPF_MAP_HEIGHT + 2 * SPF_PATCH_STEP];
} spf_spectra;

/* [y][k / 2][x][k % 2]: the unit vector of each position, with zero vectors in the margins. */
typedef uint8_t spf_vector_row[SPF_DEPTH / 2][SPF_MAP_WIDTH + 2 * SPF_MARGIN_X][2];
typedef struct spf_vector_map {
    spf_vector_row rows[SPF_MAP_HEIGHT + 2 * SPF_MARGIN_Y];
} spf_vector_map;

/* vector[k] = offset[k] + the sum of weights[tap row][tap column][band / 2][k][band % 2] times the
 * patch, modulo 2^16. The fit leaves room for 27 standard deviations. */
typedef struct spf_projection {
    int8_t weights[3][3][SPF_BANDS / 2][SPF_DEPTH][2];
    int16_t offset[SPF_DEPTH];
} spf_projection;

typedef struct spf_cell {
    int8_t weights[SPF_DEPTH];
    int16_t sums[2]; /* of each half of the weights */
} spf_cell;

typedef struct spf_cells {
    spf_cell at[SPF_CELL_ROWS][SPF_CELL_COLUMNS];
} spf_cells;

/* How well each part of a template fits a probe, where SPF_ONE is perfectly. */
typedef struct spf_part_fits {
    int16_t plain[SPF_PARTS], mirrored[SPF_PARTS];
} spf_part_fits;

/* The position of a row or column of cells. */
static inline int spf_cell_position(int cell)
{
    return cell * SPF_CELL_STEP + SPF_CELL_STEP / 2;
}

/* The first of a part's cells, counted row by row. The others are to its right and below. */
static inline int spf_part_corner(int part)
{
    return part + part / SPF_PART_COLUMNS;
}

/* The brows count twice as much as the chin, which moves with the mouth. The weights sum to 1. */
static inline float spf_part_weight(int part)
{
    enum { TOP = 16, TOTAL = SPF_PARTS * (TOP - SPF_PART_ROWS / 2) };
    int row = part / SPF_PART_COLUMNS;
    return (float)(TOP - row) / TOTAL;
}

/* The band that takes this one's place in a mirrored face. */
static inline int spf_band_mirrored(int band)
{
    int angle = band % SPF_ANGLES;
    return band - angle + (SPF_ANGLES - angle) % SPF_ANGLES;
}

#endif
