/* What only a server can do wrong: passwords, roles, lost connections and crashes. */
#include <arpa/inet.h>
#include <glib.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <spectroface/attendance.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/people.h"
#include "support/postgres.h"

static char *uri_with(const char *user_and_password, int port)
{
    return g_strdup_printf("postgresql://%s@127.0.0.1:%d/postgres", user_and_password, port);
}

static void no_message_shows_a_password(void **state)
{
    (void)state;
    spf_gallery *gallery;
    const char *passwords[] = {"spectroface:secret", "spectroface:a@secret", "spectroface:a/secret",
                               "spectroface:secret/a", "spectroface:secret%zz"};
    for (size_t i = 0; i < SPF_COUNT(passwords); i++) {
        g_autofree char *uri = uri_with(passwords[i], test_postgres_port());
        assert_fails(test_try_open(&gallery, uri, SPF_OPEN_CREATE, NULL),
                     i ? SPF_ERR_ARGUMENT : SPF_ERR_IO, i ? "%40" : "authentication failed");
        assert_null(strstr(spf_last_error(), "secret"));
    }
    const char *schemes[] = {"postgresql:/", "postgresql+psycopg://", "POSTGRESQL://", "password="};
    for (size_t i = 0; i < SPF_COUNT(schemes); i++) {
        g_autofree char *uri = g_strconcat(schemes[i], strstr(test_postgres_uri(), "//") + 2, NULL);
        assert_fails(test_try_open(&gallery, uri, SPF_OPEN_CREATE, NULL), SPF_ERR_ARGUMENT,
                     "begin with");
        assert_null(strstr(spf_last_error(), "secret"));
    }
    assert_fails(test_try_open(&gallery, test_postgres_blank(), SPF_OPEN_WRITE, NULL),
                 SPF_ERR_NOT_FOUND, "/postgres has no gallery");
    assert_null(strstr(spf_last_error(), "secret"));
}

static void a_role_that_may_only_read_can_search(void **state)
{
    (void)state;
    test_make_gallery(test_postgres_blank(), NULL, 3, 1);
    test_postgres_sql("CREATE ROLE door LOGIN PASSWORD 'secret';"
                      "GRANT USAGE ON SCHEMA spectroface TO door;"
                      "GRANT SELECT ON ALL TABLES IN SCHEMA spectroface TO door");
    g_autofree char *uri = uri_with("door:secret", test_postgres_port());
    spf_gallery *gallery = test_open(uri, SPF_OPEN_CREATE, NULL);
    assert_fails(spf_gallery_remove(gallery, test_name(1)), SPF_ERR_IO, "permission denied");
    assert_string_equal(test_nearest(gallery, test_face(1, 1)).name, test_name(1));
    assert_ok(spf_gallery_check(gallery));
    test_postgres_sql("UPDATE spectroface.format SET version = 3");
    assert_fails(spf_gallery_check(gallery), SPF_ERR_FORMAT, "format 3, from a newer");
    spf_gallery_close(gallery);
}

static void the_planners_statistics_hold_no_name(void **state)
{
    (void)state;
    test_make_gallery(test_postgres_blank(), NULL, 3, 1);
    test_postgres_sql(
        "ANALYZE; DO $$ BEGIN ASSERT (SELECT array_agg(attname::text ORDER BY attname)"
        " FROM pg_stats WHERE tablename = 'name') = '{checksum,id}'; END $$");
}

enum { COPIES = 1600 }; /* whose details are more than are loaded at once */

