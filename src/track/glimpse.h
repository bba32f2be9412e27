/* A glimpse: a face's fine detail in one frame, small enough to look for in the next. It tells the
 * same view of a face from any other, in a few microseconds. It does not recognise anybody. */
#ifndef SPF_TRACK_GLIMPSE_H
#define SPF_TRACK_GLIMPSE_H

#include "face/face.h"

enum { SPF_GLIMPSE_SIDE = 32 };

typedef struct spf_glimpse {
    int16_t detail[SPF_GLIMPSE_SIDE][SPF_GLIMPSE_SIDE];
} spf_glimpse;

/* From this likeness on, two glimpses are of one face. Among the 114,000 pairs of different people
 * in ORL, Yale and Caltech the highest is 0.70. */
#define SPF_GLIMPSE_SAME 0.75F

/* From this one on, the second shows nothing new. */
#define SPF_GLIMPSE_STILL 0.96F

/* Takes the glimpse of a face's box in a grey image. */
spf_status spf_glimpse_take(spf_glimpse *out, spf_image image, spf_rect box, spf_isa isa);

/* Moves *box, by up to 0.15 of its side, to where the image looks most like the glimpse, and gives
 * that likeness: a correlation, at most 1. */
spf_status spf_glimpse_find(float *likeness, spf_rect *box, const spf_glimpse *glimpse,
                            spf_image image, spf_isa isa);

/* A face cut from a frame. All zero for none. */
typedef struct spf_view {
    spf_face *face;
    double quality; /* from spf_face_check(), and 0 if that refuses it */
    spf_glimpse glimpse;
} spf_view;

/* Takes the whole frame if `find` says that it is cropped. Release *out with spf_view_clear(). */
spf_status spf_view_cut(spf_view *out, spf_image frame, const spf_detection *where,
                        const spf_find_options *find);

/* Releases *out, and shares the view's face with it. */
void spf_view_assign(spf_view *out, const spf_view *view);
void spf_view_clear(spf_view *view);

spf_status spf_view_likeness(float *out, const spf_view *view, const spf_glimpse *glimpse,
                             spf_isa isa);

#endif
