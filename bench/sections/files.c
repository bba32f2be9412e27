#include "files.h"

#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/random.h"

const char *bench_portrait_folder(size_t people)
{
    const char *folder = bench_text("portraits-%zu", people);
    if (mkdir(folder, 0700) == 0)
        for (size_t i = 0; i < people; i++)
            BENCH_SYSTEM(symlink(bench_text("../%s", bench_portrait(i)),
                                 bench_text("%s/person%c%c.jpg", folder, 'a' + (int)(i / 26),
                                            'a' + (int)(i % 26))) == 0);
    return folder;
}

const char *bench_group_photo(size_t first)
{
    enum { SIDE = BENCH_PORTRAIT_SIDE, COLUMNS = 4, WIDTH = COLUMNS * SIDE, HEIGHT = 3 * SIDE };
    uint8_t *pixels = g_malloc_n(WIDTH * HEIGHT, 3);
    for (size_t i = 0; i < BENCH_GROUP; i++) {
        spf_photo tile;
        BENCH_OK(spf_photo_load(&tile, bench_portrait(first + i), &(spf_load_options){true, 0}));
        g_assert(tile.image.width == SIDE && tile.image.height == SIDE);
        uint8_t *corner = pixels + 3 * SIDE * (i / COLUMNS * WIDTH + i % COLUMNS);
        for (int y = 0; y < SIDE; y++)
            memcpy(corner + 3 * WIDTH * y, spf_image_row(tile.image, y), 3 * SIDE);
        spf_photo_clear(&tile);
    }
    const char *path = bench_text("group-%zu.jpg", first);
    bench_save(path, (spf_image){pixels, WIDTH, HEIGHT, 3 * WIDTH, SPF_PIXEL_RGB});
    g_free(pixels);
    return path;
}

const char *bench_phone_photo(void)
{
    enum { WIDTH = 4000, HEIGHT = 3000 };
    const char *path = "phone.jpg";
    if (access(path, F_OK) == 0)
        return path;
    spf_grey grey;
    BENCH_OK(spf_grey_create(&grey, WIDTH, HEIGHT));
    bench_fit_photo(grey, bench_photos()->probes[BENCH_MEMBERS][0].path);
    uint8_t *colour = g_malloc_n(WIDTH * HEIGHT, 3);
    spf_random random = {1};
    for (size_t i = 0; i < 3 * WIDTH * HEIGHT; i++) {
        int level = grey.pixels[i / 3] - 8 * (int)(i % 3) + (int)(spf_random_next(&random) & 15);
        colour[i] = (uint8_t)SPF_CLAMP(level, 0, 255);
    }
    bench_save(path, (spf_image){colour, WIDTH, HEIGHT, 3 * WIDTH, SPF_PIXEL_RGB});
    g_free(colour);
    free(grey.pixels);
    return path;
}
