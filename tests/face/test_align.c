/* Alignment, and the cutting of aligned faces. */
#include <spectroface/io.h>

#include "face/align.h"
#include "image/resample.h"
#include "support/test.h"
#include "synth/synth.h"

enum { SIDE = 300, BOX = 100 };

static const spf_box middle = {(SIDE - BOX) / 2, (SIDE - BOX) / 2, BOX, BOX};
static const spf_pose centred = {SIDE / 2.0F, SIDE / 2.0F, BOX, 0};
static const float degree = (float)(SPF_PI / 180);

static uint8_t pixels[2][SIDE * SIDE];
static const spf_grey canvas = {pixels[0], SIDE, SIDE, SIDE}, spare = {pixels[1], SIDE, SIDE, SIDE};

static spf_image portrait(uint64_t person, float roll, float light)
{
    spf_shot shot = spf_synth_shot(person, 0);
    shot.roll = roll;
    shot.light_x = light;
    spf_synth_wall(canvas, person);
    spf_synth_draw(canvas, middle, person, shot);
    return spf_grey_view(canvas);
}

static spf_pose aligned(spf_image photo, spf_pose pose)
{
    assert_ok(spf_align(&pose, photo, SPF_ISA_BEST));
    return pose;
}

/* The largest of the shift in boxes, the relative change of size, and the radians between them. */
static float apart(spf_pose a, spf_pose b)
{
    return fmaxf(hypotf(a.x - b.x, a.y - b.y) / a.size,
                 fmaxf(fabsf(logf(a.size / b.size)), fabsf(a.roll - b.roll)));
}

static void a_wrong_box_settles_in_the_same_place(void **state)
{
    (void)state;
    float error = 0;
    for (uint64_t person = 1; person <= 8; person++) {
        spf_image photo = portrait(person, 0, 0);
        spf_pose settled = aligned(photo, centred);
        assert_that(apart(settled, centred) < 0.15F);
        for (int i = 0; i < 8; i++) {
            const float move[] = {i & 1 ? 0.06F : -0.06F, i & 2 ? 0.06F : -0.06F, 0,
                                  i & 4 ? 0.12F : -0.12F};
            error += apart(settled, aligned(photo, spf_align_move(settled, move))) / 64;
        }
    }
    assert_that(error < 0.03F);
}

static void roll_is_found_under_side_light(void **state)
{
    (void)state;
    float error = 0;
    for (int i = 0; i < 15; i++) {
        float roll = 12.5F * (float)(i % 5 - 2);
        spf_pose pose = aligned(portrait((uint64_t)i + 1, roll, (float)(i % 3 - 1)), centred);
        error += fabsf(pose.roll / degree - roll) / 15;
    }
    assert_that(error < 2.5F);
}

static void a_mirrored_photo_gives_the_mirrored_pose(void **state)
{
    (void)state;
    spf_image photo = portrait(3, 10, 0.7F);
    spf_warp(spare, photo, (spf_affine){.xx = -1, .x0 = SIDE, .yy = 1});
    spf_pose pose = aligned(photo, centred);
    spf_pose mirrored = {SIDE - pose.x, pose.y, pose.size, -pose.roll};
    assert_that(apart(mirrored, aligned(spf_grey_view(spare), centred)) < 0.003F);
}

/* Slanting stripes have no pose to settle in. */
static void a_search_that_runs_away_leaves_the_pose_alone(void **state)
{
    (void)state;
    int left_alone = 0;
    for (int slant = 0; slant < 12; slant++) {
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                spf_grey_row(canvas, y)[x] =
                    (uint8_t)(128 + 100 * sin((x * sin(slant / 8.0) + y * cos(slant / 8.0)) / 4));
        spf_pose pose = aligned(spf_grey_view(canvas), centred);
        assert_that(apart(pose, centred) < 0.8F);
        left_alone += apart(pose, centred) == 0;
    }
    assert_that(left_alone > 0);
    memset(canvas.pixels, 0, sizeof pixels[0]);
    assert_that(apart(aligned(spf_grey_view(canvas), centred), centred) < 0.2F);
}

static spf_face *cut(spf_image photo, const spf_image *mask)
{
    spf_face *face;
    assert_ok(spf_face_cut(&face, &photo, mask, &(spf_detection){.box = middle}, NULL));
    return face;
}

