/* Calibrating at a site where the shipped rates do not hold: everybody is partly one face,
 * which no method can tell from a real likeness. */
#include "face/face.h"
#include "support/people.h"

enum { ENROLLED = 20, VISITORS = 20 };

static spf_face *lookalike(size_t person, size_t photo)
{
    spf_image own = spf_face_image(test_face(1 + person, photo));
    spf_image shared = spf_face_image(test_face(0, 0));
    spf_face *face;
    assert_ok(spf_face_cut(&face, &own, NULL, NULL, NULL));
    for (int y = 0; y < own.height; y++)
        for (int x = 0; x < own.width; x++)
            spf_grey_row(face->crop, y)[x] =
                (uint8_t)((2 * spf_image_row(own, y)[x] + 3 * spf_image_row(shared, y)[x]) / 5);
    return face;
}

/* Of the pairs of a visitor and an enrolled person. */
static size_t count_accepted(spf_gallery *gallery)
{
    size_t accepted = 0;
    for (size_t visitor = ENROLLED; visitor < ENROLLED + VISITORS; visitor++) {
        spf_face *face = lookalike(visitor, 0);
        for (size_t person = 0; person < ENROLLED; person++) {
            spf_answer answer;
            assert_ok(spf_gallery_verify(&answer, gallery, test_name(person), face, NULL));
            accepted += answer.verdict == SPF_MATCH;
            spf_answers_clear(&answer, 1);
        }
        spf_face_free(face);
    }
    return accepted;
}

static void verify_is_measured_and_corrected(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, "elastic");
    for (size_t i = 0; i < (size_t)2 * ENROLLED; i++) {
        spf_face *face = lookalike(i / 2, i % 2);
        spf_enrolment entry = {.name = test_name(i / 2), .face = face, .allow_lookalike = true};
        assert_ok(spf_gallery_enroll_batch(gallery, &entry, 1, false));
        assert_true(entry.added);
        spf_face_free(face);
    }
    assert_in_range(count_accepted(gallery), ENROLLED * VISITORS / 20, ENROLLED * VISITORS);

    spf_calibration fit;
    assert_ok(spf_gallery_calibrate(&fit, gallery, NULL, 0, 0));
    assert_int_equal(fit.verify_strangers, 2 * ENROLLED * (ENROLLED - 1));
    assert_int_equal(fit.verify_members, 2 * ENROLLED);
    assert_that(fit.verify_named_before > fit.verify_strangers / 50 && fit.verify_factor > 10);
    assert_that(fit.verify_named_after == 0 && fit.verify_refused_after < fit.verify_members);
    assert_in_range(count_accepted(gallery), 0, 1);

    assert_ok(spf_gallery_uncalibrate(gallery));
    assert_in_range(count_accepted(gallery), ENROLLED * VISITORS / 20, ENROLLED * VISITORS);
    spf_gallery_close(gallery);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(verify_is_measured_and_corrected)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
