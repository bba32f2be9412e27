/* Faces of 60 pixels and up in 640 x 480: portraits, groups of twelve, and rooms with nobody. */
#include "sections.h"
#include "synth/synth.h"

enum { WIDTH = 640, HEIGHT = 480, MIN_SIZE = 60, FRAMES = 16, TILE = 160, MOST_FACES = 32 };

typedef struct frames {
    spf_grey images[FRAMES];
    int tile_width, tile_height; /* each tile has its subject; 0 for frames without any */
    bool second_try;
} frames;

typedef struct run {
    const frames *frames;
    spf_isa isa;
    spf_box boxes[FRAMES][MOST_FACES];
    size_t counts[FRAMES];
} run;

static void detect_theirs(void *context, size_t i)
{
    run *r = context;
    r->counts[i] =
        peer_detect(r->boxes[i], MOST_FACES, spf_grey_view(r->frames->images[i]), MIN_SIZE);
}

static void detect_ours(void *context, size_t i)
{
    run *r = context;
    spf_find_options options = spf_find_defaults();
    options.min_size = MIN_SIZE;
    options.second_try = r->frames->second_try;
    options.isa = r->isa;
    spf_image frame = spf_grey_view(r->frames->images[i]);
    spf_detection faces[MOST_FACES];
    BENCH_OK(spf_detect(faces, &r->counts[i], MOST_FACES, &frame, &options));
    for (size_t k = 0; k < r->counts[i]; k++)
        r->boxes[i][k] = faces[k].box;
}

/* "found + other boxes". A subject is a box of over 0.3 of a tile's height, one for each tile. */
static const char *show_finds(const run *r)
{
    int across = r->frames->tile_width, down = r->frames->tile_height;
    size_t subjects = 0, boxes = 0;
    for (size_t i = 0; i < FRAMES; i++) {
        unsigned tiles = 0;
        for (size_t k = 0; k < r->counts[i] && down > 0; k++) {
            spf_box box = r->boxes[i][k];
            int column = (box.x + box.width / 2) / across, row = (box.y + box.height / 2) / down;
            tiles |= (unsigned)(10 * box.width > 3 * down) << (row * (WIDTH / TILE) + column);
        }
        subjects += (size_t)__builtin_popcount(tiles);
        boxes += r->counts[i];
    }
    return bench_text("%zu + %zu", subjects, boxes - subjects);
}

static void compare(const char *name, const frames *f)
{
    run theirs = {.frames = f}, best = {.frames = f}, capped = {.frames = f, .isa = SPF_ISA_AVX2};
    const char *times = bench_versus((bench_job){detect_theirs, &theirs, FRAMES},
                                     (bench_job){detect_ours, &best, FRAMES},
                                     (bench_job){detect_ours, &capped, FRAMES});
    int subjects = f->tile_width ? FRAMES * (WIDTH / f->tile_width) * (HEIGHT / f->tile_height) : 0;
    bench_row("%s | %s | %d | %s | %s", name, times, subjects, show_finds(&theirs),
              show_finds(&best));
}

static void draw_groups(frames *f)
{
    spf_inputs people = {0};
    if (bench_has_data())
        BENCH_OK(spf_inputs_add(&people, "data/protocols/strangers.csv"));
    size_t person = 0;
    for (size_t i = 0; i < FRAMES; i++)
        for (int y = 0; y < HEIGHT; y += TILE)
            for (int x = 0; x < WIDTH; x += TILE, person++) {
                spf_grey tile = {spf_grey_row(f->images[i], y) + x, TILE, TILE, WIDTH};
                if (people.count > 0)
                    bench_fit_photo(tile, people.items[person].path);
                else
                    spf_synth_scene(tile, person, 1);
            }
    spf_inputs_clear(&people);
}

void bench_detection(void)
{
    frames f = {.tile_width = WIDTH, .tile_height = HEIGHT, .second_try = true};
    for (size_t i = 0; i < FRAMES; i++) {
        BENCH_OK(spf_grey_create(&f.images[i], WIDTH, HEIGHT));
        bench_fit_photo(f.images[i],
                        bench_photos()->probes[BENCH_MEMBERS][i * BENCH_PROBES / FRAMES].path);
    }
    bench_table("Faces of 60 pixels and up in 640 x 480",
                "Frames | " BENCH_VERSUS_COLUMNS
                " | Subjects | OpenCV finds (subjects + others) | Spectroface finds");
    compare("One person", &f);

    f.tile_width = f.tile_height = 0;
    for (size_t i = 0; i < FRAMES; i++)
        bench_remove_subject(f.images[i]);
    compare("Nobody, so with the second try", &f);
    frames once = f;
    once.second_try = false;
    compare("Nobody, with the second try off", &once);

    f.tile_width = f.tile_height = TILE;
    draw_groups(&f);
    compare("Twelve people", &f);
    for (size_t i = 0; i < FRAMES; i++)
        free(f.images[i].pixels);
}
