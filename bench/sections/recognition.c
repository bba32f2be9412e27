/* Cropped faces against OpenCV's LBPH: describing, identifying, starting up, and room on disk. */
#include "describe.h"
#include "sections.h"

typedef struct their_search {
    const peer_model *model;
    spf_face *const *probes;
} their_search;

static void identify_theirs(void *context, size_t probe)
{
    const their_search *search = context;
    peer_predict(search->model, spf_face_image(search->probes[probe]));
}

/* LBPH's time does not depend on the probe, so in a large gallery it gets fewer of them. */
static void compare_search(const peer_model *model, size_t people)
{
    spf_gallery *best = bench_open(bench_gallery(people), NULL, SPF_ISA_BEST);
    spf_gallery *capped = bench_open(bench_gallery(people), NULL, SPF_ISA_AVX2);
    for (bench_kind kind = 0; kind < BENCH_KINDS; kind++) {
        spf_face *const *probes = bench_probes(kind);
        their_search theirs = {model, probes};
        bench_search ours[] = {{best, probes}, {capped, probes}};
        bench_identify_all(&ours[0], 0);
        bench_identify_all(&ours[1], 0);
        bench_row("Identify among %zu: %s | %s", people, bench_kind_names[kind],
                  bench_versus((bench_job){identify_theirs, &theirs,
                                           SPF_CLAMP(2000 / people, 1, BENCH_PROBES)},
                               (bench_job){bench_identify, &ours[0], BENCH_PROBES},
                               (bench_job){bench_identify, &ours[1], BENCH_PROBES}));
    }
    spf_gallery_close(best);
    spf_gallery_close(capped);
}

static void start_theirs(void *photo, size_t item)
{
    (void)item;
    peer_model *model = peer_load_lbph("lbph.yml");
    peer_predict(model, peer_read(photo));
    peer_free(model);
}

/* OpenCV runs inside this process, so it is not charged for starting one. */
static void compare_start(size_t people)
{
    for (bench_kind kind = 0; kind < BENCH_KINDS; kind++) {
        const char *photo = bench_crops()->probes[kind][0].path;
        const char *command =
            bench_text("identify %s %s --threads 1", bench_gallery(people), photo);
        bench_row(
            "Whole process, open %zu and answer one photo: %s | %s", people, bench_kind_names[kind],
            bench_versus((bench_job){start_theirs, (void *)photo, 1}, bench_command_job(command),
                         bench_command_job(bench_text("%s --isa avx2", command))));
    }
}

static void compare_disk(const char *faces, const char *gallery)
{
    double theirs = bench_file_size("lbph.yml"), ours = bench_file_size(gallery);
    bench_row("Disk for 1000 %s | %s | %s | %.2fx | the same", faces, bench_show_bytes(theirs),
              bench_show_bytes(ours), theirs / ours);
}

void bench_recognition(void)
{
    bench_table("Cropped faces, against LBPH", "Work | " BENCH_VERSUS_COLUMNS);
    bench_row("Describe for enrolment | %s",
              bench_versus_describe(NULL, bench_probes(BENCH_MEMBERS)));
    bench_row("Describe for `vote`, 13 features | %s",
              bench_versus_describe("vote", bench_probes(BENCH_MEMBERS)));

    static const size_t sizes[] = {40, 1000, BENCH_PEOPLE};
    for (size_t i = 0; i < SPF_COUNT(sizes); i++) {
        peer_model *model = peer_train_lbph(bench_pictures(sizes[i]), sizes[i]);
        compare_search(model, sizes[i]);
        if (sizes[i] == 1000)
            peer_save(model, "lbph.yml");
        peer_free(model);
    }
    compare_start(1000);

    compare_disk("cropped faces", bench_gallery(1000));
    spf_gallery *detected = bench_open("detected.db", NULL, SPF_ISA_BEST);
    bench_enroll(detected, bench_detected, 0, 1000);
    spf_gallery_close(detected);
    compare_disk("faces cut from photos", "detected.db");
}
