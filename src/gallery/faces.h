/* Stored faces as a source that methods are fitted to and describe. */
#ifndef SPF_GALLERY_FACES_H
#define SPF_GALLERY_FACES_H

#include <pthread.h>

#include "methods/method.h"
#include "store/transaction.h"

/* It must not move, since `source` points back at it. */
typedef struct spf_stored_faces {
    spf_face_source source; /* can be read only within the transaction */
    const uint32_t *ids;    /* [source.photos]: each photo's number */
    spf_transaction *transaction;
    pthread_mutex_t turn; /* for the threads that read */
} spf_stored_faces;

/* For the photos with these numbers, of the people in `person`. It needs no release. */
void spf_stored_faces_init(spf_stored_faces *out, spf_transaction *transaction, size_t people,
                           size_t photos, const uint32_t *person, const uint32_t *ids);

#endif
