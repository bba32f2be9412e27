/* Following faces from frame to frame, without asking whose they are. */
#ifndef SPF_TRACK_FOLLOW_H
#define SPF_TRACK_FOLLOW_H

#include "track/view.h"

/* How often a track's view is renewed. */
typedef enum spf_priority {
    SPF_PRIORITY_USUAL,
    SPF_PRIORITY_LOW,
    SPF_PRIORITY_HIGH /* even if nothing moves */
} spf_priority;

/* One face for as long as it looks like it did in the frame before. */
typedef struct spf_track {
    uint64_t id;           /* from 1 */
    bool seen;             /* in the latest frame */
    bool chosen;           /* seen, and among the faces that the options ask for */
    bool renewed;          /* `view` is from the latest frame */
    spf_priority priority; /* set by the caller */
    spf_rect box;
    spf_view view;
    spf_patch in_frame; /* of `box`, when `view` was cut */
    double seen_at, detected_at;
    int detections;   /* runs of the detector for it, counted up to a few */
    float confidence; /* its mean over the latest, with 0 for each that failed */
} spf_track;

enum { SPF_SCENE_WIDTH = 64, SPF_SCENE_HEIGHT = 48 };

/* Starts as all zero but for `find` and `linger`. */
typedef struct spf_follower {
    spf_find_options find;
    double linger; /* seconds for which a track that is not seen can resume */
    spf_track tracks[SPF_MAX_TRACKS];
    size_t count;
    uint64_t last_id;

    bool has_scanned;
    double scanned_at, retried_at, scan_period;
    uint8_t scene[SPF_SCENE_HEIGHT * SPF_SCENE_WIDTH]; /* the frame then, averaged down */
} spf_follower;

/* Brings the tracks up to a frame. */
spf_status spf_follower_step(spf_follower *follower, spf_input_frame *frame, double now);

/* Whether the detector has been sure or steady enough that this is a face and not clutter. */
bool spf_track_is_sure(const spf_track *track, const spf_follower *follower);

/* NULL if that track has been dropped. */
const spf_track *spf_follower_find(const spf_follower *follower, uint64_t id);

/* Drops all tracks. */
void spf_follower_clear(spf_follower *follower);

/* Whether two boxes lie too close to be two faces. */
bool spf_same_spot(spf_rect a, spf_rect b);

#endif
