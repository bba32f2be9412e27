/* Alignment by a short cascade of linear regressors, after Xiong and De la Torre's supervised
 * descent (CVPR 2013), for a similarity instead of landmarks.
 *
 * Each stage cuts the face out at the current pose, describes it by edge directions in a grid of
 * cells, and reads a move from that by one linear map. Directions have no sign and each cell is
 * divided by its surroundings, so the side that the light comes from matters little. The features
 * are folded about the face's axis, which halves the weights and moves a mirrored photo to the
 * mirrored pose. tools/fit_align.c fits the weights, with no labelled landmarks. */
#include "face/align.h"

#include <math.h>

#include "core/error.h"
#include "image/resample.h"

enum {
    CELLS = SPF_ALIGN_CELLS,
    ANGLES = SPF_ALIGN_ANGLES,
    PITCH = 4,                   /* pixels between cells */
    PADDED = CELLS + 2,          /* a ring of half cells takes what falls past the outer centres */
    INNER = (CELLS + 1) * PITCH, /* pixels across the box */
    PATCH = INNER + 2
};

/* A search that ends further than this from its start has lost the face. */
static const float farthest_shift = 0.25F, farthest_growth = 1.5F, farthest_roll = 0.8F;

/* cos(k pi / 8); the sines start at k = 12. */
static const float cosines[] = {1,         0.92388F,  0.70711F,  0.38268F, 0,
                                -0.38268F, -0.70711F, -0.92388F, -1,       -0.92388F,
                                -0.70711F, -0.38268F, 0,         0.38268F, 0.70711F,
                                0.92388F,  1,         0.92388F,  0.70711F, 0.38268F};

typedef struct cell {
    float along[ANGLES];
} cell;

static void add_cell(cell *restrict sum, const cell *restrict part, float weight)
{
#pragma GCC unroll 1 /* or the loop is unrolled before it can be vectorised */
    for (int k = 0; k < ANGLES; k++)
        sum->along[k] += weight * part->along[k];
}

/* A gradient counts for the directions within 45 degrees of it, the nearer the more. */
static cell directions(const uint8_t *pixel)
{
    float dx = (float)(pixel[1] - pixel[-1]), dy = (float)(pixel[PATCH] - pixel[-PATCH]);
    float least = cosines[2] * sqrtf(dx * dx + dy * dy);
    cell out;
#pragma GCC unroll 1
    for (int k = 0; k < ANGLES; k++) {
        float excess = fabsf(dx * cosines[k] + dy * cosines[k + 12]) - least;
        out.along[k] = (excess + fabsf(excess)) / 2;
    }
    return out;
}

/* Sharing each pixel between the two nearest cells makes the features smooth in the pose. */
static void share(cell *first, cell *second, const cell *part, int position)
{
    float weight = ((float)(position % PITCH) + 0.5F) / PITCH;
    add_cell(first, part, 1 - weight);
    add_cell(second, part, weight);
}

static void pool(cell grid[PADDED][PADDED], const uint8_t *patch)
{
    for (int y = 0; y < INNER; y++) {
        cell row[PADDED] = {0};
        for (int x = 0; x < INNER; x++) {
            cell pixel = directions(&patch[(y + 1) * PATCH + x + 1]);
            share(&row[x / PITCH], &row[x / PITCH + 1], &pixel, x);
        }
        for (int i = 0; i < PADDED; i++)
            share(&grid[y / PITCH][i], &grid[y / PITCH + 1][i], &row[i], y);
    }
}

/* Each cell's gain is the inverse of the mean edge strength in the 3 x 3 cells around it. A tenth
 * of the whole face's is added, so that noise in flat parts stays small. */
static void find_gains(float gains[CELLS][CELLS], cell grid[PADDED][PADDED])
{
    float strength[PADDED][PADDED] = {0}, total = 0;
    for (int y = 0; y < PADDED; y++)
        for (int x = 0; x < PADDED; x++) {
            for (int k = 0; k < ANGLES; k++)
                strength[y][x] += grid[y][x].along[k];
            total += strength[y][x];
        }
    float least = 0.1F * total / ((CELLS + 1) * (CELLS + 1)) + 1e-3F;
    for (int y = 0; y < CELLS; y++)
        for (int x = 0; x < CELLS; x++) {
            float around = 0;
            for (int j = y; j < y + 3; j++)
                around += strength[j][x] + strength[j][x + 1] + strength[j][x + 2];
            gains[y][x] = 1 / (around / 9 + least);
        }
}

