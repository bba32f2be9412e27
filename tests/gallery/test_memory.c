/* Every allocation may fail, SQLite's too. */
#include <sqlite3.h>

#include "core/error.h"
#include "support/people.h"

enum { PEOPLE = 3 };

static spf_status search(spf_gallery *gallery)
{
    spf_face *face = test_face(1, 0);
    spf_answer answer;
    spf_explanation explanation;
    SPF_TRY(spf_gallery_identify(&answer, gallery, &face, 1, NULL));
    assert_string_equal(answer.candidates[0].name, test_name(1));
    spf_answers_clear(&answer, 1);
    SPF_TRY(spf_gallery_verify(&answer, gallery, test_name(1), face, NULL));
    spf_answers_clear(&answer, 1);
    SPF_TRY(spf_gallery_explain(&explanation, gallery, face, NULL));
    spf_answers_clear(&explanation.answer, 1);
    return SPF_OK;
}

static spf_status use(spf_gallery *gallery)
{
    spf_gallery_info info;
    spf_photo_info *photos;
    spf_face *face;
    size_t count;
    SPF_TRY(test_enroll(gallery, 0, PEOPLE, 1));
    SPF_TRY(search(gallery));
    SPF_TRY(spf_gallery_describe(&info, gallery));
    SPF_TRY(spf_gallery_list(&photos, &count, gallery, NULL));
    spf_photo_list_free(photos);
    SPF_TRY(spf_gallery_face(&face, gallery, 1));
    spf_face_free(face);
    SPF_TRY(spf_gallery_rename(gallery, test_name(0), test_name(2), true));
    SPF_TRY(spf_gallery_remove(gallery, test_name(2)));
    SPF_TRY(spf_gallery_rebuild(gallery, NULL));
    return spf_gallery_check(gallery);
}

static spf_status use_new_gallery(void *method)
{
    spf_gallery *gallery;
    SPF_TRY(test_try_open(&gallery, NULL, SPF_OPEN_CREATE, method));
    spf_status status = use(gallery);
    spf_gallery_close(gallery);
    return status;
}

static spf_status study(void *gallery)
{
    spf_duplicate *duplicates;
    spf_calibration calibration;
    spf_answer answer;
    size_t count;
    SPF_TRY(spf_gallery_duplicates(&duplicates, &count, gallery, (int64_t[]){1}, 1, 0));
    spf_duplicates_free(duplicates);
    SPF_TRY(spf_compare(&answer, NULL, test_face(0, 0), test_face(1, 0), NULL));
    spf_answers_clear(&answer, 1);

    spf_sample samples[] = {{"a", .face = test_face(0, 0)},
                            {"a", .face = test_face(0, 1)},
                            {"b", .face = test_face(1, 0)}};
    spf_protocol protocol = spf_protocol_defaults();
    protocol.enroll = (spf_samples){samples, SPF_COUNT(samples)};
    protocol.per_person = 1;
    protocol.runtime.threads = 1;
    spf_report *report;
    SPF_TRY(spf_evaluate(&report, NULL, &protocol));
    spf_report_free(report);
    return spf_gallery_calibrate(&calibration, gallery,
                                 &(spf_sample){test_name(0), .face = test_face(0, 1)}, 1, 0);
}

static void the_librarys_own_allocations(void **state)
{
    (void)state;
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    assert_ok(test_enroll(gallery, 0, 10, 1));
    assert_that(test_face(0, 1));
    test_each_allocation(use_new_gallery, NULL);
    test_each_allocation(use_new_gallery, "pca:size=16");
    test_each_allocation(study, gallery);
    spf_gallery_close(gallery);
}

static sqlite3_mem_methods real;
static size_t countdown;

static void *failing_malloc(int size)
{
    return countdown && --countdown == 0 ? NULL : real.xMalloc(size);
}

static void *failing_realloc(void *old, int size)
{
    return countdown && --countdown == 0 ? NULL : real.xRealloc(old, size);
}

static void sqlites_allocations(void **state)
{
    (void)state;
    sqlite3_shutdown();
    assert_that(sqlite3_config(SQLITE_CONFIG_GETMALLOC, &real) == SQLITE_OK);
    sqlite3_mem_methods failing = real;
    failing.xMalloc = failing_malloc;
    failing.xRealloc = failing_realloc;
    assert_that(sqlite3_config(SQLITE_CONFIG_MALLOC, &failing) == SQLITE_OK);
    assert_that(sqlite3_initialize() == SQLITE_OK);
    size_t failures = 0;
    for (size_t nth = 1; countdown == 0; nth += 5) {
        countdown = nth;
        spf_status status = use_new_gallery("spectroface");
        if (status != SPF_ERR_MEMORY)
            assert_ok(status);
        failures += status != SPF_OK;
    }
    assert_that(failures > 50 && sqlite3_memory_used() == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_librarys_own_allocations),
        cmocka_unit_test(sqlites_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
