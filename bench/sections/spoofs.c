/* The liveness check: real visits and printed photos before one webcam, and real footage. */
#include <glob.h>

#include "sections.h"
#include "visitors.h"

typedef struct tally {
    size_t visits, named, spoofs, arrivals;
} tally;

static void count_visit(tally *sum, const bench_door *door)
{
    sum->visits++;
    sum->named += door->named + door->misnamed > 0;
    sum->spoofs += door->spoofs > 0;
    sum->arrivals += door->arrivals;
}

static void show_tally(const char *label, const char *method, tally sum)
{
    bench_row("%s | %s | %zu | %zu | %zu | %.2f", label, method, sum.visits, sum.named, sum.spoofs,
              (double)sum.arrivals / (double)sum.visits);
}

static glob_t find_files(const char *pattern)
{
    glob_t files;
    if (glob(pattern, 0, NULL, &files) != 0)
        bench_fail(pattern, "no such files");
    return files;
}

/* A file's name ends in its frame's number, and what comes before tells the sitting. */
static bool same_sitting(const char *a, const char *b)
{
    return strncmp(a, b, (size_t)(strrchr(a, '_') - a)) == 0;
}

/* Each sitting is a visit, and so is each of its frames, held for 1.2 seconds. */
static void measure_folder(bench_door *door, const char *folder, const char *method)
{
    glob_t files = find_files(bench_text("data/%s/*/*.jpg", folder));
    tally sittings = {0}, stills = {0};
    for (size_t first = 0, end = 0; first < files.gl_pathc; first = end) {
        bench_reel reel = {0};
        while (end < files.gl_pathc && same_sitting(files.gl_pathv[first], files.gl_pathv[end]))
            bench_reel_add_photo(&reel, files.gl_pathv[end++]);
        bench_door_visit(door, &reel, 0, SPF_MAX(reel.count, 3));
        count_visit(&sittings, door);
        for (size_t i = 0; i < reel.count; i++) {
            bench_door_visit(door, &(bench_reel){.count = 1, .frames = &reel.frames[i]}, 0, 3);
            count_visit(&stills, door);
        }
        bench_reel_clear(&reel);
    }
    show_tally(bench_text("%s, by sitting", folder), method, sittings);
    show_tally(bench_text("%s, by frame", folder), method, stills);
    globfree(&files);
}

static void measure_webcam(const char *method)
{
    spf_gallery *gallery = bench_open(NULL, method, SPF_ISA_BEST);
    spf_inputs inputs = {0};
    BENCH_OK(spf_inputs_add(&inputs, "data/protocols/webcam-enroll.csv"));
    bench_reel reel = {0};
    for (size_t i = 0; i < inputs.count; i++) {
        bench_reel_add_photo(&reel, inputs.items[i].path);
        bench_enroll_frame(gallery, inputs.items[i].name, reel.frames[i].image, method);
    }
    bench_door door;
    spf_tracker_options options = spf_tracker_defaults();
    options.find.choice = SPF_FACE_LARGEST; /* others sometimes pass behind */
    bench_door_open(&door, gallery, &options);
    measure_folder(&door, "webcam", method);
    measure_folder(&door, "prints", method);
    spf_tracker_free(door.tracker);
    bench_reel_clear(&reel);
    spf_inputs_clear(&inputs);
    spf_gallery_close(gallery);
}

/* Each film shows one person, who is enrolled from its last frame. */
static void measure_films(const char *method)
{
    glob_t files = find_files("data/video/*.m??");
    tally sum = {0};
    for (size_t i = 0; i < files.gl_pathc; i++) {
        bench_reel reel = {0};
        double rate = bench_reel_add_video(&reel, files.gl_pathv[i]);
        spf_gallery *gallery = bench_open(NULL, method, SPF_ISA_BEST);
        bench_enroll_frame(gallery, "member", reel.frames[reel.count - 1].image, method);
        bench_door door;
        bench_door_open(&door, gallery, NULL);
        for (size_t k = 0; k + 1 < reel.count; k++)
            bench_door_show(&door, reel.frames[k].image, 1 / rate);
        BENCH_OK(spf_tracker_finish(door.tracker));
        count_visit(&sum, &door);
        spf_tracker_free(door.tracker);
        spf_gallery_close(gallery);
        bench_reel_clear(&reel);
    }
    show_tally("video", method, sum);
    globfree(&files);
}

void bench_spoofs(void)
{
    if (!bench_has_data() || !spf_model_find(NULL, SPF_MODEL_LIVENESS)) {
        puts("\nThe section spoofs needs the data folder and the liveness model.");
        return;
    }
    bench_table("Real people and their prints, all of them enrolled",
                "Set | Method | Visits | Named | Called spoof | Visits logged for each");
    for (const char *const *method = bench_recognisers(); *method; method++) {
        measure_webcam(*method);
        measure_films(*method);
    }
}
