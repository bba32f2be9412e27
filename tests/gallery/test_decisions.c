/* Matches, duplicates and site calibration, with the default method. */
#include "gallery/handle.h"
#include "support/people.h"

static spf_answer identify(spf_gallery *gallery, spf_face *face, size_t top)
{
    spf_answer answer;
    assert_ok(spf_gallery_identify(&answer, gallery, &face, 1, &(spf_search_options){.top = top}));
    return answer;
}

static double rate_for(spf_gallery *gallery, spf_face *face)
{
    spf_answer answer = identify(gallery, face, 1);
    double rate = answer.stranger_rate;
    spf_answers_clear(&answer, 1);
    return rate;
}

static void two_people_who_fit_equally_give_unknown_with_both(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    assert_ok(test_enroll(gallery, 0, 8, 1));
    spf_answer answer = identify(gallery, test_face(3, 0), 1);
    assert_that(answer.verdict == SPF_MATCH && answer.count == 1 && answer.false_match == 0.01);
    spf_answers_clear(&answer, 1);

    assert_ok(test_enroll_twin(gallery, "Twin", test_face(3, 0)));
    answer = identify(gallery, test_face(3, 0), 1);
    assert_that(answer.verdict == SPF_UNKNOWN && answer.contested && answer.count == 2);
    assert_string_equal(answer.candidates[0].name, test_name(3));
    assert_string_equal(answer.candidates[1].name, "Twin");
    spf_answers_clear(&answer, 1);
    spf_gallery_close(gallery);
}

static void verifying_is_comparing_with_that_person_alone(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    assert_ok(test_enroll(gallery, 0, 6, 1));
    for (size_t person = 3; person < 5; person++) {
        spf_answer verified, compared;
        spf_face *face = test_face(person, 0);
        assert_ok(spf_gallery_verify(&verified, gallery, test_name(4), face, NULL));
        assert_ok(spf_compare(&compared, NULL, test_face(4, 0), face, NULL));
        assert_int_equal(verified.verdict, person == 4 ? SPF_MATCH : SPF_UNKNOWN);
        assert_that(verified.false_match == 0.001 && verified.candidates->photo == 5);
        assert_that(verified.stranger_rate == compared.stranger_rate);
        assert_that(verified.candidates->score == compared.candidates->score);
        spf_answers_clear(&verified, 1);
        spf_answers_clear(&compared, 1);
    }
    spf_answer answer;
    assert_fails(spf_gallery_verify(&answer, gallery, "Nobody", test_face(0, 0), NULL),
                 SPF_ERR_NOT_FOUND, "Nobody");
    spf_gallery_close(gallery);
}

static void rates_without_support_are_refused(void **state)
{
    (void)state;
    spf_answer answer;
    spf_face *face = test_face(0, 0);
    const double rates[] = {1e-12, -0.1, 0.9, NAN};
    for (size_t i = 0; i < SPF_COUNT(rates); i++)
        assert_fails(
            spf_compare(&answer, NULL, face, face, &(spf_search_options){1, false, rates[i]}),
            SPF_ERR_ARGUMENT, "supports false-match rates");
    assert_fails(spf_compare(&answer, "vote", face, face, &(spf_search_options){1, false, 0.01}),
                 SPF_ERR_ARGUMENT, "no calibrated threshold");
}

static size_t count_duplicates(spf_gallery *gallery, const int64_t *photo, const char *second)
{
    spf_duplicate *found;
    size_t count;
    assert_ok(spf_gallery_duplicates(&found, &count, gallery, photo, 1, SPF_VERIFY_FALSE_MATCH));
    for (size_t i = 0; i < count; i++)
        assert_that(found[i].first.photo < found[i].second.photo &&
                    strncmp(found[i].second.name, second, strlen(second)) == 0);
    spf_duplicates_free(found);
    return count;
}

