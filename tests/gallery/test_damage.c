/* Damage gives an error or the right answer. */
#include "support/people.h"

enum { PEOPLE = 4 };

static void note_answers(spf_candidate *out, const char *path)
{
    spf_gallery *gallery = test_open(path, SPF_OPEN_READ, NULL);
    for (size_t i = 0; i < PEOPLE; i++)
        out[i] = test_nearest(gallery, test_face(i, 1));
    spf_gallery_close(gallery);
}

static void assert_same(spf_candidate got, spf_candidate expected)
{
    assert_that(*expected.name && expected.photo > 0);
    assert_string_equal(got.name, expected.name);
    assert_int_equal(got.photo, expected.photo);
    assert_that(got.score == expected.score);
}

static void damaged_templates_are_derived_again_and_reported_by_a_check(void **state)
{
    (void)state;
    const struct {
        const char *method, *sql;
    } cases[] = {
        {NULL, "UPDATE code SET data = zeroblob(length(data)) WHERE id = 2"},
        {NULL, "DELETE FROM code WHERE id = 3"},
        {NULL, "UPDATE code SET id = 9 WHERE id = 1; UPDATE code SET id = 1 WHERE id = 2;"
               "UPDATE code SET id = 2 WHERE id = 9"},
        {NULL, "UPDATE detail SET data = zeroblob(length(data))"},
        {"pca:size=16", "UPDATE basis SET data = substr(data, 2)"},
    };
    const char *path = test_scratch("templates.db");
    for (size_t c = 0; c < SPF_COUNT(cases); c++) {
        spf_candidate expected[PEOPLE], got[PEOPLE];
        test_make_gallery(path, cases[c].method, PEOPLE, 1);
        note_answers(expected, path);
        test_sql(path, cases[c].sql);
        note_answers(got, path);
        for (size_t i = 0; i < PEOPLE; i++)
            assert_same(got[i], expected[i]);
        spf_gallery *gallery = test_open(path, SPF_OPEN_WRITE, NULL);
        assert_fails(spf_gallery_check(gallery), SPF_ERR_DAMAGED, "rebuild");
        assert_ok(spf_gallery_rebuild(gallery, NULL));
        assert_ok(spf_gallery_check(gallery));
        spf_gallery_close(gallery);
    }
}

static void a_damaged_face_or_name_is_an_error_until_its_photo_is_removed(void **state)
{
    (void)state;
    const char *cases[] = {"UPDATE face SET data = zeroblob(length(data)) WHERE id = 2",
                           "UPDATE name SET data = CAST('Person-03' AS BLOB) WHERE id = 2"};
    const char *path = test_scratch("faces.db");
    for (size_t c = 0; c < SPF_COUNT(cases); c++) {
        test_make_gallery(path, "pca:size=16", PEOPLE, 1);
        test_sql(path, cases[c]);
        spf_gallery *gallery = test_open(path, SPF_OPEN_WRITE, "spectroface");
        spf_face *face = test_face(1, 0);
        spf_answer answer;
        assert_fails(spf_gallery_identify(&answer, gallery, &face, 1, NULL), SPF_ERR_DAMAGED,
                     "photo 2");
        assert_fails(spf_gallery_check(gallery), SPF_ERR_DAMAGED, path);
        assert_ok(spf_gallery_remove_photo(gallery, 2));
        assert_ok(spf_gallery_check(gallery));
        spf_gallery_close(gallery);
    }
}

static spf_status search_and_check(const char *path, const spf_candidate *expected, size_t person)
{
    spf_gallery *gallery;
    spf_answer answer;
    spf_face *face = test_face(person, 1);
    spf_status opened = test_try_open(&gallery, path, SPF_OPEN_READ, NULL);
    if (opened != SPF_OK)
        return opened;
    spf_status searched = spf_gallery_identify(&answer, gallery, &face, 1, NULL);
    if (searched == SPF_OK) {
        assert_that(answer.count > 0);
        assert_same(answer.candidates[0], expected[person]);
    }
    spf_answers_clear(&answer, 1);
    spf_status checked = spf_gallery_check(gallery);
    assert_that(searched == SPF_OK || checked != SPF_OK);
    spf_gallery_close(gallery);
    return checked;
}

/* Half the flips fall at the ends of pages, where SQLite keeps its pointers and small rows. */
static void flipped_bits_anywhere_never_change_an_answer(void **state)
{
    (void)state;
    enum { PAGE = 8192 };
    const char *path = test_scratch("flips.db");
    spf_candidate expected[PEOPLE];
    test_make_gallery(path, NULL, PEOPLE, 1);
    note_answers(expected, path);
    size_t size, noticed = 0;
    uint8_t *file = (uint8_t *)test_read_file(path, &size);
    spf_random random = {1};
    for (size_t round = 0; round < 600; round++) {
        size_t at = spf_random_below(&random, size);
        if (round % 2)
            at = (spf_random_below(&random, 14) * PAGE + size - 100 + at % 120) % size;
        uint8_t bit = (uint8_t)(1U << spf_random_below(&random, 8));
        file[at] ^= bit;
        test_write_file(path, file, size);
        file[at] ^= bit;
        noticed += search_and_check(path, expected, round / 2 % PEOPLE) != SPF_OK;
    }
    assert_that(noticed > 200);
    test_write_file(path, file, size - PAGE);
    assert_int_equal(search_and_check(path, expected, 0), SPF_ERR_DAMAGED);
    free(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_templates_are_derived_again_and_reported_by_a_check),
        cmocka_unit_test(a_damaged_face_or_name_is_an_error_until_its_photo_is_removed),
        cmocka_unit_test(flipped_bits_anywhere_never_change_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
