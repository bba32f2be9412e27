/* The middle of a face's box is averaged down to 32 x 32 and put through a Laplacian, which leaves
 * out the light and the broad pattern that all faces share. Likeness is the normalised correlation
 * of two such patches at their best offset. */
#include "track/glimpse.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "image/resample.h"

enum {
    SIDE = SPF_GLIMPSE_SIDE,
    BOX = 40,  /* pixels across the face's box */
    REACH = 6, /* the largest offset */
    STEP = 2,  /* of the Laplacian */
    FIELD = SIDE + 2 * REACH,
    PATCH = FIELD + 2 * STEP
};

typedef struct field {
    int16_t detail[FIELD][FIELD];
} field;

typedef struct offset {
    int x, y; /* 0 to 2 REACH */
    float likeness;
} offset;

static spf_status look_around(field *out, spf_image image, spf_rect box, spf_isa isa)
{
    float width = box.width * PATCH / BOX, height = box.height * PATCH / BOX;
    spf_rect area = {box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width,
                     height};
    uint8_t patch[PATCH][PATCH];
    SPF_TRY(spf_resample((spf_grey){patch[0], PATCH, PATCH, PATCH}, image, area, isa));
    for (int y = STEP; y < FIELD + STEP; y++)
        for (int x = STEP; x < FIELD + STEP; x++)
            out->detail[y - STEP][x - STEP] =
                (int16_t)(4 * patch[y][x] - patch[y][x - STEP] - patch[y][x + STEP] -
                          patch[y - STEP][x] - patch[y + STEP][x]);
    return SPF_OK;
}

spf_status spf_glimpse_take(spf_glimpse *out, spf_image image, spf_rect box, spf_isa isa)
{
    field around;
    SPF_TRY(look_around(&around, image, box, isa));
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            out->detail[y][x] = around.detail[y + REACH][x + REACH];
    return SPF_OK;
}

/* 32 x 32 terms of at most 1020^2 fit an int. */
static float dot(const int16_t *a, int a_stride, const int16_t *b, int b_stride)
{
    int sum = 0;
    for (int y = 0; y < SIDE; y++)
#pragma GCC unroll 1 /* or the loop is unrolled before it can be vectorised */
        for (int x = 0; x < SIDE; x++)
            sum += a[y * a_stride + x] * b[y * b_stride + x];
    return (float)sum;
}

/* Tries the offsets `step` apart and up to `reach` from the best so far. */
static offset improve(offset best, int reach, int step, const spf_glimpse *glimpse,
                      const field *around)
{
    const int16_t *sought = glimpse->detail[0];
    float energy = dot(sought, SIDE, sought, SIDE);
    offset from = best;
    for (int y = SPF_MAX(from.y - reach, 0); y <= SPF_MIN(from.y + reach, 2 * REACH); y += step)
        for (int x = SPF_MAX(from.x - reach, 0); x <= SPF_MIN(from.x + reach, 2 * REACH);
             x += step) {
            const int16_t *there = (const int16_t *)around->detail + y * FIELD + x;
            float likeness = dot(sought, SIDE, there, FIELD) /
                             sqrtf(energy * dot(there, FIELD, there, FIELD) + 1);
            if (likeness > best.likeness)
                best = (offset){x, y, likeness};
        }
    return best;
}

spf_status spf_glimpse_find(float *likeness, spf_rect *box, const spf_glimpse *glimpse,
                            spf_image image, spf_isa isa)
{
    field around;
    SPF_TRY(look_around(&around, image, *box, isa));
    offset best = improve((offset){REACH, REACH, 0}, 0, 1, glimpse, &around);
    if (best.likeness < SPF_GLIMPSE_STILL)
        best = improve(improve(best, REACH, 2, glimpse, &around), 1, 1, glimpse, &around);
    box->x += (float)(best.x - REACH) * box->width / BOX;
    box->y += (float)(best.y - REACH) * box->height / BOX;
    *likeness = best.likeness;
    return SPF_OK;
}

spf_status spf_view_cut(spf_view *out, spf_image frame, const spf_detection *where,
                        const spf_find_options *find)
{
    SPF_TRY(spf_face_cut(&out->face, &frame, NULL, find->cropped ? NULL : where, find));
    spf_status status = spf_face_check(&out->quality, out->face);
    if (status == SPF_OK || status == SPF_ERR_FACE)
        status =
            spf_glimpse_take(&out->glimpse, spf_face_image(out->face), out->face->box, find->isa);
    if (status != SPF_OK)
        spf_view_clear(out);
    return status;
}

void spf_view_assign(spf_view *out, const spf_view *view)
{
    spf_face_retain(view->face);
    spf_face_free(out->face);
    *out = *view;
}

void spf_view_clear(spf_view *view)
{
    spf_face_free(view->face);
    view->face = NULL;
    view->quality = 0;
}

spf_status spf_view_likeness(float *out, const spf_view *view, const spf_glimpse *glimpse,
                             spf_isa isa)
{
    spf_rect box = view->face->box;
    return spf_glimpse_find(out, &box, glimpse, spf_face_image(view->face), isa);
}
