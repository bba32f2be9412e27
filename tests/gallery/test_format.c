/* A gallery that a release wrote opens whole. format-1.db holds synthetic faces, and never changes:
 * "Ann" with photos 1 and 2, "Renée" with photo 4, and the traces of a removed photo 3. */
#include "gallery/handle.h"
#include "support/people.h"

static void assert_whole(spf_gallery *gallery, spf_candidate *answers)
{
    const int64_t numbers[] = {1, 2, 4};
    spf_photo_info *photos;
    size_t count;
    assert_ok(spf_gallery_check(gallery));
    assert_ok(spf_gallery_list(&photos, &count, gallery, NULL));
    assert_int_equal(count, SPF_COUNT(numbers));
    for (size_t i = 0; i < SPF_COUNT(numbers); i++) {
        spf_face *face;
        assert_int_equal(photos[i].photo, numbers[i]);
        assert_string_equal(photos[i].name, i < 2 ? "Ann" : "Ren\u00e9e");
        assert_string_equal(photos[i].source, i == 1 ? "1.pgm" : "0.pgm");
        assert_ok(spf_gallery_face(&face, gallery, numbers[i]));
        answers[i] = test_nearest(gallery, face);
        assert_int_equal(answers[i].photo, numbers[i]);
        spf_face_free(face);
    }
    spf_photo_list_free(photos);
}

static spf_gallery *open_copy(void)
{
    size_t size;
    char *bytes = test_read_file(SPF_SOURCE_DIR "/tests/gallery/format-1.db", &size);
    const char *path = test_scratch("copy.db");
    test_write_file(path, bytes, size);
    free(bytes);
    return test_open(path, SPF_OPEN_WRITE, NULL);
}

/* The scores would differ if the method's templates changed and its version did not. */
static void format_1_opens_whole_and_can_be_changed(void **state)
{
    (void)state;
    spf_candidate stored[3], derived[3];
    spf_gallery *gallery = open_copy();
    spf_gallery_info info = test_describe(gallery);
    assert_that(info.people == 2 && info.cropped);
    assert_string_equal(info.method, "elastic");
    assert_whole(gallery, stored);
    assert_ok(spf_gallery_rebuild(gallery, NULL));
    assert_whole(gallery, derived);
    for (size_t i = 0; i < 3; i++)
        assert_that(fabs(stored[i].score - derived[i].score) < 1e-3);
    assert_ok(test_enroll(gallery, 10, 11, 1));
    assert_ok(spf_gallery_remove(gallery, "Ann"));
    assert_int_equal(test_nearest(gallery, test_face(10, 0)).photo, 5);
    spf_gallery_close(gallery);
}

static spf_status outdate_templates(spf_transaction *transaction, void *context)
{
    (void)context;
    transaction->settings.templates++;
    return SPF_OK;
}

static spf_status tell_if_current(spf_transaction *transaction, void *out)
{
    spf_method_facts method;
    assert_ok(spf_gallery_method_facts(&method, &transaction->settings));
    *(bool *)out = transaction->settings.templates == method.stamp;
    return SPF_OK;
}

static bool has_current_templates(spf_gallery *gallery)
{
    bool current = false;
    assert_ok(spf_gallery_read(gallery, tell_if_current, &current));
    return current;
}

static void another_versions_templates_are_ignored_and_then_replaced(void **state)
{
    (void)state;
    spf_candidate answers[3];
    spf_gallery *gallery = open_copy();
    assert_ok(spf_gallery_write(gallery, outdate_templates, NULL));
    test_sql(test_scratch("copy.db"), "UPDATE code SET data = NULL");
    assert_whole(gallery, answers);
    assert_false(has_current_templates(gallery));
    assert_ok(test_enroll(gallery, 10, 11, 1));
    assert_true(has_current_templates(gallery));
    assert_ok(spf_gallery_check(gallery));
    spf_gallery_close(gallery);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(format_1_opens_whole_and_can_be_changed),
        cmocka_unit_test(another_versions_templates_are_ignored_and_then_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
