/* A frame, and the view of one face in it. */
#ifndef SPF_TRACK_VIEW_H
#define SPF_TRACK_VIEW_H

#include <spectroface/track.h>

#include "face/quality.h"
#include "track/patch.h"

/* The frame that is being fed. */
typedef struct spf_input_frame {
    spf_image grey;
    spf_image colour;       /* no pixels until `convert` has been called; it may be grey too */
    spf_colour_fn *convert; /* needed unless `colour` is set */
    void *user;
} spf_input_frame;

spf_status spf_input_frame_colour(spf_image *out, spf_input_frame *frame);

/* Colour for the network detector, and grey for the cascade. */
spf_status spf_input_frame_for(spf_image *out, spf_input_frame *frame,
                               const spf_find_options *find);

/* A face cut from a frame. All zero for none. */
typedef struct spf_view {
    spf_face *face;
    double quality; /* as from spf_face_check(); 0 if it has a fault */
    double clarity; /* the same, but falling with dim light, to compare views of one place */
    bool dim;
    spf_face_fault fault;
    spf_patch patch;
} spf_view;

/* Takes the whole image if `find` says that it is cropped. Release *out with spf_view_clear(). */
spf_status spf_view_cut(spf_view *out, spf_image image, const spf_detection *where,
                        const spf_find_options *find);

/* Releases *out, and shares the view's face with it. */
void spf_view_assign(spf_view *out, const spf_view *view);
void spf_view_clear(spf_view *view);

/* As spf_patch_find() gives it. */
spf_status spf_view_similarity(float *out, const spf_view *view, const spf_patch *patch,
                               spf_isa isa);

#endif
