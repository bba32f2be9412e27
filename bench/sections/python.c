/* The Python package, which bench/python/figures.py times on our photos. */
#include <glib.h>

#include "sections.h"

void bench_python(void)
{
    const bench_set *set = bench_photos();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, SPF_SOURCE_DIR "/bench/python/run.sh", SPF_BINARY_DIR, NULL);
    for (size_t i = 0; i < set->people; i++)
        g_strv_builder_add(builder, set->enroll[i].path);
    g_strv_builder_add(builder, "--");
    for (size_t i = 0; i < BENCH_PROBES; i++)
        g_strv_builder_add(builder, set->probes[BENCH_MEMBERS][i].path);
    g_auto(GStrv) words = g_strv_builder_end(builder);

    bench_pin(false);
    fflush(stdout);
    int status;
    GError *error = NULL;
    if (!g_spawn_sync(NULL, words, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status,
                      &error) ||
        !g_spawn_check_wait_status(status, &error))
        bench_fail(words[0], error->message);
}
