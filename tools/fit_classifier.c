/* Usage: build/fit_classifier FACES SCENES > weights.c && mv weights.c
 * src/face/classifier_weights.c
 *
 * Fits the classifier that tells a face from anything else. FACES has photos with a face in the
 * middle, and SCENES photos of nobody, of which every second one is used. The shipped weights come
 * from protocols/strangers.csv and rooms/.
 *
 * Faces are shown as they are, under drawn conditions, cropped tightly, and beside synthetic ones.
 * Against them stand the same faces turned over, random parts of the scenes, and whatever the
 * cascade nearly takes for a face in a scene or in a turned photo. A first fit then picks the
 * hardest of many more of those, for a second. */
#include <spectroface/io.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/random.h"
#include "detect/cascade/proposal.h"
#include "face/classifier.h"
#include "face/conditions.h"
#include "synth/synth.h"

enum { N = SPF_CLASSIFIER_INPUTS, UNITS = SPF_CLASSIFIER_UNITS };
enum {
    MOST_EXAMPLES = 150000,
    SYNTHETIC = 600,
    SCENE_PARTS = 60,
    MINED_PARTS = 500,
    MINED_TURNS = 24,
    EPOCHS = 24
};
static const float first_step = 0.004F, decay = 2e-3F, dropout = 0.15F, hard_odds = -3;

typedef struct example {
    float inputs[N];
    bool is_face;
} example;

typedef struct network {
    float bias, gain[UNITS], offset[UNITS], weights[N][UNITS];
    float mean[N]; /* is taken off the inputs */
} network;

static network net;
static bool mining; /* only what the network half takes for a face is added */
static example *examples;
static size_t example_count;
static spf_random generator = {1};

static float between(float low, float high)
{
    return (float)spf_random_between(&generator, low, high);
}

/* Gives the odds, and sets the inputs as the network saw them and the sums of its units. */
static float judge(float inputs[N], float sums[UNITS], const example *shown, float dropped)
{
    float odds = net.bias;
    memcpy(sums, net.offset, sizeof net.offset);
    for (int i = 0; i < N; i++) {
        inputs[i] = between(0, 1) < dropped ? 0 : (shown->inputs[i] - net.mean[i]) / (1 - dropped);
        for (int unit = 0; unit < UNITS; unit++)
            sums[unit] += inputs[i] * net.weights[i][unit];
    }
    for (int unit = 0; unit < UNITS; unit++)
        odds += net.gain[unit] * fmaxf(sums[unit], 0);
    return odds;
}

static spf_status add(spf_image grey, spf_pose pose, bool align, bool is_face)
{
    if (example_count == MOST_EXAMPLES)
        return SPF_OK;
    SPF_TRY(align ? spf_align(&pose, grey, SPF_ISA_BEST) : SPF_OK);
    example *added = &examples[example_count];
    added->is_face = is_face;
    SPF_TRY(spf_classifier_inputs(added->inputs, grey, pose));
    float inputs[N], sums[UNITS];
    example_count += !mining || judge(inputs, sums, added, 0) > hard_odds;
    return SPF_OK;
}

static float any_turn(size_t least_quarters)
{
    return (float)(SPF_PI / 2) *
           (float)(least_quarters + spf_random_below(&generator, 4 - least_quarters));
}

static spf_pose jittered(spf_pose pose)
{
    return spf_align_move(pose, (float[]){between(-0.05F, 0.05F), between(-0.05F, 0.05F),
                                          between(-0.1F, 0.1F), between(-0.1F, 0.1F)});
}

/* Adds the face upright, or else turned, from a crop that is tight one time in three. */
static spf_status add_view(spf_image grey, spf_pose pose, bool upright)
{
    if (spf_random_below(&generator, 3) == 0) {
        float width = between(0.72F, 1) * pose.size, height = between(0.8F, 1.1F) * pose.size;
        spf_box part = {(int)(pose.x - width / 2), (int)(pose.y - height / 2 + 0.04F * pose.size),
                        (int)width, (int)height};
        grey = spf_image_part(grey, part);
        pose.x -= (float)part.x;
        pose.y -= (float)part.y;
    }
    pose = jittered(pose);
    if (!upright)
        pose.roll += any_turn(1);
    return add(grey, pose, spf_random_below(&generator, 3) > 0, upright);
}

