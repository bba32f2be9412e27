/* Recognition by a pretrained network of the ArcFace kind (Deng, Guo, Xue and Zafeiriou, 2019),
 * which maps an aligned portrait to a vector whose direction stands for the person.
 *
 *     embed.c             from a face to its vector
 *     shading.c           a coarse map of the light on it
 *     calibration.c       from two vectors to a score that shared conditions do not raise
 *     fit.c               measures those conditions, and the strangers' scores, for one model file
 *     calibration_file.c  stores and finds what was measured
 *
 * A code is the direction in bytes, so a million people take 128 MB with the usual models. A
 * template does not depend on the calibration, which may therefore come later. */
#include "methods/network/network.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "methods/network/calibration_file.h"
#include "models/catalogue.h"

static const spf_option options[] = {
    {"model", "an ONNX file to use instead of the installed recogniser", SPF_OPTION_PATH,
     offsetof(spf_network, path), "installed", .values = "FILE", .same_templates = true},
    {"pixels", "how the model takes red, green and blue: 0 to 255, or -1 to 1", SPF_OPTION_CHOICE,
     offsetof(spf_network, pixels), "bytes", .values = "bytes|signed"},
    {0}};

/* The scan ranks by nearly the final score, so a short list is enough. */
enum { SHORTLIST = 10 };

static spf_status init(spf_method *method)
{
    spf_network *state = method->state;
    if (strcmp(state->path, options[0].preset) == 0)
        state->path[0] = '\0';
    return SPF_OK;
}

static bool is_calibrated(const spf_method *method)
{
    const spf_network *state = method->state;
    char installed[SPF_PATH_SIZE];
    if (*state->path)
        return spf_calibration_expected(state->path);
    /* With no model at all, opening the method says so. */
    return !spf_model_find(installed, SPF_MODEL_RECOGNISER) || spf_calibration_expected(installed);
}

bool spf_network_ready(void)
{
    char detector[SPF_PATH_SIZE], recogniser[SPF_PATH_SIZE];
    if (spf_catalogue_locate(recogniser, SPF_MODEL_RECOGNISER) != SPF_OK ||
        spf_catalogue_locate(detector, SPF_MODEL_DETECTOR) != SPF_OK)
        return false;
    if (spf_calibration_expected(recogniser))
        return spf_onnx_locate() == SPF_OK;
    spf_error_set("the recogniser model has no calibration yet; \"spectroface models --calibrate "
                  "PHOTOS\" fits one to photos of %d people or more",
                  SPF_CALIBRATION_LEAST_PEOPLE);
    return false;
}

typedef struct probe {
    int8_t weights[SPF_MAX_DIMENSIONS]; /* for the scan */
    spf_embedding embedding;
} probe;

spf_status spf_network_open_model(spf_network *state, spf_isa isa)
{
    return spf_embedder_open(&state->embedder, state->path,
                             state->pixels ? SPF_INPUT_RGB_SIGNED : SPF_INPUT_RGB, isa);
}

static spf_status open_method(spf_method *method)
{
    spf_network *state = method->state;
    SPF_TRY(spf_network_open_model(state, method->isa));
    SPF_TRY(spf_calibration_load(&state->calibration, &state->embedder));
    if (state->calibration->dimensions)
        method->calibration = &state->calibration->table;
    memcpy(method->model, state->embedder.model->sha256, sizeof method->model);
    state->kernels = spf_dots_kernels_for(method->isa);
    method->shortlist = SHORTLIST;
    method->code_size = state->embedder.dimensions;
    method->probe_size = sizeof(probe);
    method->detail_size = sizeof(spf_appearance);
    return SPF_OK;
}

static void release(spf_method *method)
{
    free(((spf_network *)method->state)->calibration);
}

enum { BYTE_ZERO = 128 };

/* A tight crop's edge is smeared over the rest of its portrait, alike in all such crops. So the
 * length is lowered, by a fifth of the share that is missing. */