static void a_gallery_outgrows_its_loaded_details(void **state)
{
    (void)state;
    static spf_enrolment entries[COPIES];
    static char names[COPIES][8];
    test_make_gallery(test_postgres_blank(), NULL, 3, 1);
    spf_gallery *gallery = test_open(test_postgres_uri(), SPF_OPEN_WRITE, NULL);
    double score = test_nearest(gallery, test_face(1, 1)).score;
    for (size_t i = 0; i < COPIES; i++) {
        snprintf(names[i], sizeof names[i], "%zu", i);
        entries[i] = (spf_enrolment){names[i], test_face(5, 0), .allow_lookalike = true};
    }
    assert_ok(spf_gallery_enroll_batch(gallery, entries, COPIES, false));
    assert_that(test_nearest(gallery, test_face(1, 1)).score == score);
    for (size_t i = 0; i < 2; i++) {
        assert_ok(test_enroll(gallery, 6 + i, 7 + i, 1));
        assert_string_equal(test_nearest(gallery, test_face(6 + i, 0)).name, test_name(6 + i));
    }
    spf_gallery_close(gallery);
}

/* Stands between one client at a time and the server. */
static struct {
    int listener;
    pthread_t thread;
    atomic_int cut_commit; /* the next one */
    atomic_bool silent;    /* passes nothing on */
    atomic_bool slow;      /* keeps the answer to a ROLLBACK back until the client goes on */
    atomic_int queries;    /* times that the client has spoken after the server */
} relay;

enum { CUT_NOTHING, CUT_BEFORE, CUT_AFTER };

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
}

static bool has(const char *bytes, ssize_t size, const char *text)
{
    for (ssize_t i = 0; i + (ssize_t)strlen(text) <= size; i++)
        if (memcmp(bytes + i, text, strlen(text)) == 0)
            return true;
    return false;
}

static void pass_along(int client, int server)
{
    struct pollfd ends[] = {{client, POLLIN, 0}, {server, POLLIN, 0}};
    static char bytes[1 << 20];
    for (int last = 1; poll(ends, 2, -1) > 0;) {
        int from = ends[1].revents != 0;
        ssize_t size = read(ends[from].fd, bytes, sizeof bytes);
        bool commits = has(bytes, size, "COMMIT") && !has(bytes, size, "COMMITTED");
        int cut = !from && commits ? atomic_exchange(&relay.cut_commit, 0) : 0;
        bool ends_read = has(bytes, size, "ROLLBACK") && !has(bytes, size, "BEGIN");
        ends[1].events = !from && ends_read && relay.slow ? 0 : POLLIN;
        relay.queries += from == 0 && last == 1;
        last = from;
        if (size <= 0 || cut == CUT_BEFORE ||
            (!relay.silent && send(ends[!from].fd, bytes, (size_t)size, MSG_NOSIGNAL) != size))
            return;
        if (cut == CUT_AFTER) { /* it reads the answer, and keeps it from the client */
            poll(&ends[1], 1, -1);
            return;
        }
    }
}

