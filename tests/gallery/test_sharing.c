/* Several processes on one file, and several threads on one handle. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/people.h"

enum { WORKERS = 4, ROUNDS = 12, RESIDENTS = 6, PEOPLE = RESIDENTS + WORKERS };

typedef struct worker {
    spf_gallery *gallery;
    size_t person;
    bool succeeded;
} worker;

static bool finds(spf_gallery *gallery, size_t person, bool expected)
{
    spf_face *face = test_face(person, 0);
    spf_answer answer;
    bool right = spf_gallery_identify(&answer, gallery, &face, 1, NULL) == SPF_OK &&
                 expected == (answer.count && !strcmp(answer.candidates->name, test_name(person)));
    spf_answers_clear(&answer, 1);
    return right;
}

/* Enrols, finds, removes and no longer finds one person, while the others do the same. */
static void *come_and_go(void *context)
{
    worker *self = context;
    const char *name = test_name(self->person);
    self->succeeded = true;
    for (size_t round = 0; round < ROUNDS && self->succeeded; round++)
        self->succeeded =
            spf_gallery_enroll(self->gallery, name, test_face(self->person, 0)) == SPF_OK &&
            finds(self->gallery, self->person, true) &&
            (round == ROUNDS - 1 || (spf_gallery_remove(self->gallery, name) == SPF_OK &&
                                     finds(self->gallery, self->person, false)));
    if (!self->succeeded)
        print_error("%s: %s\n", name, spf_last_error());
    return NULL;
}

static void *keep_searching(void *context)
{
    worker *self = context;
    self->succeeded = true;
    for (size_t round = 0; round < 4 * (size_t)ROUNDS; round++)
        self->succeeded &= finds(self->gallery, round % RESIDENTS, true);
    return NULL;
}

static void render_everybody(void)
{
    for (size_t person = 0; person < PEOPLE; person++)
        assert_that(test_face(person, 0) && test_name(person));
}

static void processes_create_and_change_one_file_together(void **state)
{
    (void)state;
    const char *path = test_scratch("processes.db");
    render_everybody();
    for (size_t i = 0; i < WORKERS; i++)
        if (fork() == 0) {
            worker self = {.person = i};
            if (test_try_open(&self.gallery, path, SPF_OPEN_CREATE, NULL) == SPF_OK)
                come_and_go(&self);
            _exit(!self.succeeded);
        }
    for (size_t i = 0; i < WORKERS; i++) {
        int outcome;
        assert_that(wait(&outcome) > 0 && outcome == 0);
    }
    spf_gallery *gallery = test_open(path, SPF_OPEN_READ, NULL);
    assert_int_equal(test_describe(gallery).people, WORKERS);
    assert_ok(spf_gallery_check(gallery));
    spf_gallery_close(gallery);
}

static void threads_search_and_change_through_one_handle(void **state)
{
    (void)state;
    const char *methods[] = {NULL, "pca:size=16"};
    render_everybody();
    for (size_t m = 0; m < SPF_COUNT(methods); m++) {
        spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, methods[m]);
        assert_ok(test_enroll(gallery, 0, RESIDENTS, 1));
        pthread_t threads[WORKERS];
        worker workers[WORKERS];
        for (size_t i = 0; i < WORKERS; i++) {
            workers[i] = (worker){gallery, RESIDENTS + i, false};
            assert_that(!pthread_create(&threads[i], NULL, i % 2 ? come_and_go : keep_searching,
                                        &workers[i]));
        }
        for (size_t i = 0; i < WORKERS; i++)
            assert_that(pthread_join(threads[i], NULL) == 0 && workers[i].succeeded);
        spf_gallery_close(gallery);
    }
}

static void an_open_handle_sees_another_ones_changes(void **state)
{
    (void)state;
    const char *path = test_scratch("handles.db");
    test_make_gallery(path, NULL, 3, 1);
    spf_gallery *reader = test_open(path, SPF_OPEN_READ, NULL);
    spf_gallery *writer = test_open(path, SPF_OPEN_WRITE, NULL);
    assert_true(finds(reader, 1, true));
    assert_ok(spf_gallery_remove(writer, test_name(1)));
    assert_true(finds(reader, 1, false));
    assert_ok(test_enroll(writer, 5, 6, 1));
    assert_true(finds(reader, 5, true));
    assert_ok(spf_gallery_rebuild(writer, "vote"));
    assert_ok(spf_gallery_rename(writer, test_name(2), "Renamed", false));
    assert_string_equal(test_nearest(reader, test_face(2, 0)).name, "Renamed");
    spf_gallery_close(writer);
    spf_gallery_close(reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(processes_create_and_change_one_file_together),
        cmocka_unit_test(threads_search_and_change_through_one_handle),
        cmocka_unit_test(an_open_handle_sees_another_ones_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
