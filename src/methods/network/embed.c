#include "methods/network/embed.h"

#include "core/error.h"
#include "detect/network/network.h"

enum { LEAST_DIMENSIONS = 32, LANES = 16 };

/* From the brows to the mouth. */
static const spf_box inner_face = {26, 36, 60, 64};

spf_status spf_embedder_open(spf_embedder *out, const char *path, spf_model_input input,
                             spf_isa isa)
{
    const spf_model *model;
    SPF_TRY(*path ? spf_model_open_file(&model, path)
                  : spf_model_open(&model, SPF_MODEL_RECOGNISER));
    if ((model->width && model->width != SPF_PORTRAIT_SIDE) ||
        (model->height && model->height != SPF_PORTRAIT_SIDE) ||
        model->output_size < LEAST_DIMENSIONS || model->output_size > SPF_MAX_DIMENSIONS)
        return SPF_FAIL(SPF_ERR_FORMAT,
                        "%s is no face recogniser: it must take %d x %d pixels and give %d to %d "
                        "numbers",
                        model->path, SPF_PORTRAIT_SIDE, SPF_PORTRAIT_SIDE, LEAST_DIMENSIONS,
                        SPF_MAX_DIMENSIONS);
    *out = (spf_embedder){model, input, model->output_size, isa};
    return SPF_OK;
}

spf_status spf_embedder_cut(spf_planes portrait, spf_pose *pose, const spf_embedder *embedder,
                            const spf_face *face)
{
    *pose = spf_face_pose(face);
    if (face->cropped)
        SPF_TRY(spf_network_locate(pose, spf_grey_view(face->crop), embedder->isa));
    return spf_face_portrait(portrait, face, *pose, embedder->isa);
}

/* A fixed number of partial sums lets the compiler use vectors, with the same result on any. */
float spf_dot(const float *a, const float *b, size_t count)
{
    float sums[LANES] = {0}, total = 0;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < count; i++)
        total += a[i] * b[i];
    for (size_t lane = 0; lane < LANES; lane++)
        total += sums[lane];
    return total;
}

float spf_normalise(float *vector, size_t count)
{
    float length = sqrtf(spf_dot(vector, vector, count)), gain = length > 0 ? 1 / length : 0;
    for (size_t i = 0; i < count; i++)
        vector[i] *= gain;
    return length;
}

spf_status spf_embedder_run(float *direction, spf_appearance *appearance,
                            const spf_embedder *embedder, spf_planes portrait)
{
    spf_shading_measure(appearance->shading, portrait);
    spf_planes_brighten(portrait, inner_face);
    spf_model_output output = {NULL, direction, embedder->dimensions};
    SPF_TRY(spf_model_run(&output, 1, embedder->model, &portrait, embedder->input));
    appearance->length = spf_normalise(direction, embedder->dimensions);
    if (!isfinite(appearance->length))
        return SPF_FAIL(SPF_ERR_FORMAT, "%s gives numbers that are not finite",
                        embedder->model->path);
    return SPF_OK;
}
