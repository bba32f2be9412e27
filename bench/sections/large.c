/* A gallery that grows to 100,000 people. Beyond bench_person()'s 10,000 the faces are synthetic
 * ones that are rendered batch by batch and then dropped. */
#include <glib.h>

#include "core/parallel.h"
#include "sections.h"
#include "synth/synth.h"

enum { BATCH = 5000, PEOPLE = 100000 };

static const char *const path = "large.db";
static spf_face *batch[BATCH];

static spf_status render(void *first, size_t i)
{
    return spf_synth_face(&batch[i], *(size_t *)first + i, 0);
}

static spf_face *face_of(size_t person)
{
    return person < BENCH_PEOPLE ? bench_person(person) : batch[person % BATCH];
}

/* Returns the seconds that enrolment took, without those for making the faces. */
static double grow(size_t first, size_t end)
{
    double seconds = 0;
    bench_pictures(SPF_MIN(end, BENCH_PEOPLE));
    spf_gallery *gallery = bench_open(path, NULL, SPF_ISA_BEST);
    for (; first < end; first += BATCH) {
        if (first >= BENCH_PEOPLE) {
            bench_pin(false);
            BENCH_OK(spf_parallel_for(&(spf_runtime){0}, BATCH, render, &first));
            bench_pin(true);
        }
        size_t last = SPF_MIN(first + BATCH, end);
        double start = bench_now();
        if (bench_enroll(gallery, face_of, first, last) != last - first)
            bench_fail(path, "some faces were refused");
        seconds += bench_now() - start;
        for (size_t i = 0; i < BATCH; i++)
            spf_face_free(g_steal_pointer(&batch[i]));
    }
    spf_gallery_close(gallery);
    return seconds;
}

static void add_one(void *search, size_t item)
{
    (void)item;
    BENCH_OK(spf_gallery_enroll(((bench_search *)search)->gallery, "visitor",
                                bench_probes(BENCH_STRANGERS)[0]));
}

static void remove_one(void *search, size_t item)
{
    (void)item;
    BENCH_OK(spf_gallery_remove(((bench_search *)search)->gallery, "visitor"));
}

static void find_duplicates(void *search, size_t item)
{
    (void)item;
    spf_duplicate *pairs;
    size_t count;
    BENCH_OK(spf_gallery_duplicates(&pairs, &count, ((bench_search *)search)->gallery, NULL, 0, 0));
    spf_duplicates_free(pairs);
}

/* The first search after a change, which has to catch up with it, is part of its cost. */
static void show_size(size_t people, double enrol_seconds)
{
    bench_search search = {.probes = bench_probes(BENCH_MEMBERS)};
    bench_memory_mark();
    search.gallery = bench_open(path, NULL, SPF_ISA_BEST);
    for (size_t i = 0; i < BENCH_PROBES; i++)
        bench_identify(&search, i);
    double memory = bench_memory_growth();

    const char *photo = bench_crops()->probes[BENCH_MEMBERS][0].path;
    bench_time fresh =
        bench_repeat(bench_command_job(bench_text("identify %s %s --threads 1", path, photo)));
    bench_job changes[] = {
        {add_one, &search, 1}, {remove_one, &search, 1}, {bench_identify, &search, 1}};
    bench_time times[SPF_COUNT(changes)];
    bench_race(times, changes, SPF_COUNT(changes));
    const char *duplicates =
        people <= BENCH_PEOPLE
            ? bench_show_time(bench_once((bench_job){find_duplicates, &search, 1}))
            : "not run";
    spf_gallery_close(search.gallery);
    bench_row("%zu | %s | %s | %s | %s | %s | %s | %s | %s", people,
              bench_show_time((bench_time){enrol_seconds, NAN}),
              bench_show_bytes(bench_file_size(path)), bench_show_bytes(memory),
              bench_show_time(fresh), bench_show_time(times[0]), bench_show_time(times[1]),
              bench_show_time(times[2]), duplicates);
}

static void show_searches(void)
{
    bench_table("A whole search among 100,000", "Probes | One at a time | In a batch of 32");
    bench_search search = {.gallery = bench_open(path, NULL, SPF_ISA_BEST)};
    for (bench_kind kind = 0; kind < BENCH_KINDS; kind++) {
        search.probes = bench_probes(kind);
        bench_identify_all(&search, 0);
        bench_job jobs[] = {{bench_identify, &search, BENCH_PROBES},
                            {bench_identify_all, &search, 1}};
        bench_time times[SPF_COUNT(jobs)];
        bench_race(times, jobs, SPF_COUNT(jobs));
        times[1].seconds /= BENCH_PROBES;
        bench_row("%s | %s | %s", bench_kind_names[kind], bench_show_time(times[0]),
                  bench_show_time(times[1]));
    }
    spf_gallery_close(search.gallery);
}

void bench_large(void)
{
    bench_probes(BENCH_STRANGERS);
    bench_table("A growing gallery",
                "People | Enrol all | File | Resident memory | Fresh process | "
                "Add one | Remove one | The next search | Duplicates");
    double seconds = 0;
    for (size_t before = 0, people = 100; people <= PEOPLE; before = people, people *= 10) {
        seconds += grow(before, people);
        show_size(people, seconds);
    }
    show_searches();
    bench_scan();
}
