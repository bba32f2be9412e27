/* Fitting a basis to faces of 64 x 64. The faces come from a small pool, so that the memory shown
 * is the fit's own. */
#include <glib.h>

#include "image/resample.h"
#include "methods/method.h"
#include "sections.h"

enum { SIDE = 64, POOL = 3000, COMPONENTS = 64 };

typedef struct fit {
    const char *method;
    spf_isa isa;
    size_t count;
    spf_face **pool;
} fit;

static spf_status read_face(spf_face **out, void *pool, size_t photo)
{
    *out = spf_face_retain(((spf_face **)pool)[photo % POOL]);
    return SPF_OK;
}

static void fit_ours(void *context, size_t item)
{
    (void)item;
    const fit *f = context;
    uint32_t *person = g_new(uint32_t, f->count);
    for (size_t i = 0; i < f->count; i++)
        person[i] = (uint32_t)i;
    spf_face_source faces = {f->count, f->count, person, read_face, f->pool};
    spf_method *method;
    BENCH_OK(spf_method_create(&method, f->method, f->isa));
    BENCH_OK(spf_method_fit(NULL, NULL, method, &faces, &(spf_runtime){.threads = 1}));
    spf_method_free(method);
    g_free(person);
}

static void fit_theirs(void *context, size_t item)
{
    (void)item;
    const fit *f = context;
    spf_image *pictures = g_new(spf_image, f->count);
    for (size_t i = 0; i < f->count; i++)
        pictures[i] = spf_face_image(f->pool[i]);
    peer_free(peer_train_eigenfaces(pictures, f->count, COMPONENTS));
    g_free(pictures);
}

static void show_growth(spf_face **pool, const char *method, size_t count)
{
    fit f = {method, SPF_ISA_BEST, count, pool};
    bench_job job = {fit_ours, &f, 1};
    bench_memory_mark();
    bench_time time = bench_once(job);
    double memory = bench_memory_growth();
    if (time.seconds < 0.5)
        time = bench_repeat(job);
    bench_time each = {time.seconds / (double)count, time.spread};
    bench_row("`%s` | %zu | %s | %s | %s", method, count, bench_show_time(time),
              bench_show_time(each), bench_show_bytes(memory));
}

void bench_fitting(void)
{
    static spf_face *pool[POOL];
    for (size_t i = 0; i < POOL; i++) {
        spf_image picture = spf_face_image(bench_person(i));
        BENCH_OK(spf_face_create(&pool[i], SIDE, SIDE, false));
        pool[i]->cropped = true;
        BENCH_OK(spf_resample(pool[i]->crop, picture, spf_image_rect(picture), SPF_ISA_BEST));
    }

    bench_table("Fitting, by the number of faces", "Method | Faces | Time | A face | Peak memory");
    for (size_t count = 1000; count <= 100000; count *= 10)
        show_growth(pool, "covariance", count);
    show_growth(pool, "pca", 1000);
    show_growth(pool, "pca", POOL);

    fit best = {"pca", SPF_ISA_BEST, 1000, pool}, capped = {"pca", SPF_ISA_AVX2, 1000, pool};
    bench_table("PCA against Eigenfaces", "Work | " BENCH_VERSUS_COLUMNS);
    bench_row("Fit 64 components to 1,000 faces | %s",
              bench_versus((bench_job){fit_theirs, &best, 1}, (bench_job){fit_ours, &best, 1},
                           (bench_job){fit_ours, &capped, 1}));
    for (size_t i = 0; i < POOL; i++)
        spf_face_free(pool[i]);
}
