/* The evidence of a pair: its formula, and its answers for faces that are partly covered. */
#include "face/conditions.h"
#include "methods/elastic/evidence.h"
#include "support/people.h"

static const spf_elastic_calibration round_numbers = {
    .allowances = {[SPF_TEXTURE] = -0.5F, [SPF_OCCLUDED_GAP] = 2, [SPF_ONE_SIDED] = 0.3F},
    .table.leads[1] = 0.1F};

static spf_pair_score score_of(float plain, float mirrored, spf_traits probe, spf_traits enrolled)
{
    spf_part_fits fits;
    for (int part = 0; part < SPF_PARTS; part++) {
        fits.plain[part] = (int16_t)(plain * SPF_ONE);
        fits.mirrored[part] = (int16_t)(mirrored * SPF_ONE);
    }
    spf_elastic_pair pair = spf_elastic_pair_of(&fits, &probe, &enrolled);
    return spf_elastic_score(&pair, &round_numbers);
}

static spf_traits occluded(double share)
{
    spf_traits traits = {.is_face = true, .is_enrollable = true};
    memset(traits.occlusion, (int)(share * SPF_OCCLUDED), sizeof traits.occlusion);
    return traits;
}

static void terms_are_allowed_for(void **state)
{
    (void)state;
    spf_traits probe = occluded(0.4), enrolled = occluded(0.2);
    probe.of[SPF_TEXTURE] = -SPF_ONE / 5;
    enrolled.of[SPF_COMMONNESS] = SPF_ONE / 4;
    spf_pair_score pair = score_of(0.1F, 0.6F, probe, enrolled);
    assert_that(fabs(pair.score - (0.6 - 0.4 * 0.25)) < 1e-3);
    assert_that(fabs(pair.evidence - (0.6 - 0.5 * 0.2 - 2 * 0.5 * 0.05 - 0.3 * 0.2)) < 1e-3);
    assert_int_equal(pair.reason, SPF_REASON_NONE);
}

static void a_close_fit_counts_extra_unless_both_are_occluded(void **state)
{
    (void)state;
    float clear = score_of(0.9F, 0.9F, occluded(0), occluded(0.4)).evidence;
    float covered = score_of(0.9F, 0.9F, occluded(0.4), occluded(0.4)).evidence;
    assert_that(fabs(clear - covered - 1.3 * 0.3) < 1e-3);
}

static void occlusion_is_given_as_the_reason(void **state)
{
    (void)state;
    assert_int_equal(score_of(1, 1, occluded(0.8), occluded(0.8)).reason, SPF_REASON_OBSCURED);
    assert_int_equal(score_of(0, 0, occluded(0.5), occluded(0)).reason, SPF_REASON_OBSCURED);
    assert_int_equal(score_of(1, 1, occluded(0.5), occluded(0)).reason, SPF_REASON_NONE);
    assert_int_equal(score_of(0, 0, occluded(0), occluded(0.5)).reason, SPF_REASON_NONE);
}

static void a_probe_must_be_about_as_much_a_face_as_the_enrolled_one(void **state)
{
    (void)state;
    spf_traits masked = {.of[SPF_FACENESS] = SPF_ONE * 2 / 5, .is_enrollable = true}, wall = {0};
    assert_int_equal(score_of(1, 1, occluded(0), masked).reason, SPF_REASON_NONE);
    assert_int_equal(score_of(1, 1, masked, masked).reason, SPF_REASON_NONE);
    assert_int_equal(score_of(1, 1, wall, wall).reason, SPF_REASON_NO_FACE);
    assert_int_equal(score_of(1, 1, wall, masked).reason, SPF_REASON_NO_FACE);
    assert_int_equal(score_of(1, 1, wall, occluded(0)).reason, SPF_REASON_NO_FACE);
}

static spf_face *face_under(const char *condition, size_t person, size_t photo)
{
    spf_image clean = spf_face_image(test_face(person, photo));
    spf_face *face;
    size_t kind;
    assert_ok(spf_face_cut(&face, &clean, NULL, NULL, NULL));
    assert_ok(spf_condition_find(&kind, condition));
    spf_grey crop = face->crop;
    spf_canvas canvas = {crop.pixels, crop.width, crop.height, crop.stride, SPF_PIXEL_GREY};
    assert_ok(spf_condition_draw(canvas, kind, spf_rect_pose(face->box), 1, photo));
    return face;
}

static void a_covered_member_is_told_why(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, "elastic");
    assert_ok(test_enroll(gallery, 0, 5, 1));
    for (size_t person = 0; person < 5; person++) {
        spf_face *face = face_under("sunglasses+cap", person, 1);
        spf_answer answer;
        assert_ok(spf_gallery_identify(&answer, gallery, &face, 1, NULL));
        assert_int_equal(answer.verdict, SPF_UNKNOWN);
        assert_int_equal(answer.reason, SPF_REASON_OBSCURED);
        spf_answers_clear(&answer, 1);
        spf_face_free(face);
    }
    spf_gallery_close(gallery);
}

static void whatever_is_enrolled_matches_itself(void **state)
{
    (void)state;
    static const char *const conditions[] = {"mask", "thick-glasses+mask", "wired-glass"};
    for (size_t i = 0; i < SPF_COUNT(conditions); i++) {
        spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, "elastic");
        for (size_t person = 0; person < 20; person++) {
            spf_face *face = face_under(conditions[i], person, 0);
            if (spf_gallery_enroll(gallery, test_name(person), face) == SPF_OK) {
                spf_answer answer;
                assert_ok(spf_gallery_identify(&answer, gallery, &face, 1, NULL));
                assert_int_equal(answer.verdict, SPF_MATCH);
                assert_string_equal(answer.candidates[0].name, test_name(person));
                spf_answers_clear(&answer, 1);
            }
            spf_face_free(face);
        }
        assert_in_range(test_describe(gallery).photos, 3, 20);
        spf_gallery_close(gallery);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terms_are_allowed_for),
        cmocka_unit_test(a_close_fit_counts_extra_unless_both_are_occluded),
        cmocka_unit_test(occlusion_is_given_as_the_reason),
        cmocka_unit_test(a_probe_must_be_about_as_much_a_face_as_the_enrolled_one),
        cmocka_unit_test(a_covered_member_is_told_why),
        cmocka_unit_test(whatever_is_enrolled_matches_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
