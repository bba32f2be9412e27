/* Reading YUV4MPEG2, the raw video that ffmpeg makes of any camera or film. Like <spectroface/io.h>
 * this is in the library spectroface_io, and a message starts with the stream's path. */
#ifndef SPECTROFACE_VIDEO_H
#define SPECTROFACE_VIDEO_H

#include <spectroface/base.h>

#define SPF_MAX_FRAME_PIXELS (8192 * 8192)

/* Use one from one thread at a time. */
typedef struct spf_video spf_video;

/* Called ten times a second while a stream sends nothing. Return false to stop waiting, which gives
 * SPF_ERR_CANCELLED. */
typedef bool spf_idle_fn(void *user, double seconds_waited);

/* Opens a file or pipe, or for "-" standard input, and reads its header. It may be grey, 4:1:1,
 * 4:2:0, 4:2:2 or 4:4:4, of 8 to 16 bits. `idle` may be NULL.
 * SPF_ERR_FORMAT: none of those. SPF_ERR_LIMIT: past SPF_MAX_FRAME_PIXELS or SPF_MAX_SIDE. */
SPF_API spf_status spf_video_open(spf_video **out, const char *path, spf_idle_fn *idle, void *user);
SPF_API void spf_video_close(spf_video *video);

/* Whether the path is "-", ends in .y4m, or is an ordinary file that starts like YUV4MPEG2. */
SPF_API bool spf_is_video(const char *path);

typedef struct spf_video_info {
    int width, height;
    double rate;         /* frames a second; 25 if the stream does not say */
    double pixel_aspect; /* a pixel's width over its height */
    bool piped;          /* not an ordinary file, so it may be live */
} spf_video_info;

SPF_API spf_video_info spf_video_describe(const spf_video *video);

typedef struct spf_video_frame {
    spf_image image; /* grey from 0 to 255, on loan until the next read; no pixels at the end */
    int64_t number;  /* from 0 */
    double seconds;  /* from the stream's start, by its frame rate */
    double waited;   /* seconds for which the stream kept the reader waiting */
} spf_video_frame;

/* SPF_ERR_DAMAGED: the stream ends within a frame, or a frame is not where it should be. After any
 * failure the stream can only be closed. */
SPF_API spf_status spf_video_read(spf_video_frame *out, spf_video *video);

#endif
