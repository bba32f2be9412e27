/* YuNet (Wu, Peng and Yu, 2023) answers for each cell of three grids, 8, 16 and 32 pixels apart:
 *
 *     confidence = sqrt(cls * obj)
 *     centre     = (cell + bbox[0..1]) * stride
 *     size       = exp(bbox[2..3]) * stride
 *     landmark k = (cell + kps[2k..2k+1]) * stride */
#include "detect/network/yunet.h"

#include <string.h>

#include "core/util.h"

enum { CLS, OBJ, BBOX, KPS, KINDS, GRIDS = 3 };

static const size_t numbers[KINDS] = {1, 1, 4, 2 * SPF_LANDMARKS};
static const char *const names[GRIDS][KINDS] = {{"cls_8", "obj_8", "bbox_8", "kps_8"},
                                                {"cls_16", "obj_16", "bbox_16", "kps_16"},
                                                {"cls_32", "obj_32", "bbox_32", "kps_32"}};

/* The side of our square over the geometric mean of the sides of YuNet's box, on LFW. */
static const float square_per_box = 0.98F;

static spf_yunet_face decode_cell(const spf_model_output grid[KINDS], size_t cell, spf_affine map)
{
    const float *box = grid[BBOX].values + cell * numbers[BBOX];
    const float *points = grid[KPS].values + cell * numbers[KPS];
    float size = square_per_box * expf((box[2] + box[3]) / 2);
    spf_yunet_face face = {.box = spf_pose_map((spf_pose){box[0], box[1], size, 0}, map),
                           .seen_size = size};
    for (size_t k = 0; k < SPF_LANDMARKS; k++) {
        spf_pose point = spf_pose_map((spf_pose){points[2 * k], points[2 * k + 1], 0, 0}, map);
        face.landmarks.x[k] = point.x;
        face.landmarks.y[k] = point.y;
    }
    face.pose = spf_landmarks_pose(&face.landmarks);
    return face;
}

static spf_status decode_grid(spf_yunet_faces *out, const spf_model_output grid[KINDS], int width,
                              int stride, spf_affine to_photo, float least)
{
    size_t columns = (size_t)(width / stride);
    float step = (float)stride;
    for (size_t cell = 0; cell < grid[CLS].count; cell++) {
        float squared = grid[CLS].values[cell] * grid[OBJ].values[cell];
        if (!(squared >= least * least))
            continue;
        spf_yunet_face *items = spf_grow(out->items, &out->capacity, out->count, sizeof *items);
        if (!items)
            return SPF_FAIL_MEMORY();
        out->items = items;
        size_t row = cell / columns, column = cell % columns;
        spf_affine from_cell = {step, 0, (float)column * step, 0, step, (float)row * step};
        spf_yunet_face face = decode_cell(grid, cell, spf_affine_compose(to_photo, from_cell));
        face.confidence = sqrtf(fminf(squared, 1));
        face.seen_size *= step;
        if (face.pose.size > 0.3F * face.box.size && face.pose.size < 2 * face.box.size)
            items[out->count++] = face;
    }
    return SPF_OK;
}

static spf_status run_padded(spf_yunet_faces *out, const spf_model *model, spf_planes padded,
                             spf_affine to_photo, float least)
{
    int width = padded.of[0].width, height = padded.of[0].height;
    /* 16 numbers a cell, and fewer than twice the cells of the finest grid. */
    float *values = spf_alloc((size_t)(width / 8 * (height / 8)) * 2 * 16, sizeof *values);
    if (!values)
        return SPF_FAIL_MEMORY();
    spf_model_output outputs[GRIDS * KINDS];
    float *next = values;
    for (int i = 0; i < GRIDS * KINDS; next += outputs[i++].count) {
        int stride = 8 << i / KINDS;
        size_t cells = (size_t)(width / stride) * (size_t)(height / stride);
        outputs[i] =
            (spf_model_output){names[i / KINDS][i % KINDS], next, cells * numbers[i % KINDS]};
    }
    spf_status status = spf_model_run(outputs, SPF_COUNT(outputs), model, &padded, SPF_INPUT_BGR);
    for (int grid = 0; grid < GRIDS && status == SPF_OK; grid++)
        status = decode_grid(out, &outputs[grid * KINDS], width, 8 << grid, to_photo, least);
    free(values);
    return status;
}

static int padded_side(int fixed, int side)
{
    return fixed ? fixed : (int)spf_round_up((size_t)side, SPF_YUNET_STEP);
}

spf_status spf_yunet_run(spf_yunet_faces *out, const spf_model *model, spf_planes picture,
                         spf_affine to_photo, float least)
{
    int width = picture.of[0].width, height = picture.of[0].height;
    spf_planes padded;
    SPF_TRY(spf_planes_create(&padded, padded_side(model->width, width),
                              padded_side(model->height, height)));
    for (int i = 0; i < 3; i++) {
        memset(padded.of[i].pixels, 0, (size_t)padded.of[i].width * (size_t)padded.of[i].height);
        for (int y = 0; y < height; y++)
            memcpy(spf_grey_row(padded.of[i], y), spf_grey_row(picture.of[i], y), (size_t)width);
    }
    spf_status status = run_padded(out, model, padded, to_photo, least);
    free(padded.of[0].pixels);
    return status;
}

static int more_confident_first(const void *left, const void *right)
{
    const spf_yunet_face *a = left, *b = right;
    return 4 * SPF_ORDER(b->confidence, a->confidence) + 2 * SPF_ORDER(a->box.y, b->box.y) +
           SPF_ORDER(a->box.x, b->box.x);
}

void spf_yunet_suppress(spf_yunet_faces *faces)
{
    if (faces->count < 2)
        return;
    qsort(faces->items, faces->count, sizeof *faces->items, more_confident_first);
    size_t kept = 0;
    /* One more than the limit is enough for the caller to refuse the photo. */
    for (size_t i = 0; i < faces->count && kept <= SPF_MAX_FACES; i++) {
        size_t other = 0;
        while (other < kept && !spf_poses_overlap(faces->items[other].box, faces->items[i].box))
            other++;
        if (other == kept)
            faces->items[kept++] = faces->items[i];
    }
    faces->count = kept;
}
