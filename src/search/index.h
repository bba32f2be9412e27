/* A method with its templates in memory: what a roster points into. */
#ifndef SPF_SEARCH_INDEX_H
#define SPF_SEARCH_INDEX_H

#include "search/search.h"

/* Starts as all zero, and must not move once it has templates. */
typedef struct spf_index {
    spf_method *method;
    spf_roster roster;
    uint32_t *person, *first;
    uint8_t *codes;

    uint8_t *details; /* of all photos, unless there is a `read_details` */

    /* Optional; set it before allocating. It writes details on demand, given the roster's `reader`.
     */
    spf_status (*read_details)(uint8_t *const *out, void *reader, const uint32_t *photos,
                               size_t count);
    /* Those are cached up to a fixed amount, and never dropped, so readers need no lock. */
    _Atomic(void *) *cache; /* [photos] */
    atomic_size_t cached;
} spf_index;

/* A photo's place in `details`, or NULL if details are read on demand. */
static inline uint8_t *spf_index_detail(const spf_index *index, size_t photo)
{
    return index->details ? index->details + photo * index->method->detail_size : NULL;
}

/* Makes room for so many, whom the roster then counts. The method's sizes must be final. */
spf_status spf_index_allocate(spf_index *index, size_t people, size_t photos);

/* The same for the faces, and notes whose they are. */
spf_status spf_index_reserve(spf_index *index, const spf_face_source *faces);

/* Stores a photo's code and detail, either of which may be NULL, to be written later. */
void spf_index_set(spf_index *index, size_t photo, const void *code, const void *detail);

/* Writes one photo's template. Different photos may be written on different threads. */
spf_status spf_index_describe(spf_index *index, const spf_face_source *faces, size_t photo);

/* Fits the method to the faces and derives all their templates. */
spf_status spf_index_derive(spf_index *index, const spf_face_source *faces,
                            const spf_runtime *runtime);

/* Releases everything, the method too. */
void spf_index_clear(spf_index *index);

/* The roster of the first `people` people. */
spf_roster spf_index_first_people(const spf_index *index, size_t people);

#endif
