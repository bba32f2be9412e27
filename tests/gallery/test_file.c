/* Which files are opened, and that looking changes nothing. */
#include <glob.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/people.h"

static size_t files_like(const char *pattern)
{
    glob_t found = {0};
    glob(test_scratch("%s", pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void assert_holds(const char *path, char *bytes, size_t size)
{
    size_t size_now;
    char *now = test_read_file(path, &size_now);
    assert_that(size_now == size && memcmp(now, bytes, size) == 0);
    free(now);
    free(bytes);
}

static void assert_refused_untouched(const char *path, const char *words)
{
    size_t size;
    char *before = test_read_file(path, &size);
    for (spf_open_mode mode = SPF_OPEN_READ; mode <= SPF_OPEN_CREATE; mode++) {
        spf_gallery *gallery;
        assert_fails(test_try_open(&gallery, path, mode, NULL), SPF_ERR_FORMAT, words);
        assert_that(!gallery && strstr(spf_last_error(), path));
    }
    assert_holds(path, before, size);
}

static void a_new_gallery_is_its_owners_alone(void **state)
{
    (void)state;
    umask(0);
    test_write_file(test_scratch("empty.db"), "", 0);
    const char *names[] = {"new.db", "empty.db", "file:odd?name", ":memory:"};
    assert_that(chdir(test_scratch(".")) == 0);
    for (size_t i = 0; i < SPF_COUNT(names); i++) {
        struct stat info;
        spf_gallery_close(test_open(names[i], SPF_OPEN_CREATE, NULL));
        assert_that(stat(names[i], &info) == 0 && (info.st_mode & 0777) == 0600 &&
                    info.st_size > 0);
    }
    assert_int_equal(files_like("new.db*"), 1);
}

static void a_mistyped_path_creates_nothing(void **state)
{
    (void)state;
    spf_gallery *gallery;
    const char *path = test_scratch("typo.db");
    assert_fails(test_try_open(&gallery, path, SPF_OPEN_READ, NULL), SPF_ERR_NOT_FOUND, path);
    assert_fails(test_try_open(&gallery, path, SPF_OPEN_WRITE, NULL), SPF_ERR_NOT_FOUND, path);
    assert_fails(test_try_open(&gallery, test_scratch("typo/a.db"), SPF_OPEN_CREATE, NULL),
                 SPF_ERR_NOT_FOUND, "typo/a.db");
    assert_int_equal(files_like("typo*"), 0);
}

static void other_files_are_refused_untouched(void **state)
{
    (void)state;
    test_write_file(test_scratch("other.pgm"), "P5 1 1 255 x", 12);
    assert_refused_untouched(test_scratch("other.pgm"), "not a Spectroface gallery");
    test_sql(test_scratch("other.db"), "PRAGMA journal_mode = WAL; CREATE TABLE person(name)");
    assert_refused_untouched(test_scratch("other.db"), "not a Spectroface gallery");
    test_make_gallery(test_scratch("other-newer.db"), NULL, 1, 1);
    test_sql(test_scratch("other-newer.db"), "PRAGMA user_version = 3");
    assert_refused_untouched(test_scratch("other-newer.db"), "format 3, from a newer");
    assert_int_equal(files_like("other*"), 3);

    spf_gallery *gallery;
    assert_that(mkfifo(test_scratch("pipe"), 0600) == 0);
    assert_fails(test_try_open(&gallery, test_scratch("pipe"), SPF_OPEN_CREATE, NULL),
                 SPF_ERR_FORMAT, "pipe");
    assert_fails(test_try_open(&gallery, test_scratch("."), SPF_OPEN_CREATE, NULL), SPF_ERR_FORMAT,
                 "folder");
}

static void reading_changes_nothing_even_with_another_method(void **state)
{
    (void)state;
    const char *path = test_scratch("read.db");
    test_make_gallery(path, NULL, 3, 1);
    size_t size;
    char *before = test_read_file(path, &size);
    spf_gallery *gallery = test_open(path, SPF_OPEN_READ, "pca");
    assert_string_equal(test_nearest(gallery, test_face(1, 0)).name, test_name(1));
    assert_ok(spf_gallery_check(gallery));
    assert_fails(spf_gallery_remove(gallery, test_name(1)), SPF_ERR_ARGUMENT, "reading only");
    spf_gallery_close(gallery);
    assert_holds(path, before, size);
}

static bool reads_but_cannot_write(const char *path)
{
    spf_gallery *gallery;
    spf_answer answer;
    spf_face *face = test_face(1, 0);
    return (geteuid() != 0 || setuid(65534) == 0) &&
           test_try_open(&gallery, path, SPF_OPEN_WRITE, NULL) == SPF_OK &&
           spf_gallery_identify(&answer, gallery, &face, 1, NULL) == SPF_OK &&
           strcmp(answer.candidates[0].name, test_name(1)) == 0 &&
           spf_gallery_check(gallery) == SPF_OK &&
           spf_gallery_remove(gallery, test_name(1)) == SPF_ERR_IO &&
           strstr(spf_last_error(), "no permission");
}

static void a_user_who_cannot_write_can_search(void **state)
{
    (void)state;
    const char *path = test_scratch("shared.db");
    test_make_gallery(path, NULL, 3, 1);
    assert_that(chmod(path, 0444) == 0 && chmod(test_scratch("."), 0755) == 0);
    pid_t child = fork();
    if (child == 0)
        _exit(!reads_but_cannot_write(path));
    int outcome;
    assert_that(waitpid(child, &outcome, 0) == child && outcome == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_gallery_is_its_owners_alone),
        cmocka_unit_test(a_mistyped_path_creates_nothing),
        cmocka_unit_test(other_files_are_refused_untouched),
        cmocka_unit_test(reading_changes_nothing_even_with_another_method),
        cmocka_unit_test(a_user_who_cannot_write_can_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
