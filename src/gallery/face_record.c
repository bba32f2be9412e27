#include "gallery/face_record.h"

#include "core/error.h"

uint64_t spf_face_digest(spf_span record)
{
    return spf_store_hash(record, 0) | 1;
}

spf_status spf_face_fetch(spf_face **out, spf_store *store, int64_t photo)
{
    spf_span bytes;
    SPF_TRY(spf_store_get(&bytes, store, (spf_record_key){SPF_RECORD_FACE, photo, 0}));
    spf_status status = spf_face_decode(out, bytes.data, bytes.size);
    return status == SPF_ERR_DAMAGED ? SPF_DAMAGED(store, "%s", spf_last_error()) : status;
}
