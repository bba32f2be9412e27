/* Reading video through FFmpeg's libraries, which are loaded when the first video is opened. Like
 * <spectroface/io.h> this is in the library spectroface_io. A message starts with the source, and
 * never shows its password; for that, FFmpeg's own log is turned off in the whole process. */
#ifndef SPECTROFACE_VIDEO_H
#define SPECTROFACE_VIDEO_H

#include <spectroface/track.h>

#define SPF_MAX_FRAME_PIXELS (8192 * 8192)

/* Use one from one thread at a time. */
typedef struct spf_video spf_video;

/* Called about ten times a second while a source sends nothing. Return false to stop waiting, which
 * gives SPF_ERR_CANCELLED. */
typedef bool spf_idle_fn(void *user, double seconds_waited);

/* Called when a live source stalls or is lost, and with `working` when it sends frames again. */
typedef void spf_notice_fn(void *user, bool working, const char *message);

typedef struct spf_video_options {
    spf_idle_fn *idle;     /* may be NULL */
    spf_notice_fn *notice; /* may be NULL */
    void *user;            /* passed to both */
    int64_t start;  /* when a recording began, in microseconds since 1970; default 0, for unknown.
                       With it, no source counts as live. */
    double stall;   /* seconds without a frame after which a live source has stalled; default 5 */
    bool reconnect; /* open a camera again when it stalls or is lost, for ever; default true */
    bool await_camera; /* connect at the first read, and keep trying; default false */
} spf_video_options;

SPF_API spf_video_options spf_video_defaults(void);

/* Opens a video file, a pipe, "-" for standard input, a webcam such as /dev/video0, or an rtsp://
 * or rtsps:// address. Playlists and redirections are refused, so nothing else is ever opened.
 * SPF_ERR_FORMAT: no video. SPF_ERR_LIMIT: past SPF_MAX_FRAME_PIXELS or SPF_MAX_SIDE.
 * SPF_ERR_IO: the camera cannot be reached, or FFmpeg's libraries are missing. */
SPF_API spf_status spf_video_open_with(spf_video **out, const char *source,
                                       const spf_video_options *options);

/* The same with the default options, but without reconnecting. `idle` may be NULL. */
SPF_API spf_status spf_video_open(spf_video **out, const char *source, spf_idle_fn *idle,
                                  void *user);
SPF_API void spf_video_close(spf_video *video);

/* Whether this is "-", a camera, or a file that is named like a video or starts like YUV4MPEG2. */
SPF_API bool spf_is_video(const char *source);

#define SPF_VIDEO_LABEL_SIZE 512 /* bytes, with the final NUL */

/* Names a source for messages and logs. Of an address only the scheme and the host are kept. */
SPF_API void spf_video_label(char out[SPF_VIDEO_LABEL_SIZE], const char *source);

typedef struct spf_video_info {
    int width, height;   /* of the latest frame; 0 if a camera has sent none yet */
    double rate;         /* frames a second; 25 if the stream does not say */
    double pixel_aspect; /* a pixel's width over its height; oblong ones are made square */
    bool piped;          /* not an ordinary file */
    bool live;           /* piped, and no `start` was given */
    int64_t dropped;     /* frames that spf_video_track() has left out to keep up */
    bool camera;         /* a webcam or an address, which never ends */
    const char *label;   /* from spf_video_label(), on loan */
} spf_video_info;

SPF_API spf_video_info spf_video_describe(const spf_video *video);

typedef struct spf_video_frame {
    spf_image image; /* upright and grey, on loan until the next read; no pixels at the end */
    int64_t number;  /* from 0 */
    double seconds;  /* from the first frame, by the stream's timestamps; it never goes back */
    double waited;   /* seconds for which the stream kept the reader waiting */
    int64_t stamp;   /* when it was taken, in microseconds since 1970: by the clock if the source is
                        live, else from `start`; 0 if that is unknown */
} spf_video_frame;

/* SPF_ERR_DAMAGED: a recording is truncated or cannot be decoded. After any failure the video can
 * only be closed. */
SPF_API spf_status spf_video_read(spf_video_frame *out, spf_video *video);

/* The latest frame in colour, on loan until the next read. It is converted only when asked for. A
 * grey video gives its grey frame. */
SPF_API spf_status spf_video_colour(spf_image *out, spf_video *video);

/* Reads the next frame and feeds it to the tracker, whose events then carry the frame's `stamp`.
 * Call it until *out has no pixels, then spf_tracker_finish(). Frames of a live source are dropped
 * while the caller is behind it; a pause settles the tracker and a stall ends its visits.
 * If it fails while *out has pixels, the tracker failed, and the next frame may be tried. */
SPF_API spf_status spf_video_track(spf_video_frame *out, spf_video *video, spf_tracker *tracker);

#endif
