/* What a face detector provides. find.c chooses among the faces and has them cut out. */
#ifndef SPF_DETECT_DETECTOR_H
#define SPF_DETECT_DETECTOR_H

#include "core/error.h"
#include "face/face.h"

#define SPF_FAIL_TOO_MANY_FACES()                                                                  \
    SPF_FAIL(SPF_ERR_LIMIT, "the photo has more than %d faces", SPF_MAX_FACES)

/* Starts as all zero. Release with free(items), also after a failure. */
typedef struct spf_detections {
    spf_detection *items;
    size_t count, capacity;
} spf_detections;

spf_status spf_detections_add(spf_detections *list, spf_detection face);

/* A detection without landmarks. Its centre is kept inside the photo, so that it can be cut out. */
spf_detection spf_detection_at(spf_pose pose, float confidence, spf_image photo);

/* How far a face may measure outside the sizes asked for. */
static inline bool spf_size_fits(float size, float smallest, float largest)
{
    const float tolerance = 1.15F;
    return size * tolerance >= smallest && size <= largest * tolerance;
}

/* Two faces cannot lie this close: the smaller one's centre is inside the larger one. */
static inline bool spf_poses_overlap(spf_pose a, spf_pose b)
{
    float limit = 0.55F * fmaxf(a.size, b.size);
    return fabsf(a.x - b.x) < limit && fabsf(a.y - b.y) < limit;
}

typedef struct spf_detector_class {
    bool colour; /* without it, `find` is given grey photos only */
    /* Adds the photo's faces, in any order. Both sizes in the options are set. */
    spf_status (*find)(spf_detections *out, spf_image photo, const spf_find_options *options);
} spf_detector_class;

extern const spf_detector_class spf_cascade_detector, spf_network_detector;

#endif
