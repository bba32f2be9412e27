/* Public calls refuse missing and senseless arguments. */
#include <math.h>

#include "support/people.h"

#define assert_refused(call) assert_int_equal(call, SPF_ERR_ARGUMENT)

static void images_and_faces(void **state)
{
    (void)state;
    uint8_t pixels[16] = {0};
    spf_face *face;
    const spf_image good = {pixels, 4, 4, 4, SPF_PIXEL_GREY};
    const spf_image bad[] = {
        {NULL, 4, 4, 4, SPF_PIXEL_GREY},    {pixels, 0, 4, 4, SPF_PIXEL_GREY},
        {pixels, 4, -1, 4, SPF_PIXEL_GREY}, {pixels, 4, 4, 3, SPF_PIXEL_GREY},
        {pixels, 4, 1, 4, SPF_PIXEL_RGB},   {pixels, 4, 4, 4, (spf_pixel_format)99},
    };
    for (size_t i = 0; i < SPF_COUNT(bad); i++) {
        assert_refused(spf_face_cut(&face, &bad[i], NULL, NULL, NULL));
        assert_refused(spf_face_cut(&face, &good, &bad[i], NULL, NULL));
        assert_null(face);
    }
    assert_refused(spf_face_cut(NULL, &good, NULL, NULL, NULL));
    assert_refused(spf_face_cut(&face, NULL, NULL, NULL, NULL));
    assert_refused(spf_face_cut(&face, &good, NULL, NULL, &(spf_find_options){0}));
    assert_refused(spf_face_cut(&face, &good, NULL, &(spf_detection){.box = {9, 0, 2, 2}}, NULL));
    assert_refused(
        spf_face_cut(&face, &good, NULL, &(spf_detection){{0, 0, 2, 2}, .roll = NAN}, NULL));
    assert_refused(spf_face_check(NULL, NULL));
    assert_null(spf_face_image(NULL).pixels);
    assert_null(spf_face_retain(NULL));
    assert_null(spf_isa_name(SPF_ISA_COUNT));
    assert_null(spf_verdict_name((spf_verdict)9));
}

static void galleries(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL), *none;
    spf_face *face = test_face(0, 0);
    spf_gallery_info info;
    spf_photo_info *photos;
    size_t count;
    assert_refused(spf_gallery_open(NULL, NULL, NULL));
    assert_refused(spf_gallery_open(&none, "", NULL));
    assert_refused(test_try_open(&none, NULL, (spf_open_mode)7, NULL));
    assert_refused(test_try_open(&none, NULL, SPF_OPEN_READ, "nonsense"));
    assert_refused(spf_gallery_open(&none, NULL, &(spf_gallery_options){.runtime.threads = -1}));
    assert_refused(spf_gallery_describe(NULL, gallery));
    assert_refused(spf_gallery_describe(&info, NULL));
    assert_refused(spf_gallery_enroll(NULL, "a", face));
    assert_refused(spf_gallery_enroll(gallery, NULL, face));
    assert_refused(spf_gallery_enroll(gallery, "a", NULL));
    assert_refused(spf_gallery_enroll_batch(gallery, NULL, 1, false));
    assert_refused(spf_gallery_remove(NULL, "a"));
    assert_refused(spf_gallery_remove(gallery, NULL));
    assert_refused(spf_gallery_remove_photo(NULL, 1));
    assert_refused(spf_gallery_rename(gallery, NULL, "b", false));
    assert_refused(spf_gallery_rename(gallery, "a", NULL, false));
    assert_refused(spf_gallery_list(NULL, &count, gallery, NULL));
    assert_refused(spf_gallery_list(&photos, &count, NULL, NULL));
    assert_refused(spf_gallery_face(NULL, gallery, 1));
    assert_refused(spf_gallery_face(&face, NULL, 1));
    assert_refused(spf_gallery_check(NULL));
    assert_refused(spf_gallery_rebuild(NULL, NULL));
    assert_refused(spf_gallery_rebuild(gallery, "nonsense"));
    spf_gallery_close(gallery);
}

static void searches(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    spf_face *face = test_face(0, 0), *no_face = NULL;
    spf_answer answer;
    spf_explanation explanation;
    spf_duplicate *duplicates;
    spf_calibration calibration;
    size_t count;
    assert_refused(spf_gallery_identify(NULL, gallery, &face, 1, NULL));
    assert_refused(spf_gallery_identify(&answer, NULL, &face, 1, NULL));
    assert_refused(spf_gallery_identify(&answer, gallery, NULL, 1, NULL));
    assert_refused(spf_gallery_identify(&answer, gallery, &no_face, 1, NULL));
    assert_refused(spf_gallery_verify(&answer, gallery, NULL, face, NULL));
    assert_refused(spf_gallery_verify(&answer, gallery, "a", NULL, NULL));
    assert_refused(spf_gallery_explain(NULL, gallery, face, NULL));
    assert_refused(spf_gallery_explain(&explanation, gallery, NULL, NULL));
    assert_refused(spf_compare(NULL, NULL, face, face, NULL));
    assert_refused(spf_compare(&answer, NULL, face, NULL, NULL));
    assert_refused(spf_gallery_duplicates(NULL, &count, gallery, NULL, 0, 0));
    assert_refused(spf_gallery_duplicates(&duplicates, &count, NULL, NULL, 0, 0));
    assert_refused(spf_gallery_calibrate(NULL, gallery, NULL, 0, 0));
    assert_refused(spf_gallery_calibrate(&calibration, gallery, NULL, 1, 0));
    assert_refused(spf_gallery_uncalibrate(NULL));
    spf_gallery_close(gallery);
}

static void methods_and_protocols(void **state)
{
    (void)state;
    spf_report *report;
    spf_protocol protocol = spf_protocol_defaults();
    protocol.enroll.count = 1;
    assert_refused(spf_evaluate(NULL, NULL, &protocol));
    assert_refused(spf_evaluate(&report, NULL, NULL));
    assert_refused(spf_evaluate(&report, NULL, &protocol));
    protocol.enroll.items = &(spf_sample){NULL, .face = test_face(0, 0)};
    assert_refused(spf_evaluate(&report, NULL, &protocol));
    assert_refused(spf_method_normalise(NULL, NULL));
    assert_refused(spf_method_illustrate(NULL, NULL, 0, test_face(0, 0), NULL, NULL));
    assert_false(spf_method_at(NULL, 0));
    assert_false(spf_method_option_at(NULL, 0, 0));
    assert_that(isnan(spf_report_true_accept(NULL, 0.1)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_and_faces),
        cmocka_unit_test(galleries),
        cmocka_unit_test(searches),
        cmocka_unit_test(methods_and_protocols),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
