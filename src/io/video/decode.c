/* The codec is opened at the first packet, without avformat_find_stream_info(), which would hold
 * back seconds of a live stream. It runs on the caller's thread, so a frame is never delayed. */
#include "io/video/decode.h"

#include <glib.h>
#include <spectroface/video.h>

#include "core/error.h"

double spf_monotonic_seconds(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

spf_status spf_frame_size_check(int width, int height)
{
    if (width <= SPF_MAX_SIDE && height <= SPF_MAX_SIDE &&
        (int64_t)width * height <= SPF_MAX_FRAME_PIXELS)
        return SPF_OK;
    return SPF_FAIL(SPF_ERR_LIMIT,
                    "frames of %d x %d pixels are past the limit of %d megapixels and %d a side",
                    width, height, SPF_MAX_FRAME_PIXELS / 1000000, SPF_MAX_SIDE);
}

/* A song's cover is a video stream too. */
static bool is_video(const AVStream *stream)
{
    return stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
           !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC);
}

spf_status spf_decoder_open(spf_decoder *decoder, const char *source, spf_source_kind kind,
                            spf_wait_fn *keep_waiting, void *user)
{
    *decoder = (spf_decoder){.demuxer = {kind, keep_waiting, .user = user}};
    SPF_TRY(spf_demuxer_open(&decoder->demuxer, source));
    const AVFormatContext *format = decoder->demuxer.format;
    for (unsigned i = 0; i < format->nb_streams; i++)
        if (is_video(format->streams[i]))
            SPF_TRY(spf_frame_size_check(format->streams[i]->codecpar->width,
                                         format->streams[i]->codecpar->height));
    decoder->packet = spf_av.av_packet_alloc();
    decoder->frame = spf_av.av_frame_alloc();
    return decoder->packet && decoder->frame ? SPF_OK : SPF_FAIL_MEMORY();
}

void spf_decoder_close(spf_decoder *decoder)
{
    if (!decoder->demuxer.keep_waiting)
        return;
    spf_av.avcodec_free_context(&decoder->codec);
    spf_av.av_packet_free(&decoder->packet);
    spf_av.av_frame_free(&decoder->frame);
    spf_demuxer_close(&decoder->demuxer);
    *decoder = (spf_decoder){0};
}

static spf_status open_codec(spf_decoder *decoder, AVStream *stream)
{
    const AVCodec *codec = spf_av.avcodec_find_decoder(stream->codecpar->codec_id);
    if (!(decoder->codec = spf_av.avcodec_alloc_context3(codec)) ||
        spf_av.avcodec_parameters_to_context(decoder->codec, stream->codecpar) < 0)
        return SPF_FAIL_MEMORY();
    decoder->codec->pkt_timebase = stream->time_base;
    decoder->codec->max_pixels = (int64_t)SPF_MAX_FRAME_PIXELS;
    if (!codec || spf_av.avcodec_open2(decoder->codec, codec, NULL) < 0)
        return SPF_FAIL(SPF_ERR_FORMAT, "FFmpeg's libraries cannot decode this %s video",
                        spf_av.avcodec_get_name(stream->codecpar->codec_id));
    decoder->stream = stream;
    return SPF_OK;
}

/* A recording may start between two key frames, so failures count only after the first frame. */
static void note_loss(spf_decoder *decoder)
{
    decoder->lost += decoder->frames > 0;
}

static spf_status send_if_ours(spf_decoder *decoder, const AVPacket *packet)
{
    AVStream *stream = decoder->demuxer.format->streams[packet->stream_index];
    if (!decoder->stream && is_video(stream))
        SPF_TRY(open_codec(decoder, stream));
    if (stream != decoder->stream || packet->size == 0)
        return SPF_OK;
    double start = spf_monotonic_seconds();
    if (spf_av.avcodec_send_packet(decoder->codec, packet) < 0) /* which decodes it at once */
        note_loss(decoder);
    decoder->busy += spf_monotonic_seconds() - start;
    return SPF_OK;
}

