/* libavformat may open only what the user named. A file or pipe is read through our own descriptor,
 * with every protocol turned off and only self-contained formats allowed, so that a playlist or a
 * reference inside a file leads nowhere. RTSP runs over one TCP connection, and cannot redirect. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for F_SETPIPE_SZ */
#include "io/video/demux.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "io/file.h"

enum { BUFFER_BYTES = 1 << 15, PIPE_BYTES = 1 << 20, POLL_MILLISECONDS = 100 };

/* A webcam cannot be polled through libavdevice, so it is asked this often. */
enum { WEBCAM_MILLISECONDS = 5 };

static const char containers[] = "yuv4mpegpipe,mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,nut,mxf,"
                                 "ivf,gif,h264,hevc,m4v,mpegvideo,mjpeg,mpjpeg,jpeg_pipe";

/* Seconds by which a file may fall short of the length that its header states. */
static const double length_tolerance = 1;

static bool may_wait(spf_demuxer *demuxer)
{
    demuxer->gave_up = demuxer->gave_up || !demuxer->keep_waiting(demuxer->user);
    return !demuxer->gave_up;
}

/* libavformat first calls this from within its first connection. Emptying the list of protocols
 * then is the only way to stop the RTSP demuxer from following a redirection. */
static int interrupts_rtsp(void *opaque)
{
    spf_demuxer *demuxer = opaque;
    if (demuxer->format && demuxer->format->protocol_whitelist)
        demuxer->format->protocol_whitelist[0] = '\0';
    return !may_wait(demuxer);
}

static int read_file(void *opaque, uint8_t *into, int size)
{
    spf_demuxer *demuxer = opaque;
    for (;;) {
        struct pollfd input = {.fd = demuxer->file, .events = POLLIN};
        while (demuxer->piped && poll(&input, 1, demuxer->gave_up ? 0 : POLL_MILLISECONDS) <= 0)
            if (!may_wait(demuxer))
                return AVERROR_EXIT;
        ssize_t count = read(demuxer->file, into, (size_t)size);
        if (count >= 0) {
            demuxer->bytes_read += count;
            return count ? (int)count : AVERROR_EOF;
        }
        if (errno != EINTR && errno != EAGAIN)
            return AVERROR(demuxer->read_error = errno);
    }
}

static int64_t seek_file(void *opaque, int64_t offset, int whence)
{
    const spf_demuxer *demuxer = opaque;
    struct stat info;
    if (whence & AVSEEK_SIZE)
        return fstat(demuxer->file, &info) == 0 ? info.st_size : AVERROR(errno);
    off_t place = lseek(demuxer->file, (off_t)offset, whence & ~AVSEEK_FORCE);
    return place >= 0 ? place : AVERROR(errno);
}

static spf_status open_file(spf_demuxer *demuxer, const char *path)
{
    /* Without O_NONBLOCK a pipe that has no writer yet would wait where nothing can end it. */
    demuxer->file = demuxer->kind == SPF_SOURCE_STANDARD_INPUT
                        ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                        : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    struct stat info;
    if (demuxer->file < 0 || fstat(demuxer->file, &info) != 0)
        return spf_fail_errno(errno);
    if (isatty(demuxer->file))
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "this is a terminal; name a camera or a file, or pipe a video in");
    demuxer->piped = !S_ISREG(info.st_mode);
    fcntl(demuxer->file, F_SETPIPE_SZ, PIPE_BYTES); /* if granted, a frame passes at a time */

    uint8_t *buffer = spf_av.av_malloc(BUFFER_BYTES);
    demuxer->io = buffer ? spf_av.avio_alloc_context(buffer, BUFFER_BYTES, 0, demuxer, read_file,
                                                     NULL, demuxer->piped ? NULL : seek_file)
                         : NULL;
    if (demuxer->io)
        return SPF_OK;
    spf_av.av_free(buffer);
    return SPF_FAIL_MEMORY();
}

/* The failures that are the same for opening and reading; SPF_OK for any other. */
static spf_status common_failure(const spf_demuxer *demuxer, int code)
{
    if (demuxer->gave_up)
        return SPF_FAIL(SPF_ERR_CANCELLED, "cancelled");
    if (demuxer->read_error)
        return spf_fail_errno(demuxer->read_error);
    if (!spf_source_is_camera(demuxer->kind))
        return SPF_OK;
    if (code == AVERROR_HTTP_UNAUTHORIZED)
        return SPF_FAIL(SPF_ERR_IO, "the camera refuses the user name or password");
    if (code == AVERROR_EOF)
        return SPF_FAIL(SPF_ERR_IO, "the camera closed the connection");
    char words[AV_ERROR_MAX_STRING_SIZE];
    spf_av.av_strerror(code, words, sizeof words);
    return SPF_FAIL(SPF_ERR_IO, "cannot read the camera: %s", words);
}

static spf_status open_failure(const spf_demuxer *demuxer, int code, bool redirected)
{
    if (redirected)
        return SPF_FAIL(SPF_ERR_IO, "the camera redirects to another address; name that one");
    SPF_TRY(common_failure(demuxer, code));
    if (demuxer->bytes_read == 0)
        return SPF_FAIL(SPF_ERR_FORMAT, "the video is empty");
    return SPF_FAIL(SPF_ERR_FORMAT, "not a video, or its header is damaged or missing; playlists "
                                    "are not followed");
}