/* The mean difference of two faces' pixels. */
static double unlike(const spf_face *a, const spf_face *b)
{
    enum { SMALL = 24 };
    uint8_t small[2][SMALL * SMALL];
    const spf_frame inner = {0.6F, 0.7F, 0.55F};
    assert_ok(spf_face_frame((spf_grey){small[0], SMALL, SMALL, SMALL}, a, inner, SPF_ISA_BEST));
    assert_ok(spf_face_frame((spf_grey){small[1], SMALL, SMALL, SMALL}, b, inner, SPF_ISA_BEST));
    double sum = 0;
    for (int i = 0; i < SMALL * SMALL; i++)
        sum += abs(small[0][i] - small[1][i]);
    return sum / (SMALL * SMALL);
}

/* The photo serves as its own mask, so the labels must agree with the crop's grey levels. */
static void a_tilted_face_is_cut_upright_with_its_mask(void **state)
{
    (void)state;
    spf_image photo = portrait(2, 0, 0), tilted = spf_grey_view(spare);
    spf_warp(
        spare, photo,
        spf_affine_similarity(centred.x + 4, centred.y, centred.x, centred.y, 1.1F, 20 * degree));
    spf_face *upright = cut(photo, NULL), *righted = cut(tilted, &tilted);
    assert_that(unlike(upright, righted) < 3);
    int count = righted->crop.width * righted->crop.height, wrong = 0;
    for (int i = 0; i < count; i++)
        wrong += abs(righted->mask.pixels[i] - righted->crop.pixels[i]) > 72;
    assert_in_range(wrong, 0, count / 100);
    spf_face_free(upright);
    spf_face_free(righted);
}

static void a_mask_that_marks_nothing_is_refused(void **state)
{
    (void)state;
    spf_image photo = portrait(1, 0, 0), mask = spf_grey_view(spare);
    memset(spare.pixels, 1, sizeof pixels[1]);
    spf_face *face;
    assert_fails(spf_face_cut(&face, &photo, &mask, NULL, NULL), SPF_ERR_ARGUMENT, "mask is dark");
}

typedef struct tally {
    size_t faces, recovered;
    double growth;
} tally;

/* Starts again from the detector's box, turned 25 degrees away from the aligned roll. */
static void tally_photo(tally *total, const char *path)
{
    spf_photo photo;
    assert_ok(spf_photo_load(&photo, path, NULL));
    spf_detection found;
    size_t count;
    assert_ok(spf_detect(&found, &count, 1, &photo.image, NULL));
    if (count == 1) {
        spf_pose start = spf_detection_pose(&found), settled = aligned(photo.image, start);
        start.roll = settled.roll + (total->faces++ % 2 ? 25.0F : -25.0F) * degree;
        total->recovered += apart(settled, aligned(photo.image, start)) < 3 * degree;
        total->growth += logf(settled.size / start.size);
    }
    spf_photo_clear(&photo);
}

static void real_faces_are_registered_in_the_detectors_units(void **state)
{
    (void)state;
    static const char *const sets[] = {"yale", "caltech"};
    for (size_t set = 0; set < SPF_COUNT(sets); set++) {
        spf_inputs inputs = {0};
        assert_ok(spf_inputs_add(&inputs, test_data("protocols/%s-probe.csv", sets[set])));
        tally total = {0};
        for (size_t i = 0; i < inputs.count; i++)
            tally_photo(&total, inputs.items[i].path);
        print_message("%s: %zu of %zu faces come back from 25 degrees; sizes change by %+.1f%%\n",
                      sets[set], total.recovered, total.faces,
                      100 * total.growth / (double)total.faces);
        assert_that(100 * total.recovered >= 95 * inputs.count);
        assert_that(fabs(total.growth) < 0.05 * (double)total.faces);
        spf_inputs_clear(&inputs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_box_settles_in_the_same_place),
        cmocka_unit_test(roll_is_found_under_side_light),
        cmocka_unit_test(a_mirrored_photo_gives_the_mirrored_pose),
        cmocka_unit_test(a_search_that_runs_away_leaves_the_pose_alone),
        cmocka_unit_test(a_tilted_face_is_cut_upright_with_its_mask),
        cmocka_unit_test(a_mask_that_marks_nothing_is_refused),
        cmocka_unit_test(real_faces_are_registered_in_the_detectors_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
