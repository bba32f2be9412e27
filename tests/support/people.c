#include "support/people.h"

#include <spectroface/attendance.h>
#include <sqlite3.h>

#include "synth/synth.h"

enum { PEOPLE = 64, PHOTOS = 8 };

spf_face *test_face(size_t person, size_t photo)
{
    static spf_face *faces[PEOPLE][PHOTOS];
    assert_that(person < PEOPLE && photo < PHOTOS);
    if (!faces[person][photo])
        assert_ok(spf_synth_face(&faces[person][photo], person, photo));
    return faces[person][photo];
}

const char *test_name(size_t person)
{
    static char names[PEOPLE][16];
    assert_that(person < PEOPLE);
    if (!*names[person])
        snprintf(names[person], sizeof names[person], "Person-%02zu", person);
    return names[person];
}

spf_status test_try_open(spf_gallery **out, const char *path, spf_open_mode mode,
                         const char *method)
{
    return spf_gallery_open(out, path, &(spf_gallery_options){mode, method, {.threads = 1}});
}

spf_gallery *test_open(const char *path, spf_open_mode mode, const char *method)
{
    spf_gallery *gallery;
    assert_ok(test_try_open(&gallery, path, mode, method));
    return gallery;
}

spf_status test_enroll(spf_gallery *gallery, size_t from, size_t to, size_t photos)
{
    spf_enrolment entries[PEOPLE * PHOTOS];
    size_t count = 0;
    for (size_t person = from; person < to; person++)
        for (size_t photo = 0; photo < photos; photo++)
            entries[count++] =
                (spf_enrolment){test_name(person), test_face(person, photo),
                                .source = test_name(person), .allow_lookalike = true};
    spf_status status = spf_gallery_enroll_batch(gallery, entries, count, false);
    for (size_t i = 0; i < count && status == SPF_OK; i++)
        status = entries[i].status;
    return status;
}

spf_status test_enroll_twin(spf_gallery *gallery, const char *name, const spf_face *face)
{
    spf_enrolment entry = {name, face, .allow_lookalike = true};
    spf_status status = spf_gallery_enroll_batch(gallery, &entry, 1, false);
    return status == SPF_OK ? entry.status : status;
}

void test_make_gallery(const char *path, const char *method, size_t people, size_t photos)
{
    remove(path);
    spf_gallery *gallery = test_open(path, SPF_OPEN_CREATE, method);
    assert_ok(test_enroll(gallery, 0, people, photos));
    spf_gallery_close(gallery);
}

spf_gallery_info test_describe(spf_gallery *gallery)
{
    spf_gallery_info info;
    assert_ok(spf_gallery_describe(&info, gallery));
    return info;
}

size_t test_photos_of(spf_gallery *gallery, const char *name)
{
    spf_photo_info *photos;
    size_t count;
    spf_status status = spf_gallery_list(&photos, &count, gallery, name);
    if (status != SPF_ERR_NOT_FOUND)
        assert_ok(status);
    spf_photo_list_free(photos);
    return count;
}

static void count_visit(void *count, const spf_visit *visit)
{
    (void)visit;
    ++*(size_t *)count;
}

size_t test_visits_of(spf_gallery *gallery, int64_t person)
{
    size_t count = 0;
    assert_ok(spf_gallery_visits(gallery, person, 0, INT32_MAX, count_visit, &count));
    return count;
}

spf_candidate test_nearest(spf_gallery *gallery, spf_face *face)
{
    spf_answer answer;
    assert_ok(spf_gallery_identify(&answer, gallery, &face, 1, NULL));
    spf_candidate first = answer.count ? answer.candidates[0] : (spf_candidate){0};
    spf_answers_clear(&answer, 1);
    return first;
}

void test_sql(const char *path, const char *sql)
{
    sqlite3 *db;
    assert_that(sqlite3_open(path, &db) == SQLITE_OK);
    if (sqlite3_exec(db, sql, NULL, NULL, NULL) != SQLITE_OK)
        test_fail(sql, sqlite3_errmsg(db), __FILE__, __LINE__);
    sqlite3_close(db);
}

void test_copy_file(const char *from, const char *to)
{
    size_t size;
    char *bytes = test_read_file(from, &size);
    test_write_file(to, bytes, size);
    free(bytes);
}
