/* A face as the bytes that a gallery stores. */
#ifndef SPF_FACE_RECORD_H
#define SPF_FACE_RECORD_H

#include "face/face.h"

/* *out is for free(). */
spf_status spf_face_encode(void **out, size_t *size, const spf_face *face);

/* SPF_ERR_DAMAGED if the bytes, which need not be aligned, are no face. */
spf_status spf_face_decode(spf_face **out, const void *bytes, size_t size);

#endif
