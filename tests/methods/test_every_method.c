/* What holds for each method in the list. */
#include "support/people.h"

enum { PEOPLE = 8, PHOTOS = 2, PROBES = 12 };

static void identify(spf_answer *answers, spf_gallery *gallery, size_t top)
{
    spf_face *faces[PROBES];
    for (size_t i = 0; i < PROBES; i++)
        faces[i] = test_face(i, PHOTOS);
    assert_ok(
        spf_gallery_identify(answers, gallery, faces, PROBES, &(spf_search_options){.top = top}));
}

static void assert_same(const spf_answer *a, const spf_answer *b)
{
    assert_that(a->count > 0 && b->count > 0);
    assert_int_equal(a->verdict, b->verdict);
    assert_that(a->stranger_rate == b->stranger_rate || isnan(a->stranger_rate));
    for (size_t i = 0; i < SPF_MIN(a->count, b->count); i++) {
        assert_string_equal(a->candidates[i].name, b->candidates[i].name);
        assert_that(a->candidates[i].score == b->candidates[i].score);
    }
}

static void assert_answers(const spf_answer *expected, spf_gallery *gallery, size_t top)
{
    spf_answer answers[PROBES];
    identify(answers, gallery, top);
    for (size_t i = 0; i < PROBES; i++)
        assert_same(&expected[i], &answers[i]);
    spf_answers_clear(answers, PROBES);
    spf_gallery_close(gallery);
}

static void assert_ranked(const spf_answer *answer, const spf_method_info *method)
{
    assert_int_equal(answer->count, PEOPLE);
    assert_that((answer->verdict == SPF_NEAREST) == (method->lowest_false_match == 0));
    for (size_t k = 1; k < answer->count; k++)
        assert_that(answer->candidates[k - 1].score >= answer->candidates[k].score);
}

static void assert_eval_agrees(const spf_answer *answers, const char *method)
{
    spf_sample enrolled[PEOPLE * PHOTOS], probes[PROBES];
    for (size_t i = 0; i < SPF_COUNT(enrolled); i++) /* in another order than the gallery's */
        enrolled[i] =
            (spf_sample){test_name(i % PEOPLE), .face = test_face(i % PEOPLE, i / PEOPLE)};
    for (size_t i = 0; i < PROBES; i++)
        probes[i] = (spf_sample){test_name(i), .face = test_face(i, PHOTOS)};
    spf_protocol protocol = spf_protocol_defaults();
    protocol.enroll = (spf_samples){enrolled, SPF_COUNT(enrolled)};
    protocol.probe = (spf_samples){probes, PROBES};
    spf_report *report;
    assert_ok(spf_evaluate(&report, method, &protocol));
    for (size_t i = 0; i < PROBES; i++) {
        assert_string_equal(report->trials[i].best->name, answers[i].candidates[0].name);
        assert_that(report->trials[i].score == answers[i].candidates[0].score);
        assert_int_equal(report->trials[i].verdict, answers[i].verdict);
    }
    spf_report_free(report);
}

/* Stored or derived, alone or in a batch, on any threads and instruction set, or in `eval`. */
static void answers_do_not_depend_on_how_they_were_reached(void **state)
{
    (void)state;
    char own[512], other[512];
    snprintf(own, sizeof own, "%s", test_scratch("own.db"));
    snprintf(other, sizeof other, "%s", test_scratch("other.db"));
    test_make_gallery(other, "spectroface:order=2", PEOPLE, PHOTOS);
    spf_method_info method;
    for (size_t m = 0; test_method_at(&method, m); m++) {
        test_make_gallery(own, method.name, PEOPLE, PHOTOS);
        spf_gallery *gallery = test_open(own, SPF_OPEN_READ, NULL);
        spf_answer expected[PROBES], alone;
        identify(expected, gallery, 100);
        for (size_t i = 0; i < PROBES; i++) {
            spf_face *face = test_face(i, PHOTOS);
            assert_ranked(&expected[i], &method);
            assert_ok(spf_gallery_identify(&alone, gallery, &face, 1, NULL));
            assert_same(&expected[i], &alone);
            spf_answers_clear(&alone, 1);
        }
        assert_string_equal(test_nearest(gallery, test_face(5, 1)).name, test_name(5));
        assert_ok(spf_gallery_check(gallery));
        assert_answers(expected, gallery, 1);
        for (spf_isa isa = SPF_ISA_SCALAR; isa <= SPF_ISA_AVX2; isa++) {
            spf_gallery_options options = {SPF_OPEN_READ, method.name, {(int)isa, .isa = isa}};
            assert_ok(spf_gallery_open(&gallery, other, &options));
            assert_answers(expected, gallery, 100);
        }
        assert_eval_agrees(expected, method.name);
        spf_answers_clear(expected, PROBES);
    }
}

static void people_added_and_removed_one_by_one_give_the_same_gallery(void **state)
{
    (void)state;
    spf_method_info method;
    for (size_t m = 0; test_method_at(&method, m); m++) {
        spf_gallery *at_once = test_open(NULL, SPF_OPEN_CREATE, method.name);
        spf_gallery *in_steps = test_open(NULL, SPF_OPEN_CREATE, method.name);
        assert_ok(test_enroll(at_once, 1, 4, PHOTOS));
        for (size_t person = 0; person < 5; person++) {
            assert_ok(test_enroll(in_steps, person, person + 1, PHOTOS));
            assert_that(isfinite(test_nearest(in_steps, test_face(0, 2)).score));
        }
        assert_ok(spf_gallery_remove(in_steps, test_name(0)));
        assert_ok(spf_gallery_remove(in_steps, test_name(4)));
        spf_answer expected[PROBES];
        identify(expected, at_once, 100);
        spf_gallery_close(at_once);
        assert_answers(expected, in_steps, 100);
        spf_answers_clear(expected, PROBES);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_do_not_depend_on_how_they_were_reached),
        cmocka_unit_test(people_added_and_removed_one_by_one_give_the_same_gallery),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
