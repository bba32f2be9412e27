/* The axes and the score of a pair, on made-up vectors, and `explain` on a real face. */
#include <spectroface/io.h>

#include "methods/network/axes.h"
#include "support/people.h"

enum { SIZE = 128, PULLS = 200 };

static spf_network_calibration calibration;

static void random_direction(float *out, spf_random *random)
{
    for (int i = 0; i < SIZE; i++)
        out[i] = (float)spf_random_normal(random);
    spf_normalise(out, SIZE);
}

/* Somebody new, pulled by `pull` along the first coordinate, and lit as `light` says. */
static void make_face(spf_embedding *out, spf_random *random, float pull, float length,
                      uint64_t light)
{
    random_direction(out->direction, random);
    out->direction[0] += pull;
    spf_normalise(out->direction, SIZE);
    spf_appearance appearance = {.length = length};
    spf_random lamp = {light};
    for (int i = 0; i < SPF_SHADING_SIZE; i++)
        appearance.shading[i] = (int8_t)spf_random_between(&lamp, -30, 30);
    spf_embedding_finish(out, &appearance, &calibration);
}

/* Every pull has noise, and one in four also lies along the first coordinate. */
static int calibrate(void **state)
{
    (void)state;
    static float pulls[PULLS][SIZE];
    spf_random random = {1};
    for (int k = 0; k < PULLS; k++) {
        random_direction(pulls[k], &random);
        pulls[k][0] += k % 4 ? 0 : 3;
    }
    calibration =
        (spf_network_calibration){SIZE, 10, .table.leads = {0.2F, 0.4F, 0.5F, 0.6F, 0.7F}};
    spf_axes_fit(&calibration, pulls[0], PULLS);
    return 0;
}

static void the_first_axis_is_the_common_pull(void **state)
{
    (void)state;
    assert_that(fabsf(calibration.axes[0][0]) > 0.95F);
    for (int i = 0; i < SPF_NUISANCE_AXES; i++) {
        assert_that(spf_dot(calibration.axes[i], calibration.axes[i], SIZE) < 1);
        for (int j = 0; j < i; j++)
            assert_that(fabsf(spf_dot(calibration.axes[i], calibration.axes[j], SIZE)) < 1e-3F);
    }
}

static void a_shared_pull_hardly_raises_the_score(void **state)
{
    (void)state;
    spf_random random = {2};
    static spf_embedding a, b;
    float cosines = 0, scores = 0;
    for (int i = 0; i < 100; i++) {
        make_face(&a, &random, 1, 10, 1);
        make_face(&b, &random, 1, 10, 2);
        cosines += spf_dot(a.direction, b.direction, SIZE) / 100;
        scores += spf_embedding_score(&a, &b, SIZE, &calibration).score / 100;
        assert_that(fabsf(spf_embedding_score(&a, &a, SIZE, &calibration).score - 1) < 1e-4F);
    }
    assert_that(cosines > 0.45F && scores < 0.08F);
}

static spf_pair_score score_of(float length, uint64_t light, float other_length,
                               uint64_t other_light)
{
    static spf_embedding a, b;
    make_face(&a, &(spf_random){3}, 0, length, light);
    make_face(&b, &(spf_random){3}, 0, other_length, other_light);
    return spf_embedding_score(&a, &b, SIZE, &calibration);
}

static void only_what_both_faces_have_lowers_the_evidence(void **state)
{
    (void)state;
    assert_that(score_of(10, 1, 10, 2).evidence > 0.97F);
    assert_that(score_of(3, 1, 10, 2).evidence > 0.97F);
    assert_that(score_of(6, 1, 6, 2).evidence < 0.8F);
    assert_that(score_of(10, 1, 10, 1).evidence < 0.8F);
    assert_int_equal(score_of(6, 1, 6, 2).reason, SPF_REASON_NONE);
    assert_int_equal(score_of(4, 1, 4, 2).reason, SPF_REASON_OBSCURED);
}

static void the_inner_face_explains_a_match(void **state)
{
    (void)state;
    test_use_models();
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, "network");
    spf_find_options find = spf_find_defaults();
    find.detector = SPF_DETECTOR_NETWORK;
    spf_faces enrolled, probe;
    assert_ok(spf_faces_load(&enrolled, test_data("caltech/s01/image_0001.jpg"), NULL, &find));
    assert_ok(spf_faces_load(&probe, test_data("caltech/s01/image_0002.jpg"), NULL, &find));
    assert_ok(spf_gallery_enroll(gallery, "Ann", enrolled.items[0]));
    static spf_explanation why;
    assert_ok(spf_gallery_explain(&why, gallery, probe.items[0], NULL));
    assert_that(why.answer.verdict == SPF_MATCH && why.count == 36);

    spf_pose face = spf_face_pose(probe.items[0]);
    float inner = 0, outer = 0;
    for (const spf_region *cell = why.regions; cell < why.regions + why.count; cell++) {
        float across = fabsf(cell->x + cell->width / 2 - face.x) / face.size;
        assert_that(across < 0.5F && cell->strength <= 1 &&
                    (cell->candidate == 0) == (cell->strength > 0));
        *(across < 0.3F ? &inner : &outer) += cell->strength;
    }
    assert_that(inner > 3 * outer && inner >= 1);
    spf_answers_clear(&why.answer, 1);
    spf_faces_clear(&enrolled);
    spf_faces_clear(&probe);
    spf_gallery_close(gallery);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_axis_is_the_common_pull),
        cmocka_unit_test(a_shared_pull_hardly_raises_the_score),
        cmocka_unit_test(only_what_both_faces_have_lowers_the_evidence),
        cmocka_unit_test(the_inner_face_explains_a_match),
    };
    return cmocka_run_group_tests(tests, calibrate, NULL);
}
