/* Watching 640 x 480: the tracker on real footage, and `watch` as a whole process on a file whose
 * scene changes every 50 frames, and in between drifts by a pixel a frame under fresh noise. */
#include "core/random.h"
#include "files.h"
#include "sections.h"
#include "track/liveness.h"
#include "visitors.h"

enum { WIDTH = 640, HEIGHT = 480, SCENES = 6, SCENE_FRAMES = 50, FRAMES = SCENES * SCENE_FRAMES };

/* `across` x `across` photos, of members and strangers in turn; for 0, a room without its person.
 */
static void draw_scene(spf_grey canvas, size_t scene, int across)
{
    int tiles = SPF_MAX(across, 1), width = canvas.width / tiles, height = canvas.height / tiles;
    for (int i = 0; i < tiles * tiles; i++) {
        spf_grey tile = {spf_grey_row(canvas, i / tiles * height) + i % tiles * width, width,
                         height, canvas.stride};
        size_t photo = (5 * scene + 9 * (size_t)i) % BENCH_PROBES;
        bench_fit_photo(tile,
                        bench_photos()->probes[(scene + (size_t)i) % BENCH_KINDS][photo].path);
    }
    if (across == 0)
        bench_remove_subject(canvas);
}

static void write_frame(FILE *file, spf_grey canvas, int drift, spf_random *random)
{
    static uint8_t frame[HEIGHT * 3 / 2][WIDTH];
    memset(frame, 128, sizeof frame);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            int level = spf_grey_row(canvas, y)[x + drift] + (int)(spf_random_next(random) & 7);
            frame[y][x] = (uint8_t)SPF_MIN(level, 255);
        }
    BENCH_SYSTEM(fputs("FRAME\n", file) >= 0 && fwrite(frame, sizeof frame, 1, file) == 1);
}

static void write_video(const char *path, int across)
{
    spf_grey canvas;
    BENCH_OK(spf_grey_create(&canvas, WIDTH + SCENE_FRAMES, HEIGHT));
    FILE *file = fopen(path, "wb");
    BENCH_SYSTEM(file);
    fprintf(file, "YUV4MPEG2 W%d H%d F25:1 Ip A1:1 C420jpeg\n", WIDTH, HEIGHT);
    spf_random random = {1};
    for (size_t scene = 0; scene < SCENES; scene++) {
        draw_scene(canvas, scene, across);
        for (int drift = 0; drift < SCENE_FRAMES; drift++)
            write_frame(file, canvas, drift, &random);
    }
    BENCH_SYSTEM(fclose(file) == 0);
    free(canvas.pixels);
}

static void measure_program(void)
{
    bench_table("The program with elastic on 640 x 480", "In view | A frame | Frames a second");
    spf_gallery *gallery = bench_open("door.db", "elastic", SPF_ISA_BEST);
    for (const spf_input *input = bench_photos()->enroll;
         input < bench_photos()->enroll + bench_photos()->people; input++) {
        spf_face *face = bench_load(input->path, false, SPF_FACE_LARGEST);
        BENCH_OK(spf_gallery_enroll(gallery, input->name, face));
        spf_face_free(face);
    }
    spf_gallery_close(gallery);
    static const char *const names[] = {"Nobody", "One person", "Four people"};
    for (int across = 0; across < (int)SPF_COUNT(names); across++) {
        write_video("door.y4m", across);
        bench_time time = bench_repeat(bench_command_job("watch door.db door.y4m --threads 1"));
        time.seconds /= FRAMES;
        bench_row("%s | %s | %.0f", names[across], bench_show_time(time), 1 / time.seconds);
    }
}

enum { CAMERAS = 8, CAMERA_RATE = 15, SECONDS = 12, SAMPLED_FRAMES = 16 };

/* A film of one person who signs, so that much of the picture moves. It plays to and fro. */
typedef struct footage {
    const char *method;
    bench_reel reel;
    spf_image *greys;
    double rate;
    spf_gallery *gallery;
    bench_door doors[CAMERAS];
} footage;

static spf_status give_colour(spf_image *out, void *frame)
{
    *out = *(const spf_image *)frame;
    return SPF_OK;
}

/* A visit of SECONDS at each of some cameras, which take turns. As from a decoder, grey is at hand.
 */
