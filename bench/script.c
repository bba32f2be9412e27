#include "script.h"

#include <glib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *ask(const bench_script *script, const char *request)
{
    static char answer[100];
    if (fprintf(script->requests, "%s\n", request) < 0 || fflush(script->requests) != 0 ||
        !fgets(answer, sizeof answer, script->answers))
        bench_fail(script->path, "it gave no answer");
    return g_strchomp(answer);
}

bool bench_script_start(bench_script *out, const char *environment, const char *name)
{
    *out = (bench_script){.python = bench_text(SPF_BINARY_DIR "/%s/bin/python", environment),
                          .path = bench_text(SPF_SOURCE_DIR "/bench/peers/with_%s.py", name)};
    if (access(out->python, X_OK) != 0) {
        printf("\nThe peer %s is left out: bench/peers/install.sh has not made %s.\n", name,
               out->python);
        return false;
    }
    int input, output;
    const char *words[] = {out->python, "-BWignore", out->path, NULL};
    BENCH_SYSTEM(g_spawn_async_with_pipes(NULL, (char **)words, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                          NULL, NULL, &out->process, &input, &output, NULL, NULL));
    out->requests = fdopen(input, "w");
    out->answers = fdopen(output, "r");
    BENCH_SYSTEM(out->requests && out->answers);
    out->version = bench_text("%s", ask(out, "version"));
    return true;
}

void bench_script_stop(bench_script *script)
{
    fclose(script->requests);
    fclose(script->answers);
    waitpid(script->process, NULL, 0);
}

size_t bench_script_ask(const bench_script *script, const char *request)
{
    return strtoul(ask(script, request), NULL, 10);
}

void bench_script_run(const bench_script *script, const char *request)
{
    bench_spawn((const char *[]){script->python, "-BWignore", script->path, NULL}, request, 0);
}
