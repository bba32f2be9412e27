/* What a YUV4MPEG2 header says, and what that means for the frames. */
#ifndef SPF_IO_VIDEO_FORMAT_H
#define SPF_IO_VIDEO_FORMAT_H

#include <spectroface/video.h>

typedef struct spf_video_format {
    spf_video_info info;
    int depth;    /* bits a sample; above 8, each takes two bytes, the low one first */
    bool limited; /* black is 16 and white 235 */
    size_t luma_bytes, other_bytes; /* of a frame, in that order */
} spf_video_format;

/* Reads the fields that follow "YUV4MPEG2" on a stream's first line, and overwrites them. */
spf_status spf_video_format_parse(spf_video_format *out, char *fields);

/* Turns a frame's luma into one byte a pixel from 0 to 255, in place. */
void spf_video_format_to_grey(uint8_t *luma, const spf_video_format *format);

#endif
