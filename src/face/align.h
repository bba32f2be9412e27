/* Aligning a detected face: refining its position, size and roll. */
#ifndef SPF_FACE_ALIGN_H
#define SPF_FACE_ALIGN_H

#include "face/face.h"

/* Moves the detector's pose in a grey photo to where the face fits the mean face best. On average
 * it keeps the detector's size and centre. It corrects a roll of up to about 25 degrees, and leaves
 * the pose as it was if the search runs away, as it may where there is no face. */
spf_status spf_align(spf_pose *pose, spf_image photo, spf_isa isa);

/* The rest is shared with tools/fit_align.c. */

enum {
    SPF_ALIGN_BOX = 48,  /* pixels across the detector's box in a view */
    SPF_ALIGN_VIEW = 96, /* pixels across a view */
    SPF_ALIGN_CELLS = 10,
    SPF_ALIGN_ANGLES = 8,
    SPF_ALIGN_FEATURES = SPF_ALIGN_CELLS * SPF_ALIGN_CELLS / 2 * SPF_ALIGN_ANGLES,
    SPF_ALIGN_STAGES = 4
};

/* The parts of a move, along the face's own axes: shifts in boxes, the logarithm of a change of
 * size, and radians. Mirroring a face negates the even-numbered ones and keeps the others. */
enum { SPF_MOVE_RIGHT, SPF_MOVE_DOWN, SPF_MOVE_ROLL, SPF_MOVE_GROW, SPF_MOVE_PARTS };

/* A small copy of a face's surroundings, with the detector's box in its middle. */
typedef struct spf_align_view {
    uint8_t pixels[SPF_ALIGN_VIEW * SPF_ALIGN_VIEW];
} spf_align_view;

/* [0] is the left half's features less those of the mirrored right half, and [1] is their sum. Part
 * p of a move is read from [p % 2]. */
typedef struct spf_align_features {
    float folded[2][SPF_ALIGN_FEATURES];
} spf_align_features;

/* One part of a move is bias + scale * (weights . features). */
typedef struct spf_align_regressor {
    float bias, scale;
    int8_t weights[SPF_ALIGN_FEATURES];
} spf_align_regressor;

extern const spf_align_regressor spf_align_stages[SPF_ALIGN_STAGES][SPF_MOVE_PARTS];

/* Fills the view around a pose in the photo, and gives that pose in the view. */
spf_status spf_align_view_fill(spf_align_view *view, spf_pose *start, spf_image photo,
                               spf_pose pose, spf_isa isa);

void spf_align_describe(spf_align_features *out, const spf_align_view *view, spf_pose pose);

spf_pose spf_align_move(spf_pose pose, const float move[SPF_MOVE_PARTS]);

/* The pose after one stage. */
spf_pose spf_align_step(spf_pose pose, const spf_align_view *view,
                        const spf_align_regressor stage[SPF_MOVE_PARTS]);

#endif
