/* One run of YuNet on one picture. */
#ifndef SPF_DETECT_YUNET_H
#define SPF_DETECT_YUNET_H

#include "detect/detector.h"
#include "models/model.h"

/* A picture's sides are a multiple of this. */
enum { SPF_YUNET_STEP = 32 };

typedef struct spf_yunet_face {
    spf_landmarks landmarks;
    spf_pose pose; /* of the landmarks */
    spf_pose box;  /* of the network's own box, which is steadier for a small face */
    float confidence;
    float seen_size; /* the face's size in the picture that the network was given */
} spf_yunet_face;

/* Starts as all zero. Release with free(items), also after a failure. */
typedef struct spf_yunet_faces {
    spf_yunet_face *items;
    size_t count, capacity;
} spf_yunet_faces;

/* Adds each cell that is at least this confident, in the coordinates that `to_photo` maps to. The
 * picture may have any size up to the model's own, if that has one. */
spf_status spf_yunet_run(spf_yunet_faces *out, const spf_model *model, spf_planes picture,
                         spf_affine to_photo, float least);

/* Keeps the most confident of the cells around each face, most confident first. */
void spf_yunet_suppress(spf_yunet_faces *faces);

#endif
