/* Finding the head and the face in a picture that a head roughly fills. */
#ifndef SPF_METHODS_VOTE_SEGMENT_H
#define SPF_METHODS_VOTE_SEGMENT_H

#include "image/grey.h"

enum { SPF_SEGMENT_GRID = 32, SPF_SEGMENT_RAYS = 32, SPF_SEGMENT_STEPS = 16 };

typedef enum spf_border { SPF_BORDER_HEAD, SPF_BORDER_FACE, SPF_BORDERS } spf_border;

/* Tables that do not depend on the picture. Radii are 1 on a border's usual ellipse. */
typedef struct spf_segmenter {
    float sine[SPF_SEGMENT_RAYS], cosine[SPF_SEGMENT_RAYS];
    float prior[SPF_SEGMENT_STEPS];
    struct spf_polar_place {
        float radius, ray;
    } places[SPF_BORDERS][SPF_SEGMENT_GRID * SPF_SEGMENT_GRID];
} spf_segmenter;

void spf_segmenter_init(spf_segmenter *segmenter);

/* Draws each border's mask over the picture, at that mask's size: 255 inside, 0 outside, and soft
 * in between. */
spf_status spf_segment(const spf_grey masks[SPF_BORDERS], const spf_segmenter *segmenter,
                       spf_image picture, spf_isa isa);

#endif
