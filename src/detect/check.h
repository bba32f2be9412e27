/* Whether a picture shows a face at all. */
#ifndef SPF_DETECT_CHECK_H
#define SPF_DETECT_CHECK_H

#include "face/face.h"

/* The log odds that it is an upright face; face/classifier.h has their levels. */
spf_status spf_face_odds(float *out, const spf_face *face);

#endif
