/* The public video: one stream of frames over as many connections as it takes. */
#include <glib.h>
#include <spectroface/video.h>

#include "core/error.h"
#include "io/file.h"
#include "io/video/clock.h"
#include "io/video/convert.h"
#include "io/video/decode.h"

/* Seconds between calls of `idle`, and beyond two frames' time after which a source has paused. */
static const double idle_period = 0.1, pause_length = 0.5;

/* Seconds before the next try to connect. They double from the first to the second. */
static const double shortest_backoff = 0.25, longest_backoff = 4;

/* A camera that has answered gets this many times `stall` to reach its first key frame. */
static const double key_frame_allowance = 6;

struct spf_video {
    spf_video_options options;
    spf_source_kind kind;
    spf_video_info info;
    spf_decoder decoder;
    spf_video_clock clock;
    spf_converter to_grey, to_colour;
    spf_frame_shape shape;
    spf_video_frame frame; /* the latest, without its image */
    spf_image colour;      /* no pixels until it is asked for */
    bool unread;           /* the first frame is decoded on opening */
    bool down;             /* a stall or loss has been reported */

    /* Waiting for the next frame, in seconds. */
    double checked_at, waited, waited_at_connection, next_idle;
    spf_tracker *tracker; /* during spf_video_track() */
    bool cancelled;       /* by `idle` */

    char label[SPF_VIDEO_LABEL_SIZE];
    char source[];
};

spf_video_options spf_video_defaults(void)
{
    return (spf_video_options){.stall = 5, .reconnect = true};
}

static void notify(spf_video *video, bool working, const char *what, const char *next)
{
    video->down = !working;
    g_autofree char *message = g_strdup_printf("%s: %s%s", video->label, what, next);
    if (video->options.notice)
        video->options.notice(video->options.user, working, message);
}

/* Nobody can tell who is still there, so the visits end. Here and in idle(), a failure of the
 * tracker must not end the video; one that lasts shows at the next frame. */
static void go_down(spf_video *video, const char *next)
{
    if (video->down)
        return;
    notify(video, false, spf_last_error(), next);
    if (video->tracker)
        spf_tracker_finish(video->tracker);
}

/* A process that is suspended meanwhile was not kept waiting, so a long step counts as a short one.
 */
static void count_waiting(spf_video *video)
{
    double now = spf_monotonic_seconds();
    video->waited += fmin(now - video->checked_at, 1.25 * idle_period);
    video->checked_at = now;
}

static void idle(spf_video *video)
{
    count_waiting(video);
    if (video->cancelled || video->waited < video->next_idle)
        return;
    video->next_idle = video->waited + 0.9 * idle_period;
    const spf_video_options *options = &video->options;
    video->cancelled = options->idle && !options->idle(options->user, video->waited);
    if (video->tracker && video->info.live && !video->down &&
        video->waited >= pause_length + 2 / video->info.rate)
        spf_tracker_settle(video->tracker);
}

static spf_status fail_stalled(const spf_video *video)
{
    return SPF_FAIL(SPF_ERR_IO, "no frame has come for %.0f seconds",
                    ceil(video->waited - video->waited_at_connection - idle_period));
}

static bool has_stalled(const spf_video *video)
{
    bool starting = video->decoder.stream && video->decoder.frames == 0;
    double limit = video->options.stall * (starting ? key_frame_allowance : 1);
    return video->waited - video->waited_at_connection >= limit + 2 / video->info.rate;
}

/* A camera that stalls is given up, to be opened again. A pipe can only be waited for. */
static bool keep_waiting(void *user)
{
    spf_video *video = user;
    idle(video);
    if (video->cancelled || !has_stalled(video))
        return !video->cancelled;
    if (video->clock.camera)
        return false;
    if (video->info.live) {
        fail_stalled(video);
        go_down(video, "; still waiting");
    }
    return true;
}

