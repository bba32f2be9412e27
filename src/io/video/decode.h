/* Decoding the first video stream of one connection. */
#ifndef SPF_IO_VIDEO_DECODE_H
#define SPF_IO_VIDEO_DECODE_H

#include "io/video/demux.h"

enum { SPF_USUAL_RATE = 25 }; /* frames a second, for a stream that does not say */

typedef struct spf_decoder {
    spf_demuxer demuxer;
    AVStream *stream; /* NULL until its first packet */
    AVCodecContext *codec;
    AVPacket *packet;
    AVFrame *frame; /* the latest */
    int64_t frames; /* decoded */
    int64_t lost;   /* packets after the first frame that could not be decoded */
    double busy;    /* seconds that the latest read spent in the codec */

    /* How the packets ended. That is told after the frames that the codec still holds. */
    spf_status ending;
    char ending_message[SPF_ERROR_SIZE];
} spf_decoder;

/* Close it also after a failure. */
spf_status spf_decoder_open(spf_decoder *decoder, const char *source, spf_source_kind kind,
                            spf_wait_fn *keep_waiting, void *user);
void spf_decoder_close(spf_decoder *decoder);

/* Replaces decoder->frame, unless the stream has ended. */
spf_status spf_decoder_read(bool *ended, spf_decoder *decoder);

/* Of the latest frame: its timestamp in seconds or NAN, the stream's frames a second, the quarter
 * turns clockwise that make it upright, and a pixel's width over its height. */
double spf_decoder_time(const spf_decoder *decoder);
double spf_decoder_rate(const spf_decoder *decoder);
int spf_decoder_turns(const spf_decoder *decoder);
double spf_decoder_aspect(const spf_decoder *decoder);

double spf_monotonic_seconds(void);

/* SPF_ERR_LIMIT if frames of this size are too large. */
spf_status spf_frame_size_check(int width, int height);

#endif