/* Draws on the face's own pixels. */
static spf_status add_face(spf_face *face)
{
    spf_image grey = spf_grey_view(face->crop);
    spf_pose pose = spf_face_pose(face);
    static uint8_t plain[SPF_CROP_PIXELS];
    size_t size = (size_t)grey.width * (size_t)grey.height;
    memcpy(plain, grey.pixels, size);
    spf_canvas canvas = {face->crop.pixels, grey.width, grey.height, grey.stride, grey.format};
    for (int copy = 0; copy < 7; copy++) {
        memcpy(canvas.pixels, plain, size);
        if (copy >= 3)
            SPF_TRY(spf_condition_draw(canvas, spf_random_below(&generator, spf_condition_count()),
                                       pose, spf_random_below(&generator, 1000), example_count));
        SPF_TRY(add_view(grey, pose, true));
        if (copy % 2 == 0)
            SPF_TRY(add_view(grey, pose, false));
    }
    return SPF_OK;
}

static spf_status add_near_misses(spf_image photo, int quarters)
{
    spf_image turned;
    uint8_t *owned;
    SPF_TRY(spf_image_turn(&turned, &owned, photo, quarters));
    spf_proposals seen = {0};
    spf_status status = spf_scan(&seen, turned, (spf_scope){28, 1000, 2, SPF_ISA_BEST});
    for (size_t i = 0; i < SPF_MIN(seen.count, 12) && status == SPF_OK; i++)
        status = add(turned, seen.items[i].pose, true, false);
    free(seen.items);
    free(owned);
    return status;
}

/* The turned face at places and sizes where a search may come upon it, mostly upside down. */
static spf_status add_turns(spf_image grey, spf_pose face)
{
    for (int i = 0; i < MINED_TURNS; i++) {
        float move[] = {between(-0.12F, 0.12F), between(-0.3F, 0.3F),
                        i % 4 ? (float)SPF_PI : any_turn(1), between(-0.4F, 0.35F)};
        SPF_TRY(add(grey, spf_align_move(face, move), true, false));
    }
    return SPF_OK;
}

static spf_status add_portrait(spf_image photo)
{
    spf_find_options options = spf_find_defaults();
    options.choice = SPF_FACE_CENTER;
    spf_faces faces;
    SPF_TRY(spf_faces_find(&faces, &photo, NULL, &options));
    spf_status status = SPF_OK;
    if (faces.count)
        status = mining ? add_turns(spf_face_image(faces.items[0]), spf_face_pose(faces.items[0]))
                        : add_face(faces.items[0]);
    spf_faces_clear(&faces);
    SPF_TRY(status);
    return add_near_misses(photo, mining ? 2 : 1 + (int)spf_random_below(&generator, 3));
}

static spf_status add_scene(spf_image photo)
{
    for (int quarters = 0; quarters < 4; quarters++)
        SPF_TRY(add_near_misses(photo, quarters));
    float width = (float)photo.width, height = (float)photo.height;
    for (int i = 0; i < (mining ? MINED_PARTS : SCENE_PARTS); i++) {
        spf_pose pose = {between(0.1F, 0.9F) * width, between(0.1F, 0.9F) * height,
                         expf(between(logf(32), logf(fminf(width, height)))), any_turn(0)};
        SPF_TRY(add(photo, pose, i % 4 > 0, false));
    }
    return SPF_OK;
}

static spf_status add_photos(const char *path, size_t step, spf_status (*use)(spf_image))
{
    spf_inputs inputs = {0};
    spf_status status = spf_inputs_add(&inputs, path);
    for (size_t i = 0; i < inputs.count && status == SPF_OK; i += step) {
        spf_photo photo;
        status = spf_photo_load(&photo, inputs.items[i].path, NULL);
        if (status == SPF_OK)
            status = use(photo.image);
        spf_photo_clear(&photo);
    }
    spf_inputs_clear(&inputs);
    return status;
}

