/* The first tier of a search among 100,000 people: comparing every compact code and keeping the
 * best. The codes are random, since only their number matters. */
#include <glib.h>

#include "core/random.h"
#include "search/search.h"
#include "sections.h"

enum { PEOPLE = 100000 };

typedef struct scan {
    const spf_method *method;
    const spf_roster *roster;
    const uint8_t *probes;
    size_t count; /* of probes in one pass */
} scan;

/* A search asks for its first detail when its scan is over. */
static spf_status stop(const void **details, uint8_t *scratch, const spf_roster *roster,
                       const uint32_t *photos, size_t count)
{
    (void)details, (void)scratch, (void)roster, (void)photos, (void)count;
    return SPF_ERR_CANCELLED;
}

static void run_scan(void *context, size_t first)
{
    const scan *s = context;
    spf_query *queries = g_new(spf_query, s->count);
    spf_hit best;
    for (size_t i = 0; i < s->count; i++)
        queries[i] = (spf_query){.probe = s->probes + (first + i) * s->method->probe_size,
                                 .ranking = {&best, .capacity = 1}};
    if (spf_method_search(queries, s->count, s->method, s->roster) != SPF_ERR_CANCELLED)
        bench_fail("scan", "the search did not stop at its shortlist");
    g_free(queries);
}

void bench_scan(void)
{
    spf_method *method;
    BENCH_OK(spf_method_create(&method, NULL, SPF_ISA_BEST));
    bench_block codes = bench_block_create(PEOPLE * method->code_size);
    bench_block probes = bench_block_create(BENCH_PROBES * method->probe_size);
    spf_random random = {1};
    for (size_t i = 0; i < codes.size; i++)
        codes.bytes[i] = (uint8_t)(96 + spf_random_below(&random, 64));
    for (size_t i = 0; i < BENCH_PROBES; i++)
        BENCH_OK(spf_method_prepare(probes.bytes + i * method->probe_size, method,
                                    bench_probes(BENCH_MEMBERS)[i]));
    uint32_t *numbers = g_new(uint32_t, PEOPLE + 1);
    for (uint32_t i = 0; i <= PEOPLE; i++)
        numbers[i] = i;
    spf_roster roster = {PEOPLE, PEOPLE, numbers, numbers, codes.bytes, .fetch = stop};

    scan single = {method, &roster, probes.bytes, 1}, batch = single;
    batch.count = BENCH_PROBES;
    bench_job jobs[] = {
        {bench_block_read, &codes, 8}, {run_scan, &single, 8}, {run_scan, &batch, 1}};
    bench_time times[SPF_COUNT(jobs)];
    bench_race(times, jobs, SPF_COUNT(jobs));
    times[2].seconds /= BENCH_PROBES;
    bench_table("Scanning 100,000 codes",
                "Codes | Plain read | Scan | Scan over read | A probe, in a batch of 32");
    bench_row("%s | %s | %s | %s | %s", bench_show_bytes((double)codes.size),
              bench_show_time(times[0]), bench_show_time(times[1]),
              bench_show_ratio(times[1], times[0]), bench_show_time(times[2]));
    g_free(numbers);
    free(probes.bytes);
    free(codes.bytes);
    spf_method_free(method);
}
