/* The photos and faces that the benchmark works on: real ones where the data folder has them, and
 * synthetic ones otherwise. The working folder is a scratch folder, in which `data` leads to the
 * data folder. Everything is made on first use and kept. */
#ifndef SPF_BENCH_CORPUS_H
#define SPF_BENCH_CORPUS_H

#include <spectroface/io.h>

#include "face/face.h"
#include "measure.h"

enum {
    BENCH_PROBES = 32,
    BENCH_PEOPLE = 3000,
    BENCH_PORTRAIT_SIDE = 250,
    BENCH_WIDTH = 92, /* of a cropped face */
    BENCH_HEIGHT = 112
};

typedef enum bench_kind { BENCH_MEMBERS, BENCH_STRANGERS, BENCH_KINDS } bench_kind;
extern const char *const bench_kind_names[BENCH_KINDS];

/* Some people with one photo to enrol, further photos of them, and photos of other people who stood
 * before the same camera. */
typedef struct bench_set {
    const char *name;
    size_t people;
    const spf_input *enroll;
    spf_input probes[BENCH_KINDS][BENCH_PROBES];
} bench_set;

/* Moves to the scratch folder, which is removed at exit. */
void bench_corpus_start(void);
bool bench_has_data(void);

const bench_set *bench_crops(void);  /* ORL: cropped PGM files */
const bench_set *bench_photos(void); /* Caltech: JPEG files with one face each */

/* LFW: a square JPEG file with a different person in its middle, for a person below 2,000. */
const char *bench_portrait(size_t person);

/* The largest or the central face of a file, or all of it if `cropped`; NULL if it has none. */
spf_face *bench_load(const char *path, bool cropped, spf_face_choice choice);

/* A detected face's inner part as a cropped face, of the kind that OpenCV's recognisers take. */
spf_face *bench_recrop(const spf_face *face, int width, int height);

/* Cropped faces of different people, for a person below BENCH_PEOPLE: first bench_crops()'s, then
 * those of bench_detected(), then synthetic ones. On loan. */
spf_face *bench_person(size_t person);

/* Faces of different people as they were cut from photos, for a person below 1,900. On loan.
 */
spf_face *bench_detected(size_t person);

/* The faces of bench_crops()'s probes. */
spf_face *const *bench_probes(bench_kind kind);

/* The pictures of the first `count` of bench_person(), on loan. */
const spf_image *bench_pictures(size_t count);

/* Opens or creates a gallery that works on one thread. NULL for `path` keeps it in memory. */
spf_gallery *bench_open(const char *path, const char *method, spf_isa isa);

/* Enrols face_of(i) as "p<i>", for i from `first` up to `end`. Returns how many were accepted. */
size_t bench_enroll(spf_gallery *gallery, spf_face *(*face_of)(size_t), size_t first, size_t end);

/* The path of an `elastic` gallery of the first `people` of bench_person(). */
const char *bench_gallery(size_t people);

/* The path of an `elastic` gallery of bench_photos()'s people. */
const char *bench_staff(void);

/* Jobs' work: identifying one of the probes, and all BENCH_PROBES of them in one call. */
typedef struct bench_search {
    spf_gallery *gallery;
    spf_face *const *probes;
} bench_search;
void bench_identify(void *search, size_t probe);
void bench_identify_all(void *search, size_t item);

/* Identifies each face in a file, and returns how many there are. */
size_t bench_name_faces(spf_gallery *gallery, const char *path, const spf_find_options *options);

/* Fills a canvas with the middle of a photo file, keeping its proportions. */
void bench_fit_photo(spf_grey canvas, const char *path);

/* Empties a portrait's room, by mirroring its left quarter back and forth over the rest. */
void bench_remove_subject(spf_grey portrait);

/* Writes an image, making its folder if need be. */
void bench_save(const char *path, spf_image image);

#endif