static float share_kept(const spf_face *face, spf_pose pose)
{
    float half = SPF_PORTRAIT_SIDE / 2.0F;
    spf_pose at = spf_pose_map((spf_pose){half, half, half, 0}, spf_portrait_map(pose));
    float across = fminf(at.x + at.size, (float)face->crop.width) - fmaxf(at.x - at.size, 0);
    float down = fminf(at.y + at.size, (float)face->crop.height) - fmaxf(at.y - at.size, 0);
    return 0.8F + 0.2F * fmaxf(across, 0) * fmaxf(down, 0) / (4 * at.size * at.size);
}

static spf_status describe(void *code, void *detail, const spf_method *method, const spf_face *face)
{
    const spf_embedder *embedder = &((const spf_network *)method->state)->embedder;
    uint8_t pixels[SPF_PORTRAIT_BYTES], *bytes = code;
    spf_planes portrait = spf_planes_over(pixels, SPF_PORTRAIT_SIDE, SPF_PORTRAIT_SIDE);
    spf_pose pose;
    float direction[SPF_MAX_DIMENSIONS];
    SPF_TRY(spf_embedder_cut(portrait, &pose, embedder, face));
    SPF_TRY(spf_embedder_run(direction, detail, embedder, portrait));
    ((spf_appearance *)detail)->length *= share_kept(face, pose);
    /* One scale for all codes, since the scan compares them: 127 is 4.5 standard deviations. */
    float scale = 127 / 4.5F * sqrtf((float)embedder->dimensions);
    for (size_t i = 0; i < embedder->dimensions; i++)
        bytes[i] = (uint8_t)(BYTE_ZERO + lrintf(SPF_CLAMP(direction[i] * scale, -127, 127)));
    return SPF_OK;
}

static void decode(spf_embedding *out, const spf_network *state, const uint8_t *code,
                   const spf_appearance *detail)
{
    for (size_t i = 0; i < state->embedder.dimensions; i++)
        out->direction[i] = (float)(code[i] - BYTE_ZERO);
    spf_normalise(out->direction, state->embedder.dimensions);
    spf_embedding_finish(out, detail, state->calibration);
}

/* The weights give the score's numerator: the direction less its parts along the axes. */
static void probe_of_template(void *out, const spf_method *method, const void *code,
                              const void *detail)
{
    const spf_network *state = method->state;
    probe *made = out;
    decode(&made->embedding, state, code, detail);
    size_t dimensions = state->embedder.dimensions;
    float damped[SPF_MAX_DIMENSIONS], largest = 1e-6F;
    memcpy(damped, made->embedding.direction, dimensions * sizeof *damped);
    for (int axis = 0; axis < SPF_NUISANCE_AXES; axis++)
        for (size_t i = 0; i < dimensions; i++)
            damped[i] -= made->embedding.along[axis] * state->calibration->axes[axis][i];
    for (size_t i = 0; i < dimensions; i++)
        largest = fmaxf(largest, fabsf(damped[i]));
    memset(made->weights, 0, method->code_size);
    for (size_t i = 0; i < dimensions; i++)
        made->weights[i] = (int8_t)lrintf(damped[i] * SPF_DOTS_WEIGHT_LIMIT / largest);
}

static spf_status prepare(void *out, const spf_method *method, const spf_face *face)
{
    uint8_t code[SPF_MAX_DIMENSIONS];
    spf_appearance detail;
    SPF_TRY(describe(code, &detail, method, face));
    probe_of_template(out, method, code, &detail);
    return SPF_OK;
}

/* The codes' offset of 128 adds the same to every sum, which changes no ranking. At most
 * 1024 x 255 x 63 is below 2^24. */
static void scan(int32_t *out, const spf_method *method, const void *face, const uint8_t *codes,
                 size_t count)
{
    const spf_network *state = method->state;
    state->kernels->dots(out, codes, count, ((const probe *)face)->weights, method->code_size);
}

static spf_pair_score match(const spf_method *method, const void *face, const void *code,
                            const void *detail)
{
    const spf_network *state = method->state;
    spf_embedding enrolled;
    decode(&enrolled, state, code, detail);
    return spf_embedding_score(&((const probe *)face)->embedding, &enrolled,
                               state->embedder.dimensions, state->calibration);
}

