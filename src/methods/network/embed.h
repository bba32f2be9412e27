/* From a face to the vector that a network gives it. */
#ifndef SPF_NETWORK_EMBED_H
#define SPF_NETWORK_EMBED_H

#include "face/face.h"
#include "methods/network/shading.h"
#include "models/model.h"

enum { SPF_MAX_DIMENSIONS = 1024, SPF_PORTRAIT_BYTES = 3 * SPF_PORTRAIT_SIDE * SPF_PORTRAIT_SIDE };

typedef struct spf_embedder {
    const spf_model *model;
    spf_model_input input;
    size_t dimensions;
    spf_isa isa;
} spf_embedder;

/* Opens the model at `path`, or for "" the installed one. */
spf_status spf_embedder_open(spf_embedder *out, const char *path, spf_model_input input,
                             spf_isa isa);

/* Cuts a face's portrait, and gives its pose in the crop. For a cropped face it runs the detector.
 */
spf_status spf_embedder_cut(spf_planes portrait, spf_pose *pose, const spf_embedder *embedder,
                            const spf_face *face);

/* What is known of a portrait beside its direction. A template's detail. */
typedef struct spf_appearance {
    float length; /* of the network's vector, which falls as less of the face shows */
    int8_t shading[SPF_SHADING_SIZE];
} spf_appearance;

/* Writes the portrait's direction as a unit vector. A dark portrait is brightened in place. */
spf_status spf_embedder_run(float *direction, spf_appearance *appearance,
                            const spf_embedder *embedder, spf_planes portrait);

float spf_dot(const float *a, const float *b, size_t count);

/* Scales a vector to length 1, unless it is zero, and returns the length that it had. */
float spf_normalise(float *vector, size_t count);

#endif
