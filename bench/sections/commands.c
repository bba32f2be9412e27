/* The program as a user runs it: every command as a whole process, and batches on two threads. */
#include <unistd.h>

#include "files.h"
#include "sections.h"

static const char *time_command(const char *arguments)
{
    return bench_show_time(
        bench_repeat(bench_command_job(bench_text("%s --threads 1", arguments))));
}

/* For commands that take no thread count. */
static const char *time_plain(const char *arguments)
{
    return bench_show_time(bench_repeat(bench_command_job(arguments)));
}

/* A job's work: a command that enrols into new.db, which starts empty each time. */
static void enroll_afresh(void *arguments, size_t item)
{
    unlink("new.db");
    bench_command(arguments, item);
}

static bench_job enroll_job(const char *arguments)
{
    bench_job job = bench_command_job(bench_text("enroll new.db %s", arguments));
    job.work = enroll_afresh;
    return job;
}

/* The three commands undo each other, so that they can be repeated. */
static void show_changes(const char *gallery, size_t people)
{
    const char *photo = bench_crops()->probes[BENCH_STRANGERS][0].path;
    bench_job jobs[] = {
        bench_command_job(bench_text("enroll %s %s --name visitor --threads 1", gallery, photo)),
        bench_command_job(bench_text("rename %s visitor guest", gallery)),
        bench_command_job(bench_text("remove %s guest", gallery))};
    bench_time times[SPF_COUNT(jobs)];
    bench_race(times, jobs, SPF_COUNT(jobs));
    static const char *const names[] = {"`enroll` one more", "`rename`", "`remove`"};
    for (size_t i = 0; i < SPF_COUNT(jobs); i++)
        bench_row("%s | %zu | %s", names[i], people, bench_show_time(times[i]));
}

static void show_gallery_commands(size_t people)
{
    const char *folder = bench_crop_folder(people), *few = bench_crop_folder(40);
    const char *photo = bench_crops()->probes[BENCH_MEMBERS][0].path;
    bench_time enrol = bench_repeat(enroll_job(bench_text("%s --cropped --threads 1", folder)));
    bench_row("`enroll` a folder | %zu | %s", people, bench_show_time(enrol));
    show_changes("new.db", people);

    const struct {
        const char *name, *arguments;
    } commands[] = {
        {"`identify` one", bench_text("identify new.db %s", photo)},
        {"`identify` 40", bench_text("identify new.db %s", few)},
        {"`verify`", bench_text("verify new.db p0 %s", photo)},
        {"`duplicates`", "duplicates new.db"},
        {"`explain` as SVG", bench_text("explain new.db %s --out why.svg", photo)},
        {"`explain` as PNG", bench_text("explain new.db %s --out why.png", photo)},
        {"`calibrate`", "calibrate new.db"},
        {"`rebuild`", "rebuild new.db"},
        {"`eval` with 40 probes", bench_text("eval --enroll %s --probe %s --cropped", folder, few)},
    };
    for (size_t i = 0; i < SPF_COUNT(commands); i++)
        bench_row("%s | %zu | %s", commands[i].name, people, time_command(commands[i].arguments));
    bench_row("`list` | %zu | %s", people, time_plain("list new.db"));
    bench_row("`info` | %zu | %s", people, time_plain("info new.db"));
    bench_row("`info --check` | %zu | %s", people, time_plain("info new.db --check"));
}

static void show_photo_commands(const char *name, const char *photo)
{
    bench_time enrol = bench_repeat(enroll_job(bench_text("%s --threads 1", photo)));
    bench_row("%s | %s | %s | %s | %s | %s", name, bench_show_bytes(bench_file_size(photo)),
              time_command(bench_text("detect %s", photo)), bench_show_time(enrol),
              time_command(bench_text("identify new.db %s", photo)),
              time_command(bench_text("compare %s %s", photo, photo)));
}

void bench_commands(void)
{
    bench_table("Commands on a gallery, as whole processes", "Command | People | Time");
    show_gallery_commands(40);
    show_gallery_commands(1000);

    bench_table("Commands on one photo, as whole processes",
                "Photo | File | `detect` | `enroll` | `identify` | `compare`");
    const char *small = bench_photos()->probes[BENCH_MEMBERS][0].path;
    show_photo_commands("JPEG, 0.2 megapixels", small);
    show_photo_commands("JPEG, 12 megapixels", bench_phone_photo());
    spf_photo photo;
    BENCH_OK(spf_photo_load(&photo, small, NULL));
    bench_save("small.png", photo.image);
    spf_photo_clear(&photo);
    show_photo_commands("PNG, 0.2 megapixels", "small.png");
}

static void compare_threads(const char *name, bench_job (*job_of)(const char *),
                            const char *arguments)
{
    bench_job jobs[] = {job_of(bench_text("%s --threads 1", arguments)),
                        job_of(bench_text("%s --threads 2", arguments))};
    bench_time times[2];
    bench_race(times, jobs, 2);
    bench_row("%s | %s | %s | %s", name, bench_show_time(times[0]), bench_show_time(times[1]),
              bench_show_ratio(times[0], times[1]));
}

void bench_threads(void)
{
    if (bench_counts_cpu_time()) {
        puts("\nThreads are skipped: they need the wall clock.");
        return;
    }
    const char *photos = bench_photo_folder(400), *crops = bench_crop_folder(1000);
    const char *large = bench_gallery(1000);
    bench_pin(false);
    bench_table("Two threads against one, as whole processes",
                "Batch | One thread | Two threads | Ratio");
    compare_threads("`identify` 400 JPEG photos among 10", bench_command_job,
                    bench_text("identify %s %s", bench_staff(), photos));
    compare_threads("`identify` 1,000 crops among 1,000", bench_command_job,
                    bench_text("identify %s %s", large, crops));
    compare_threads("`enroll` 1,000 crops", enroll_job, bench_text("%s --cropped", crops));
    compare_threads("`duplicates` among 1,000", bench_command_job,
                    bench_text("duplicates %s", large));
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
