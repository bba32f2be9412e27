/* Enrolling, listing, renaming and removing. */
#include "face/face.h"
#include "support/people.h"

static void the_same_photo_is_enrolled_once_under_any_spelling(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    spf_enrolment entries[] = {{"Ren\u00e9e", test_face(0, 0), .source = "a.jpg"},
                               {"Rene\u0301e ", .face = test_face(0, 0)},
                               {"bad\n", .face = test_face(1, 0)},
                               {"Rene\u0301e", .face = test_face(0, 1)}};
    assert_ok(spf_gallery_enroll_batch(gallery, entries, 4, false));
    assert_that(entries[0].added && entries[0].new_person && entries[0].photo == 1);
    assert_that(!entries[1].added && entries[1].status == SPF_OK && entries[1].photo == 1);
    assert_that(entries[2].status == SPF_ERR_ARGUMENT && strstr(entries[2].reason, "control"));
    assert_that(entries[3].added && !entries[3].new_person);

    spf_gallery_info info = test_describe(gallery);
    assert_that(info.people == 1 && info.photos == 2 && info.cropped);
    assert_ok(spf_gallery_enroll(gallery, "Ren\u00e9e", test_face(0, 1)));
    assert_int_equal(test_describe(gallery).revision, info.revision);
    spf_gallery_close(gallery);
}

static void a_blank_face_is_refused_with_the_reason(void **state)
{
    (void)state;
    static const uint8_t black[100 * 100];
    spf_face *face;
    assert_ok(
        spf_face_cut(&face, &(spf_image){black, 100, 100, 100, SPF_PIXEL_GREY}, NULL, NULL, NULL));
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    assert_int_equal(spf_gallery_enroll(gallery, "a", face), SPF_ERR_FACE);
    assert_int_equal(test_describe(gallery).people, 0);
    assert_string_equal(test_nearest(gallery, face).name, "");
    spf_gallery_close(gallery);
    spf_face_free(face);
}

static void a_face_comes_back_as_it_was_stored(void **state)
{
    (void)state;
    spf_image photo = spf_face_image(test_face(0, 0));
    spf_face *face, *stored;
    assert_ok(
        spf_face_cut(&face, &photo, &photo, &(spf_detection){{8, 22, 77, 77}, .roll = 3}, NULL));
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    assert_ok(spf_gallery_enroll(gallery, "a", face));
    assert_ok(spf_gallery_face(&stored, gallery, 1));
    assert_that(stored->mask.pixels && spf_face_equal(face, stored));
    assert_false(test_describe(gallery).cropped);
    spf_face_free(stored);
    assert_fails(spf_gallery_face(&stored, gallery, 0), SPF_ERR_NOT_FOUND, "no photo 0");
    spf_face_free(face);
    spf_gallery_close(gallery);
}

static void renaming_keeps_the_order_and_merges_only_when_asked(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    assert_ok(test_enroll(gallery, 0, 3, 2));
    assert_ok(test_enroll_twin(gallery, test_name(2), test_face(1, 0)));
    assert_ok(spf_gallery_rename(gallery, test_name(0), "Zed", false));
    assert_ok(spf_gallery_rename(gallery, "Zed", "Zed", true));
    assert_fails(spf_gallery_rename(gallery, "zed", "x", false), SPF_ERR_NOT_FOUND, "\"zed\"");
    assert_fails(spf_gallery_rename(gallery, test_name(1), "Zed", false), SPF_ERR_EXISTS, "Zed");
    assert_ok(spf_gallery_rename(gallery, test_name(1), test_name(2), true));

    spf_photo_info *photos;
    size_t count;
    const int64_t numbers[] = {1, 2, 4, 5, 6, 7}; /* 3 is the same photo as 7 */
    assert_ok(spf_gallery_list(&photos, &count, gallery, NULL));
    assert_int_equal(count, SPF_COUNT(numbers));
    for (size_t i = 0; i < SPF_COUNT(numbers); i++) {
        assert_int_equal(photos[i].photo, numbers[i]);
        assert_string_equal(photos[i].name, i < 2 ? "Zed" : test_name(2));
    }
    assert_string_equal(photos[2].source, test_name(1));
    spf_photo_list_free(photos);
    assert_int_equal(test_nearest(gallery, test_face(1, 1)).photo, 4);
    assert_ok(spf_gallery_check(gallery));
    spf_gallery_close(gallery);
}

