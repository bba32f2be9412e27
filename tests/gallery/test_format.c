/* A gallery that a release wrote opens whole. The stored examples hold synthetic faces, and never
 * change. format-1.db has "Ann" with photos 1 and 2, "Renée" with photo 4, and the traces of a
 * removed photo 3. format-2.db is that file after further changes, which its test lists. */
#include <spectroface/attendance.h>
#include <spectroface/keys.h>

#include "gallery/handle.h"
#include "support/people.h"

#define EXAMPLE(format) SPF_SOURCE_DIR "/tests/gallery/format-" #format ".db"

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

static spf_gallery *open_copy(const char *example)
{
    test_copy_file(example, test_scratch("copy.db"));
    return test_open(test_scratch("copy.db"), SPF_OPEN_WRITE, NULL);
}

static void format_1_stays_as_it_is_until_something_changes(void **state)
{
    (void)state;
    spf_candidate answers[3];
    spf_person ann;
    spf_gallery *gallery = open_copy(EXAMPLE(1));
    assert_whole(gallery, answers);
    assert_ok(spf_gallery_find(&ann, gallery, "Ann", NULL));
    assert_int_equal(spf_gallery_find(&(spf_person){0}, gallery, NULL, "1"), SPF_ERR_NOT_FOUND);
    assert_int_equal(spf_gallery_remove(gallery, "nobody"), SPF_ERR_NOT_FOUND);
    assert_ok(spf_gallery_set_name(gallery, ann.person, "Ann"));
    assert_ok(spf_gallery_copy(gallery, test_scratch("backup.db")));
    assert_that(test_visits_of(gallery, 0) == 0 && test_describe(gallery).format == 1);
    size_t size, size_now;
    char *bytes = test_read_file(EXAMPLE(1), &size);
    char *now = test_read_file(test_scratch("copy.db"), &size_now);
    assert_that(size == size_now && memcmp(bytes, now, size) == 0);
    free(bytes);
    free(now);

    assert_ok(spf_gallery_set_id(gallery, ann.person, "1"));
    assert_int_equal(test_describe(gallery).format, 2);
    assert_whole(gallery, answers);
    assert_that(answers[0].person == ann.person && strcmp(answers[0].id, "1") == 0);
    spf_gallery_close(gallery);
    gallery = test_open(test_scratch("backup.db"), SPF_OPEN_READ, NULL);
    assert_whole(gallery, answers);
    spf_gallery_close(gallery);
}

static void note_key(void *out, const spf_key *key)
{
    *(spf_key *)out = *key;
}

static void note_visit(void *out, const spf_visit *visit)
{
    *(spf_visit *)out = *visit;
}

static void format_2_opens_whole(void **state)
{
    (void)state;
    spf_candidate answers[3];
    spf_person ann, namesake;
    spf_key key = {0};
    spf_visit correction = {0};
    spf_site site;
    spf_gallery *gallery = open_copy(EXAMPLE(2));
    assert_whole(gallery, answers);
    assert_ok(spf_gallery_find(&ann, gallery, NULL, "007"));
    assert_ok(spf_gallery_find(&namesake, gallery, NULL, "008"));
    assert_that(ann.photos == 2 && ann.consent == 86400000 && namesake.photos == 0);
    assert_that(strcmp(ann.consent_note, "signed form") == 0 && strcmp(namesake.name, "Ann") == 0);
    assert_ok(spf_gallery_keys(gallery, note_key, &key));
    assert_that(key.role == SPF_ROLE_KIOSK && key.hash[2] == 3 && strcmp(key.label, "gate") == 0);
    assert_ok(spf_gallery_site(&site, gallery));
    assert_string_equal(site.zone, "Europe/Paris");
    assert_int_equal(test_visits_of(gallery, ann.person), 2);
    assert_ok(spf_gallery_visits(gallery, ann.person, 0, INT32_MAX, note_visit, &correction));
    assert_that(correction.kind == SPF_VISIT_CORRECTED && strcmp(correction.note, "forgot") == 0);
    assert_ok(spf_gallery_remove_person(gallery, ann.person));
    assert_ok(spf_gallery_check(gallery));
    spf_gallery_close(gallery);
}

/* The scores would differ if the method's templates changed and its version did not. */
static void format_1_opens_whole_and_can_be_changed(void **state)
{
    (void)state;
    spf_candidate stored[3], derived[3];
    spf_gallery *gallery = open_copy(EXAMPLE(1));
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
    spf_gallery *gallery = open_copy(EXAMPLE(1));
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
        cmocka_unit_test(format_1_stays_as_it_is_until_something_changes),
        cmocka_unit_test(format_2_opens_whole),
        cmocka_unit_test(format_1_opens_whole_and_can_be_changed),
        cmocka_unit_test(another_versions_templates_are_ignored_and_then_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
