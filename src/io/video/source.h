/* What a video's source is, and how to name it without its password. */
#ifndef SPF_IO_VIDEO_SOURCE_H
#define SPF_IO_VIDEO_SOURCE_H

#include <spectroface/base.h>

typedef enum spf_source_kind {
    SPF_SOURCE_FILE, /* or a pipe */
    SPF_SOURCE_STANDARD_INPUT,
    SPF_SOURCE_WEBCAM,
    SPF_SOURCE_RTSP,
    SPF_SOURCE_OTHER_ADDRESS /* which we do not open */
} spf_source_kind;

spf_source_kind spf_source_kind_of(const char *source);

static inline bool spf_source_is_camera(spf_source_kind kind)
{
    return kind == SPF_SOURCE_WEBCAM || kind == SPF_SOURCE_RTSP;
}

#endif
