/* The time of each frame, and how far a reader is behind a live stream. It reads no clock. */
#ifndef SPF_IO_VIDEO_CLOCK_H
#define SPF_IO_VIDEO_CLOCK_H

#include <spectroface/base.h>

/* Starts as all zero but for `camera`. */
typedef struct spf_video_clock {
    bool camera; /* the stream is surely live; a pipe may carry a film */
    int64_t frames;
    double seconds;  /* of the latest frame, from the first */
    double origin;   /* the timestamp that stands for 0 seconds; NAN until one has come */
    double read_at;  /* the reader's time at the latest frame */
    double lag;      /* seconds behind the stream; negative when ahead of real time */
    double taken_at; /* `seconds` of the latest frame that was not dropped */
} spf_video_clock;

/* A frame as it arrived. All are in seconds. */
typedef struct spf_arrival {
    double timestamp; /* NAN for none */
    double period;    /* between frames, as the stream states it */
    double now;       /* on the reader's monotonic clock */
    double waited;    /* for the stream, since the frame before */
    bool reconnected; /* so its timestamps start anew */
} spf_arrival;

void spf_video_clock_advance(spf_video_clock *clock, spf_arrival frame);

/* Whether to leave the latest frame out in order to catch up. */
bool spf_video_clock_drops(spf_video_clock *clock);

#endif