static spf_status add_synthetic(void)
{
    static uint8_t pixels[200 * 200];
    spf_grey canvas = {pixels, 200, 200, 200};
    for (uint64_t person = 0; person < SYNTHETIC; person++) {
        spf_detection where = {.box = spf_synth_scene(canvas, 100000 + person, person % 4)};
        if (mining)
            SPF_TRY(add_turns(spf_grey_view(canvas), spf_detection_pose(&where)));
        for (int upright = 0; upright < 2 && !mining; upright++)
            SPF_TRY(add_view(spf_grey_view(canvas), spf_detection_pose(&where), upright));
    }
    return SPF_OK;
}

/* One step down the logistic loss, with some inputs dropped. */
static void learn(const example *shown, float step)
{
    float inputs[N], sums[UNITS], pulls[UNITS], odds = judge(inputs, sums, shown, dropout);
    float pull = step * ((float)shown->is_face - 1 / (1 + expf(-odds)));
    net.bias += pull;
    for (int unit = 0; unit < UNITS; unit++) {
        pulls[unit] = sums[unit] > 0 ? pull * net.gain[unit] : 0;
        net.gain[unit] += pull * fmaxf(sums[unit], 0) - step * decay * net.gain[unit];
        net.offset[unit] += pulls[unit];
    }
    for (int i = 0; i < N; i++)
        for (int unit = 0; unit < UNITS; unit++)
            net.weights[i][unit] += pulls[unit] * inputs[i] - step * decay * net.weights[i][unit];
}

static void train(void)
{
    memset(&net, 0, sizeof net);
    for (size_t k = 0; k < example_count; k++)
        for (int i = 0; i < N; i++)
            net.mean[i] += examples[k].inputs[i] / (float)example_count;
    for (int unit = 0; unit < UNITS; unit++) {
        net.gain[unit] = unit % 2 ? 0.5F : -0.5F;
        for (int i = 0; i < N; i++)
            net.weights[i][unit] = between(-0.1F, 0.1F);
    }
    size_t steps = EPOCHS * example_count;
    for (size_t done = 0; done < steps; done++)
        learn(&examples[spf_random_below(&generator, example_count)],
              first_step * (float)(steps - done) / (float)steps);
}

static void print_floats(const float *values)
{
    for (int unit = 0; unit < UNITS; unit++)
        printf("%s%.5fF,", unit % 8 ? " " : "\n", values[unit]);
}

static void print(void)
{
    float largest = 0;
    for (int i = 0; i < N; i++)
        for (int unit = 0; unit < UNITS; unit++)
            largest = fmaxf(largest, fabsf(net.weights[i][unit]));
    float scale = largest / INT8_MAX;
    printf("/* Written by tools/fit_classifier.c from %zu examples. */\n"
           "#include \"face/classifier.h\"\n\n/* clang-format off */\n"
           "const spf_classifier spf_classifier_fitted = {\n.weights = {",
           example_count);
    for (int i = 0; i < N; i++) {
        printf(i % 2 ? "{" : "\n{");
        for (int unit = 0; unit < UNITS; unit++) {
            long weight = lrintf(net.weights[i][unit] / scale);
            net.offset[unit] -= (float)weight * scale * net.mean[i];
            printf(unit ? ",%ld" : "%ld", weight);
        }
        printf("},");
    }
    printf("},\n.bias = %.5fF, .scale = %.6eF,\n.gain = {", net.bias, scale);
    print_floats(net.gain);
    printf("},\n.offset = {");
    print_floats(net.offset);
    printf("}};\n");
}

static spf_status fit(const char *faces, const char *scenes)
{
    if (!(examples = spf_alloc(MOST_EXAMPLES, sizeof *examples)))
        return SPF_FAIL_MEMORY();
    for (int round = 0; round < 2; round++) {
        mining = round > 0;
        SPF_TRY(add_photos(faces, 1, add_portrait));
        SPF_TRY(add_photos(scenes, 2, add_scene));
        SPF_TRY(add_synthetic());
        train();
    }
    print();
    return SPF_OK;
}

int main(int argc, char **argv)
{
    if (argc == 3 && fit(argv[1], argv[2]) == SPF_OK)
        return 0;
    fprintf(stderr, "fit_classifier: %s\n", argc == 3 ? spf_last_error() : "give FACES and SCENES");
    return 2;
}
