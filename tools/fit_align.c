/* Usage: build/fit_align LIST > src/face/align_stages.c
 *
 * Fits the alignment cascade to the central faces of a list of photos. The shipped weights come
 * from protocols/strangers.csv. No landmarks are needed: the faces are congealed. Starting from the
 * detector's boxes, each round fits a regressor that undoes random moves away from the current
 * poses, and then lets it move the faces themselves. A linear map cannot learn each face's own
 * error, so the poses settle where the faces agree with each other. The stages are then fitted to
 * ever smaller moves away from those poses. */
#include <lapacke.h>
#include <spectroface/io.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/random.h"
#include "face/align.h"

enum { N = SPF_ALIGN_FEATURES, PARTS = SPF_MOVE_PARTS };

/* The standard deviations of a random move of spread 1. */
static const float usual_move[PARTS] = {0.04F, 0.04F, 0.14F, 0.07F};

typedef struct lesson {
    float spread; /* of the random moves */
    float ridge;  /* more makes the steps shorter, and steadier under light and expression */
    int copies;   /* of each face */
} lesson;

static const lesson congealing[] = {{1, 0.02F, 2},    {1, 0.02F, 2},    {1, 0.02F, 2},
                                    {0.5F, 0.02F, 2}, {0.5F, 0.02F, 2}, {0.5F, 0.02F, 2}};
static const lesson stages[SPF_ALIGN_STAGES] = {
    {1.5F, 0.005F, 8}, {0.9F, 0.01F, 8}, {0.5F, 0.02F, 8}, {0.3F, 0.02F, 8}};

typedef struct example {
    spf_align_view view;
    spf_pose detected, pose;
} example;

typedef struct examples {
    example *items;
    size_t count;
} examples;

/* Sums for the least squares of the moves on the features. */
typedef struct moments {
    double count;
    double features[2][N], products[2][N][N]; /* the lower triangle of each */
    double moves[PARTS], crossed[PARTS][N];
} moments;

/* The inverse of spf_align_move(). */
static void move_between(float move[PARTS], spf_pose from, spf_pose to)
{
    float c = cosf(from.roll) / from.size, s = sinf(from.roll) / from.size;
    move[SPF_MOVE_RIGHT] = c * (to.x - from.x) + s * (to.y - from.y);
    move[SPF_MOVE_DOWN] = c * (to.y - from.y) - s * (to.x - from.x);
    move[SPF_MOVE_ROLL] = to.roll - from.roll;
    move[SPF_MOVE_GROW] = logf(to.size / from.size);
}

static void add_moved_copy(moments *sums, const example *face, float spread, spf_random *random)
{
    float move[PARTS];
    for (int part = 0; part < PARTS; part++)
        move[part] = spread * usual_move[part] * (float)spf_random_normal(random);
    spf_pose moved = spf_align_move(face->pose, move);
    move_between(move, moved, face->pose);
    spf_align_features features;
    spf_align_describe(&features, &face->view, moved);

    sums->count++;
    for (int fold = 0; fold < 2; fold++)
        for (int i = 0; i < N; i++) {
            double feature = features.folded[fold][i];
            sums->features[fold][i] += feature;
            for (int j = 0; j <= i; j++)
                sums->products[fold][i][j] += feature * features.folded[fold][j];
        }
    for (int part = 0; part < PARTS; part++) {
        sums->moves[part] += move[part];
        for (int i = 0; i < N; i++)
            sums->crossed[part][i] += move[part] * features.folded[part % 2][i];
    }
}

/* Ridge regression. Counting each face's mirror too would make the means of fold 0 zero. */
static spf_status solve(spf_align_regressor *out, const moments *sums, int part, double ridge)
{
    static double covariance[N][N];
    int fold = part % 2;
    double means[N], weights[N], bias = fold * sums->moves[part] / sums->count, largest = 0;
    for (int i = 0; i < N; i++) {
        means[i] = fold * sums->features[fold][i] / sums->count;
        for (int j = 0; j <= i; j++)
            covariance[i][j] = sums->products[fold][i][j] / sums->count - means[i] * means[j];
        covariance[i][i] += ridge;
        weights[i] = sums->crossed[part][i] / sums->count - bias * means[i];
    }
    if (LAPACKE_dposv(LAPACK_COL_MAJOR, 'U', N, 1, covariance[0], N, weights, N) != 0)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "the faces give no regression");
    for (int i = 0; i < N; i++)
        largest = fmax(largest, fabs(weights[i]));
    out->scale = (float)(largest / INT8_MAX);
    for (int i = 0; i < N; i++) {
        out->weights[i] = (int8_t)lrint(weights[i] / out->scale);
        bias -= out->weights[i] * means[i] * out->scale;
    }
    out->bias = (float)bias;
    return SPF_OK;
}

