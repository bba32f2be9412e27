/* Faces in video: who arrives and who leaves, and which frames of a person to enrol.
 *
 * Frames come from anywhere, in any pixel format. The network and the liveness check want colour.
 * Use each object from one thread at a time. */
#ifndef SPECTROFACE_TRACK_H
#define SPECTROFACE_TRACK_H

#include <spectroface/search.h>

#define SPF_MAX_TRACKS 64 /* faces followed at once; further ones wait for a place */

/* When a frame was taken. Only `seconds` is read; the rest comes back in events. */
typedef struct spf_moment {
    double seconds; /* from any start; it never goes back */
    int64_t frame;
    int64_t stamp; /* such as the time of day */
} spf_moment;

typedef enum spf_event_kind { SPF_ARRIVE, SPF_LEAVE } spf_event_kind;

typedef enum spf_liveness {
    SPF_LIVE_UNCHECKED, /* turned off, no model, no colour, or cropped frames */
    SPF_LIVE_YES,
    SPF_LIVE_NO /* a print or a screen: the verdict is SPF_UNKNOWN, and the status "spoof" */
} spf_liveness;

/* What somebody who has no name should do. */
typedef enum spf_advice {
    SPF_ADVICE_NONE,
    SPF_ADVICE_COME_CLOSER,
    SPF_ADVICE_MORE_LIGHT,
    SPF_ADVICE_HOLD_STILL,
    SPF_ADVICE_UNCOVER_FACE
} spf_advice;

/* "none", "come_closer", "more_light", "hold_still" or "uncover_face"; NULL for any other value. */
SPF_API const char *spf_advice_name(spf_advice advice);

/* Each visit has one SPF_ARRIVE and later one SPF_LEAVE, with the same number, verdict, person and
 * liveness. No two open visits have the same person. If any of those changes while somebody is in
 * view, as when they are recognised late, enrolled, renamed or removed, one visit ends and another
 * begins. */
typedef struct spf_event {
    spf_event_kind kind;
    int64_t visit;        /* counted from 1 */
    spf_verdict verdict;  /* SPF_MATCH only from a calibrated method, else SPF_NEAREST */
    spf_candidate person; /* all zero for SPF_UNKNOWN */
    double stranger_rate; /* of the frame that gave the match; otherwise NAN */
    spf_moment moment;    /* when they were first seen, or last seen: earlier than the event */
    double duration;      /* seconds from the first to `moment` */
    spf_box box;          /* of the face at that moment */
    spf_liveness live;
    spf_advice advice;    /* for SPF_UNKNOWN: what was wrong with `face`, if anything */
    const spf_face *face; /* for SPF_UNKNOWN, unless a spoof: the best face so far, else NULL. Keep
                             it with spf_face_retain(). */
} spf_event;

/* "spoof", or the name of the event's verdict. */
SPF_API const char *spf_event_status(const spf_event *event);

/* The event is on loan for the call, which may use the gallery but not the tracker. */
typedef void spf_event_fn(void *user, const spf_event *event);

typedef struct spf_tracker_options {
    spf_find_options find; /* default spf_find_defaults(); not SPF_FACE_DOMINANT. The detector is
                              always the one that suits the gallery. */
    double false_match;    /* the share of strangers' visits that may get a name, however long they
                              last; default 0, for SPF_IDENTIFY_FALSE_MATCH */
    double linger;         /* seconds out of view that end a visit; default 2 */
    bool skip_liveness;    /* default false: refuse prints and screens wherever that is possible */
} spf_tracker_options;

SPF_API spf_tracker_options spf_tracker_defaults(void);

typedef struct spf_tracker spf_tracker;

/* The gallery must outlive the tracker, which follows its changes. */
SPF_API spf_status spf_tracker_create(spf_tracker **out, spf_gallery *gallery,
                                      const spf_tracker_options *options, spf_event_fn *receive,
                                      void *user);

/* Gives no events: call spf_tracker_finish() first. */
SPF_API void spf_tracker_free(spf_tracker *tracker);

/* Takes the next frame, and reports what has become known. Frames may be left out, but a gap
 * longer than `linger` ends all visits. After a failure
 * the tracker can go on with another frame. */
SPF_API spf_status spf_tracker_feed(spf_tracker *tracker, const spf_image *frame,
                                    spf_moment moment);

/* Gives the frame that is being fed in colour, on loan until the feeding call returns. */
typedef spf_status spf_colour_fn(spf_image *out, void *user);

/* The same for a decoder that has the grey plane at hand. Colour is asked for in few frames. */
SPF_API spf_status spf_tracker_feed_grey(spf_tracker *tracker, const spf_image *grey,
                                         spf_colour_fn *colour, void *user, spf_moment moment);

typedef enum spf_track_state {
    SPF_TRACK_CHECKING, /* no arrival has been reported yet */
    SPF_TRACK_NAMED,
    SPF_TRACK_UNKNOWN,
    SPF_TRACK_SPOOF
} spf_track_state;

/* "checking", "named", "unknown" or "spoof"; NULL for any other value. */
SPF_API const char *spf_track_state_name(spf_track_state state);

/* A face in the latest frame, for drawing over it. It agrees with the events so far. */
typedef struct spf_track_info {
    int64_t track; /* the same from frame to frame while the face is followed */
    int64_t visit; /* as in its events; 0 while SPF_TRACK_CHECKING */
    spf_box box;
    spf_track_state state;
    spf_verdict verdict;
    spf_candidate person; /* all zero unless SPF_TRACK_NAMED */
    spf_liveness live;
    spf_advice advice;
} spf_track_info;

/* Writes at most `capacity` of the faces in the latest frame, and returns how many it wrote. */
SPF_API size_t spf_tracker_tracks(spf_track_info *out, size_t capacity, const spf_tracker *tracker);

/* Why prints and screens would pass, such as "the frames have no colour". NULL while liveness is
 * checked, and while no face has been seen to tell by. The text is never freed. */
SPF_API const char *spf_tracker_liveness_gap(const spf_tracker *tracker);

/* For when the camera pauses: reports the arrivals that were waiting for better frames. */
SPF_API spf_status spf_tracker_settle(spf_tracker *tracker);

/* Ends all visits, also if it fails. */
SPF_API spf_status spf_tracker_finish(spf_tracker *tracker);

#define SPF_MAX_PORTRAITS 5

/* Picks the best, varied faces of the one person whom a video is about. */
typedef struct spf_picker spf_picker;

/* SPF_FACE_ALL stands for SPF_FACE_DOMINANT: frames with several comparable faces are skipped. */
SPF_API spf_status spf_picker_create(spf_picker **out, const spf_find_options *options);
SPF_API void spf_picker_free(spf_picker *picker);

/* `seconds` is as in spf_moment. */
SPF_API spf_status spf_picker_feed(spf_picker *picker, const spf_image *frame, double seconds);

/* Gives 1 to SPF_MAX_PORTRAITS faces of one person, the best first. Release *out with
 * spf_faces_clear(). SPF_ERR_FACE: there was no usable face, or no one person was seen twice as
 * long as all others. */
SPF_API spf_status spf_picker_choose(spf_faces *out, spf_picker *picker);

#endif
