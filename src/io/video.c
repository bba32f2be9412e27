/* Reading a YUV4MPEG2 stream: a line of fields, then for each frame a line that starts with FRAME
 * and the planes. Nothing is read ahead, so that the time spent waiting belongs to one frame. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for F_SETPIPE_SZ */
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "core/util.h"
#include "io/file.h"
#include "io/video_format.h"

enum { LINE_SIZE = 1024, PIPE_BYTES = 1 << 20 };

static const double idle_seconds = 0.1;

static const char magic[] = "YUV4MPEG2", frame_mark[] = "FRAME";

struct spf_video {
    int file;
    spf_idle_fn *idle;
    void *user;
    spf_video_format format;
    bool piped, ended;
    double waited;  /* seconds, for this frame */
    int64_t frames; /* read so far */
    uint8_t *planes;
    char path[];
};

/* A process that is stopped meanwhile was not kept waiting, so no more than the timeout counts. */
static bool await_bytes(spf_video *video)
{
    struct pollfd input = {.fd = video->file, .events = POLLIN};
    gint64 start = g_get_monotonic_time();
    bool ready = poll(&input, 1, (int)(idle_seconds * 1000)) > 0;
    video->waited +=
        SPF_MIN((double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC, idle_seconds);
    return ready;
}

/* Reads `size` bytes, or fewer if the stream ends, which it notes. */
static spf_status read_some(size_t *got, spf_video *video, void *into, size_t size)
{
    for (*got = 0; *got < size && !video->ended;) {
        for (int64_t waits = 1; video->piped && !await_bytes(video); waits++)
            if (video->idle && !video->idle(video->user, (double)waits * idle_seconds))
                return SPF_FAIL(SPF_ERR_CANCELLED, "cancelled");
        ssize_t count = read(video->file, (uint8_t *)into + *got, size - *got);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return spf_fail_errno(errno);
        video->ended = count == 0;
        *got += (size_t)SPF_MAX(count, 0);
    }
    return SPF_OK;
}

static spf_status read_all(spf_video *video, void *into, size_t size)
{
    size_t got;
    SPF_TRY(read_some(&got, video, into, size));
    if (got == size)
        return SPF_OK;
    if (!video->planes)
        return SPF_FAIL(SPF_ERR_DAMAGED, "the video is truncated in its header");
    return SPF_FAIL(SPF_ERR_DAMAGED, "the video is truncated in frame %jd",
                    (intmax_t)video->frames);
}

static spf_status read_rest_of_line(char line[LINE_SIZE], spf_video *video)
{
    for (char *at = line; at < line + LINE_SIZE; at++) {
        SPF_TRY(read_all(video, at, 1));
        if (*at == '\n') {
            *at = '\0';
            return SPF_OK;
        }
    }
    return SPF_FAIL(SPF_ERR_LIMIT, "a header in the video is longer than %d bytes", LINE_SIZE);
}

static spf_status read_header(spf_video *video)
{
    char line[LINE_SIZE];
    size_t got;
    SPF_TRY(read_some(&got, video, line, strlen(magic)));
    if (got == 0)
        return SPF_FAIL(SPF_ERR_FORMAT, "the video is empty");
    if (got < strlen(magic) || memcmp(line, magic, got) != 0)
        return SPF_FAIL(SPF_ERR_FORMAT, "not YUV4MPEG2 video; \"ffmpeg -i VIDEO -pix_fmt gray -f "
                                        "yuv4mpegpipe -\" converts other kinds");
    SPF_TRY(read_rest_of_line(line, video));
    SPF_TRY(spf_video_format_parse(&video->format, line));
    video->format.info.piped = video->piped;
    video->planes = malloc(video->format.luma_bytes + video->format.other_bytes);
    return video->planes ? SPF_OK : SPF_FAIL_MEMORY();
}

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

static spf_status open_stream(spf_video *video, const char *path)
{
    /* Without O_NONBLOCK a pipe that has no writer yet would wait where `idle` cannot end it. */
    video->file = is_standard_input(path)
                      ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                      : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    struct stat info;
    if (video->file < 0 || fstat(video->file, &info) != 0)
        return spf_fail_errno(errno);
    if (isatty(video->file))
        return SPF_FAIL(SPF_ERR_ARGUMENT, "this is a terminal; pipe a video in, or name a file");
    video->piped = !S_ISREG(info.st_mode);
#ifdef F_SETPIPE_SZ
    /* Where this is granted, a whole frame passes at a time. */
    fcntl(video->file, F_SETPIPE_SZ, PIPE_BYTES);
#endif
    return read_header(video);
}

spf_status spf_video_open(spf_video **out, const char *path, spf_idle_fn *idle, void *user)
{
    SPF_REQUIRE(out);
    *out = NULL;
    SPF_REQUIRE(path);
    const char *label = is_standard_input(path) ? "standard input" : path;
    spf_video *video = malloc(sizeof *video + strlen(label) + 1);
    if (!video)
        return SPF_FAIL_MEMORY();
    *video = (spf_video){.idle = idle, .user = user};
    memcpy(video->path, label, strlen(label) + 1);
    spf_status status = spf_blame(label, open_stream(video, path));
    if (status == SPF_OK)
        *out = video;
    else
        spf_video_close(video);
    return status;
}

void spf_video_close(spf_video *video)
{
    if (!video)
        return;
    if (video->file >= 0)
        close(video->file);
    free(video->planes);
    free(video);
}

bool spf_is_video(const char *path)
{
    if (!path || is_standard_input(path))
        return path;
    const char *dot = strrchr(path, '.');
    if (dot && strcasecmp(dot, ".y4m") == 0)
        return true;
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode))
        return false;
    char head[sizeof magic - 1];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool same =
        read(file, head, sizeof head) == sizeof head && memcmp(head, magic, sizeof head) == 0;
    close(file);
    return same;
}

spf_video_info spf_video_describe(const spf_video *video)
{
    return video ? video->format.info : (spf_video_info){0};
}

static spf_status read_planes(spf_video *video)
{
    size_t luma = video->format.luma_bytes, others = video->format.other_bytes;
    if (video->piped || others == 0)
        return read_all(video, video->planes, luma + others);
    /* A file's colour is skipped, but for the last byte, which shows that it is all there. */
    SPF_TRY(read_all(video, video->planes, luma));
    if (lseek(video->file, (off_t)others - 1, SEEK_CUR) < 0)
        return spf_fail_errno(errno);
    return read_all(video, video->planes + luma, 1);
}

static spf_status read_frame(spf_video_frame *out, spf_video *video)
{
    video->waited = 0;
    char line[LINE_SIZE];
    size_t got;
    SPF_TRY(read_some(&got, video, line, strlen(frame_mark)));
    if (got == 0)
        return SPF_OK;
    if (memcmp(line, frame_mark, got) != 0)
        return SPF_FAIL(SPF_ERR_DAMAGED, "frame %jd is not where the video's header puts it",
                        (intmax_t)video->frames);
    SPF_TRY(read_rest_of_line(line, video));
    SPF_TRY(read_planes(video));
    spf_video_format_to_grey(video->planes, &video->format);
    spf_video_info info = video->format.info;
    *out = (spf_video_frame){{video->planes, info.width, info.height, info.width, SPF_PIXEL_GREY},
                             video->frames,
                             (double)video->frames / info.rate,
                             video->waited};
    video->frames++;
    return SPF_OK;
}

spf_status spf_video_read(spf_video_frame *out, spf_video *video)
{
    SPF_REQUIRE(out);
    *out = (spf_video_frame){0};
    SPF_REQUIRE(video);
    return spf_blame(video->path, read_frame(out, video));
}
