/* A gallery in a private PostgreSQL server on loopback, beside the same in a file. */
#include <glib.h>
#include <spectroface/attendance.h>
#include <spectroface/import.h>
#include <unistd.h>

#include "fill.h"
#include "gallery/handle.h"
#include "sections.h"
#include "store/pool.h"
#include "store/postgres/postgres.h"

enum { IN_FILE, IN_SERVER, PLACES };
enum { MILLION = 1000000, PHOTOS = 2000, ROUNDS = 3 };

static const char *places[PLACES] = {"beside.db"};

static const char *output_of(const char *const *words)
{
    g_autofree char *out = NULL, *errors = NULL;
    int outcome = -1;
    g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &errors,
                 &outcome, NULL);
    if (outcome != 0)
        bench_fail(words[0], errors ? errors : "cannot be run");
    return bench_text("%s", g_strchomp(out));
}

static const char *run_sql(const char *sql)
{
    return output_of((const char *[]){"psql", "-XAt", places[IN_SERVER], "-c", sql, NULL});
}

/* It ends with this process. */
static void start_server(void)
{
    const char *folder = output_of((const char *[]){SPF_SOURCE_DIR "/tools/postgres.sh", "create",
                                                    bench_text("%d", (int)getpid()), NULL});
    places[IN_SERVER] = output_of((const char *[]){"cat", bench_text("%s/uri", folder), NULL});
}

static void drop_galleries(void)
{
    unlink(places[IN_FILE]);
    run_sql("DROP SCHEMA IF EXISTS spectroface CASCADE");
}

static void show_times(const char *work, const bench_time times[PLACES])
{
    bench_row("%s | %s | %s", work, bench_show_time(times[IN_FILE]),
              bench_show_time(times[IN_SERVER]));
}

/* What `enroll` does, on all cores and into a new gallery. Gives the photos enrolled a second. */
static double enrolment_rate(const char *place, const char *method, size_t count)
{
    static spf_input photos[PHOTOS];
    for (size_t i = 0; i < count; i++)
        photos[i] = (spf_input){.path = bench_portrait(i), .name = bench_text("p%zu", i)};
    spf_inputs inputs = {.items = photos, .count = count};
    spf_import_options options = spf_import_defaults();
    options.find.choice = SPF_FACE_CENTER;
    options.method = method;
    spf_import_totals totals;
    spf_gallery *gallery;
    BENCH_OK(spf_gallery_open(&gallery, place,
                              &(spf_gallery_options){SPF_OPEN_CREATE, .method = method}));
    double start = bench_now();
    BENCH_OK(spf_import(&totals, gallery, &inputs, &options));
    spf_gallery_close(gallery);
    double seconds = bench_now() - start;
    return (double)totals.outcomes[SPF_OUTCOME_ENROLLED] / seconds;
}

static void show_enrolment(const char *method, size_t photos)
{
    double best[PLACES] = {0};
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < PLACES; i++)
            best[i] = fmax(best[i], enrolment_rate(places[i], method, photos));
        drop_galleries();
    }
    bench_row("`%s` | %.0f | %.0f | %.0f%%", method, best[IN_FILE], best[IN_SERVER],
              100 * best[IN_SERVER] / best[IN_FILE]);
}

static size_t round_trips;

/* In a read, only a statement that gives rows is waited for. */
static spf_status run_and_count(bool *row, spf_connection *connection, const char *sql,
                                const spf_value *values, size_t count)
{
    round_trips += row != NULL;
    return spf_postgres_backend.run(row, connection, sql, values, count);
}

static spf_status start_counting(spf_transaction *transaction, void *context)
{
    (void)context;
    static spf_backend counting;
    counting = spf_postgres_backend;
    counting.run = run_and_count;
    char *location = (char *)transaction->connection->location;
    ((spf_pool *)(location - offsetof(spf_pool, location)))->backend = &counting;
    return SPF_OK;
}

static double round_trips_a_search(bench_search *search)
{
    round_trips = 0;
    bench_once((bench_job){bench_identify, search, BENCH_PROBES});
    return (double)round_trips / BENCH_PROBES;
}

static void show_round_trips(const char *method, size_t people, spf_face *const *probes)
{
    bench_search search = {bench_open(places[IN_SERVER], method, SPF_ISA_BEST), probes};
    bench_fill(search.gallery, method, 0, people);
    BENCH_OK(spf_gallery_poll(&(spf_gallery_state){0}, search.gallery));
    BENCH_OK(spf_gallery_read(search.gallery, start_counting, NULL));
    double first = round_trips_a_search(&search);
    bench_row("`%s` | %zu | %.2f | %.2f", method, people, first, round_trips_a_search(&search));
    spf_gallery_close(search.gallery);
    drop_galleries();
}

