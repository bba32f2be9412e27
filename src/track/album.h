/* A few faces of somebody in a video, to tell whether another face is theirs. This always uses the
 * default method, whichever the gallery has, since it needs a calibrated answer. */
#ifndef SPF_TRACK_ALBUM_H
#define SPF_TRACK_ALBUM_H

#include "methods/method.h"

/* The method, and the face that is being asked about. Starts as all zero. */
typedef struct spf_matcher {
    spf_method *method;
    spf_face *face;
    void *probe;
} spf_matcher;

/* Clear it also after a failure. */
spf_status spf_matcher_start(spf_matcher *matcher, spf_isa isa);
void spf_matcher_clear(spf_matcher *matcher);

/* Starts as all zero. It keeps its first face and the latest few. */
typedef struct spf_album {
    uint8_t *templates;
    size_t added;
} spf_album;

spf_status spf_album_add(spf_album *album, const spf_matcher *matcher, const spf_face *face);
void spf_album_clear(spf_album *album);

/* How often a stranger would be as like the album as this face is; 1 for an empty album. */
spf_status spf_album_rate(double *out, const spf_album *album, spf_matcher *matcher,
                          const spf_face *face);

#endif
