/* Features given out, and taken back in as a caller's method. tests/python checks the formulae. */
#include "support/people.h"

enum { PEOPLE = 4, PHOTOS = 4, ALL = PEOPLE * PHOTOS };

static spf_sample samples[ALL], enrolled[ALL];

static spf_protocol protocol(void)
{
    for (size_t i = 0; i < ALL; i++)
        samples[i] =
            (spf_sample){.name = test_name(i / PHOTOS), .face = test_face(i / PHOTOS, i % PHOTOS)};
    spf_protocol splits = spf_protocol_defaults();
    splits.enroll = (spf_samples){samples, ALL};
    splits.per_person = 2;
    splits.runs = 2;
    return splits;
}

/* One of our own methods, as a caller's. */
typedef struct wrapped {
    const char *spec;
    spf_extractor *extractor;
    spf_array features;
} wrapped;

static void release(wrapped *method)
{
    spf_extractor_free(method->extractor);
    spf_array_clear(&method->features);
}

static spf_status fit(void *user, spf_face *const *faces, const uint32_t *people, size_t count)
{
    wrapped *method = user;
    release(method);
    for (size_t i = 0; i < count; i++)
        enrolled[i] = (spf_sample){.name = test_name(people[i]), .face = faces[i]};
    return spf_extractor_create(&method->extractor, method->spec, enrolled, count, NULL);
}

static spf_status describe(const float **values, size_t *count, void *user, const spf_face *face)
{
    wrapped *method = user;
    spf_array_clear(&method->features);
    spf_status status = spf_extractor_features(&method->features, method->extractor, face);
    *values = method->features.values;
    *count = method->features.columns;
    return status;
}

static void a_methods_own_features_give_its_own_scores(void **state)
{
    (void)state;
    static const char *const specs[] = {"spectroface", "lda", "covariance:classifier=nfl"};
    for (size_t i = 0; i < 3; i++) {
        spf_protocol splits = protocol();
        wrapped method = {.spec = specs[i]};
        spf_custom_method custom = {"mine", fit, describe, strstr(specs[i], "nfl"), &method};
        spf_report *ours, *theirs;
        assert_ok(spf_evaluate(&ours, specs[i], &splits));
        assert_ok(spf_evaluate_custom(&theirs, &custom, &splits));
        assert_that(ours->pair_count > 0 && ours->pair_count == theirs->pair_count);
        for (size_t k = 0; k < ours->pair_count; k++)
            assert_that(ours->pairs[k].score == theirs->pairs[k].score);
        spf_report_free(ours);
        spf_report_free(theirs);
        release(&method);
    }
}

static spf_status evaluate_and_export(void *context)
{
    spf_protocol *splits = context;
    wrapped method = {.spec = "spectroface"};
    spf_report *report;
    spf_status status = spf_evaluate_custom(
        &report, &(spf_custom_method){"mine", fit, describe, false, &method}, splits);
    spf_comparison test;
    if (status == SPF_OK)
        status = spf_report_compare(&test, report, report, SPF_SUCCESS_RANK1);
    spf_report_free(report);
    release(&method);
    return status;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    spf_protocol splits = protocol();
    splits.enroll.count = PHOTOS;
    splits.runs = 1;
    test_each_allocation(evaluate_and_export, &splits);
}

static void reports_of_other_splits_are_not_compared(void **state)
{
    (void)state;
    spf_protocol splits = protocol();
    spf_report *first, *second;
    assert_ok(spf_evaluate(&first, "spectroface", &splits));
    splits.seed++;
    assert_ok(spf_evaluate(&second, "spectroface", &splits));
    spf_comparison test;
    assert_fails(spf_report_compare(&test, first, second, SPF_SUCCESS_RANK1), SPF_ERR_ARGUMENT,
                 "seed");
    spf_report_free(first);
    spf_report_free(second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_methods_own_features_give_its_own_scores),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(reports_of_other_splits_are_not_compared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
