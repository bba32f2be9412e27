/* The first steps of both methods: the head, resized, and its segmentation. */
#ifndef SPF_METHODS_VOTE_HEAD_H
#define SPF_METHODS_VOTE_HEAD_H

#include "face/face.h"
#include "image/filter.h"
#include "methods/options.h"
#include "methods/vote/segment.h"
#include "methods/vote/spectrum.h"

/* The options that `vote` and `spectroface` share. The state of each starts with them. */
typedef struct spf_head_options {
    int size; /* a place in the option's list: see spf_head_side() */
    bool normalise;
    int window;
    spf_spectrum_options spectrum;
} spf_head_options;

/* clang-format off */
#define SPF_HEAD_OPTIONS                                                                           \
    {"size", "pixels across the resized head", SPF_OPTION_CHOICE,                                  \
     offsetof(spf_head_options, size), "128", 0, 0, .values = "32|64|128|256"},                    \
    {"normalise", "even out the light by a sliding window", SPF_OPTION_SWITCH,                     \
     offsetof(spf_head_options, normalise), "on", 0, 0, .values = NULL},                           \
    {"window", "pixels across that window, an odd number", SPF_OPTION_INT,                         \
     offsetof(spf_head_options, window), "17", 3, SPF_MAX_WINDOW, .values = NULL},                 \
    {"order", "of the spectroface; the second tolerates turning and scaling", SPF_OPTION_INT,      \
     offsetof(spf_head_options, spectrum.order), "1", 1, 2, .values = NULL},                       \
    {"offset", "the c of the spectroface's log(c + x)", SPF_OPTION_INT,                            \
     offsetof(spf_head_options, spectrum.offset), "2000", 1, 100000, .values = NULL},              \
    {"padding", "compute the spectrum twice as finely; off treats the picture as periodic",        \
     SPF_OPTION_SWITCH, offsetof(spf_head_options, spectrum.padding), "on", 0, 0, .values = NULL}
/* clang-format on */

static inline int spf_head_side(const spf_head_options *options)
{
    return SPF_BAND << options->size;
}

spf_status spf_head_options_check(const spf_head_options *options);

/* Where the head is in the face's crop. */
spf_rect spf_head_area(const spf_face *face);

/* Fills dst with the head. What the user's mask calls background is black. */
spf_status spf_head_picture(spf_grey dst, const spf_face *face, spf_isa isa);

/* Fills the masks for that picture: from the user's mask, or else automatically. If the user's
 * marks no hair, it gives only the head's border. */
spf_status spf_head_masks(const spf_grey masks[SPF_BORDERS], const spf_segmenter *segmenter,
                          const spf_face *face, spf_image picture, spf_isa isa);

#endif
