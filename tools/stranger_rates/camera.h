/* A set's photos as a camera would see them under one condition. */
#ifndef STRANGER_RATES_CAMERA_H
#define STRANGER_RATES_CAMERA_H

#include "face/conditions.h"
#include "trials/sets.h"

#define NO_CONDITION SIZE_MAX

/* The surroundings of one photo's face. */
typedef struct portrait {
    spf_canvas canvas; /* no pixels if it shows no face */
    spf_pose pose;
} portrait;

typedef struct camera {
    photo_set set; /* its faces are those under the condition */
    portrait *portraits;
    size_t kind;
    uint64_t site;
    uint8_t *frame;
} camera;

/* Release *out with camera_clear(), also after a failure. */
spf_status camera_open(camera *out, const char *data_folder, const char *set, spf_detector detector,
                       uint64_t site);
void camera_clear(camera *from);

/* Changes the condition, and finds each photo's face anew. */
spf_status camera_set_kind(camera *from, size_t kind);

/* A frame of a photo that has a portrait, on loan until the next call. */
spf_status camera_frame(spf_image *out, camera *from, size_t photo, uint64_t number);

#endif