static void a_person_goes_with_their_last_photo_and_numbers_are_not_reused(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    assert_ok(test_enroll(gallery, 0, 2, 2));
    assert_ok(spf_gallery_remove_photo(gallery, 4));
    assert_int_equal(test_photos_of(gallery, test_name(1)), 1);
    assert_fails(spf_gallery_remove_photo(gallery, 4), SPF_ERR_NOT_FOUND, "no photo 4");
    assert_ok(spf_gallery_remove_photo(gallery, 3));
    assert_fails(spf_gallery_remove(gallery, test_name(1)), SPF_ERR_NOT_FOUND, test_name(1));
    assert_ok(test_enroll(gallery, 1, 2, 1));
    assert_int_equal(test_nearest(gallery, test_face(1, 0)).photo, 5);
    assert_ok(spf_gallery_check(gallery));
    spf_gallery_close(gallery);
}

static void the_first_enrolment_sets_the_method_and_only_a_rebuild_changes_it(void **state)
{
    (void)state;
    const char *path = test_scratch("method.db");
    test_make_gallery(path, "vote:experiment=2", 2, 1);
    spf_gallery *gallery = test_open(path, SPF_OPEN_WRITE, "pca");
    assert_ok(test_enroll(gallery, 2, 3, 1));
    assert_string_equal(test_describe(gallery).method, "vote:experiment=2");
    assert_ok(spf_gallery_check(gallery));
    assert_ok(spf_gallery_rebuild(gallery, "LDA"));
    assert_string_equal(test_describe(gallery).method, "lda");
    assert_ok(spf_gallery_check(gallery));
    spf_gallery_close(gallery);
}

static void a_long_batch_gives_the_same_gallery_on_any_threads(void **state)
{
    (void)state;
    spf_photo_info *photos[2];
    spf_candidate found[2];
    size_t count;
    for (int i = 0; i < 2; i++) {
        spf_gallery *gallery;
        spf_gallery_options options = {SPF_OPEN_CREATE, .runtime.threads = 1 + 2 * i};
        assert_ok(spf_gallery_open(&gallery, NULL, &options));
        assert_ok(test_enroll(gallery, 0, 50, 4));
        found[i] = test_nearest(gallery, test_face(49, 2));
        assert_ok(spf_gallery_list(&photos[i], &count, gallery, NULL));
        assert_that(found[i].photo == 199 && count == 200);
        spf_gallery_close(gallery);
    }
    assert_memory_equal(photos[0], photos[1], count * sizeof **photos);
    assert_that(found[0].score == found[1].score);
    spf_photo_list_free(photos[0]);
    spf_photo_list_free(photos[1]);
}

static void a_fitted_method_finds_nobody_in_an_empty_gallery(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, "pca:size=16");
    assert_int_equal(test_nearest(gallery, test_face(0, 0)).person, 0);
    assert_ok(test_enroll(gallery, 0, 1, 2));
    assert_ok(spf_gallery_remove(gallery, test_name(0)));
    assert_int_equal(test_nearest(gallery, test_face(0, 0)).person, 0);
    spf_gallery_close(gallery);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_photo_is_enrolled_once_under_any_spelling),
        cmocka_unit_test(a_blank_face_is_refused_with_the_reason),
        cmocka_unit_test(a_face_comes_back_as_it_was_stored),
        cmocka_unit_test(renaming_keeps_the_order_and_merges_only_when_asked),
        cmocka_unit_test(a_person_goes_with_their_last_photo_and_numbers_are_not_reused),
        cmocka_unit_test(the_first_enrolment_sets_the_method_and_only_a_rebuild_changes_it),
        cmocka_unit_test(a_fitted_method_finds_nobody_in_an_empty_gallery),
        cmocka_unit_test(a_long_batch_gives_the_same_gallery_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