/* Decodes a frame, connecting first if need be. */
static spf_status try_to_decode(bool *ended, spf_video *video)
{
    spf_status status = SPF_OK;
    if (!video->decoder.frame) {
        video->waited_at_connection = video->waited;
        status = spf_decoder_open(&video->decoder, video->source, video->kind, keep_waiting, video);
        video->info.piped = video->decoder.demuxer.piped;
        video->info.live = video->info.piped && !video->options.start;
    }
    if (status == SPF_OK)
        status = spf_decoder_read(ended, &video->decoder);
    return status == SPF_ERR_CANCELLED && !video->cancelled ? fail_stalled(video) : status;
}

static spf_status back_off(spf_video *video, double seconds)
{
    for (double until = video->waited + seconds; video->waited < until && !video->cancelled;) {
        g_usleep((gulong)(idle_period * G_USEC_PER_SEC));
        idle(video);
    }
    return video->cancelled ? SPF_FAIL(SPF_ERR_CANCELLED, "cancelled") : SPF_OK;
}

static spf_status decode(bool *ended, spf_video *video, bool persist)
{
    video->checked_at = spf_monotonic_seconds();
    video->waited = video->waited_at_connection = 0;
    video->next_idle = 0.9 * idle_period;
    for (double backoff = shortest_backoff;; backoff = fmin(2 * backoff, longest_backoff)) {
        spf_status status = try_to_decode(ended, video);
        count_waiting(video);
        if (status == SPF_OK || status == SPF_ERR_MEMORY || video->cancelled ||
            !video->clock.camera || !persist)
            return status;
        go_down(video, "; reconnecting");
        spf_decoder_close(&video->decoder);
        SPF_TRY(back_off(video, backoff));
    }
}

static int64_t stamp_of(const spf_video *video)
{
    if (video->info.live)
        return g_get_real_time() - llround(fmax(video->clock.lag, 0) * G_USEC_PER_SEC);
    int64_t start = video->options.start;
    return start ? start + llround(video->clock.seconds * 1000) * 1000 : 0;
}

static spf_status note_frame(spf_video *video)
{
    const spf_decoder *decoder = &video->decoder;
    double aspect = spf_decoder_aspect(decoder);
    spf_frame_shape shape = spf_frame_shape_of(decoder->frame, aspect, spf_decoder_turns(decoder));
    SPF_TRY(spf_frame_size_check(shape.square_width, shape.height));
    video->shape = shape;
    video->info.width = shape.turns % 2 ? shape.height : shape.square_width;
    video->info.height = shape.turns % 2 ? shape.square_width : shape.height;
    video->info.rate = spf_decoder_rate(decoder);
    video->info.pixel_aspect = shape.square_width == shape.width ? aspect : 1;
    double waited = fmax(video->waited - decoder->busy, 0);
    spf_video_clock_advance(&video->clock,
                            (spf_arrival){spf_decoder_time(decoder), 1 / video->info.rate,
                                          video->checked_at, waited, decoder->frames == 1});
    video->frame = (spf_video_frame){.number = video->clock.frames - 1,
                                     .seconds = video->clock.seconds,
                                     .waited = waited,
                                     .stamp = stamp_of(video)};
    if (video->down)
        notify(video, true, "frames are coming", "");
    return SPF_OK;
}

static spf_status advance(bool *ended, spf_video *video, bool persist)
{
    *ended = false;
    video->colour.pixels = NULL;
    if (video->unread) {
        video->unread = false;
        return SPF_OK;
    }
    SPF_TRY(decode(ended, video, persist));
    return *ended ? SPF_OK : note_frame(video);
}

static spf_status start(spf_video *video)
{
    if (!(video->options.stall > 0))
        return SPF_FAIL(SPF_ERR_ARGUMENT, "a stall must last more than 0 seconds");
    if (video->options.start && video->clock.camera)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "a camera is live, so it takes no start time");
    SPF_TRY(spf_libav_load());
    if (video->clock.camera && video->options.await_camera) {
        video->info.piped = video->info.live = true;
        return video->kind == SPF_SOURCE_WEBCAM ? spf_libav_load_devices() : SPF_OK;
    }
    bool ended;
    SPF_TRY(advance(&ended, video, false));
    video->unread = !ended;
    return SPF_OK;
}

