/* The program as a user runs it: commands as whole processes, and batches on two threads. */
#include <unistd.h>

#include "files.h"
#include "sections.h"

enum { PEOPLE = 200 };

static const char *const methods[] = {"elastic", "network"};

static size_t methods_ready(void)
{
    return spf_network_ready() ? 2 : 1;
}

/* A job's work: `enroll` into a gallery that starts empty each time. It refuses a few of these
 * photos, which gives the status of a failure, so the gallery is asked how it went. */
static void enroll_afresh(void *arguments, size_t item)
{
    (void)item;
    char path[32];
    BENCH_SYSTEM(sscanf(arguments, "enroll %31s", path) == 1);
    unlink(path);
    bench_spawn((const char *[]){SPF_PROGRAM, NULL}, arguments, 2);
    spf_gallery *gallery;
    spf_gallery_info info;
    BENCH_OK(spf_gallery_open(&gallery, path, NULL));
    BENCH_OK(spf_gallery_describe(&info, gallery));
    spf_gallery_close(gallery);
    if (info.people < PEOPLE * 3 / 4)
        bench_fail(arguments, "it enrolled too few");
}

/* Each method has the gallery METHOD.db. */
static bench_job job_of(const char *command, const char *method, const char *arguments)
{
    return bench_command_job(bench_text("%s %s.db %s", command, method, arguments));
}

static bench_job enroll_job(const char *method, int threads)
{
    bench_job job = job_of("enroll", method,
                           bench_text("%s --face center --method %s --threads %d",
                                      bench_portrait_folder(PEOPLE), method, threads));
    job.work = enroll_afresh;
    return job;
}

static void show_row(const char *name, const bench_job jobs[2])
{
    bench_time times[2];
    bench_race(times, jobs, methods_ready());
    bench_row("%s | %s | %s", name, bench_show_time(times[0]),
              methods_ready() > 1 ? bench_show_time(times[1]) : "no models");
}

static void show_command(const char *name, const char *command, const char *arguments)
{
    show_row(name, (bench_job[]){job_of(command, methods[0], arguments),
                                 job_of(command, methods[1], arguments)});
}

void bench_commands(void)
{
    bench_table(bench_text("Commands as whole processes, with %d people", PEOPLE),
                "Command | `elastic` | `network`");
    show_row("`enroll` them", (bench_job[]){enroll_job(methods[0], 1), enroll_job(methods[1], 1)});
    const char *photo = bench_text("%s --face center --threads 1", bench_portrait(PEOPLE));
    show_command("`identify` a small photo", "identify", photo);
    show_command("`identify` 12 megapixels", "identify",
                 bench_text("%s --threads 1", bench_phone_photo()));
    show_command("`verify`", "verify", bench_text("personaa %s", photo));
    show_command("`explain`", "explain", bench_text("%s --out why.svg", photo));
    show_command("`duplicates`", "duplicates", "--threads 1");
    show_command("`list`", "list", "--format csv");
}

static void compare_threads(const char *name, const char *method, bench_job one, bench_job two)
{
    bench_time times[2];
    bench_race(times, (bench_job[]){one, two}, 2);
    bench_row("%s | `%s` | %s | %s | %s", name, method, bench_show_time(times[0]),
              bench_show_time(times[1]), bench_show_ratio(times[0], times[1]));
}

void bench_threads(void)
{
    if (bench_counts_cpu_time()) {
        puts("\nThreads are skipped: they need the wall clock.");
        return;
    }
    const char *folder = bench_portrait_folder(PEOPLE);
    bench_pin(false);
    bench_table(bench_text("Two threads against one, as whole processes on %d photos", PEOPLE),
                "Command | Method | One thread | Two threads | Ratio");
    for (const char *const *method = methods; method < methods + methods_ready(); method++) {
        compare_threads("`enroll`", *method, enroll_job(*method, 1), enroll_job(*method, 2));
        compare_threads("`identify`", *method,
                        job_of("identify", *method, bench_text("%s --threads 1", folder)),
                        job_of("identify", *method, bench_text("%s --threads 2", folder)));
    }
}

void bench_reproduce(void)
{
    if (!bench_has_data()) {
        puts("\nReproducing is skipped: it needs the data folder.");
        return;
    }
    bench_pin(false);
    bench_table("Reproducing the papers, on every core", "Command | Time");
    bench_row("`reproduce` | %s",
              bench_show_time(bench_once(bench_command_job("reproduce data --out papers"))));
}