void spf_align_describe(spf_align_features *out, const spf_align_view *view, spf_pose pose)
{
    uint8_t patch[PATCH * PATCH];
    spf_warp(
        (spf_grey){patch, PATCH, PATCH, PATCH},
        (spf_image){view->pixels, SPF_ALIGN_VIEW, SPF_ALIGN_VIEW, SPF_ALIGN_VIEW, SPF_PIXEL_GREY},
        spf_affine_similarity(PATCH / 2.0F, PATCH / 2.0F, pose.x, pose.y, pose.size / INNER,
                              pose.roll));
    cell grid[PADDED][PADDED] = {0};
    float gains[CELLS][CELLS];
    pool(grid, patch);
    find_gains(gains, grid);

    int i = 0;
    for (int y = 0; y < CELLS; y++)
        for (int x = 0, mirror = CELLS - 1; x < mirror; x++, mirror--)
            for (int k = 0; k < ANGLES; k++, i++) {
                float left = grid[y + 1][x + 1].along[k] * gains[y][x];
                float right =
                    grid[y + 1][mirror + 1].along[(ANGLES - k) % ANGLES] * gains[y][mirror];
                out->folded[0][i] = left - right;
                out->folded[1][i] = left + right;
            }
}

spf_pose spf_align_move(spf_pose pose, const float move[SPF_MOVE_PARTS])
{
    spf_affine moved = spf_affine_similarity(-move[SPF_MOVE_RIGHT], -move[SPF_MOVE_DOWN], pose.x,
                                             pose.y, pose.size, pose.roll);
    return (spf_pose){moved.x0, moved.y0, pose.size * (float)exp((double)move[SPF_MOVE_GROW]),
                      pose.roll + move[SPF_MOVE_ROLL]};
}

spf_pose spf_align_step(spf_pose pose, const spf_align_view *view,
                        const spf_align_regressor stage[SPF_MOVE_PARTS])
{
    spf_align_features features;
    spf_align_describe(&features, view, pose);
    float move[SPF_MOVE_PARTS] = {0};
    for (int i = 0; i < SPF_ALIGN_FEATURES; i++)
        for (int part = 0; part < SPF_MOVE_PARTS; part++)
            move[part] += (float)stage[part].weights[i] * features.folded[part % 2][i];
    for (int part = 0; part < SPF_MOVE_PARTS; part++)
        move[part] = stage[part].bias + stage[part].scale * move[part];
    return spf_align_move(pose, move);
}

spf_status spf_align_view_fill(spf_align_view *view, spf_pose *start, spf_image photo,
                               spf_pose pose, spf_isa isa)
{
    float side = pose.size * SPF_ALIGN_VIEW / SPF_ALIGN_BOX;
    *start = (spf_pose){SPF_ALIGN_VIEW / 2.0F, SPF_ALIGN_VIEW / 2.0F, SPF_ALIGN_BOX, pose.roll};
    return spf_resample((spf_grey){view->pixels, SPF_ALIGN_VIEW, SPF_ALIGN_VIEW, SPF_ALIGN_VIEW},
                        photo, (spf_rect){pose.x - side / 2, pose.y - side / 2, side, side}, isa);
}

spf_status spf_align(spf_pose *pose, spf_image photo, spf_isa isa)
{
    spf_align_view view;
    spf_pose start;
    SPF_TRY(spf_align_view_fill(&view, &start, photo, *pose, isa));
    spf_pose end = start;
    for (int stage = 0; stage < SPF_ALIGN_STAGES; stage++)
        end = spf_align_step(end, &view, spf_align_stages[stage]);

    float right = (end.x - start.x) / start.size, down = (end.y - start.y) / start.size;
    float growth = end.size / start.size;
    if (hypotf(right, down) < farthest_shift && fmaxf(growth, 1 / growth) < farthest_growth &&
        fabsf(end.roll - start.roll) < farthest_roll)
        *pose = (spf_pose){pose->x + right * pose->size, pose->y + down * pose->size,
                           pose->size * growth, end.roll};
    return SPF_OK;
}
