/* A peer that is used from Python: one of peers/with_NAME.py, running as a child that answers
 * requests. A request costs some microseconds beyond the peer's work. */
#ifndef SPF_BENCH_SCRIPT_H
#define SPF_BENCH_SCRIPT_H

#include "measure.h"

typedef struct bench_script {
    const char *python, *path;
    const char *version; /* the peer's name and version */
    FILE *requests, *answers;
    int process;
} bench_script;

/* `environment` is a folder of the build that peers/install.sh makes. If that is not there, it says
 * so and returns false. The child keeps to the cores that this thread has. */
bool bench_script_start(bench_script *out, const char *environment, const char *name);
void bench_script_stop(bench_script *script);

/* Returns the number that it answers. */
size_t bench_script_ask(const bench_script *script, const char *request);

/* The same request to a new process, which then ends. */
void bench_script_run(const bench_script *script, const char *request);

#endif
