/* Real people who pass a tracker, for the sections `visits` and `watch`. */
#ifndef SPF_BENCH_VISITORS_H
#define SPF_BENCH_VISITORS_H

#include "corpus.h"

/* The recognisers that can run here, ending with NULL. */
const char *const *bench_recognisers(void);

/* One person's frames, in colour. */
typedef struct bench_reel {
    const char *name;
    size_t count, capacity;
    spf_photo *frames;
} bench_reel;

void bench_reel_add_photo(bench_reel *reel, const char *path);

/* Adds every frame of a video, and gives their rate. */
double bench_reel_add_video(bench_reel *reel, const char *path);
void bench_reel_clear(bench_reel *reel);

/* A frame's largest face, as the detector of that method finds it; NULL for none. */
spf_face *bench_find_face(spf_image frame, const char *method);

/* Enrols that face, and tells whether there was one that is good enough. */
bool bench_enroll_frame(spf_gallery *gallery, const char *name, spf_image frame,
                        const char *method);

/* A tracker, and the arrivals that it has reported. */
typedef struct bench_door {
    spf_tracker *tracker;
    double seconds;
    const char *truth; /* who is in view */
    size_t arrivals, named, misnamed, spoofs;
} bench_door;

/* The door must not move while its tracker lives. */
void bench_door_open(bench_door *door, spf_gallery *gallery, const spf_tracker_options *options);

/* Zeroes the counts. */
void bench_door_expect(bench_door *door, const char *name);

/* Feeds a frame, after which `seconds` pass. */
void bench_door_show(bench_door *door, spf_image frame, double seconds);

/* A whole visit: `count` of the reel's frames from `first` on, going round, each fed twice and for
 * 0.4 seconds in all. */
void bench_door_visit(bench_door *door, const bench_reel *reel, size_t first, size_t count);

#endif