/* `explain` covers each cell of a grid over the portrait in turn. */
enum { GRID = 6, CELL = 15, GRID_LEFT = 11, GRID_TOP = 20 };

/* The least fall of a score, beside the largest, for which a cell counts. */
static const float least_share = 0.15F;

static void cover(spf_planes portrait, spf_box cell)
{
    spf_planes part = spf_planes_part(portrait, cell);
    for (const spf_grey *plane = part.of; plane < part.of + 3; plane++) {
        int sum = 0;
        for (int y = 0; y < cell.height; y++)
            for (int x = 0; x < cell.width; x++)
                sum += spf_grey_row(*plane, y)[x];
        for (int y = 0; y < cell.height; y++)
            memset(spf_grey_row(*plane, y), sum / (cell.width * cell.height), (size_t)cell.width);
    }
}

/* The region favours the candidate whose score falls most without it. */
static spf_status weigh_cell(spf_region *region, const spf_method *method, const spf_roster *roster,
                             const spf_query *query, spf_planes covered)
{
    const spf_network *state = method->state;
    probe without;
    spf_appearance appearance; /* it has no part in a score, so it serves for the candidates too */
    SPF_TRY(spf_embedder_run(without.embedding.direction, &appearance, &state->embedder, covered));
    spf_embedding_finish(&without.embedding, &appearance, state->calibration);
    for (size_t place = 0; place < query->ranking.count; place++) {
        const uint8_t *code = roster->codes + query->ranking.hits[place].photo * method->code_size;
        float fall = match(method, query->probe, code, &appearance).score -
                     match(method, &without, code, &appearance).score;
        if (fall > region->strength) {
            region->candidate = (int)place;
            region->strength = fall;
        }
    }
    return SPF_OK;
}

static spf_region region_of(spf_box cell, spf_pose pose)
{
    spf_pose middle = {(float)cell.x + CELL / 2.0F, (float)cell.y + CELL / 2.0F, CELL, 0};
    spf_pose at = spf_pose_map(middle, spf_portrait_map(pose));
    return (spf_region){at.x - at.size / 2, at.y - at.size / 2, at.size, at.size, .candidate = -1};
}

static spf_status explain(spf_explanation *out, const spf_method *method, const spf_roster *roster,
                          const spf_query *query, const spf_face *face)
{
    const spf_network *state = method->state;
    uint8_t whole[SPF_PORTRAIT_BYTES], pixels[SPF_PORTRAIT_BYTES];
    spf_planes portrait = spf_planes_over(pixels, SPF_PORTRAIT_SIDE, SPF_PORTRAIT_SIDE);
    spf_pose pose;
    SPF_TRY(spf_embedder_cut(portrait, &pose, &state->embedder, face));
    memcpy(whole, pixels, sizeof whole);
    float largest = 1e-6F;
    out->count = (size_t)GRID * GRID;
    for (int i = 0; i < GRID * GRID; i++) {
        spf_box cell = {GRID_LEFT + i % GRID * CELL, GRID_TOP + i / GRID * CELL, CELL, CELL};
        memcpy(pixels, whole, sizeof whole);
        cover(portrait, cell);
        out->regions[i] = region_of(cell, pose);
        SPF_TRY(weigh_cell(&out->regions[i], method, roster, query, portrait));
        largest = fmaxf(largest, out->regions[i].strength);
    }
    for (spf_region *region = out->regions; region < out->regions + out->count; region++)
        if ((region->strength /= largest) < least_share)
            *region =
                (spf_region){region->x, region->y, region->width, region->height, .candidate = -1};
    return SPF_OK;
}

const spf_method_class spf_network_class = {
    .info = {"network", "a pretrained network, with a calibrated decision", 1, 1e-4,
             SPF_DETECTOR_NETWORK},
    .options = options,
    .state_size = sizeof(spf_network),
    .init = init,
    .is_calibrated = is_calibrated,
    .open = open_method,
    .release = release,
    .describe = describe,
    .prepare = prepare,
    .probe_of_template = probe_of_template,
    .scan = scan,
    .match = match,
    .explain = explain,
};
