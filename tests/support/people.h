/* Galleries of synthetic people. Person n is called "Person-n". */
#ifndef SPF_TESTS_PEOPLE_H
#define SPF_TESTS_PEOPLE_H

#include "support/test.h"

/* On loan until the program ends. For people below 64 and photos below 8. */
spf_face *test_face(size_t person, size_t photo);
const char *test_name(size_t person);

/* Opens a gallery that works on one thread, so that the test may fork. */
spf_status test_try_open(spf_gallery **out, const char *path, spf_open_mode mode,
                         const char *method);
spf_gallery *test_open(const char *path, spf_open_mode mode, const char *method);

/* Enrols photos 0 to `photos` - 1 of people `from` to `to` - 1 in one change. They may look alike,
 * as drawn faces do to a network. */
spf_status test_enroll(spf_gallery *gallery, size_t from, size_t to, size_t photos);

/* Enrols a face that may be somebody else's already. */
spf_status test_enroll_twin(spf_gallery *gallery, const char *name, const spf_face *face);

/* Replaces the file with a gallery of the first `people` people. */
void test_make_gallery(const char *path, const char *method, size_t people, size_t photos);

spf_gallery_info test_describe(spf_gallery *gallery);

/* How many photos of that name there are. */
size_t test_photos_of(spf_gallery *gallery, const char *name);

size_t test_visits_of(spf_gallery *gallery, int64_t person);

/* The first candidate for a face; all zero if there is none. */
spf_candidate test_nearest(spf_gallery *gallery, spf_face *face);

void test_copy_file(const char *from, const char *to);

/* Runs SQL on the file behind the library's back. */
void test_sql(const char *path, const char *sql);

#endif
