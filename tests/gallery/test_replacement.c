/* An open handle follows whatever is at its path. */
#include <unistd.h>

#include "support/people.h"

enum { PEOPLE = 4 };

static void move_over(const char *from, const char *to)
{
    test_copy_file(from, test_scratch("moving"));
    assert_that(rename(test_scratch("moving"), to) == 0);
}

/* The same people in the opposite order, so that each number is a neighbour's. */
static void make_reversed(const char *path)
{
    spf_enrolment entries[PEOPLE];
    for (size_t i = 0; i < PEOPLE; i++)
        entries[PEOPLE - 1 - i] = (spf_enrolment){test_name(i), .face = test_face(i, 0)};
    spf_gallery *gallery = test_open(path, SPF_OPEN_CREATE, NULL);
    assert_ok(spf_gallery_enroll_batch(gallery, entries, PEOPLE, false));
    spf_gallery_close(gallery);
}

static int64_t lineage_of(spf_gallery *gallery)
{
    spf_gallery_state state;
    assert_ok(spf_gallery_poll(&state, gallery));
    return state.lineage;
}

static void a_gallery_that_is_copied_or_moved_over_it_takes_its_place(void **state)
{
    (void)state;
    char *paths[] = {strdup(test_scratch("forward.db")), strdup(test_scratch("reversed.db"))};
    char *path = strdup(test_scratch("open.db"));
    test_make_gallery(paths[0], NULL, PEOPLE, 1);
    make_reversed(paths[1]);
    test_copy_file(paths[0], path);
    spf_gallery *gallery = test_open(path, SPF_OPEN_WRITE, NULL);
    for (size_t round = 1; round <= 8; round++) {
        int64_t lineage = lineage_of(gallery);
        (round <= 4 ? test_copy_file : move_over)(paths[round % 2], path);
        for (size_t i = 0; i < round % PEOPLE; i++) { /* with none, no details are in memory */
            spf_candidate found = test_nearest(gallery, test_face(i, 1));
            assert_string_equal(found.name, test_name(i));
            assert_int_equal(found.person, round % 2 ? PEOPLE - i : i + 1);
        }
        assert_int_not_equal(lineage_of(gallery), lineage);
    }
    assert_ok(spf_gallery_remove(gallery, test_name(0)));
    spf_gallery_close(gallery);
    gallery = test_open(path, SPF_OPEN_READ, NULL);
    assert_ok(spf_gallery_check(gallery));
    assert_int_equal(test_describe(gallery).people, PEOPLE - 1);
    spf_gallery_close(gallery);
    free(paths[0]), free(paths[1]), free(path);
}

static void it_fails_while_nothing_sound_is_there_and_then_recovers(void **state)
{
    (void)state;
    const char *path = test_scratch("gone.db"), *backup = test_scratch("backup.db");
    test_make_gallery(path, NULL, PEOPLE, 1);
    test_copy_file(path, backup);
    spf_gallery *gallery = test_open(path, SPF_OPEN_CREATE, NULL);
    spf_face *face = test_face(1, 1);
    spf_answer answer;
    assert_string_equal(test_nearest(gallery, face).name, test_name(1));

    assert_that(truncate(path, 20000) == 0);
    assert_fails(spf_gallery_identify(&answer, gallery, &face, 1, NULL), SPF_ERR_DAMAGED, path);
    assert_that(truncate(path, 0) == 0);
    assert_fails(spf_gallery_identify(&answer, gallery, &face, 1, NULL), SPF_ERR_FORMAT, path);
    assert_that(remove(path) == 0);
    assert_fails(spf_gallery_identify(&answer, gallery, &face, 1, NULL), SPF_ERR_NOT_FOUND, path);
    assert_fails(test_enroll(gallery, 5, 6, 1), SPF_ERR_NOT_FOUND, path);
    assert_that(access(path, F_OK) != 0);
    test_copy_file(backup, path);
    assert_string_equal(test_nearest(gallery, face).name, test_name(1));
    spf_gallery_close(gallery);
}

/* Both have then had as many changes since the backup. */
static void a_restored_backup_that_has_changed_since_is_not_taken_for_the_old_one(void **state)
{
    (void)state;
    const char *path = test_scratch("main.db"), *branch = test_scratch("branch.db");
    test_make_gallery(path, NULL, PEOPLE, 1);
    test_copy_file(path, branch);
    spf_gallery *gallery = test_open(path, SPF_OPEN_WRITE, NULL);
    spf_gallery *other = test_open(branch, SPF_OPEN_WRITE, NULL);
    assert_ok(test_enroll(gallery, 10, 11, 1));
    assert_string_equal(test_nearest(gallery, test_face(10, 0)).name, test_name(10));
    assert_ok(test_enroll(other, 11, 12, 1));
    assert_ok(test_enroll(other, 12, 13, 1));
    test_copy_file(branch, path);
    assert_string_equal(test_nearest(gallery, test_face(11, 0)).name, test_name(11));
    assert_string_not_equal(test_nearest(gallery, test_face(10, 0)).name, test_name(10));
    spf_gallery_close(other);
    spf_gallery_close(gallery);
}

/* Format 1 counts its revisions, so these two have the same. */
static void so_it_is_in_format_1_and_between_formats(void **state)
{
    (void)state;
    const char *old = SPF_SOURCE_DIR "/tests/gallery/format-1.db";
    const char *path = test_scratch("old.db"), *other = test_scratch("other.db");
    test_copy_file(old, path);
    test_copy_file(old, other);
    test_sql(other, "DELETE FROM photo WHERE id = 4");
    spf_gallery *gallery = test_open(path, SPF_OPEN_READ, NULL);
    spf_face *face;
    assert_ok(spf_gallery_face(&face, gallery, 4));
    for (int round = 0; round < 4; round++) {
        assert_int_equal(test_nearest(gallery, face).photo == 4, round % 2 == 0);
        test_copy_file(round % 2 ? old : other, path);
    }
    test_make_gallery(other, NULL, PEOPLE, 1);
    test_copy_file(other, path);
    assert_string_equal(test_nearest(gallery, test_face(2, 1)).name, test_name(2));
    test_copy_file(old, path);
    assert_int_equal(test_nearest(gallery, face).photo, 4);
    spf_face_free(face);
    spf_gallery_close(gallery);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gallery_that_is_copied_or_moved_over_it_takes_its_place),
        cmocka_unit_test(it_fails_while_nothing_sound_is_there_and_then_recovers),
        cmocka_unit_test(a_restored_backup_that_has_changed_since_is_not_taken_for_the_old_one),
        cmocka_unit_test(so_it_is_in_format_1_and_between_formats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