static bool is_named(spf_gallery *gallery, spf_face *face, const char *name)
{
    spf_answer answer;
    BENCH_OK(spf_gallery_identify(&answer, gallery, &face, 1, NULL));
    bool named = answer.verdict == SPF_MATCH && strcmp(answer.candidates->name, name) == 0;
    spf_answers_clear(&answer, 1);
    return named;
}

/* Two handles, as two servers would have. */
typedef struct pair {
    bench_search search;
    spf_gallery *writer;
    bool enrolled;
} pair;

/* Enrols or removes somebody on one handle, and searches for them on the other. */
static void change_and_search(void *context, size_t item)
{
    (void)item;
    pair *both = context;
    spf_face *face = bench_detected(200);
    both->enrolled = !both->enrolled;
    BENCH_OK(both->enrolled ? spf_gallery_enroll(both->writer, "visitor", face)
                            : spf_gallery_remove(both->writer, "visitor"));
    if (is_named(both->search.gallery, face, "visitor") != both->enrolled)
        bench_fail("a change", "it did not hold at the next search");
}

static void record_visit(void *gallery, size_t item)
{
    (void)item;
    static int64_t person;
    BENCH_OK(spf_gallery_record_visit(gallery, &(spf_visit){.person = ++person}));
}

static void open_pairs(pair pairs[PLACES])
{
    bench_time times[PLACES];
    double memory[PLACES];
    for (size_t i = 0; i < PLACES; i++) {
        bench_memory_mark();
        double start = bench_now();
        pairs[i].search.gallery = bench_open(places[i], "network", SPF_ISA_BEST);
        bench_identify(&pairs[i].search, 0);
        times[i] = (bench_time){bench_now() - start, NAN};
        memory[i] = bench_memory_growth();
        pairs[i].writer = bench_open(places[i], "network", SPF_ISA_BEST);
        BENCH_OK(spf_gallery_poll(&(spf_gallery_state){0}, pairs[i].writer));
    }
    show_times("From opening to the first answer", times);
    bench_row("Memory then | %s | %s", bench_show_bytes(memory[IN_FILE]),
              bench_show_bytes(memory[IN_SERVER]));
}

static void fill_million(void)
{
    spf_gallery *gallery = bench_open(places[IN_FILE], "network", SPF_ISA_BEST);
    bench_fill(gallery, "network", 0, MILLION);
    double start = bench_now();
    BENCH_OK(spf_gallery_copy(gallery, places[IN_SERVER]));
    bench_time copying = {bench_now() - start, NAN};
    spf_gallery_close(gallery);
    run_sql("VACUUM ANALYZE"); /* or the server would do so during the timings */
    run_sql("CHECKPOINT");
    bench_row("`copy` from the file | | %s", bench_show_time(copying));
}

static void show_million(spf_face *const *probes)
{
    bench_table("1,000,000 people, with `network`", "Work | SQLite | PostgreSQL");
    fill_million();
    pair pairs[PLACES] = {{.search.probes = probes}, {.search.probes = probes}};
    open_pairs(pairs);
    bench_time times[PLACES];
    bench_job jobs[PLACES];
    for (size_t i = 0; i < PLACES; i++)
        jobs[i] = (bench_job){bench_identify, &pairs[i].search, BENCH_PROBES};
    bench_race(times, jobs, PLACES);
    show_times("Identify a face", times);
    for (size_t i = 0; i < PLACES; i++)
        jobs[i] = (bench_job){change_and_search, &pairs[i], 8};
    bench_race(times, jobs, PLACES);
    show_times("From the start of a change to another handle's answer that has it", times);
    for (size_t i = 0; i < PLACES; i++)
        jobs[i] = (bench_job){record_visit, pairs[i].writer, 32};
    bench_race(times, jobs, PLACES);
    show_times("Store a visit", times);
    for (size_t i = 0; i < PLACES; i++) {
        spf_gallery_close(pairs[i].search.gallery);
        spf_gallery_close(pairs[i].writer);
    }
    drop_galleries();
}

void bench_postgres(void)
{
    if (!spf_network_ready() || bench_counts_cpu_time()) {
        puts("\nPostgreSQL is skipped: it needs the models and the wall clock.");
        return;
    }
    spf_face *probes[BENCH_PROBES];
    for (size_t i = 0; i < BENCH_PROBES; i++)
        probes[i] = bench_detected(100 + i);
    bench_pin(false);
    start_server();
    bench_table(
        bench_text("Photos a second that `enroll` takes, with PostgreSQL %s on the same cores",
                   run_sql("SHOW server_version")),
        "Method | SQLite | PostgreSQL | Share");
    show_enrolment("elastic", PHOTOS);
    show_enrolment("network", PHOTOS / 4);
    bench_table("Round trips to PostgreSQL for a search",
                "Method | People | The first 32 searches | The same again");
    show_round_trips("elastic", 1000, probes);
    show_round_trips("elastic", 10000, probes);
    show_round_trips("network", 10000, probes);
    show_million(probes);
}
