/* What enrolment refuses or points out because of who else is enrolled. */
#include <spectroface/io.h>

#include "support/people.h"
#include "synth/synth.h"

static spf_enrolment entry_of(const char *name, size_t person, size_t photo)
{
    return (spf_enrolment){name, .face = test_face(person, photo)};
}

static spf_gallery *gallery_of(size_t people, const char *method)
{
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, method);
    assert_ok(test_enroll(gallery, 0, people, 1));
    return gallery;
}

#define assert_outcome(entry, expected, words)                                                     \
    ((entry).status == (expected) && strstr((entry).reason, words) &&                              \
             !*(entry).reason == !*(words) && (entry).added == ((expected) == SPF_OK)              \
         ? (void)0                                                                                 \
         : test_fail(#entry " should give " #expected, (entry).reason, __FILE__, __LINE__))

static void a_known_face_is_refused_under_another_name(void **state)
{
    (void)state;
    spf_gallery *gallery = gallery_of(8, NULL);
    assert_fails(spf_gallery_enroll(gallery, "Ann", test_face(3, 1)), SPF_ERR_EXISTS,
                 "\"Person-03\"");
    assert_fails(spf_gallery_enroll(gallery, "Person-04", test_face(3, 0)), SPF_ERR_EXISTS,
                 "\"Person-03\"");
    assert_int_equal(test_describe(gallery).photos, 8);

    spf_enrolment twin = entry_of("Twin", 3, 1);
    twin.allow_lookalike = true;
    assert_ok(spf_gallery_enroll_batch(gallery, &twin, 1, false));
    assert_outcome(twin, SPF_OK, "");
    assert_ok(spf_gallery_enroll(gallery, "Twin", test_face(3, 1))); /* it is there already */
    spf_gallery_close(gallery);
}

/* Whether in one batch, in a preview or one at a time. */
static void the_first_name_for_a_face_wins(void **state)
{
    (void)state;
    for (int way = 0; way < 3; way++) {
        spf_enrolment entries[] = {entry_of("Ann", 1, 0), entry_of("Bob", 2, 0),
                                   entry_of("Cy", 1, 1),  entry_of("Di", 1, 1),
                                   entry_of("Ann", 1, 1), entry_of("Bob", 5, 0)};
        size_t count = SPF_COUNT(entries), step = way == 2 ? 1 : count;
        spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
        for (size_t i = 0; i < count; i += step)
            assert_ok(way == 1 ? spf_gallery_enroll_preview(gallery, entries, count)
                               : spf_gallery_enroll_batch(gallery, entries + i, step, false));
        assert_outcome(entries[0], SPF_OK, "");
        assert_outcome(entries[1], SPF_OK, "");
        assert_outcome(entries[2], SPF_ERR_EXISTS, "as \"Ann\"");
        assert_outcome(entries[3], SPF_ERR_EXISTS, "as \"Ann\"");
        assert_outcome(entries[4], SPF_OK, "");
        assert_outcome(entries[5], SPF_OK, "unlike the other photos of \"Bob\"");
        assert_int_equal(test_describe(gallery).photos, way == 1 ? 0 : 4);
        spf_gallery_close(gallery);
    }
}

static void a_large_gallery_takes_strangers_and_knows_its_own(void **state)
{
    (void)state;
    enum { BATCH = 400, PEOPLE = 8 * BATCH };
    static spf_enrolment entries[BATCH];
    static char names[BATCH][16];
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    for (size_t first = 0; first < PEOPLE; first += BATCH) {
        for (size_t i = 0; i < BATCH; i++) {
            spf_face *face;
            assert_ok(spf_synth_face(&face, first + i, 0));
            snprintf(names[i], sizeof names[i], "%zu", first + i);
            entries[i] = (spf_enrolment){names[i], .face = face};
        }
        assert_ok(spf_gallery_enroll_batch(gallery, entries, BATCH, false));
        for (size_t i = 0; i < BATCH; i++) {
            assert_int_not_equal(entries[i].status, SPF_ERR_EXISTS);
            spf_face_free((spf_face *)entries[i].face);
        }
    }
    assert_that(test_describe(gallery).people > 3000);
    assert_fails(spf_gallery_enroll(gallery, "Ann", test_face(7, 0)), SPF_ERR_EXISTS, "\"7\"");
    spf_gallery_close(gallery);
}

static void a_second_face_of_one_person_is_listed(void **state)
{
    (void)state;
    spf_gallery *gallery = gallery_of(4, NULL);
    assert_ok(spf_gallery_enroll(gallery, "Person-01", test_face(1, 1)));
    spf_enrolment odd = entry_of("Person-02", 9, 0);
    assert_ok(spf_gallery_enroll_batch(gallery, &odd, 1, false));
    spf_duplicate *pairs;
    size_t count;
    assert_ok(spf_gallery_mismatches(&pairs, &count, gallery));
    assert_that(count == 1 && pairs[0].second.photo == odd.photo && pairs[0].first.photo == 3);
    spf_duplicates_free(pairs);
    spf_gallery_close(gallery);
}

/* Everybody there shares a studio. Returns how many of the set's photos were refused. */
static size_t refusals(spf_gallery *gallery, const char *set, spf_detector detector)
{
    spf_inputs inputs = {0};
    spf_find_options find = spf_find_defaults();
    find.detector = detector;
    assert_ok(spf_inputs_add(&inputs, test_data("protocols/london-%s.csv", set)));
    size_t refused = 0;
    for (size_t i = 0; i < inputs.count; i++) {
        spf_faces faces;
        char name[64];
        assert_ok(spf_faces_load(&faces, inputs.items[i].path, NULL, &find));
        assert_that(faces.count > 0);
        snprintf(name, sizeof name, "%s %s", set, inputs.items[i].name);
        refused += spf_gallery_enroll(gallery, name, faces.items[0]) == SPF_ERR_EXISTS;
        spf_faces_clear(&faces);
    }
    spf_inputs_clear(&inputs);
    return refused;
}

static void real_colleagues_pass_and_their_smiles_do_not(void **state)
{
    (void)state;
    for (spf_detector detector = 0; detector <= SPF_DETECTOR_NETWORK; detector++) {
        if (detector)
            test_use_models();
        spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, detector ? "network" : "elastic");
        assert_int_equal(refusals(gallery, "enroll", detector), 0);
        assert_in_range(refusals(gallery, "probe", detector), 90, 102);
        spf_gallery_close(gallery);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_face_is_refused_under_another_name),
        cmocka_unit_test(the_first_name_for_a_face_wins),
        cmocka_unit_test(a_large_gallery_takes_strangers_and_knows_its_own),
        cmocka_unit_test(a_second_face_of_one_person_is_listed),
        cmocka_unit_test(real_colleagues_pass_and_their_smiles_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
