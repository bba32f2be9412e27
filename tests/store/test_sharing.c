/* Several processes on one gallery, and several threads on one handle, on both back ends. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gallery/handle.h"
#include "store/both.h"
#include "store/people.h"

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
        assert_that(test_face(person, 0) && test_face(person, 1) && test_name(person));
}

static void processes_create_and_change_one_gallery_together(void **state)
{
    const char *path = *state;
    pid_t children[WORKERS];
    render_everybody();
    for (size_t i = 0; i < WORKERS; i++)
        if ((children[i] = fork()) == 0) {
            worker self = {.person = i};
            if (test_try_open(&self.gallery, path, SPF_OPEN_CREATE, NULL) == SPF_OK)
                come_and_go(&self);
            _exit(!self.succeeded);
        }
    for (size_t i = 0; i < WORKERS; i++) {
        int outcome;
        assert_that(waitpid(children[i], &outcome, 0) > 0 && outcome == 0);
    }
    spf_gallery *gallery = test_open(path, SPF_OPEN_READ, NULL);
    assert_int_equal(test_describe(gallery).people, WORKERS);
    assert_ok(spf_gallery_check(gallery));
    spf_gallery_close(gallery);
}

/* Batches use threads of their own. */
static spf_gallery *open_threaded(const char *path, const char *method, spf_progress_fn *progress,
                                  void *user)
{
    spf_gallery *gallery;
    spf_gallery_options options = {SPF_OPEN_CREATE, method, {3, SPF_ISA_BEST, progress, user}};
    assert_ok(spf_gallery_open(&gallery, path, &options));
    return gallery;
}

static bool finds_all(spf_gallery *gallery)
{
    spf_face *faces[RESIDENTS];
    spf_answer answers[RESIDENTS];
    for (size_t i = 0; i < RESIDENTS; i++)
        faces[i] = test_face(i, 0);
    bool right = spf_gallery_identify(answers, gallery, faces, RESIDENTS, NULL) == SPF_OK;
    for (size_t i = 0; i < RESIDENTS && right; i++)
        right = answers[i].count && strcmp(answers[i].candidates->name, test_name(i)) == 0;
    spf_answers_clear(answers, RESIDENTS);
    return right;
}

static void share_among_threads(const char *path, const char *method)
{
    spf_gallery *gallery = open_threaded(path, method, NULL, NULL);
    assert_ok(test_enroll(gallery, 0, RESIDENTS, 2));
    pthread_t threads[WORKERS];
    worker workers[WORKERS];
    for (size_t i = 0; i < WORKERS; i++) {
        workers[i] = (worker){gallery, RESIDENTS + i, false};
        assert_that(
            !pthread_create(&threads[i], NULL, i % 2 ? come_and_go : keep_searching, &workers[i]));
    }
    bool right = spf_gallery_rebuild(gallery, NULL) == SPF_OK && finds_all(gallery);
    for (size_t i = 0; i < WORKERS; i++)
        right = pthread_join(threads[i], NULL) == 0 && workers[i].succeeded && right;
    assert_true(right);
    assert_ok(spf_gallery_check(gallery));
    spf_gallery_close(gallery);
}

static void threads_search_and_change_through_one_handle(void **state)
{
    render_everybody();
    share_among_threads(*state, NULL);
    if (!in_postgres) {
        share_among_threads(NULL, NULL);
        share_among_threads(NULL, "pca:size=16");
    }
}

static void a_forked_child_goes_on_with_its_parents_handle(void **state)
{
    render_everybody();
    spf_gallery *gallery = open_threaded(*state, NULL, NULL, NULL);
    assert_ok(test_enroll(gallery, 0, RESIDENTS, 1));
    assert_true(finds_all(gallery));
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        bool right = finds_all(gallery) && test_enroll(gallery, RESIDENTS, PEOPLE, 2) == SPF_OK;
        spf_gallery_close(gallery);
        _exit(!right);
    }
    int outcome;
    assert_that(waitpid(child, &outcome, 0) == child && outcome == 0);
    assert_true(finds(gallery, PEOPLE - 1, true));
    spf_gallery_close(gallery);
}

typedef struct caller {
    spf_gallery *gallery;
    size_t calls;
} caller;

/* On a slow machine any answer from a server may be told as a wait. */
static bool is_wait(size_t done, size_t total)
{
    return done == 0 && total == 1;
}

static bool call_back_in(void *user, size_t done, size_t total)
{
    caller *self = user;
    if (is_wait(done, total))
        return true;
    self->calls++;
    assert_true(finds_all(self->gallery));
    assert_int_equal(test_describe(self->gallery).people, RESIDENTS);
    assert_fails(spf_gallery_remove(self->gallery, test_name(0)), SPF_ERR_ARGUMENT, "inside");
    return true;
}

static void a_progress_callback_may_read_and_search(void **state)
{
    const char *places[] = {*state, NULL};
    for (size_t i = 0; i < SPF_COUNT(places); i++) {
        caller self = {0};
        self.gallery = open_threaded(places[i], NULL, call_back_in, &self);
        assert_ok(test_enroll(self.gallery, 0, RESIDENTS, 1));
        assert_ok(spf_gallery_rebuild(self.gallery, NULL));
        assert_ok(spf_gallery_check(self.gallery));
        assert_that(self.calls > RESIDENTS);
        spf_gallery_close(self.gallery);
    }
}

