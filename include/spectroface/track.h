/* Faces in video: who arrives and who leaves, and which frames of a person to enrol.
 *
 * Frames come from anywhere, in any pixel format; grey is the fastest. Use each object from one
 * thread at a time. */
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

/* Each visit has one SPF_ARRIVE and later one SPF_LEAVE, with the same number, verdict and name. No
 * two open visits have the same name. If somebody's name changes while they are in view, because
 * they are recognised late, enrolled, renamed or removed, one visit ends and another begins. */
typedef struct spf_event {
    spf_event_kind kind;
    int64_t visit;        /* counted from 1 */
    spf_verdict verdict;  /* SPF_MATCH only from a calibrated method, else SPF_NEAREST */
    spf_candidate person; /* all zero for SPF_UNKNOWN */
    double stranger_rate; /* of the frame that gave the match; otherwise NAN */
    spf_moment moment;    /* when they were first seen, or last seen: earlier than the event */
    double duration;      /* seconds from the first to `moment` */
    spf_box box;          /* of the face at that moment */
} spf_event;

/* The event is on loan for the call, which must not use the tracker. */
typedef void spf_event_fn(void *user, const spf_event *event);

typedef struct spf_tracker_options {
    spf_find_options find; /* default spf_find_defaults(); not SPF_FACE_DOMINANT */
    double false_match;    /* the share of strangers' visits that may get a name, however long they
                              last; default 0, for SPF_IDENTIFY_FALSE_MATCH */
    double linger;         /* seconds out of view that end a visit; default 2 */
} spf_tracker_options;

SPF_API spf_tracker_options spf_tracker_defaults(void);

typedef struct spf_tracker spf_tracker;

/* The gallery must outlive the tracker, which follows its changes. */
SPF_API spf_status spf_tracker_create(spf_tracker **out, spf_gallery *gallery,
                                      const spf_tracker_options *options, spf_event_fn *receive,
                                      void *user);

/* Gives no events: call spf_tracker_finish() first. */
SPF_API void spf_tracker_free(spf_tracker *tracker);

/* Takes the next frame, and reports what has become known. Frames may be left out. After a failure
 * the tracker can go on with another frame. */
SPF_API spf_status spf_tracker_feed(spf_tracker *tracker, const spf_image *frame,
                                    spf_moment moment);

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
