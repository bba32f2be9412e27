#include "corpus.h"

#include <ftw.h>
#include <glib.h>
#include <math.h>
#include <unistd.h>

#include "image/resample.h"
#include "synth/synth.h"

enum { DETECTED = 1900, ENROLL_BATCH = 1000 };

/* Synthetic people of different uses are kept apart by their numbers. */
enum { SET_PEOPLE = 1000000, DETECTED_PEOPLE = 2000000 };

const char *const bench_kind_names[BENCH_KINDS] = {"members", "strangers"};

static char *scratch;

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place)
{
    (void)info, (void)type, (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void bench_corpus_start(void)
{
    const char *given = getenv("SPECTROFACE_DATA");
    char *data = g_canonicalize_filename(given ? given : SPF_SOURCE_DIR "/../shared/data", NULL);
    const char *models = getenv("SPECTROFACE_MODELS");
    if (models && *models)
        setenv("SPECTROFACE_MODELS", g_canonicalize_filename(models, NULL), true);
    scratch = g_dir_make_tmp("spectroface-bench-XXXXXX", NULL);
    BENCH_SYSTEM(scratch && atexit(remove_scratch) == 0);
    BENCH_SYSTEM(chdir(scratch) == 0 && symlink(data, "data") == 0);
    g_free(data);
}

bool bench_has_data(void)
{
    return access("data/protocols/strangers.csv", R_OK) == 0;
}

void bench_save(const char *path, spf_image image)
{
    char *folder = g_path_get_dirname(path);
    BENCH_SYSTEM(g_mkdir_with_parents(folder, 0700) == 0);
    g_free(folder);
    BENCH_OK(spf_image_save(path, &image));
}

/* A stand-in for a protocol, as the folders NAME-enroll and NAME-probe. */
static void render_set(const char *name, bool cropped, size_t people)
{
    spf_grey canvas;
    BENCH_OK(spf_grey_create(&canvas, cropped ? BENCH_WIDTH : 512, cropped ? BENCH_HEIGHT : 340));
    for (size_t person = 0; person < people; person++)
        for (size_t photo = 0; photo < 6; photo++) {
            if (cropped)
                spf_synth_crop(canvas, SET_PEOPLE + person, photo);
            else
                spf_synth_scene(canvas, SET_PEOPLE + person, photo);
            bench_save(bench_text("%s-%s/%02zu/%zu.%s", name, photo ? "probe" : "enroll", person,
                                  photo, cropped ? "pgm" : "jpg"),
                       spf_grey_view(canvas));
        }
    free(canvas.pixels);
}

static bool is_enrolled(const bench_set *set, const char *name)
{
    for (size_t i = 0; i < set->people; i++)
        if (strcmp(set->enroll[i].name, name) == 0)
            return true;
    return false;
}

/* Takes probes evenly from those of the kind. */
static void pick_probes(bench_set *set, const spf_inputs *probes, bench_kind kind)
{
    GPtrArray *fitting = g_ptr_array_new();
    for (size_t i = 0; i < probes->count; i++)
        if (is_enrolled(set, probes->items[i].name) == (kind == BENCH_MEMBERS))
            g_ptr_array_add(fitting, &probes->items[i]);
    for (size_t i = 0; i < BENCH_PROBES; i++)
        set->probes[kind][i] = *(spf_input *)fitting->pdata[i * fitting->len / BENCH_PROBES];
    g_ptr_array_unref(fitting);
}

/* The protocol's first set->people people are enrolled, and the rest of `people` are strangers. */
static void load_set(bench_set *set, bool cropped, size_t people)
{
    spf_inputs enroll = {0}, probes = {0};
    bool real = bench_has_data();
    if (!real)
        render_set(set->name, cropped, people);
    const char *folder = real ? "data/protocols/" : "", *type = real ? ".csv" : "";
    BENCH_OK(spf_inputs_add(&enroll, bench_text("%s%s-enroll%s", folder, set->name, type)));
    BENCH_OK(spf_inputs_add(&probes, bench_text("%s%s-probe%s", folder, set->name, type)));
    set->enroll = enroll.items;
    pick_probes(set, &probes, BENCH_MEMBERS);
    pick_probes(set, &probes, BENCH_STRANGERS);
}

const bench_set *bench_crops(void)
{
    static bench_set set = {.name = "orl", .people = 30};
    if (!set.enroll)
        load_set(&set, true, 40);
    return &set;
}

const bench_set *bench_photos(void)
{
    static bench_set set = {.name = "caltech", .people = 10};
    if (!set.enroll)
        load_set(&set, false, 14);
    return &set;
}

spf_face *bench_load(const char *path, bool cropped, spf_face_choice choice)
{
    spf_find_options options = spf_find_defaults();
    options.cropped = cropped;
    options.choice = choice;
    spf_faces faces;
    BENCH_OK(spf_faces_load(&faces, path, NULL, &options));
    spf_face *face = faces.count > 0 ? spf_face_retain(faces.items[0]) : NULL;
    spf_faces_clear(&faces);
    return face;
}

spf_face *bench_recrop(const spf_face *face, int width, int height)
{
    spf_face *crop;
    BENCH_OK(spf_face_create(&crop, width, height, false));
    crop->cropped = true;
    BENCH_OK(spf_face_frame(crop->crop, face, (spf_frame){0.78F, 0.975F, 0.475F}, SPF_ISA_BEST));
    return crop;
}

const char *bench_portrait(size_t person)
{
    static spf_inputs inputs;
    if (bench_has_data()) {
        if (inputs.count == 0)
            BENCH_OK(spf_inputs_add(&inputs, "data/protocols/strangers.csv"));
        if (person >= inputs.count)
            bench_fail("strangers.csv", "too few faces");
        return inputs.items[person].path;
    }
    uint8_t pixels[BENCH_PORTRAIT_SIDE * BENCH_PORTRAIT_SIDE];
    spf_grey canvas = {pixels, BENCH_PORTRAIT_SIDE, BENCH_PORTRAIT_SIDE, BENCH_PORTRAIT_SIDE};
    spf_synth_scene(canvas, DETECTED_PEOPLE + person, 0);
    const char *path = bench_text("portraits/%zu.jpg", person);
    bench_save(path, spf_grey_view(canvas));
    return path;
}

spf_face *bench_detected(size_t person)
{
    static spf_face *faces[DETECTED];
    static size_t count, photos;
    g_assert(person < DETECTED);
    while (count <= person) {
        spf_face *face = bench_load(bench_portrait(photos++), false, SPF_FACE_CENTER);
        if (face && spf_face_check(NULL, face) == SPF_OK)
            faces[count++] = face;
        else
            spf_face_free(face);
    }
    return faces[person];
}

spf_face *bench_person(size_t person)
{
    static spf_face *faces[BENCH_PEOPLE];
    g_assert(person < BENCH_PEOPLE);
    if (faces[person])
        return faces[person];
    const bench_set *set = bench_crops();
    if (person < set->people)
        faces[person] = bench_load(set->enroll[person].path, true, SPF_FACE_ALL);
    else if (person < DETECTED && bench_has_data())
        faces[person] = bench_recrop(bench_detected(person), BENCH_WIDTH, BENCH_HEIGHT);
    if (!faces[person] || spf_face_check(NULL, faces[person]) != SPF_OK) {
        spf_face_free(faces[person]);
        BENCH_OK(spf_synth_face(&faces[person], person, 0));
    }
    return faces[person];
}

spf_face *const *bench_probes(bench_kind kind)
{
    static spf_face *faces[BENCH_KINDS][BENCH_PROBES];
    for (size_t i = 0; i < BENCH_PROBES && !faces[kind][i]; i++)
        faces[kind][i] = bench_load(bench_crops()->probes[kind][i].path, true, SPF_FACE_ALL);
    return faces[kind];
}

const spf_image *bench_pictures(size_t count)
{
    static spf_image pictures[BENCH_PEOPLE];
    for (size_t i = 0; i < count; i++)
        pictures[i] = spf_face_image(bench_person(i));
    return pictures;
}

spf_gallery *bench_open(const char *path, const char *method, spf_isa isa)
{
    spf_gallery_options options = {SPF_OPEN_CREATE, method, {.threads = 1, .isa = isa}};
    spf_gallery *gallery;
    BENCH_OK(spf_gallery_open(&gallery, path, &options));
    return gallery;
}

size_t bench_enroll(spf_gallery *gallery, spf_face *(*face_of)(size_t), size_t first, size_t end)
{
    static spf_enrolment entries[ENROLL_BATCH];
    static char names[ENROLL_BATCH][24];
    size_t accepted = 0;
    for (size_t count; first < end; first += count) {
        count = SPF_MIN(end - first, ENROLL_BATCH);
        for (size_t i = 0; i < count; i++) {
            snprintf(names[i], sizeof names[i], "p%zu", first + i);
            entries[i] = (spf_enrolment){.name = names[i], .face = face_of(first + i)};
        }
        BENCH_OK(spf_gallery_enroll_batch(gallery, entries, count, first + count < end));
        for (size_t i = 0; i < count; i++)
            accepted += entries[i].added;
    }
    return accepted;
}

const char *bench_gallery(size_t people)
{
    const char *path = bench_text("people-%zu.db", people);
    if (access(path, F_OK) != 0) {
        spf_gallery *gallery = bench_open(path, "elastic", SPF_ISA_BEST);
        if (bench_enroll(gallery, bench_person, 0, people) < people - people / 20)
            bench_fail(path, "more than 5% of the faces were refused");
        spf_gallery_close(gallery);
    }
    return path;
}

const char *bench_staff(void)
{
    const char *path = "staff.db";
    if (access(path, F_OK) != 0) {
        spf_gallery *gallery = bench_open(path, "elastic", SPF_ISA_BEST);
        const bench_set *set = bench_photos();
        for (size_t i = 0; i < set->people; i++) {
            spf_face *face = bench_load(set->enroll[i].path, false, SPF_FACE_LARGEST);
            BENCH_OK(spf_gallery_enroll(gallery, set->enroll[i].name, face));
            spf_face_free(face);
        }
        spf_gallery_close(gallery);
    }
    return path;
}

void bench_identify(void *search, size_t probe)
{
    const bench_search *s = search;
    spf_answer answer;
    BENCH_OK(spf_gallery_identify(&answer, s->gallery, s->probes + probe, 1, NULL));
    spf_answers_clear(&answer, 1);
}

void bench_identify_all(void *search, size_t item)
{
    (void)item;
    const bench_search *s = search;
    spf_answer *answers = g_new(spf_answer, BENCH_PROBES);
    BENCH_OK(spf_gallery_identify(answers, s->gallery, s->probes, BENCH_PROBES, NULL));
    spf_answers_clear(answers, BENCH_PROBES);
    g_free(answers);
}

size_t bench_name_faces(spf_gallery *gallery, const char *path, const spf_find_options *options)
{
    spf_faces faces;
    BENCH_OK(spf_faces_load(&faces, path, NULL, options));
    size_t count = faces.count;
    for (size_t i = 0; i < count; i++)
        bench_identify(&(bench_search){gallery, faces.items}, i);
    spf_faces_clear(&faces);
    return count;
}

void bench_fit_photo(spf_grey canvas, const char *path)
{
    spf_photo photo;
    BENCH_OK(spf_photo_load(&photo, path, NULL));
    spf_rect whole = spf_image_rect(photo.image), to = spf_image_rect(spf_grey_view(canvas));
    float scale = fminf(whole.width / to.width, whole.height / to.height);
    spf_rect area = {(whole.width - scale * to.width) / 2, (whole.height - scale * to.height) / 2,
                     scale * to.width, scale * to.height};
    BENCH_OK(spf_resample(canvas, photo.image, area, SPF_ISA_BEST));
    spf_photo_clear(&photo);
}

void bench_remove_subject(spf_grey portrait)
{
    int quarter = portrait.width / 4;
    for (int y = 0; y < portrait.height; y++) {
        uint8_t *row = spf_grey_row(portrait, y);
        for (int x = quarter; x < portrait.width; x++)
            row[x] = row[x / quarter * quarter - 1 - x % quarter];
    }
}