static void each_pair_of_duplicates_is_listed_once(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    assert_ok(test_enroll(gallery, 0, 1, 2));
    assert_int_equal(count_duplicates(gallery, NULL, ""), 0);
    assert_ok(test_enroll(gallery, 1, 10, 2));
    assert_int_equal(count_duplicates(gallery, NULL, ""), 0);
    assert_ok(test_enroll_twin(gallery, "Again", test_face(4, 0)));
    assert_int_equal(count_duplicates(gallery, NULL, "Again"), 1);
    assert_int_equal(count_duplicates(gallery, &(int64_t){21}, "Again"), 1);
    assert_int_equal(count_duplicates(gallery, &(int64_t){1}, ""), 0);
    assert_int_equal(count_duplicates(gallery, &(int64_t){99}, ""), 0);
    assert_ok(test_enroll_twin(gallery, "Again too", test_face(4, 0)));
    assert_int_equal(count_duplicates(gallery, NULL, "Again"), 3);
    spf_gallery_close(gallery);
}

static void calibration_counts_its_trials_and_refuses_poor_grounds(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    spf_calibration fit;
    assert_ok(test_enroll(gallery, 0, 4, 2));
    assert_fails(spf_gallery_calibrate(&fit, gallery, NULL, 0, 0), SPF_ERR_ARGUMENT, "at least 10");
    spf_sample more[] = {{test_name(0), .face = test_face(0, 0)}, /* enrolled already */
                         {test_name(0), .face = test_face(0, 2)},
                         {"Visitor", .face = test_face(20, 0)},
                         {"Faceless", .face = NULL}};
    assert_ok(spf_gallery_calibrate(&fit, gallery, more, SPF_COUNT(more), 0));
    assert_that(fit.strangers == 10 && fit.members == 9 && fit.needed == 299 && fit.factor >= 1);
    assert_that(fit.named_after == 0 && fit.refused_after >= fit.refused_before);
    assert_true(test_describe(gallery).site_calibrated);
    assert_ok(spf_gallery_uncalibrate(gallery));
    assert_false(test_describe(gallery).site_calibrated);

    assert_ok(test_enroll_twin(gallery, "Again", test_face(1, 0)));
    assert_fails(spf_gallery_calibrate(&fit, gallery, more, SPF_COUNT(more), 0), SPF_ERR_ARGUMENT,
                 "look like one person");
    spf_gallery_close(gallery);
}

/* `step` 0 is for the gallery's method, and any other for another version of it. */
static spf_status store_correction(spf_transaction *transaction, void *step)
{
    spf_method *method;
    assert_ok(spf_method_create(&method, NULL, SPF_ISA_BEST));
    transaction->settings.calibrated = spf_method_stamp(method) + *(uint64_t *)step;
    transaction->settings.for_searches = (spf_correction){3, 0.01};
    spf_method_free(method);
    return SPF_OK;
}

static void a_correction_follows_the_gallerys_size_and_lapses_with_the_version(void **state)
{
    (void)state;
    spf_gallery *plain = test_open(NULL, SPF_OPEN_CREATE, NULL);
    spf_gallery *site = test_open(NULL, SPF_OPEN_CREATE, NULL);
    spf_face *face = test_face(0, 1);
    assert_ok(spf_gallery_write(site, store_correction, &(uint64_t){0}));
    for (size_t people = 2; people <= 20; people += 18) {
        assert_ok(test_enroll(plain, 0, people, 1));
        assert_ok(test_enroll(site, 0, people, 1));
        assert_that(rate_for(site, face) == 3 * rate_for(plain, face));
    }
    assert_ok(spf_gallery_write(site, store_correction, &(uint64_t){1}));
    assert_that(rate_for(site, face) == rate_for(plain, face));
    assert_false(test_describe(site).site_calibrated);
    spf_gallery_close(site);
    spf_gallery_close(plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_people_who_fit_equally_give_unknown_with_both),
        cmocka_unit_test(verifying_is_comparing_with_that_person_alone),
        cmocka_unit_test(rates_without_support_are_refused),
        cmocka_unit_test(each_pair_of_duplicates_is_listed_once),
        cmocka_unit_test(calibration_counts_its_trials_and_refuses_poor_grounds),
        cmocka_unit_test(a_correction_follows_the_gallerys_size_and_lapses_with_the_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
