/* FFmpeg's libraries. Loading them takes about 50 ms, so that waits until a video is opened. */
#ifndef SPF_IO_VIDEO_LIBAV_H
#define SPF_IO_VIDEO_LIBAV_H

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/display.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
#include <spectroface/base.h>

/* FFmpeg 6.1 moved a stream's side data. */
#define SPF_AV_HAS_CODED_SIDE_DATA (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 30, 100))
#if SPF_AV_HAS_CODED_SIDE_DATA
#define SPF_AV_SIDE_DATA_CALL(X) X(av_packet_side_data_get)
#else
#define SPF_AV_SIDE_DATA_CALL(X) X(av_stream_get_side_data)
#endif

/* In libavformat and the libraries that it links. */
#define SPF_AVFORMAT_CALLS(X)                                                                      \
    SPF_AV_SIDE_DATA_CALL(X)                                                                       \
    X(av_dict_free)                                                                                \
    X(av_dict_set)                                                                                 \
    X(av_display_rotation_get)                                                                     \
    X(av_find_input_format)                                                                        \
    X(av_frame_alloc)                                                                              \
    X(av_frame_free)                                                                               \
    X(av_free)                                                                                     \
    X(av_guess_sample_aspect_ratio)                                                                \
    X(av_log_set_level)                                                                            \
    X(av_malloc)                                                                                   \
    X(av_packet_alloc)                                                                             \
    X(av_packet_free)                                                                              \
    X(av_packet_unref)                                                                             \
    X(av_pix_fmt_desc_get)                                                                         \
    X(av_read_frame)                                                                               \
    X(av_strerror)                                                                                 \
    X(avcodec_alloc_context3)                                                                      \
    X(avcodec_find_decoder)                                                                        \
    X(avcodec_free_context)                                                                        \
    X(avcodec_get_name)                                                                            \
    X(avcodec_open2)                                                                               \
    X(avcodec_parameters_to_context)                                                               \
    X(avcodec_receive_frame)                                                                       \
    X(avcodec_send_packet)                                                                         \
    X(avformat_alloc_context)                                                                      \
    X(avformat_close_input)                                                                        \
    X(avformat_open_input)                                                                         \
    X(avio_alloc_context)                                                                          \
    X(avio_context_free)                                                                           \
    X(avio_seek)

#define SPF_SWSCALE_CALLS(X)                                                                       \
    X(sws_freeContext)                                                                             \
    X(sws_getCoefficients)                                                                         \
    X(sws_getContext)                                                                              \
    X(sws_scale)                                                                                   \
    X(sws_setColorspaceDetails)

typedef struct spf_libav {
#define SPF_DECLARE(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
    SPF_AVFORMAT_CALLS(SPF_DECLARE)
    SPF_SWSCALE_CALLS(SPF_DECLARE)
#undef SPF_DECLARE
} spf_libav;

/* Valid for the life of the process once spf_libav_load() has succeeded. */
extern spf_libav spf_av;

spf_status spf_libav_load(void);

/* Adds libavdevice, which only webcams need and which takes longer still. */
spf_status spf_libav_load_devices(void);

#endif
