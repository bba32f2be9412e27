#include "gallery/faces.h"

#include "store/people.h"

static spf_status read_face(spf_face **out, void *context, size_t photo)
{
    spf_stored_faces *faces = context;
    pthread_mutex_lock(&faces->turn);
    spf_status status = spf_store_face(out, faces->transaction, faces->ids[photo]);
    pthread_mutex_unlock(&faces->turn);
    return status;
}

void spf_stored_faces_init(spf_stored_faces *out, spf_transaction *transaction, size_t people,
                           size_t photos, const uint32_t *person, const uint32_t *ids)
{
    *out = (spf_stored_faces){
        {people, photos, person, read_face, out}, ids, transaction, PTHREAD_MUTEX_INITIALIZER};
}