static spf_status learn(spf_align_regressor stage[PARTS], examples faces, lesson plan,
                        spf_random *random)
{
    static moments sums;
    memset(&sums, 0, sizeof sums);
    for (size_t i = 0; i < faces.count; i++)
        for (int copy = 0; copy < plan.copies; copy++)
            add_moved_copy(&sums, &faces.items[i], plan.spread, random);
    for (int part = 0; part < PARTS; part++)
        SPF_TRY(solve(&stage[part], &sums, part, plan.ridge));
    return SPF_OK;
}

/* Moves every face, then takes out any common drift, so that the poses keep the detector's units.
 */
static void congeal(examples faces, const spf_align_regressor stage[PARTS])
{
    float back[PARTS] = {0};
    for (example *face = faces.items; face < faces.items + faces.count; face++) {
        for (int step = 0; step < 2; step++)
            face->pose = spf_align_step(face->pose, &face->view, stage);
        float move[PARTS];
        move_between(move, face->pose, face->detected);
        back[SPF_MOVE_DOWN] += move[SPF_MOVE_DOWN] / (float)faces.count;
        back[SPF_MOVE_GROW] += move[SPF_MOVE_GROW] / (float)faces.count;
    }
    for (size_t i = 0; i < faces.count; i++)
        faces.items[i].pose = spf_align_move(faces.items[i].pose, back);
}

static void print_stage(const spf_align_regressor stage[PARTS])
{
    printf("{\n");
    for (int part = 0; part < PARTS; part++) {
        printf("{%.6eF, %.6eF, {", stage[part].bias, stage[part].scale);
        for (int i = 0; i < N; i++)
            printf("%s%d,", i % 25 ? "" : "\n", stage[part].weights[i]);
        printf("}},\n");
    }
    printf("},\n");
}

static spf_status fit(examples faces)
{
    spf_random random = {1};
    spf_align_regressor stage[PARTS];
    for (size_t round = 0; round < SPF_COUNT(congealing); round++) {
        SPF_TRY(learn(stage, faces, congealing[round], &random));
        congeal(faces, stage);
    }
    printf("/* Written by tools/fit_align.c from %zu faces. */\n#include \"face/align.h\"\n\n"
           "/* clang-format off */\n"
           "const spf_align_regressor spf_align_stages[SPF_ALIGN_STAGES][SPF_MOVE_PARTS] = {\n",
           faces.count);
    for (size_t i = 0; i < SPF_COUNT(stages); i++) {
        SPF_TRY(learn(stage, faces, stages[i], &random));
        print_stage(stage);
    }
    printf("};\n");
    return SPF_OK;
}

static spf_status add_example(examples *faces, const char *path)
{
    spf_photo photo;
    SPF_TRY(spf_photo_load(&photo, path, NULL));
    spf_find_options options = spf_find_defaults();
    options.choice = SPF_FACE_CENTER;
    spf_detection found;
    size_t count;
    spf_status status = spf_detect(&found, &count, 1, &photo.image, &options);
    if (status == SPF_OK && count == 1) {
        example *face = &faces->items[faces->count++];
        status = spf_align_view_fill(&face->view, &face->detected, photo.image,
                                     spf_detection_pose(&found), options.isa);
        face->pose = face->detected;
    }
    spf_photo_clear(&photo);
    return status;
}

static spf_status fit_list(const char *list)
{
    spf_inputs inputs = {0};
    SPF_TRY(spf_inputs_add(&inputs, list));
    examples faces = {spf_alloc(inputs.count, sizeof(example)), 0};
    spf_status status = faces.items ? SPF_OK : SPF_FAIL_MEMORY();
    for (size_t i = 0; i < inputs.count && status == SPF_OK; i++)
        status = add_example(&faces, inputs.items[i].path);
    if (status == SPF_OK && faces.count == 0)
        status = SPF_FAIL(SPF_ERR_FACE, "%s: no face was found", list);
    if (status == SPF_OK)
        status = fit(faces);
    free(faces.items);
    spf_inputs_clear(&inputs);
    return status;
}

int main(int argc, char **argv)
{
    if (argc == 2 && fit_list(argv[1]) == SPF_OK)
        return 0;
    fprintf(stderr, "fit_align: %s\n", argc == 2 ? spf_last_error() : "give one list of photos");
    return 2;
}
