/* A patch: a face's fine detail in one frame, small enough to look for in the next. It tells the
 * same view of a face from any other, in a few microseconds. It does not recognise anybody. */
#ifndef SPF_TRACK_PATCH_H
#define SPF_TRACK_PATCH_H

#include "image/grey.h"

enum { SPF_PATCH_SIDE = 32 };

typedef struct spf_patch {
    int16_t detail[SPF_PATCH_SIDE][SPF_PATCH_SIDE];
} spf_patch;

/* From this similarity on, two patches are of one face. Among the 114,000 pairs of different people
 * in ORL, Yale and Caltech the highest is 0.70. */
#define SPF_PATCH_SAME 0.75F

/* From this one on, searching for the second would only repeat the first one's answer. */
#define SPF_PATCH_REPEAT 0.9F

/* From this one on, the second shows nothing new. */
#define SPF_PATCH_STILL 0.96F

/* Takes the patch of a face's box in a grey image. */
spf_status spf_patch_take(spf_patch *out, spf_image image, spf_rect box, spf_isa isa);

typedef struct spf_patch_match {
    spf_rect box;
    float similarity; /* a correlation, at most 1 */
    float gain;       /* the contrast there over the patch's */
} spf_patch_match;

/* Finds where the image looks most like the patch, up to 0.15 of its side from the box. */
spf_status spf_patch_find(spf_patch_match *out, const spf_patch *patch, spf_image image,
                          spf_rect box, spf_isa isa);

#endif
