/* A face as the bytes that are stored. */
#ifndef SPF_GALLERY_FACE_RECORD_H
#define SPF_GALLERY_FACE_RECORD_H

#include "detect/face.h"
#include "gallery/store.h"

/* *out is for free(). */
spf_status spf_face_encode(void **out, size_t *size, const spf_face *face);

/* SPF_ERR_DAMAGED if the bytes are no face. */
spf_status spf_face_decode(spf_face **out, spf_span bytes);

/* What tells one photo from another; never 0. */
uint64_t spf_face_digest(spf_span record);

/* Gets and decodes a photo's face. */
spf_status spf_face_fetch(spf_face **out, spf_store *store, int64_t photo);

#endif
