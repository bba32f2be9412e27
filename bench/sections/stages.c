/* From a JPEG file to a name: each step beside OpenCV's, and then all of them together. */
#include "describe.h"
#include "sections.h"

/* Our default for these photos, which OpenCV is told, and a size that suits only portraits. */
enum { USUAL_SIZE = 40, PORTRAIT_SIZE = 80 };

/* OpenCV takes up to a tenth of a second a photo, so it sets how many are timed. */
enum { PHOTOS = 16, STEP = BENCH_PROBES / PHOTOS };

/* What each step starts from. */
typedef struct way {
    const spf_input *files;
    spf_photo photos[BENCH_PROBES];
    spf_detection places[BENCH_PROBES];
    spf_face *faces[BENCH_PROBES];
    int min_size;
    peer_model *model;
} way;

typedef struct side {
    const way *way;
    spf_isa isa;
    spf_gallery *gallery;
} side;

static spf_find_options options_of(const side *s)
{
    spf_find_options options = spf_find_defaults();
    options.min_size = s->way->min_size;
    options.isa = s->isa;
    return options;
}

/* OpenCV reports only boxes that lie inside the photo. */
static spf_image crop_theirs(spf_image photo, spf_box box)
{
    int x = SPF_MAX(box.x, 0), y = SPF_MAX(box.y, 0);
    spf_box inside = {x, y, SPF_MIN(box.width, photo.width - x),
                      SPF_MIN(box.height, photo.height - y)};
    return peer_crop(photo, inside, BENCH_WIDTH, BENCH_HEIGHT);
}

static void decode_theirs(void *context, size_t i)
{
    peer_read(((side *)context)->way->files[STEP * i].path);
}

static void decode_ours(void *context, size_t i)
{
    spf_photo photo;
    BENCH_OK(spf_photo_load(&photo, ((side *)context)->way->files[STEP * i].path, NULL));
    spf_photo_clear(&photo);
}

static void detect_theirs(void *context, size_t i)
{
    const way *w = ((side *)context)->way;
    spf_box box;
    peer_detect(&box, 1, w->photos[STEP * i].image, w->min_size);
}

static void detect_ours(void *context, size_t i)
{
    const side *s = context;
    spf_find_options options = options_of(s);
    spf_detection place;
    size_t count;
    BENCH_OK(spf_detect(&place, &count, 1, &s->way->photos[STEP * i].image, &options));
}

static void cut_theirs(void *context, size_t i)
{
    const way *w = ((side *)context)->way;
    crop_theirs(w->photos[STEP * i].image, w->places[STEP * i].box);
}

static void cut_ours(void *context, size_t i)
{
    const side *s = context;
    spf_find_options options = options_of(s);
    spf_face *face;
    BENCH_OK(spf_face_cut(&face, &s->way->photos[STEP * i].image, NULL, &s->way->places[STEP * i],
                          &options));
    spf_face_free(face);
}

static void search_theirs(void *context, size_t i)
{
    const way *w = ((side *)context)->way;
    peer_predict(w->model, crop_theirs(w->photos[STEP * i].image, w->places[STEP * i].box));
}

static void search_ours(void *context, size_t i)
{
    const side *s = context;
    bench_identify(&(bench_search){s->gallery, s->way->faces}, STEP * i);
}

static void name_theirs(void *context, size_t i)
{
    const way *w = ((side *)context)->way;
    spf_image photo = peer_read(w->files[STEP * i].path);
    spf_box boxes[16];
    size_t count = peer_detect(boxes, SPF_COUNT(boxes), photo, w->min_size);
    for (size_t k = 0; k < count; k++)
        peer_predict(w->model, crop_theirs(photo, boxes[k]));
}

static void name_ours(void *context, size_t i)
{
    const side *s = context;
    spf_find_options options = options_of(s);
    spf_faces faces;
    BENCH_OK(spf_faces_load(&faces, s->way->files[STEP * i].path, NULL, &options));
    for (size_t k = 0; k < faces.count; k++)
        bench_identify(&(bench_search){s->gallery, faces.items}, k);
    spf_faces_clear(&faces);
}

static void compare(const char *step, side sides[2], void (*theirs)(void *, size_t),
                    void (*ours)(void *, size_t))
{
    bench_row("%s | %s", step,
              bench_versus((bench_job){theirs, &sides[0], PHOTOS},
                           (bench_job){ours, &sides[0], PHOTOS},
                           (bench_job){ours, &sides[1], PHOTOS}));
}

static peer_model *enroll_theirs(void)
{
    const bench_set *set = bench_photos();
    spf_face *crops[BENCH_PROBES];
    spf_image pictures[BENCH_PROBES];
    for (size_t i = 0; i < set->people; i++) {
        spf_face *face = bench_load(set->enroll[i].path, false, SPF_FACE_LARGEST);
        crops[i] = bench_recrop(face, BENCH_WIDTH, BENCH_HEIGHT);
        pictures[i] = spf_face_image(crops[i]);
        spf_face_free(face);
    }
    peer_model *model = peer_train_lbph(pictures, set->people);
    for (size_t i = 0; i < set->people; i++)
        spf_face_free(crops[i]);
    return model;
}

static void compare_steps(way *w, side sides[2])
{
    for (size_t i = 0; i < BENCH_PROBES; i++) {
        size_t count;
        BENCH_OK(spf_photo_load(&w->photos[i], w->files[i].path, NULL));
        BENCH_OK(spf_detect(&w->places[i], &count, 1, &w->photos[i].image, NULL));
        BENCH_OK(spf_face_cut(&w->faces[i], &w->photos[i].image, NULL, &w->places[i], NULL));
    }
    compare("Decode the JPEG file", sides, decode_theirs, decode_ours);
    compare("Detect faces from 40 pixels", sides, detect_theirs, detect_ours);
    compare("Cut out the face, which OpenCV does not align", sides, cut_theirs, cut_ours);
    bench_row("Describe it | %s", bench_versus_describe(NULL, w->faces));
    bench_row("Describe it for `vote` | %s", bench_versus_describe("vote", w->faces));
    compare("Describe it and search 10 people", sides, search_theirs, search_ours);
    for (size_t i = 0; i < BENCH_PROBES; i++) {
        spf_photo_clear(&w->photos[i]);
        spf_face_free(w->faces[i]);
    }
}

void bench_stages(void)
{
    way w = {.files = bench_photos()->probes[BENCH_MEMBERS], .min_size = USUAL_SIZE};
    side sides[] = {{&w, SPF_ISA_BEST, bench_open(bench_staff(), NULL, SPF_ISA_BEST)},
                    {&w, SPF_ISA_AVX2, bench_open(bench_staff(), NULL, SPF_ISA_AVX2)}};
    w.model = enroll_theirs();

    bench_table("From a JPEG file to a name", "Step | " BENCH_VERSUS_COLUMNS);
    compare_steps(&w, sides);
    for (w.min_size = USUAL_SIZE; w.min_size <= PORTRAIT_SIZE; w.min_size *= 2)
        for (bench_kind kind = 0; kind < BENCH_KINDS; kind++) {
            w.files = bench_photos()->probes[kind];
            compare(bench_text("All steps, faces from %d pixels: %s", w.min_size,
                               bench_kind_names[kind]),
                    sides, name_theirs, name_ours);
        }
    peer_free(w.model);
    spf_gallery_close(sides[0].gallery);
    spf_gallery_close(sides[1].gallery);
}