static void track(footage *film, size_t cameras, double rate)
{
    for (size_t i = 0; i < (size_t)(SECONDS * rate); i++)
        for (size_t camera = 0; camera < cameras; camera++) {
            size_t count = film->reel.count;
            size_t k = ((size_t)((double)i * film->rate / rate) + 11 * camera) % (2 * count);
            k = k < count ? k : 2 * count - 1 - k;
            bench_door *door = &film->doors[camera];
            BENCH_OK(spf_tracker_feed_grey(door->tracker, &film->greys[k], give_colour,
                                           &film->reel.frames[k].image,
                                           (spf_moment){.seconds = door->seconds += 1 / rate}));
        }
    for (size_t camera = 0; camera < cameras; camera++)
        BENCH_OK(spf_tracker_finish(film->doors[camera].tracker));
}

static void track_one(void *context, size_t item)
{
    (void)item;
    footage *film = context;
    track(film, 1, film->rate);
}

static void track_all(void *film, size_t item)
{
    (void)item;
    track(film, CAMERAS, CAMERA_RATE);
}

/* What a program without a tracker would do with our own calls: detect, identify, check liveness.
 */
static void examine_frame(void *context, size_t item)
{
    footage *film = context;
    size_t k = item * film->reel.count / SAMPLED_FRAMES;
    spf_input_frame frame = {.grey = film->greys[k], .colour = film->reel.frames[k].image};
    spf_face *face = bench_find_face(frame.colour, film->method);
    if (!face)
        return;
    bench_identify(&(bench_search){film->gallery, &face}, 0);
    spf_liveness_check check = {.impossible = !spf_model_find(NULL, SPF_MODEL_LIVENESS)};
    spf_live_sample sample;
    BENCH_OK(spf_liveness_sample(&sample, &check, &frame, spf_box_rect(spf_face_box(face))));
    spf_face_free(face);
}

static void measure_tracker(footage *film, bool member)
{
    film->gallery = bench_open(NULL, film->method, SPF_ISA_BEST);
    bench_enroll(film->gallery, bench_detected, 0, 20);
    if (member)
        bench_enroll_frame(film->gallery, "member", film->reel.frames[0].image, film->method);
    for (size_t i = 0; i < CAMERAS; i++)
        bench_door_open(&film->doors[i], film->gallery, NULL);
    bench_time times[3];
    bench_race(times,
               (bench_job[]){{examine_frame, film, SAMPLED_FRAMES},
                             {track_one, film, 1},
                             {track_all, film, 1}},
               3);
    if (member != (film->doors[0].misnamed > 0))
        bench_fail(film->method, member ? "the member got no name" : "the stranger got a name");
    times[1].seconds /= floor(SECONDS * film->rate);
    bench_row("%s | %s | %s | %s | %s | %.0f%%", film->method, member ? "A member" : "A stranger",
              bench_show_time(times[0]), bench_show_time(times[1]),
              bench_show_ratio(times[0], times[1]), 100 * times[2].seconds / SECONDS);
    for (size_t i = 0; i < CAMERAS; i++)
        spf_tracker_free(film->doors[i].tracker);
    spf_gallery_close(film->gallery);
}

static void measure_footage(void)
{
    footage film = {0};
    film.rate = bench_reel_add_video(&film.reel, "data/video/signing-walk.mkv");
    BENCH_SYSTEM(film.greys = spf_zalloc(film.reel.count, sizeof *film.greys));
    for (size_t i = 0; i < film.reel.count; i++) {
        uint8_t *owned;
        BENCH_OK(spf_image_to_grey(&film.greys[i], &owned, &film.reel.frames[i].image));
    }
    bench_table("Tracking one person at 640 x 480, decoding aside",
                "Method | In view | Every step on every frame | Tracked, at 30 frames a second | "
                "Ratio | Eight cameras at 15, of one core");
    for (const char *const *method = bench_recognisers(); *method; method++) {
        film.method = *method;
        measure_tracker(&film, true);
        measure_tracker(&film, false);
    }
    for (size_t i = 0; i < film.reel.count; i++)
        free((void *)film.greys[i].pixels);
    free(film.greys);
    bench_reel_clear(&film.reel);
}

void bench_watch(void)
{
    measure_program();
    if (bench_has_data())
        measure_footage();
}
