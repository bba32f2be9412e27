/* Everybody in a gallery and their photos, numbered as a roster numbers them. */
#ifndef SPF_GALLERY_CENSUS_H
#define SPF_GALLERY_CENSUS_H

#include <pthread.h>

#include "gallery/store.h"
#include "methods/method.h"

/* It must not move, since `faces` points back at it. */
typedef struct spf_census {
    spf_face_source faces; /* can be read only within the transaction that took the census */
    char **names;          /* [faces.people] */
    uint32_t *person;      /* [faces.photos] */
    int64_t *photo_id;     /* [faces.photos] */
    uint32_t *place;       /* [next_id]: 1 + the photo with that id, or 0 */
    int64_t next_id;
    spf_store *store;
    pthread_mutex_t reading; /* lets that transaction's threads take turns */
} spf_census;

/* Clear it also after a failure. */
spf_status spf_census_take(spf_census *out, spf_store *store);
void spf_census_clear(spf_census *census);

bool spf_census_find_photo(uint32_t *photo, const spf_census *census, int64_t id);

/* `name` is normalised. */
bool spf_census_find_person(uint32_t *person, const spf_census *census, const char *name);

#endif