static void *run_relay(void *port)
{
    struct sockaddr_in address = loopback(GPOINTER_TO_INT(port));
    for (int client; (client = accept(relay.listener, NULL, NULL)) >= 0; close(client)) {
        int server = socket(AF_INET, SOCK_STREAM, 0), on = 1;
        setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        setsockopt(server, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        if (connect(server, (struct sockaddr *)&address, sizeof address) == 0)
            pass_along(client, server);
        close(server);
    }
    return NULL;
}

/* Opens a new gallery of three people through the relay. */
static int open_relayed(void **state)
{
    const char *direct = test_postgres_blank();
    test_make_gallery(direct, NULL, 3, 1);
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    relay.listener = socket(AF_INET, SOCK_STREAM, 0);
    assert_that(bind(relay.listener, (struct sockaddr *)&address, size) == 0 &&
                listen(relay.listener, 4) == 0 &&
                getsockname(relay.listener, (struct sockaddr *)&address, &size) == 0);
    assert_that(
        !pthread_create(&relay.thread, NULL, run_relay, GINT_TO_POINTER(test_postgres_port())));
    g_autofree char *uri = g_strdup_printf("%s?port=%d", direct, ntohs(address.sin_port));
    *state = test_open(uri, SPF_OPEN_WRITE, NULL);
    return 0;
}

static int close_relayed(void **state)
{
    spf_gallery_close(*state);
    shutdown(relay.listener, SHUT_RDWR);
    pthread_join(relay.thread, NULL);
    return close(relay.listener);
}

#define relayed_test(test) cmocka_unit_test_setup_teardown(test, open_relayed, close_relayed)

static void a_commit_that_is_cut_off_is_made_once(void **state)
{
    for (int cut = CUT_BEFORE; cut <= CUT_AFTER; cut++) {
        int64_t number;
        relay.cut_commit = cut;
        assert_ok(spf_gallery_add_person(&number, *state, test_name(10 + (size_t)cut), NULL));
        assert_that(relay.cut_commit == CUT_NOTHING && number == 3 + cut);
        assert_int_equal(test_describe(*state).people, 3 + cut);
    }
    assert_ok(spf_gallery_check(*state));
}

/* A search's last words may be counted with it, or with the next. */
static void assert_one_round_trip_each(spf_gallery *gallery)
{
    enum { SEARCHES = 20 };
    int before = relay.queries;
    relay.slow = true;
    for (size_t i = 0; i < SEARCHES; i++)
        assert_string_equal(test_nearest(gallery, test_face(i % 3, 0)).name, test_name(i % 3));
    relay.slow = false;
    assert_in_range(relay.queries - before, SEARCHES - 1, SEARCHES + 2);
}

static void a_search_asks_the_server_once(void **state)
{
    assert_ok(spf_gallery_poll(&(spf_gallery_state){0}, *state));
    assert_one_round_trip_each(*state);
}

static double stranger_rate(spf_gallery *gallery, spf_face *face)
{
    spf_answer answer;
    assert_ok(spf_gallery_verify_person(&answer, gallery, test_nearest(gallery, face).person, face,
                                        NULL));
    double rate = answer.stranger_rate;
    spf_answers_clear(&answer, 1);
    return rate;
}

/* It comes last, since the models change the default method. */
static void the_networks_details_are_loaded_with_its_codes(void **state)
{
    test_use_models();
    assert_ok(spf_gallery_rebuild(*state, "network"));
    test_postgres_sql("UPDATE spectroface.detail SET checksum = 0 WHERE id = 2");
    assert_ok(spf_gallery_poll(&(spf_gallery_state){0}, *state));
    for (size_t i = 0; i < 40; i++) { /* enough to move everybody to new entries */
        assert_ok(spf_gallery_set_id(*state, 1, i % 2 ? "odd" : "even"));
        assert_ok(spf_gallery_poll(&(spf_gallery_state){0}, *state));
    }
    assert_one_round_trip_each(*state);
    assert_ok(spf_gallery_copy(*state, test_scratch("file.db")));
    spf_gallery *file = test_open(test_scratch("file.db"), SPF_OPEN_READ, NULL);
    for (size_t i = 0; i < 3; i++)
        assert_that(stranger_rate(*state, test_face(i, 1)) == stranger_rate(file, test_face(i, 1)));
    spf_gallery_close(file);
}

static void nobody_is_named_while_the_server_is_away(void **state)
{
    spf_answer answer;
    spf_face *face = test_face(1, 1);
    assert_string_equal(test_nearest(*state, face).name, test_name(1));
    relay.silent = true;
    assert_fails(spf_gallery_identify(&answer, *state, &face, 1, NULL), SPF_ERR_IO, "no answer");
    relay.silent = false;
    assert_string_equal(test_nearest(*state, face).name, test_name(1));
    test_postgres_control("crash");
    assert_fails(spf_gallery_identify(&answer, *state, &face, 1, NULL), SPF_ERR_IO,
                 "cannot be reached");
    test_postgres_control("start");
    assert_string_equal(test_nearest(*state, face).name, test_name(1));
}

enum { CLIENTS = 3, EACH = 20, VISITS = 4, STEPS = 2 + VISITS };

/* A person is enrolled and comes a few times, and every other one is then removed. */
static spf_status take_step(spf_gallery *gallery, size_t person, int step)
{
    spf_person found;
    if (step == 0)
        return spf_gallery_enroll(gallery, test_name(person), test_face(person, 0));
    spf_status status = spf_gallery_find(&found, gallery, test_name(person), NULL);
    if (step == STEPS - 1 && (person % 2 == 0 || status == SPF_ERR_NOT_FOUND))
        return SPF_OK;
    if (status != SPF_OK)
        return status;
    int64_t time = step * 3600000LL;
    return step == STEPS - 1
               ? spf_gallery_remove_person(gallery, found.person)
               : spf_gallery_record_visit(gallery, &(spf_visit){found.person, time, .last = time});
}

/* Repeats a step only while it fails, and then reports it. */
static _Noreturn void run_client(const char *uri, size_t first, int reports)
{
    alarm(120);
    spf_gallery *gallery;
    while (test_try_open(&gallery, uri, SPF_OPEN_WRITE, NULL) != SPF_OK)
        usleep(10000);
    for (size_t person = first; person < first + EACH; person++)
        for (int step = 0; step < STEPS; step++) {
            spf_status status;
            while ((status = take_step(gallery, person, step)) == SPF_ERR_IO)
                usleep(10000);
            if (status != SPF_OK || write(reports, (uint8_t[]){(uint8_t)person}, 1) != 1)
                _exit(1);
        }
    _exit(0);
}

static void assert_steps_hold(spf_gallery *gallery, size_t person, int done)
{
    spf_person found;
    bool named = strcmp(test_nearest(gallery, test_face(person, 0)).name, test_name(person)) == 0;
    if (done == STEPS && person % 2 == 1)
        assert_false(named);
    if (done == 0 || (done >= STEPS - 1 && person % 2 == 1))
        return;
    assert_true(named);
    assert_ok(spf_gallery_find(&found, gallery, test_name(person), NULL));
    assert_int_equal(found.photos, 1);
    assert_in_range(test_visits_of(gallery, found.person), SPF_MIN(done - 1, VISITS),
                    SPF_MIN(done, VISITS));
}

static void crashes_and_cuts_under_load_lose_nothing_that_was_acknowledged(void **state)
{
    (void)state;
    const char *uri = test_postgres_blank();
    spf_gallery *gallery = test_open(uri, SPF_OPEN_CREATE, NULL);
    assert_ok(spf_gallery_poll(&(spf_gallery_state){0}, gallery));
    pid_t clients[CLIENTS];
    int reports[2], done[CLIENTS * EACH] = {0}, count = 0;
    assert_that(pipe(reports) == 0);
    for (size_t i = 0; i < CLIENTS; i++)
        if ((clients[i] = fork()) == 0)
            run_client(uri, i * EACH, reports[1]);
    close(reports[1]);
    for (uint8_t person; read(reports[0], &person, 1) == 1; done[person]++) {
        if (++count == 10 || count == 150) {
            test_postgres_control("crash");
            test_postgres_control("start");
        } else if (count == 40) {
            kill(clients[0], SIGKILL);
        } else if (count % 30 == 0) {
            test_postgres_sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                              " WHERE application_name = 'spectroface'");
        }
    }
    for (size_t i = 0; i < CLIENTS; i++) {
        int outcome;
        assert_that(waitpid(clients[i], &outcome, 0) > 0 && (outcome == 0 || i == 0));
    }
    for (size_t person = 0; person < SPF_COUNT(done); person++)
        assert_steps_hold(gallery, person, done[person]);
    assert_ok(spf_gallery_check(gallery));
    spf_gallery_close(gallery);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_message_shows_a_password),
        cmocka_unit_test(a_role_that_may_only_read_can_search),
        cmocka_unit_test(the_planners_statistics_hold_no_name),
        cmocka_unit_test(a_gallery_outgrows_its_loaded_details),
        relayed_test(a_commit_that_is_cut_off_is_made_once),
        relayed_test(a_search_asks_the_server_once),
        relayed_test(nobody_is_named_while_the_server_is_away),
        cmocka_unit_test(crashes_and_cuts_under_load_lose_nothing_that_was_acknowledged),
        relayed_test(the_networks_details_are_loaded_with_its_codes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
