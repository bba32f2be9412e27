/* A face as the bytes that are stored. */
#ifndef SPF_GALLERY_FACE_RECORD_H
#define SPF_GALLERY_FACE_RECORD_H

#include "face/record.h"
#include "gallery/store.h"

/* What tells one photo from another; never 0. */
uint64_t spf_face_digest(spf_span record);

/* Gets and decodes a photo's face. */
spf_status spf_face_fetch(spf_face **out, spf_store *store, int64_t photo);

#endif
