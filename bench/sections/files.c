#include "files.h"

#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/random.h"

const char *bench_crop_folder(size_t people)
{
    const char *folder = bench_text("crops-%zu", people);
    if (access(folder, F_OK) != 0)
        for (size_t i = 0; i < people; i++)
            bench_save(bench_text("%s/p%zu.pgm", folder, i), spf_face_image(bench_person(i)));
    return folder;
}

const char *bench_photo_folder(size_t count)
{
    const char *folder = bench_text("photos-%zu", count);
    if (mkdir(folder, 0700) == 0)
        for (size_t i = 0; i < count; i++) {
            const spf_input *photo =
                &bench_photos()->probes[i % BENCH_KINDS][i / BENCH_KINDS % BENCH_PROBES];
            BENCH_SYSTEM(symlink(bench_text("../%s", photo->path),
                                 bench_text("%s/%zu.jpg", folder, i)) == 0);
        }
    return folder;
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
