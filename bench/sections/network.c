/* `network` against OpenCV's FaceDetectorYN and FaceRecognizerSF and against plain ONNX Runtime,
 * both on our model files, and against dlib on its own. */
#include <glib.h>
#include <glob.h>
#include <unistd.h>

#include "files.h"
#include "script.h"
#include "sections.h"

enum { PEOPLE = 32, MOST_PEERS = 3, MOST_PHOTOS = 8, ROUNDS = 9 };

static const char *const gallery_path = "network-peers.db";

typedef struct photos {
    const char *name;
    size_t count;
    int shrink; /* by which the peers are told to decode them */
    const char *paths[MOST_PHOTOS];
} photos;

/* A peer, or with no script ourselves. */
typedef struct side {
    bench_script *script;
    spf_gallery *gallery;
    const photos *photos;
    size_t faces[MOST_PHOTOS];
} side;

typedef struct contest {
    bench_script scripts[MOST_PEERS];
    side sides[1 + MOST_PEERS]; /* ours first */
    size_t count;
} contest;

static spf_find_options network_options(spf_face_choice choice)
{
    spf_find_options options = spf_find_defaults();
    options.detector = SPF_DETECTOR_NETWORK;
    options.choice = choice;
    return options;
}

static void name_faces(void *context, size_t i)
{
    side *s = context;
    const char *path = s->photos->paths[i];
    spf_find_options options = network_options(SPF_FACE_ALL);
    s->faces[i] =
        s->script
            ? bench_script_ask(s->script, bench_text("identify %s %d", path, s->photos->shrink))
            : bench_name_faces(s->gallery, path, &options);
}

static size_t enroll_ours(void)
{
    spf_find_options options = network_options(SPF_FACE_CENTER);
    spf_faces faces[PEOPLE];
    spf_enrolment entries[PEOPLE];
    size_t count = 0, added = 0;
    for (size_t i = 0; i < PEOPLE; i++) {
        BENCH_OK(spf_faces_load(&faces[i], bench_portrait(i), NULL, &options));
        if (faces[i].count > 0)
            entries[count++] =
                (spf_enrolment){.name = bench_text("p%zu", i), .face = faces[i].items[0]};
    }
    unlink(gallery_path);
    spf_gallery *gallery = bench_open(gallery_path, "network", SPF_ISA_BEST);
    BENCH_OK(spf_gallery_enroll_batch(gallery, entries, count, false));
    spf_gallery_close(gallery);
    for (size_t i = 0; i < PEOPLE; i++) {
        added += i < count && entries[i].added;
        spf_faces_clear(&faces[i]);
    }
    return added;
}

static void enroll(void *context, size_t item)
{
    (void)item;
    side *s = context;
    g_autoptr(GString) request = g_string_new("enroll");
    for (size_t i = 0; i < PEOPLE; i++)
        g_string_append_printf(request, " %s", bench_portrait(i));
    s->faces[0] = s->script ? bench_script_ask(s->script, request->str) : enroll_ours();
}

static void run_process(void *context, size_t item)
{
    const side *s = context;
    const char *path = s->photos->paths[0];
    if (s->script)
        bench_script_run(s->script, bench_text("identify %s", path));
    else
        bench_command((void *)bench_text("identify %s %s --threads 1", gallery_path, path), item);
}

static void restart(void *context, size_t item)
{
    const side *s = context;
    if (s->script)
        bench_script_ask(s->script, bench_text("restart %s", s->photos->paths[0]));
    else
        run_process(context, item);
}

static const char *faces_found(const side *s)
{
    size_t faces = 0;
    for (size_t i = 0; i < MOST_PHOTOS; i++)
        faces += s->faces[i];
    return faces ? bench_text(" (%zu)", faces) : "";
}