/* A change that stays open, in a process of its own, until it is told to go on. */
typedef struct long_change {
    pid_t process;
    int begun[2], go_on[2];
} long_change;

/* It writes more than SQLite's cache holds, so the file itself is overwritten before the commit. */
static spf_status erase_and_pause(spf_transaction *transaction, void *context)
{
    static const uint8_t padding[1 << 20];
    const long_change *change = context;
    for (int64_t number = 1; number <= RESIDENTS; number++) {
        spf_photo_row photo;
        spf_person_row person;
        assert_ok(spf_store_photo(&photo, transaction, number));
        assert_ok(spf_store_person(&person, transaction, number));
        assert_ok(spf_store_delete_photo(transaction, photo));
        assert_ok(spf_store_delete_person(transaction, &person));
        assert_ok(spf_store_put(transaction, (spf_record_key){SPF_RECORD_BASIS, number, 0},
                                (spf_span){padding, sizeof padding}));
    }
    char word;
    bool told = write(change->begun[1], "", 1) == 1 && read(change->go_on[0], &word, 1) == 1;
    return told ? SPF_OK : SPF_ERR_IO;
}

static void begin_long_change(long_change *change, const char *path)
{
    assert_that(pipe(change->begun) == 0 && pipe(change->go_on) == 0);
    if ((change->process = fork()) == 0) {
        close(change->go_on[1]);
        alarm(60);
        _exit(
            (int)spf_gallery_write(test_open(path, SPF_OPEN_WRITE, NULL), erase_and_pause, change));
    }
    char word;
    close(change->begun[1]);
    assert_that(read(change->begun[0], &word, 1) == 1);
}

static void commit_long_change(const long_change *change)
{
    int outcome;
    assert_that(write(change->go_on[1], "", 1) == 1);
    assert_that(waitpid(change->process, &outcome, 0) > 0 && outcome == 0);
}

static bool wait_if(void *patient, size_t done, size_t total)
{
    return *(bool *)patient || !is_wait(done, total);
}

/* A reader that waited would outlast the change's alarm. */
static void readers_do_not_wait_for_a_writer_and_a_writer_can_stop_waiting(void **state)
{
    render_everybody();
    test_make_gallery(*state, NULL, RESIDENTS, 1);
    long_change change;
    bool patient = true;
    spf_gallery *early = open_threaded(*state, NULL, wait_if, &patient);
    assert_ok(spf_gallery_poll(&(spf_gallery_state){0}, early));
    begin_long_change(&change, *state);

    spf_gallery *late = open_threaded(*state, "spectroface", NULL, NULL);
    assert_that(finds_all(early) && finds_all(late));
    assert_int_equal(test_photos_of(late, test_name(0)), 1);
    patient = false;
    assert_int_equal(spf_gallery_remove(early, test_name(0)), SPF_ERR_CANCELLED);
    patient = true;

    commit_long_change(&change);
    assert_that(finds(early, 0, false) && finds(late, 0, false));
    spf_gallery_close(late);
    spf_gallery_close(early);
}

enum { GENERATIONS = 150 };

/* Gives everybody the same new name, in a change that spans many pages. */
static spf_status rename_everybody(spf_transaction *transaction, void *generation)
{
    for (int64_t number = 1; number <= 100; number++) {
        spf_person_row person = {0};
        if (*(int *)generation > 0)
            assert_ok(spf_store_person(&person, transaction, number));
        snprintf(person.about.name, sizeof person.about.name, "%0200d", *(int *)generation);
        assert_ok(spf_store_put_person(transaction, &person));
    }
    return SPF_OK;
}

static void a_reader_sees_whole_changes_in_order(void **state)
{
    spf_gallery *gallery = test_open(*state, SPF_OPEN_CREATE, NULL);
    int generations = in_postgres ? GENERATIONS / 10 : GENERATIONS, outcome = 0;
    assert_ok(spf_gallery_write(gallery, rename_everybody, &(int){0}));
    pid_t writer = fork();
    if (writer == 0) {
        for (int generation = 1; generation <= generations; generation++)
            if (spf_gallery_write(gallery, rename_everybody, &generation) != SPF_OK)
                _exit(1);
        _exit(0);
    }
    long seen = 0;
    for (bool ended = false; !ended;) {
        spf_person *people;
        size_t count;
        ended = waitpid(writer, &outcome, WNOHANG) == writer;
        assert_ok(spf_gallery_people(&people, &count, gallery, 0, 0));
        assert_that(count == 100 && strtol(people->name, NULL, 10) >= seen);
        seen = strtol(people->name, NULL, 10);
        for (size_t i = 1; i < count; i++)
            assert_string_equal(people[i].name, people->name);
        spf_people_free(people);
    }
    assert_that(outcome == 0 && seen == generations);
    spf_gallery_close(gallery);
}

static void an_open_handle_sees_another_ones_changes(void **state)
{
    const char *path = *state;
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
        store_test(processes_create_and_change_one_gallery_together),
        store_test(threads_search_and_change_through_one_handle),
        store_test(a_forked_child_goes_on_with_its_parents_handle),
        store_test(a_progress_callback_may_read_and_search),
        store_test(readers_do_not_wait_for_a_writer_and_a_writer_can_stop_waiting),
        store_test(a_reader_sees_whole_changes_in_order),
        store_test(an_open_handle_sees_another_ones_changes),
    };
    return run_on_both(tests);
}
