/* One connection to a source, giving packets. Messages leave the source's name to the caller. */
#ifndef SPF_IO_VIDEO_DEMUX_H
#define SPF_IO_VIDEO_DEMUX_H

#include "io/video/libav.h"
#include "io/video/source.h"

/* Called at least ten times a second while waiting for the source. Returns false to give up, which
 * gives SPF_ERR_CANCELLED. */
typedef bool spf_wait_fn(void *user);

typedef struct spf_demuxer {
    spf_source_kind kind;
    spf_wait_fn *keep_waiting;
    void *user;

    AVFormatContext *format;
    AVIOContext *io; /* for a file or pipe, with `file` */
    int file;
    bool piped, gave_up;
    int read_error;     /* an errno value from `file` */
    int64_t bytes_read; /* from `file` */
    int64_t packet_end; /* the offset after the last whole packet */
    double time_read;   /* seconds: the latest end of any packet */
} spf_demuxer;

/* Set the first three fields and zero the rest. Close it also after a failure. */
spf_status spf_demuxer_open(spf_demuxer *demuxer, const char *source);
void spf_demuxer_close(spf_demuxer *demuxer);

/* The next packet of any stream. SPF_ERR_DAMAGED: the source is truncated or broken. */
spf_status spf_demuxer_read(AVPacket *out, bool *ended, spf_demuxer *demuxer);

#endif
