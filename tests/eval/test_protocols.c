#include "support/people.h"

enum { PEOPLE = 6, PHOTOS = 4, ALL = PEOPLE * PHOTOS };

static spf_sample samples[ALL];

static spf_protocol splits(size_t per_person, size_t runs)
{
    for (size_t i = 0; i < ALL; i++)
        samples[i] = (spf_sample){test_name(i / PHOTOS), .face = test_face(i / PHOTOS, i % PHOTOS)};
    spf_protocol protocol = spf_protocol_defaults();
    protocol.enroll = (spf_samples){samples, ALL};
    protocol.per_person = per_person;
    protocol.runs = runs;
    return protocol;
}

static spf_report *evaluate(const spf_protocol *protocol)
{
    spf_report *report;
    assert_ok(spf_evaluate(&report, "spectroface", protocol));
    return report;
}

static void a_split_never_searches_for_an_enrolled_photo_and_draws_each_as_often(void **state)
{
    (void)state;
    spf_protocol protocol = splits(1, 100);
    spf_report *report = evaluate(&protocol);
    assert_that(report->enrolled == PEOPLE && report->probes == ALL - PEOPLE);
    size_t searched[ALL] = {0};
    for (size_t i = 0; i < report->trial_count; i++) {
        assert_that(report->trials[i].probe != report->trials[i].own);
        assert_string_equal(report->trials[i].probe->name, report->trials[i].own->name);
        searched[report->trials[i].probe - samples]++;
    }
    for (size_t i = 0; i < ALL; i++)
        assert_in_range(searched[i], 60, 90);
    assert_int_equal(report->pair_count, report->trial_count * PEOPLE);
    for (const spf_pair *pair = report->pairs; pair < report->pairs + report->pair_count; pair++)
        assert_that(pair->same == (pair->probe->name == pair->enrolled->name));
    spf_report_free(report);
}

static bool same_trials(const spf_report *a, spf_report *b)
{
    bool same = a->trial_count == b->trial_count;
    for (size_t i = 0; same && i < a->trial_count; i++)
        same = a->trials[i].probe == b->trials[i].probe && a->trials[i].score == b->trials[i].score;
    spf_report_free(b);
    return same;
}

static void splits_follow_the_seed_and_not_the_threads(void **state)
{
    (void)state;
    spf_protocol protocol = splits(2, 7);
    protocol.runtime.threads = 1;
    spf_report *report = evaluate(&protocol);
    protocol.runtime.threads = 3;
    assert_true(same_trials(report, evaluate(&protocol)));
    protocol.seed++;
    assert_false(same_trials(report, evaluate(&protocol)));
    spf_report_free(report);
}

static void people_left_out_are_strangers_and_padding_is_nobody_else(void **state)
{
    (void)state;
    spf_protocol protocol = splits(1, 5);
    protocol.people = 2;
    protocol.padding = (spf_samples){&(spf_sample){test_name(0), .face = test_face(20, 0)}, 1};
    protocol.strangers = (spf_samples){&(spf_sample){NULL, .face = test_face(21, 0)}, 1};
    spf_report *report = evaluate(&protocol);
    assert_that(report->people == 3 && report->probes == 2 * (PHOTOS - 1));
    assert_int_equal(report->strangers, (PEOPLE - 2) * PHOTOS + 1);
    for (size_t i = 0; i < report->trial_count; i++)
        assert_that(report->trials[i].stranger == !report->trials[i].own);
    assert_that(isnan(report->strangers_named.value) && report->open_set_count > 0);
    spf_report_free(report);
    protocol.people = PEOPLE + 1;
    assert_fails(spf_evaluate(&report, NULL, &protocol), SPF_ERR_ARGUMENT, "7 people from 6");
}

static void a_probe_without_a_face_is_a_miss_and_a_repeated_photo_counts_once(void **state)
{
    (void)state;
    spf_protocol protocol = splits(0, 1);
    samples[1] = samples[0];
    samples[2].face = NULL;
    protocol.probe = (spf_samples){samples + 2, 4};
    spf_report *report = evaluate(&protocol);
    assert_that(report->enrolled == ALL - 2 && report->refused == 1 && report->no_face == 1);
    assert_that(report->rank1.value == 0.75);
    spf_report_free(report);
}

static void ids_keep_namesakes_apart_and_a_name_alone_must_fit_one_person(void **state)
{
    (void)state;
    spf_sample enroll[] = {{"Jo", test_face(0, 0), "101"},
                           {"Jo", test_face(1, 0), "102"},
                           {"Ann", test_face(2, 0), "103"},
                           {"Bob", test_face(3, 0), ""}};
    spf_sample probe[] = {{"Jo Renamed", test_face(0, 0), " 101"},
                          {NULL, test_face(1, 0), "102"},
                          {"Ann", test_face(2, 0), NULL},
                          {"Jo", test_face(0, 0), "102"}};
    spf_protocol protocol = spf_protocol_defaults();
    protocol.enroll = (spf_samples){enroll, 4};
    protocol.probe = (spf_samples){probe, 4};
    spf_report *report = evaluate(&protocol);
    assert_that(report->people == 4 && report->rank1.value == 0.75 && report->trials[3].rank > 1);
    spf_report_free(report);
    probe[3].id = NULL;
    assert_fails(spf_evaluate(&report, NULL, &protocol), SPF_ERR_AMBIGUOUS, "both 101 and 102");
}

static bool stop(void *user, size_t done, size_t total)
{
    (void)user;
    return done > total;
}

static void it_says_when_it_cannot_run_or_is_stopped(void **state)
{
    (void)state;
    spf_report *report;
    spf_protocol protocol = splits(PHOTOS, 2);
    assert_fails(spf_evaluate(&report, NULL, &protocol), SPF_ERR_ARGUMENT, "no photo is left");
    protocol = splits(1, 0);
    assert_fails(spf_evaluate(&report, NULL, &protocol), SPF_ERR_LIMIT, "runs");
    protocol = splits(1, 2);
    protocol.runtime.progress = stop;
    assert_fails(spf_evaluate(&report, NULL, &protocol), SPF_ERR_CANCELLED, "stopped");
}

/* The network describes each face once for all runs. */
static void cached_templates_give_the_scores_of_fresh_ones(void **state)
{
    (void)state;
    test_use_models();
    spf_protocol protocol = splits(1, 2);
    spf_report *report;
    assert_ok(spf_evaluate(&report, "network", &protocol));
    assert_int_equal(report->trial_count, 2 * (ALL - PEOPLE));
    for (size_t i = 0; i < report->trial_count; i += 5) {
        const spf_trial *trial = &report->trials[i];
        spf_answer answer;
        assert_ok(spf_compare(&answer, "network", trial->best->face, trial->probe->face, NULL));
        assert_that(answer.candidates[0].score == trial->score);
        spf_answers_clear(&answer, 1);
    }
    spf_report_free(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_split_never_searches_for_an_enrolled_photo_and_draws_each_as_often),
        cmocka_unit_test(splits_follow_the_seed_and_not_the_threads),
        cmocka_unit_test(people_left_out_are_strangers_and_padding_is_nobody_else),
        cmocka_unit_test(a_probe_without_a_face_is_a_miss_and_a_repeated_photo_counts_once),
        cmocka_unit_test(ids_keep_namesakes_apart_and_a_name_alone_must_fit_one_person),
        cmocka_unit_test(it_says_when_it_cannot_run_or_is_stopped),
        cmocka_unit_test(cached_templates_give_the_scores_of_fresh_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