static spf_status send_packet(spf_decoder *decoder)
{
    bool ended;
    spf_status status = spf_demuxer_read(decoder->packet, &ended, &decoder->demuxer);
    if (!ended) {
        status = send_if_ours(decoder, decoder->packet);
        spf_av.av_packet_unref(decoder->packet);
        return status;
    }
    if (status != SPF_OK && (status != SPF_ERR_DAMAGED || !decoder->stream))
        return status;
    if (!decoder->stream)
        return SPF_FAIL(SPF_ERR_FORMAT, "there is no frame of video in it");
    decoder->ending = status;
    snprintf(decoder->ending_message, sizeof decoder->ending_message, "%s", spf_last_error());
    spf_av.avcodec_send_packet(decoder->codec, NULL);
    return SPF_OK;
}

static spf_status tell_ending(const spf_decoder *decoder)
{
    if (decoder->ending != SPF_OK)
        return SPF_FAIL(decoder->ending, "%s in frame %jd", decoder->ending_message,
                        (intmax_t)decoder->frames);
    if (decoder->frames == 0)
        return SPF_FAIL(SPF_ERR_DAMAGED, "the video is damaged: no frame can be decoded");
    if (decoder->lost > 0)
        return SPF_FAIL(SPF_ERR_DAMAGED, "the video is damaged: %jd frames could not be decoded",
                        (intmax_t)decoder->lost);
    return SPF_OK;
}

/* Compressed colour has the limited range unless it says otherwise. Raw frames come from all sorts
 * of programs, so their grey is taken as it is. */
static void assume_range(spf_decoder *decoder)
{
    AVFrame *frame = decoder->frame;
    if (frame->color_range == AVCOL_RANGE_UNSPECIFIED &&
        decoder->codec->codec_id != AV_CODEC_ID_RAWVIDEO &&
        spf_av.av_pix_fmt_desc_get(frame->format)->nb_components >= 3)
        frame->color_range = AVCOL_RANGE_MPEG;
}

spf_status spf_decoder_read(bool *ended, spf_decoder *decoder)
{
    decoder->busy = 0;
    for (*ended = false;;) {
        int code = decoder->stream ? spf_av.avcodec_receive_frame(decoder->codec, decoder->frame)
                                   : AVERROR(EAGAIN);
        if (code == 0) {
            assume_range(decoder);
            decoder->frames++;
            return SPF_OK;
        }
        *ended = code == AVERROR_EOF;
        if (*ended)
            return tell_ending(decoder);
        if (code == AVERROR(ENOMEM))
            return SPF_FAIL_MEMORY();
        if (code == AVERROR(EAGAIN))
            SPF_TRY(send_packet(decoder));
        else
            note_loss(decoder);
    }
}

double spf_decoder_time(const spf_decoder *decoder)
{
    int64_t time = decoder->frame->best_effort_timestamp;
    bool invented = decoder->demuxer.format->iformat->flags & AVFMT_NOTIMESTAMPS;
    return time == AV_NOPTS_VALUE || invented ? NAN
                                              : (double)time * av_q2d(decoder->stream->time_base);
}

double spf_decoder_rate(const spf_decoder *decoder)
{
    AVRational rates[] = {decoder->codec->framerate, decoder->stream->avg_frame_rate};
    for (size_t i = 0; i < 2; i++)
        if (rates[i].num > 0 && rates[i].den > 0)
            return av_q2d(rates[i]);
    return SPF_USUAL_RATE;
}

static const void *display_matrix(const AVStream *stream)
{
#if SPF_AV_HAS_CODED_SIDE_DATA
    const AVPacketSideData *side = spf_av.av_packet_side_data_get(
        stream->codecpar->coded_side_data, stream->codecpar->nb_coded_side_data,
        AV_PKT_DATA_DISPLAYMATRIX);
    return side ? side->data : NULL;
#else
    return spf_av.av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
}

int spf_decoder_turns(const spf_decoder *decoder)
{
    const int32_t *matrix = display_matrix(decoder->stream);
    double anticlockwise = matrix ? spf_av.av_display_rotation_get(matrix) : 0;
    return isfinite(anticlockwise) ? (int)(lrint(-anticlockwise / 90) + 4) % 4 : 0;
}

double spf_decoder_aspect(const spf_decoder *decoder)
{
    AVRational aspect = spf_av.av_guess_sample_aspect_ratio(decoder->demuxer.format,
                                                            decoder->stream, decoder->frame);
    return aspect.num > 0 ? av_q2d(aspect) : 1;
}
