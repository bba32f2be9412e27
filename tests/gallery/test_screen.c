/* What enrolment refuses or points out because of who else is enrolled. */
#include "support/people.h"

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
    assert_fails(spf_gallery_enroll(gallery, "Ann", test_face(5, 1)), SPF_ERR_EXISTS,
                 "\"Person-05\"");
    assert_fails(spf_gallery_enroll(gallery, "Person-04", test_face(5, 0)), SPF_ERR_EXISTS,
                 "\"Person-05\"");
    assert_int_equal(test_describe(gallery).photos, 8);

    spf_enrolment twin = entry_of("Twin", 5, 1);
    twin.allow_lookalike = true;
    assert_ok(spf_gallery_enroll_batch(gallery, &twin, 1, false));
    assert_outcome(twin, SPF_OK, "");
    assert_ok(spf_gallery_enroll(gallery, "Twin", test_face(5, 1))); /* it is there already */
    spf_gallery_close(gallery);
}

/* Whether in one batch, in a preview or one at a time. */
static void the_first_name_for_a_face_wins(void **state)
{
    (void)state;
    for (int way = 0; way < 3; way++) {
        spf_enrolment entries[] = {entry_of("Ann", 0, 0), entry_of("Bob", 2, 0),
                                   entry_of("Cy", 0, 1),  entry_of("Di", 0, 1),
                                   entry_of("Ann", 0, 1), entry_of("Bob", 5, 0)};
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_face_is_refused_under_another_name),
        cmocka_unit_test(the_first_name_for_a_face_wins),
        cmocka_unit_test(a_second_face_of_one_person_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