/* Each of a round's `items` is so many photos. */
static void show_row(contest *all, const photos *set, void (*work)(void *, size_t), size_t items,
                     size_t photos_an_item)
{
    bench_job jobs[1 + MOST_PEERS];
    bench_time times[1 + MOST_PEERS];
    for (size_t i = 0; i < all->count; i++) {
        side *s = &all->sides[i];
        *s = (side){s->script, s->gallery, .photos = set};
        jobs[i] = (bench_job){work, s, items};
    }
    bench_race_at_least(times, jobs, all->count, photos_an_item > 1 ? 3 : ROUNDS);
    const char *row = set->name;
    for (size_t i = 0; i < all->count; i++) {
        times[i].seconds /= (double)photos_an_item;
        row = bench_text("%s | %s%s%s", row, bench_show_time(times[i]), faces_found(&all->sides[i]),
                         i ? bench_text(", %s", bench_show_ratio(times[i], times[0])) : "");
    }
    bench_row("%s", row);
}

static photos webcam_photos(void)
{
    photos set = {"640 x 480", MOST_PHOTOS, .shrink = 1};
    glob_t files;
    BENCH_SYSTEM(glob("data/webcam/*/*.jpg", 0, NULL, &files) == 0);
    for (size_t i = 0; i < set.count; i++)
        set.paths[i] = bench_text("%s", files.gl_pathv[i * files.gl_pathc / set.count]);
    globfree(&files);
    return set;
}

static void show_rows(contest *all)
{
    show_row(all, &(photos){.name = "Enrol, a photo"}, enroll, 1, PEOPLE);
    all->sides[0].gallery = bench_open(gallery_path, "network", SPF_ISA_BEST);
    photos small = {"250 x 250", MOST_PHOTOS, .shrink = 1}, webcam = webcam_photos();
    for (size_t i = 0; i < small.count; i++)
        small.paths[i] = bench_portrait(PEOPLE + i);
    photos halved = webcam;
    halved.name = "The same, peers at half the size";
    halved.shrink = 2;
    const photos sets[] = {
        small,
        webcam,
        halved,
        {"Group, 1000 x 750", 2, 1, {bench_group_photo(0), bench_group_photo(BENCH_GROUP)}},
        {"12 megapixels, peers at a quarter of the size", 1, 4, {bench_phone_photo()}}};
    for (size_t i = 0; i < SPF_COUNT(sets); i++)
        show_row(all, &sets[i], name_faces, sets[i].count, 1);
    spf_gallery_close(all->sides[0].gallery);
    webcam.name = "A whole process, 640 x 480";
    show_row(all, &webcam, run_process, 1, 1);
    webcam.name = "The same, less the peers' Python and imports";
    show_row(all, &webcam, restart, 1, 1);
}

static void tell_model(const char *variable, spf_model_role role)
{
    char path[SPF_PATH_SIZE];
    BENCH_SYSTEM(spf_model_find(path, role) && setenv(variable, path, true) == 0);
}

void bench_network(void)
{
    if (!bench_has_data() || !spf_network_ready() || bench_counts_cpu_time()) {
        puts("\n`network` is skipped: it needs the data folder, the models and the wall clock.");
        return;
    }
    static const char *const peers[MOST_PEERS][2] = {
        {"peers", "opencv"}, {"peers", "onnxruntime"}, {"face_recognition", "dlib"}};
    BENCH_SYSTEM(setenv("OPENCV_LOG_LEVEL", "ERROR", true) == 0);
    tell_model("BENCH_DETECTOR", SPF_MODEL_DETECTOR);
    tell_model("BENCH_RECOGNISER", SPF_MODEL_RECOGNISER);
    contest all = {.count = 1};
    const char *columns = "Work | Spectroface";
    for (size_t i = 0; i < MOST_PEERS; i++)
        if (bench_script_start(&all.scripts[i], peers[i][0], peers[i][1])) {
            all.sides[all.count++].script = &all.scripts[i];
            columns = bench_text("%s | %s", columns, all.scripts[i].version);
        }
    bench_table("`network` from a JPEG file to its names: time (faces), and ratio", columns);
    show_rows(&all);
    for (size_t i = 1; i < all.count; i++)
        bench_script_stop(all.sides[i].script);
}
