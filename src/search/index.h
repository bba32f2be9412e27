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

    /* Details are kept as they come by, and never dropped, so readers need no lock. NULL for a
     * method that has none. */
    _Atomic(void *) *details;
    atomic_size_t details_kept;

    /* Optional. With it, only a fixed amount of details is kept, and this writes the others. It is
     * given the roster's `reader`. */
    spf_status (*read_details)(uint8_t *const *out, void *reader, const uint32_t *photos,
                               size_t count);
} spf_index;

/* Makes room for so many, whom the roster then counts. The method's sizes must be final. */
spf_status spf_index_allocate(spf_index *index, size_t people, size_t photos);

/* The same for the faces, and notes whose they are. */
spf_status spf_index_reserve(spf_index *index, const spf_face_source *faces);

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