spf_status spf_video_open_with(spf_video **out, const char *source,
                               const spf_video_options *options)
{
    SPF_REQUIRE(out);
    *out = NULL;
    SPF_REQUIRE(source);
    spf_video *video = calloc(1, sizeof *video + strlen(source) + 1);
    if (!video)
        return SPF_FAIL_MEMORY();
    memcpy(video->source, source, strlen(source) + 1);
    spf_video_label(video->label, source);
    video->options = options ? *options : spf_video_defaults();
    video->kind = spf_source_kind_of(source);
    video->clock.camera = spf_source_is_camera(video->kind);
    video->info = (spf_video_info){.rate = SPF_USUAL_RATE,
                                   .pixel_aspect = 1,
                                   .camera = video->clock.camera,
                                   .label = video->label};
    video->to_colour.format = SPF_PIXEL_BGR;
    spf_status status = spf_fail_at(video->label, start(video));
    if (status == SPF_OK)
        *out = video;
    else
        spf_video_close(video);
    return status;
}

spf_status spf_video_open(spf_video **out, const char *source, spf_idle_fn *idle_fn, void *user)
{
    spf_video_options options = spf_video_defaults();
    options.idle = idle_fn;
    options.user = user;
    options.reconnect = false;
    return spf_video_open_with(out, source, &options);
}

void spf_video_close(spf_video *video)
{
    if (!video)
        return;
    video->options.idle = NULL; /* saying goodbye to a camera may wait */
    video->options.stall = pause_length;
    spf_decoder_close(&video->decoder);
    spf_converter_clear(&video->to_grey);
    spf_converter_clear(&video->to_colour);
    free(video);
}

spf_video_info spf_video_describe(const spf_video *video)
{
    return video ? video->info : (spf_video_info){0};
}

static spf_status read_frame(spf_video_frame *out, spf_video *video, bool may_drop)
{
    for (bool ended;; video->info.dropped++) {
        SPF_TRY(advance(&ended, video, video->options.reconnect || video->options.await_camera));
        if (ended)
            return SPF_OK;
        if (!may_drop || !spf_video_clock_drops(&video->clock))
            break;
    }
    spf_image grey;
    SPF_TRY(spf_converter_run(&grey, &video->to_grey, video->decoder.frame, video->shape));
    *out = video->frame;
    out->image = grey;
    return SPF_OK;
}

spf_status spf_video_read(spf_video_frame *out, spf_video *video)
{
    SPF_REQUIRE(out);
    *out = (spf_video_frame){0};
    SPF_REQUIRE(video);
    return spf_fail_at(video->label, read_frame(out, video, false));
}

spf_status spf_video_colour(spf_image *out, spf_video *video)
{
    SPF_REQUIRE(out && video);
    const AVFrame *frame = video->decoder.frame;
    if (!frame || !frame->data[0])
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s: there is no frame to convert", video->label);
    spf_converter *converter = spf_frame_has_colour(frame) ? &video->to_colour : &video->to_grey;
    *out = video->colour;
    if (!out->pixels)
        SPF_TRY(spf_fail_at(video->label, spf_converter_run(out, converter, frame, video->shape)));
    video->colour = *out;
    return SPF_OK;
}

static spf_status give_colour(spf_image *out, void *video)
{
    return spf_video_colour(out, video);
}

spf_status spf_video_track(spf_video_frame *out, spf_video *video, spf_tracker *tracker)
{
    SPF_REQUIRE(out);
    *out = (spf_video_frame){0};
    SPF_REQUIRE(video && tracker);
    video->tracker = tracker;
    spf_status status = spf_fail_at(video->label, read_frame(out, video, video->info.live));
    video->tracker = NULL;
    if (status != SPF_OK || !out->image.pixels)
        return status;
    return spf_tracker_feed_grey(tracker, &out->image, give_colour, video,
                                 (spf_moment){out->seconds, out->number, out->stamp});
}
