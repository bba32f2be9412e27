/* Every method through the C API, on a gallery file of 1,000 people. */
#include <unistd.h>

#include "sections.h"

typedef struct subject {
    const char *method;
    size_t people;
    spf_gallery *gallery;
} subject;

static void enroll_all(void *context, size_t item)
{
    (void)item;
    const subject *s = context;
    bench_enroll(s->gallery, bench_person, 0, s->people);
}

static void verify(void *context, size_t probe)
{
    spf_answer answer;
    BENCH_OK(spf_gallery_verify(&answer, ((subject *)context)->gallery, "p0",
                                bench_probes(BENCH_MEMBERS)[probe], NULL));
    spf_answers_clear(&answer, 1);
}

static void add_and_remove(void *context, size_t item)
{
    (void)item;
    const subject *s = context;
    BENCH_OK(spf_gallery_enroll(s->gallery, "visitor", bench_probes(BENCH_STRANGERS)[0]));
    BENCH_OK(spf_gallery_remove(s->gallery, "visitor"));
}

static void measure(const char *method, size_t people)
{
    subject s = {method, people, bench_open("method.db", method, SPF_ISA_BEST)};
    bench_time enrol = bench_once((bench_job){enroll_all, &s, 1});
    bench_search search = {s.gallery, bench_probes(BENCH_MEMBERS)};
    bench_identify_all(&search, 0);
    bench_time times[3];
    bench_race(times,
               (bench_job[]){{bench_identify, &search, BENCH_PROBES},
                             {bench_identify_all, &search, 1},
                             {verify, &s, BENCH_PROBES}},
               SPF_COUNT(times));
    times[1].seconds /= BENCH_PROBES;
    bench_time change = bench_once((bench_job){add_and_remove, &s, 1});
    spf_gallery_close(s.gallery);
    bench_row("`%s` | %zu | %s | %s | %s | %s | %s | %s", method, people, bench_show_time(enrol),
              bench_show_time(times[0]), bench_show_time(times[1]), bench_show_time(times[2]),
              bench_show_time(change), bench_show_bytes(bench_file_size("method.db")));
    unlink("method.db");
}

void bench_methods(void)
{
    bench_pictures(1000);
    bench_probes(BENCH_STRANGERS);
    bench_table("Every method, through the C API",
                "Method | People | Enrol all | Identify one | In a batch | Verify | "
                "Add and remove one | File");
    spf_method_info info;
    for (size_t i = 0; spf_method_at(&info, i); i++) {
        if (info.detector == SPF_DETECTOR_NETWORK && !spf_network_ready())
            continue;
        measure(info.name, 1000);
    }
}
