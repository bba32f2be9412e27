/* The benchmark's sections. Each prints its tables and may rely on being kept to one core. */
#ifndef SPF_BENCH_SECTIONS_H
#define SPF_BENCH_SECTIONS_H

#include "corpus.h"
#include "peer.h"

void bench_network(void);
void bench_elastic(void);
void bench_detection(void);
void bench_fitting(void);
void bench_methods(void);
void bench_commands(void);
void bench_threads(void);
void bench_watch(void);
void bench_serve(void);
void bench_python(void);
void bench_kernels(void);
void bench_visits(void);
void bench_spoofs(void);
void bench_million(void);
void bench_accuracy(void);
void bench_large(void);
void bench_sharing(void);
void bench_postgres(void);
void bench_reproduce(void);

#define BENCH_VERSUS_COLUMNS "OpenCV | Spectroface | Ratio | Capped to AVX2"

/* Races OpenCV's job against ours, as it is and capped to AVX2, and gives the cells of those
 * columns. */
static inline const char *bench_versus(bench_job peer, bench_job best, bench_job capped)
{
    bool same = spf_isa_resolve(SPF_ISA_BEST) == spf_isa_resolve(SPF_ISA_AVX2);
    bench_time times[3];
    bench_race(times, (bench_job[]){peer, best, capped}, same ? 2 : 3);
    return bench_text("%s | %s | %s | %s", bench_show_time(times[0]), bench_show_time(times[1]),
                      bench_show_ratio(times[0], times[1]),
                      same ? "the same" : bench_show_ratio(times[0], times[2]));
}

#endif
