/* `watch` on a file of 640 x 480 frames, as a whole process. The scene changes every 50 frames, and
 * in between it drifts by a pixel a frame under fresh noise. */
#include "core/random.h"
#include "files.h"
#include "sections.h"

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

void bench_watch(void)
{
    bench_table("Watching 640 x 480", "In view | A frame | Frames a second");
    static const char *const names[] = {"Nobody", "One person", "Four people"};
    for (int across = 0; across < (int)SPF_COUNT(names); across++) {
        write_video("door.y4m", across);
        bench_time time = bench_repeat(
            bench_command_job(bench_text("watch %s door.y4m --threads 1", bench_staff())));
        time.seconds /= FRAMES;
        bench_row("%s | %s | %.0f", names[across], bench_show_time(time), 1 / time.seconds);
    }
}
