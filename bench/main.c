/* The benchmark: Spectroface beside its peers, as Markdown tables. docs/speed.md has the method. */
#include <glib.h>

#include "sections/sections.h"

static const struct section {
    const char *name, *summary;
    void (*run)(void);
    bool on_request;
} sections[] = {
    {"network", "against OpenCV's networks, plain ONNX Runtime and dlib", bench_network, false},
    {"elastic", "against OpenCV's cascade and LBPH", bench_elastic, false},
    {"detection", "finding faces in 640 x 480", bench_detection, false},
    {"fitting", "PCA and covariance fitting", bench_fitting, false},
    {"methods", "every method through the C API", bench_methods, false},
    {"commands", "commands as whole processes", bench_commands, false},
    {"threads", "two threads against one", bench_threads, false},
    {"watch", "frames a second", bench_watch, false},
    {"serve", "the server under load", bench_serve, false},
    {"python", "the Python package beside C and face_recognition", bench_python, false},
    {"kernels", "the hottest loops against the machine's limits", bench_kernels, false},
    {"large", "galleries of 1,000 to 100,000 people", bench_large, false},
    {"million", "1,000,000 people, against FAISS", bench_million, false},
    {"sharing", "searches while others write", bench_sharing, false},
    {"accuracy", "rank-1 on the protocols", bench_accuracy, false},
    {"postgres", "PostgreSQL against SQLite; runs only when named", bench_postgres, true},
    {"visits", "whom the tracker names, and its memory; runs only when named", bench_visits, true},
    {"spoofs", "real people and their prints; runs only when named", bench_spoofs, true},
    {"reproduce", "that command; runs only when named", bench_reproduce, true},
};

static int usage(void)
{
    fputs("Usage: spectroface-bench [--cpu-time] [SECTION...]\n\n"
          "  --cpu-time    count CPU time and not the wall clock, for a busy machine\n\n",
          stderr);
    for (size_t i = 0; i < SPF_COUNT(sections); i++)
        fprintf(stderr, "  %-13s %s\n", sections[i].name, sections[i].summary);
    return 2;
}

static void describe_run(const char *opencv, bool cpu_time)
{
    char *info = NULL;
    g_file_get_contents("/proc/cpuinfo", &info, NULL, NULL);
    const char *line = info ? strstr(info, "model name") : NULL;
    const char *model = line ? strchr(line, ':') + 2 : "An unnamed CPU";
    printf("%.*s, %u cores, %s; %s; Spectroface %s; OpenCV %s; %s; %s faces.\n",
           (int)strcspn(model, "\n"), model, g_get_num_processors(),
           spf_isa_name(spf_isa_resolve(SPF_ISA_BEST)), SPF_COMPILER, spf_version(), opencv,
           cpu_time ? "CPU time" : "wall clock", bench_has_data() ? "real" : "only synthetic");
    g_free(info);
}

int main(int argc, char **argv)
{
    bool cpu_time = argc > 1 && strcmp(argv[1], "--cpu-time") == 0;
    bool named[SPF_COUNT(sections)] = {false}, any_named = false;
    for (int i = 1 + cpu_time; i < argc; i++) {
        size_t k = 0;
        while (k < SPF_COUNT(sections) && strcmp(argv[i], sections[k].name) != 0)
            k++;
        if (k == SPF_COUNT(sections))
            return usage();
        any_named = named[k] = true;
    }

    setenv("OPENBLAS_NUM_THREADS", "1", true); /* for the peers in Python */
    bench_clock_start(cpu_time);
    bench_corpus_start();
    describe_run(peer_start(), cpu_time);
    for (size_t k = 0; k < SPF_COUNT(sections); k++)
        if (any_named ? named[k] : !sections[k].on_request) {
            bench_pin(true);
            sections[k].run();
        }
    return 0;
}
