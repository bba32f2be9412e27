/* The shipped calibration on people that it was not fitted to, and under drawings that it has not
 * seen. */
#include <spectroface/io.h>

#include "face/face.h"
#include "support/test.h"

enum { MOST = 256 };

typedef struct set {
    spf_inputs inputs;
    spf_sample items[MOST];
    spf_samples samples;
} set;

/* Changes the pixel at (x, y), in units of the face's square from its centre. */
typedef void drawing_fn(uint8_t *rgb, float x, float y);

static void draw(spf_photo *photo, spf_box face, drawing_fn *drawing)
{
    float size = (float)face.width;
    for (int y = 0; y < photo->image.height; y++)
        for (int x = 0; x < photo->image.width; x++)
            drawing(photo->pixels + y * photo->image.stride + (ptrdiff_t)3 * x,
                    (float)(x - face.x) / size - 0.5F, (float)(y - face.y) / size - 0.5F);
}

static spf_face *load_face(const char *path, bool cropped, drawing_fn *drawing)
{
    spf_find_options find = spf_find_defaults();
    find.detector = SPF_DETECTOR_NETWORK;
    find.choice = SPF_FACE_LARGEST;
    find.cropped = cropped;
    spf_photo photo;
    assert_ok(spf_photo_load(&photo, path, &(spf_load_options){true, drawing ? 40000 : 0}));
    spf_detection where;
    size_t count;
    assert_ok(spf_detect(&where, &count, 1, &photo.image, &find));
    assert_int_equal(count, 1);
    if (drawing)
        draw(&photo, where.box, drawing);
    spf_face *face;
    assert_ok(spf_face_cut(&face, &photo.image, NULL, cropped ? NULL : &where, &find));
    spf_photo_clear(&photo);
    return face;
}

static void load_set(set *out, const char *protocol, const char *part, size_t step,
                     drawing_fn *drawing)
{
    *out = (set){.samples.items = out->items};
    assert_ok(spf_inputs_add(&out->inputs, test_data("protocols/%s-%s.csv", protocol, part)));
    bool cropped = strcmp(protocol, "orl") == 0 || strcmp(protocol, "yaleb") == 0;
    for (size_t i = 0; i < out->inputs.count; i += step) {
        const spf_input *input = &out->inputs.items[i];
        assert_that(out->samples.count < MOST);
        out->items[out->samples.count++] =
            (spf_sample){input->name, .face = load_face(input->path, cropped, drawing)};
    }
}

static void clear_set(set *done)
{
    for (size_t i = 0; i < done->samples.count; i++)
        spf_face_free((spf_face *)done->items[i].face);
    spf_inputs_clear(&done->inputs);
}

/* Enrols the first `people`, and searches for every `step`th probe. */
static spf_report *evaluate(const char *name, size_t people, size_t step, drawing_fn *drawing)
{
    static set enroll, probe;
    test_use_models();
    load_set(&enroll, name, "enroll", 1, drawing);
    load_set(&probe, name, "probe", step, drawing);
    spf_protocol protocol = spf_protocol_defaults();
    protocol.enroll = enroll.samples;
    protocol.probe = probe.samples;
    protocol.people = people;
    spf_report *report;
    assert_ok(spf_evaluate(&report, "network", &protocol));
    print_message("%s: %.1f%% of members and %.1f%% of strangers named\n", name,
                  100 * report->matched.value, 100 * report->strangers_named.value);
    clear_set(&enroll);
    clear_set(&probe);
    return report;
}

static void members_are_named_and_strangers_are_not(void **state)
{
    (void)state;
    const struct {
        const char *name;
        size_t people, step;
        double least;
    } cases[] = {{"orl", 30, 3, 0.97},
                 {"webcam", 6, 4, 0.95},
                 {"yaleb", 10, 5, 0.7},
                 {"london", 50, 1, 0.98}};
    for (size_t i = 0; i < SPF_COUNT(cases); i++) {
        spf_report *report = evaluate(cases[i].name, cases[i].people, cases[i].step, NULL);
        assert_that(report->matched.value >= cases[i].least && report->misnamed.value == 0);
        assert_that(report->strangers_named.value <= 0.01);
        spf_report_free(report);
    }
}

static void scale(uint8_t *rgb, float gain)
{
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)fminf((float)rgb[i] * gain, 255);
}

static void lamp_below(uint8_t *rgb, float x, float y)
{
    float brows = expf(-60 * (y + 0.16F) * (y + 0.16F)), nose = expf(-90 * x * x - 40 * y * y);
    scale(rgb, 0.6F + 0.9F * y + 0.7F * brows - 0.3F * nose);
}

static void ring_shadows(uint8_t *rgb, float x, float y)
{
    scale(rgb, 0.72F + 0.28F * cosf(22 * hypotf(x, y + 0.1F)));
}

static void face_paint(uint8_t *rgb, float x, float y)
{
    if (fabsf(y + 0.11F) < 0.1F && fabsf(x) < 0.38F)
        scale(rgb, 0.35F);
    if (fabsf(y - 0.2F - 0.8F * x * x) < 0.035F && fabsf(x) < 0.25F)
        scale(rgb, 0.1F);
}

/* Half of the 102 people are strangers, so 1% allows none of them. */
static void what_everybody_shares_names_no_stranger(void **state)
{
    (void)state;
    drawing_fn *const drawings[] = {lamp_below, ring_shadows, face_paint};
    for (size_t i = 0; i < SPF_COUNT(drawings); i++) {
        spf_report *report = evaluate("london", 50, 1, drawings[i]);
        assert_that(report->strangers_named.value == 0 && report->misnamed.value == 0);
        assert_that(report->matched.value >= 0.4);
        spf_report_free(report);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_are_named_and_strangers_are_not),
        cmocka_unit_test(what_everybody_shares_names_no_stranger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