/* `options` holds keys and values in turn, and ends with NULL. */
static spf_status open_format(spf_demuxer *demuxer, const char *address, const char *format_name,
                              const char *const *options)
{
    AVDictionary *dictionary = NULL;
    bool complete = true;
    for (; *options; options += 2)
        complete &= spf_av.av_dict_set(&dictionary, options[0], options[1], 0) >= 0;
    if (!complete || !(demuxer->format = spf_av.avformat_alloc_context())) {
        spf_av.av_dict_free(&dictionary);
        return SPF_FAIL_MEMORY();
    }
    demuxer->format->pb = demuxer->io;
    if (demuxer->kind == SPF_SOURCE_RTSP)
        demuxer->format->interrupt_callback = (AVIOInterruptCB){interrupts_rtsp, demuxer};
    if (demuxer->kind == SPF_SOURCE_WEBCAM)
        demuxer->format->flags |= AVFMT_FLAG_NONBLOCK;
    int code = spf_av.avformat_open_input(
        &demuxer->format, address, format_name ? spf_av.av_find_input_format(format_name) : NULL,
        &dictionary);
    spf_av.av_dict_free(&dictionary);
    /* A protocol that is not on the list gives EINVAL. */
    bool redirected = demuxer->kind == SPF_SOURCE_RTSP && code == AVERROR(EINVAL);
    return code < 0 ? open_failure(demuxer, code, redirected) : SPF_OK;
}

static int64_t offset_of(const spf_demuxer *demuxer)
{
    return demuxer->io ? spf_av.avio_seek(demuxer->io, 0, SEEK_CUR) : 0;
}

spf_status spf_demuxer_open(spf_demuxer *demuxer, const char *source)
{
    demuxer->file = -1;
    demuxer->piped = true;
    switch (demuxer->kind) {
    case SPF_SOURCE_OTHER_ADDRESS:
        return SPF_FAIL(SPF_ERR_ARGUMENT, "an address must start with rtsp:// or rtsps://; ffmpeg "
                                          "can pipe in other kinds");
    case SPF_SOURCE_RTSP:
        return open_format(demuxer, source, "rtsp",
                           (const char *[]){"protocol_whitelist", "tcp,tls", "rtsp_transport",
                                            "tcp", "allowed_media_types", "video", NULL});
    case SPF_SOURCE_WEBCAM:
        SPF_TRY(spf_libav_load_devices());
        return open_format(demuxer, source, "v4l2",
                           (const char *[]){"video_size", "640x480", NULL});
    default:
        SPF_TRY(open_file(demuxer, source));
        SPF_TRY(open_format(
            demuxer, "", NULL,
            (const char *[]){"protocol_whitelist", "none", "format_whitelist", containers, NULL}));
        demuxer->packet_end = offset_of(demuxer);
        return SPF_OK;
    }
}

void spf_demuxer_close(spf_demuxer *demuxer)
{
    if (demuxer->format)
        spf_av.avformat_close_input(&demuxer->format);
    if (demuxer->io) {
        spf_av.av_free(demuxer->io->buffer);
        spf_av.avio_context_free(&demuxer->io);
    }
    if (demuxer->file >= 0)
        close(demuxer->file);
    demuxer->file = -1;
}

/* libavformat reports a cut in these formats as an ordinary end. */
static bool is_truncated(const spf_demuxer *demuxer)
{
    const AVFormatContext *format = demuxer->format;
    if (strcmp(format->iformat->name, "yuv4mpegpipe") == 0)
        return offset_of(demuxer) > demuxer->packet_end;
    return format->duration > 0 &&
           demuxer->time_read + length_tolerance < (double)format->duration / AV_TIME_BASE;
}

static void note_packet(spf_demuxer *demuxer, const AVPacket *packet)
{
    demuxer->packet_end = offset_of(demuxer);
    int64_t start = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
    double unit = av_q2d(demuxer->format->streams[packet->stream_index]->time_base);
    if (start != AV_NOPTS_VALUE)
        demuxer->time_read =
            fmax(demuxer->time_read, ((double)start + (double)packet->duration) * unit);
}

spf_status spf_demuxer_read(AVPacket *out, bool *ended, spf_demuxer *demuxer)
{
    int code;
    while ((code = spf_av.av_read_frame(demuxer->format, out)) == AVERROR(EAGAIN) &&
           may_wait(demuxer))
        poll(NULL, 0, demuxer->kind == SPF_SOURCE_WEBCAM ? WEBCAM_MILLISECONDS : 0);
    *ended = code < 0;
    if (code >= 0) {
        note_packet(demuxer, out);
        return SPF_OK;
    }
    SPF_TRY(common_failure(demuxer, code));
    if (code == AVERROR_EOF && !is_truncated(demuxer))
        return SPF_OK;
    return SPF_FAIL(SPF_ERR_DAMAGED, "the video is %s",
                    demuxer->io->eof_reached ? "truncated" : "damaged");
}
