/* Large galleries of synthetic templates: what a user waits for, and the search against FAISS. */
#include <glib.h>
#include <unistd.h>

#include "fill.h"
#include "gallery/snapshot.h"
#include "gallery/templates.h"
#include "script.h"
#include "sections.h"

enum { MILLION = 1000000 };

/* These meet more people than the cache of details holds. */
enum { SEARCHES_FOR_MEMORY = 8192 };

static const char *const path = "large.db";

static void add_and_remove(void *search, size_t item)
{
    (void)item;
    const bench_search *s = search;
    BENCH_OK(spf_gallery_enroll(s->gallery, "visitor", s->probes[0]));
    BENCH_OK(spf_gallery_remove(s->gallery, "visitor"));
}

static void grow(const char *method, size_t first, size_t end)
{
    spf_gallery *gallery = bench_open(path, method, SPF_ISA_BEST);
    bench_fill(gallery, method, first, end);
    spf_gallery_close(gallery);
}

static void start_table(void)
{
    bench_table("Large galleries", "Method | People | Identify a face | Enrol and remove one | "
                                   "A whole process | Memory at first");
}

static void show_size(const char *method, size_t people)
{
    spf_face *probes[BENCH_PROBES];
    for (size_t i = 0; i < BENCH_PROBES; i++)
        probes[i] = bench_detected(100 + i);
    bench_memory_mark();
    bench_search search = {bench_open(path, method, SPF_ISA_BEST), probes};
    bench_identify(&search, 0);
    double memory = bench_memory_growth();
    bench_job jobs[] = {
        {bench_identify, &search, BENCH_PROBES},
        {add_and_remove, &search, 1},
        bench_command_job(bench_text("identify %s %s --threads 1", path, bench_portrait(0)))};
    bench_time times[SPF_COUNT(jobs)];
    bench_race(times, jobs, SPF_COUNT(jobs));
    spf_gallery_close(search.gallery);
    bench_row("`%s` | %zu | %s | %s | %s | %s", method, people, bench_show_time(times[0]),
              bench_show_time(times[1]), bench_show_time(times[2]), bench_show_bytes(memory));
}

static void show_growth(const char *method)
{
    for (size_t before = 0, people = 1000; people <= 100000; before = people, people *= 100) {
        grow(method, before, people);
        show_size(method, people);
    }
    unlink(path);
}

void bench_large(void)
{
    start_table();
    show_growth("elastic");
    if (spf_network_ready())
        show_growth("network");
}

/* Both sides search for new vectors each time, and keep the best two. */
typedef struct vector_search {
    spf_gallery *gallery;
    const bench_script *faiss;
    bench_templates templates;
    size_t count; /* of probes in one call */
} vector_search;

static spf_status search_snapshot(void *context, const spf_snapshot *snapshot)
{
    vector_search *search = context;
    const spf_method *method = snapshot->method;
    g_autofree uint8_t *code = g_malloc(spf_template_size(method));
    g_autofree uint8_t *probes = g_malloc_n(search->count, method->probe_size);
    spf_query queries[BENCH_PROBES];
    spf_hit hits[BENCH_PROBES][2];
    for (size_t i = 0; i < search->count; i++) {
        uint8_t *probe = probes + i * method->probe_size;
        bench_templates_draw(code, &search->templates);
        method->class->probe_of_template(probe, method, code, code + method->code_size);
        queries[i] = (spf_query){.probe = probe, .ranking = {hits[i], .capacity = 2}};
    }
    return spf_method_search(queries, search->count, method, &snapshot->roster);
}

static void search_ours(void *search, size_t item)
{
    (void)item;
    BENCH_OK(spf_snapshot_use(((vector_search *)search)->gallery, search_snapshot, search));
}

static void search_theirs(void *context, size_t item)
{
    (void)item;
    const vector_search *search = context;
    bench_script_ask(search->faiss, bench_text("search %zu", search->count));
}

static void compare_search(const char *name, vector_search *search, size_t count)
{
    search->count = count;
    size_t items = count == 1 ? 8 : 1;
    bench_time times[2];
    bench_race(times, (bench_job[]){{search_theirs, search, items}, {search_ours, search, items}},
               2);
    for (size_t i = 0; i < 2; i++)
        times[i].seconds /= (double)count;
    bench_row("%s | %s | %s | %s", name, bench_show_time(times[0]), bench_show_time(times[1]),
              bench_show_ratio(times[0], times[1]));
}

static void compare_with_faiss(const bench_script *faiss, const spf_method *method)
{
    size_t theirs = bench_script_ask(faiss, bench_text("fill %d %zu", MILLION, method->code_size));
    vector_search search = {.faiss = faiss, bench_templates_create(method, MILLION), 1};
    bench_memory_mark();
    search.gallery = bench_open(path, "network", SPF_ISA_BEST);
    search_ours(&search, 0);
    bench_table("Searching 1,000,000 people, without the network's run",
                bench_text("Work | %s, flat | Spectroface | Ratio", faiss->version));
    compare_search("One probe", &search, 1);
    compare_search("A probe in a batch of 32", &search, BENCH_PROBES);
    bench_once((bench_job){search_ours, &search, SEARCHES_FOR_MEMORY / BENCH_PROBES});
    double ours = bench_memory_growth() / MILLION;
    bench_row("Bytes a photo, with a full cache | %zu | %.0f | %.2fx", theirs, ours,
              (double)theirs / ours);
    spf_gallery_close(search.gallery);
    free(search.templates.real);
}

void bench_million(void)
{
    if (!spf_network_ready() || bench_counts_cpu_time()) {
        puts("\nA million people are skipped: they need the models and the wall clock.");
        return;
    }
    grow("network", 0, MILLION);
    start_table();
    show_size("network", MILLION);
    bench_script faiss;
    if (bench_script_start(&faiss, "peers", "faiss")) {
        spf_method *method;
        BENCH_OK(spf_method_create(&method, "network", SPF_ISA_BEST));
        compare_with_faiss(&faiss, method);
        spf_method_free(method);
        bench_script_stop(&faiss);
    }
    unlink(path);
}
