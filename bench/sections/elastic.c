/* `elastic` against OpenCV's cascade and LBPH: from a JPEG file to a name, searching, starting up,
 * and room on disk. */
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
    spf_face *const *probes = bench_probes(BENCH_MEMBERS);
    their_search theirs = {model, probes};
    bench_search ours[] = {{bench_open(bench_gallery(people), "elastic", SPF_ISA_BEST), probes},
                           {bench_open(bench_gallery(people), "elastic", SPF_ISA_AVX2), probes}};
    bench_identify_all(&ours[0], 0);
    bench_identify_all(&ours[1], 0);
    bench_row("A cropped face among %zu | %s", people,
              bench_versus(
                  (bench_job){identify_theirs, &theirs, SPF_CLAMP(2000 / people, 1, BENCH_PROBES)},
                  (bench_job){bench_identify, &ours[0], BENCH_PROBES},
                  (bench_job){bench_identify, &ours[1], BENCH_PROBES}));
    spf_gallery_close(ours[0].gallery);
    spf_gallery_close(ours[1].gallery);
}

/* OpenCV takes up to a tenth of a second a photo, so it sets how many are timed. It is told our
 * smallest face for these photos. */
enum { PHOTOS = 16, SMALLEST_FACE = 40 };

static const char *photo_at(size_t i)
{
    return bench_photos()->probes[i % BENCH_KINDS][i * BENCH_PROBES / PHOTOS].path;
}

static void name_theirs(void *model, size_t i)
{
    spf_image photo = peer_read(photo_at(i));
    spf_box boxes[16];
    size_t count = peer_detect(boxes, SPF_COUNT(boxes), photo, SMALLEST_FACE);
    for (size_t k = 0; k < count; k++)
        peer_predict(model, peer_crop(photo, boxes[k], BENCH_WIDTH, BENCH_HEIGHT));
}

typedef struct our_side {
    spf_gallery *gallery;
    spf_isa isa;
} our_side;

static void name_ours(void *context, size_t i)
{
    const our_side *side = context;
    spf_find_options options = spf_find_defaults();
    options.isa = side->isa;
    bench_name_faces(side->gallery, photo_at(i), &options);
}

static void compare_photos(void)
{
    size_t people = bench_photos()->people;
    peer_model *model = peer_train_lbph(bench_pictures(people), people);
    our_side ours[] = {{bench_open(bench_staff(), "elastic", SPF_ISA_BEST), SPF_ISA_BEST},
                       {bench_open(bench_staff(), "elastic", SPF_ISA_AVX2), SPF_ISA_AVX2}};
    bench_row("JPEG to name, 0.2 megapixels | %s",
              bench_versus((bench_job){name_theirs, model, PHOTOS},
                           (bench_job){name_ours, &ours[0], PHOTOS},
                           (bench_job){name_ours, &ours[1], PHOTOS}));
    peer_free(model);
    spf_gallery_close(ours[0].gallery);
    spf_gallery_close(ours[1].gallery);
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
    const char *photo = bench_crops()->probes[BENCH_MEMBERS][0].path;
    const char *command = bench_text("identify %s %s --threads 1", bench_gallery(people), photo);
    bench_row("A whole process: open %zu, answer one | %s", people,
              bench_versus((bench_job){start_theirs, (void *)photo, 1}, bench_command_job(command),
                           bench_command_job(bench_text("%s --isa avx2", command))));
    double theirs = bench_file_size("lbph.yml"), ours = bench_file_size(bench_gallery(people));
    bench_row("Disk for %zu cropped faces | %s | %s | %.2fx | the same", people,
              bench_show_bytes(theirs), bench_show_bytes(ours), theirs / ours);
}

void bench_elastic(void)
{
    bench_table("`elastic` against OpenCV's cascade and LBPH", "Work | " BENCH_VERSUS_COLUMNS);
    compare_photos();
    static const size_t sizes[] = {40, 1000};
    for (size_t i = 0; i < SPF_COUNT(sizes); i++) {
        peer_model *model = peer_train_lbph(bench_pictures(sizes[i]), sizes[i]);
        compare_search(model, sizes[i]);
        peer_save(model, "lbph.yml");
        peer_free(model);
    }
    compare_start(1000);
}
