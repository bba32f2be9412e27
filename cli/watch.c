/* spectroface watch: who arrives and leaves in a video. */
#include <math.h>

#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/rows.h"
#include "common/video.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_tracker, spf_tracker_free)

/* Seconds behind a live camera from which frames are dropped. So that no visit is lost, one is
 * still taken every `spacing` seconds, or once the lag passes `far_behind`, in proportion to it. */
static const double late = 0.25, spacing = 0.2, far_behind = 2;

/* A film through a pipe runs ever further ahead of the clock. A camera may get a little ahead, so a
 * lead shrinks by this share of each frame's time. */
static const double lead_decay = 0.25;

/* Seconds, beyond two frames' time, after which a silent camera counts as paused. */
static const double pause = 0.5;

static const char *start_text, *linger_text;

/* Rows are printed one at a time, so the widths are set beforehand. */
static const cli_column columns[] = {
    {.key = "time"},
    {"event", .width = sizeof "arrive" - 1},
    {"name", .width = 16},
    {"status", .width = sizeof "unknown" - 1},
    {.key = "visit"},
    {"frame", .width = 7},
    {"seconds", .style = CLI_NOT_IN_TABLE},
    {.key = "duration"},
    {"score", .width = 6},
    {"stranger_rate", .style = CLI_NOT_IN_TABLE},
    {"box", .style = CLI_BOX},
    {0},
};

typedef struct watch {
    spf_video *video;
    spf_tracker *tracker;
    cli_rows *rows;
    GDateTime *start;   /* from --start, or NULL */
    spf_status failure; /* of work done while waiting for a frame */

    double lag;      /* seconds behind the stream; negative when ahead of the clock */
    gint64 read_at;  /* the last frame, on the monotonic clock; 0 before the first */
    double taken_at; /* the last frame that was not dropped, in the stream's seconds */
    int64_t dropped;
} watch;

static void clear_watch(watch *w)
{
    cli_rows_close(w->rows);
    spf_tracker_free(w->tracker);
    spf_video_close(w->video);
    g_clear_pointer(&w->start, g_date_time_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(watch, clear_watch)

/* A stream with a given start is a recording. */
static bool is_live(const watch *w)
{
    return spf_video_describe(w->video).piped && !w->start;
}

static char *format_offset(gint64 milliseconds)
{
    int seconds = (int)(milliseconds / 1000 % 3600);
    return g_strdup_printf("%02" G_GINT64_FORMAT ":%02d:%02d.%03d", milliseconds / 3600000,
                           seconds / 60, seconds % 60, (int)(milliseconds % 1000));
}

/* ISO 8601, to the millisecond. NULL past the year 9999. */
static char *format_time(GDateTime *base, GTimeSpan microseconds)
{
    g_autoptr(GDateTime) time = g_date_time_add(base, microseconds);
    if (!time)
        return NULL;
    g_autofree char *format = g_strdup_printf("%%Y-%%m-%%dT%%H:%%M:%%S.%03d%%:z",
                                              g_date_time_get_microsecond(time) / 1000);
    return g_date_time_format(time, format);
}

static char *time_of(const watch *w, spf_moment moment)
{
    gint64 milliseconds = llround(moment.seconds * 1000);
    if (w->start)
        return format_time(w->start, milliseconds * 1000);
    if (!is_live(w))
        return format_offset(milliseconds);
    g_autoptr(GDateTime) second = g_date_time_new_from_unix_local(moment.stamp / G_USEC_PER_SEC);
    return format_time(second, moment.stamp % G_USEC_PER_SEC);
}

static json_t *json_seconds(double seconds)
{
    return cli_json_number(round(seconds * 1000) / 1000);
}

static void print_event(void *user, const spf_event *event)
{
    const watch *w = user;
    g_autofree char *time = time_of(w, event->moment);
    bool named = event->verdict != SPF_UNKNOWN, leaves = event->kind == SPF_LEAVE;
    cli_rows_add(w->rows, CLI_ROW({"time", cli_json_text(time)},
                                  {"event", json_string(leaves ? "leave" : "arrive")},
                                  {"name", cli_json_text(named ? event->person.name : NULL)},
                                  {"status", json_string(spf_verdict_name(event->verdict))},
                                  {"visit", json_integer(event->visit)},
                                  {"frame", json_integer(event->moment.frame)},
                                  {"seconds", json_seconds(event->moment.seconds)},
                                  {"duration", json_seconds(leaves ? event->duration : NAN)},
                                  {"score", cli_json_score(named ? event->person.score : NAN)},
                                  {"stranger_rate", cli_json_score(event->stranger_rate)},
                                  {"box", cli_json_box(event->box)}));
    cli_rows_flush(w->rows);
}

static bool while_waiting(void *user, double seconds)
{
    watch *w = user;
    if (w->tracker && seconds >= pause + 2 / spf_video_describe(w->video).rate)
        w->failure = spf_tracker_settle(w->tracker);
    if (w->failure == SPF_OK)
        w->failure = cli_may_continue();
    return w->failure == SPF_OK;
}

/* Whether to drop the frame that has just been read from a pipe. Time spent waiting for the stream
 * never adds to the lag, so nothing is dropped from a film, however fast or slowly it comes, while
 * we keep up. */
static bool falls_behind(watch *w, const spf_video_frame *frame)
{
    double period = 1 / spf_video_describe(w->video).rate;
    gint64 now = g_get_monotonic_time();
    double elapsed = w->read_at ? (double)(now - w->read_at) / G_USEC_PER_SEC : 0;
    w->read_at = now;
    double by_clock = w->lag + elapsed - period, by_work = by_clock - frame->waited;
    w->lag = by_clock < 0 ? fmin(by_clock + lead_decay * period, 0) : fmax(by_work, 0);
    return w->lag > late && frame->seconds - w->taken_at < spacing * fmax(w->lag / far_behind, 1);
}

static spf_status take_frames(watch *w)
{
    for (spf_video_frame frame;;) {
        CLI_TRY(cli_may_continue());
        spf_status status = spf_video_read(&frame, w->video);
        if (status != SPF_OK || !frame.image.pixels)
            return w->failure != SPF_OK ? w->failure : status;
        if (is_live(w) && falls_behind(w, &frame)) {
            w->dropped++;
            continue;
        }
        w->taken_at = frame.seconds;
        gint64 taken = g_get_real_time() - llround(fmax(w->lag, 0) * G_USEC_PER_SEC);
        spf_moment moment = {frame.seconds, frame.number, taken};
        CLI_TRY(spf_tracker_feed(w->tracker, &frame.image, moment));
    }
}

static spf_status read_start(GDateTime **out)
{
    g_autoptr(GTimeZone) local = g_time_zone_new_local();
    const char *endings[] = {"", ":00", "T00:00:00"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings) && !*out; i++) {
        g_autofree char *whole = g_strconcat(start_text, endings[i], NULL);
        *out = g_date_time_new_from_iso8601(whole, local);
    }
    if (*out)
        return SPF_OK;
    return CLI_FAIL(SPF_ERR_ARGUMENT,
                    "--start takes a time such as 2025-03-31T08:30:00, not \"%s\"", start_text);
}

static spf_status read_linger(double *out)
{
    char *end;
    *out = g_ascii_strtod(linger_text, &end);
    if (*end || end == linger_text)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--linger takes seconds, not \"%s\"", linger_text);
    return SPF_OK;
}

static spf_status begin(watch *w, spf_gallery *gallery, const spf_gallery_info *info,
                        const char *path)
{
    spf_tracker_options options = spf_tracker_defaults();
    options.false_match = cli_given.false_match;
    options.find = cli_find_options(info->detector, cli_gallery_cropped(info), SPF_FACE_ALL);
    CLI_TRY(start_text ? read_start(&w->start) : SPF_OK);
    CLI_TRY(linger_text ? read_linger(&options.linger) : SPF_OK);
    CLI_TRY(cli_video_open(&w->video, &options.find, path, while_waiting, w));
    CLI_TRY(spf_tracker_create(&w->tracker, gallery, &options, print_event, w));
    w->rows = cli_rows_open(columns);
    return SPF_OK;
}

static spf_status run(char **operands)
{
    g_autoptr(spf_gallery) gallery = NULL;
    spf_gallery_info info;
    CLI_TRY(cli_gallery_open_to_search(&gallery, &info, operands[0]));
    if (!cli_method_is_calibrated(cli_gallery_method(&info)))
        cli_warn("this method has no calibrated threshold, so strangers too get the nearest name");

    g_auto(watch) w = {0};
    spf_status status = begin(&w, gallery, &info, operands[1] ? operands[1] : "-");
    if (status != SPF_OK)
        return cli_interrupted() ? SPF_OK : status;
    /* Ctrl-C is the usual end, and also stops ffmpeg in the middle of a frame. */
    if (take_frames(&w) != SPF_OK && !cli_interrupted() && !ferror(stdout))
        cli_error("%s", spf_last_error());
    if (w.dropped)
        cli_remark("Dropped %" G_GINT64_FORMAT " frames to keep up.", w.dropped);
    return spf_tracker_finish(w.tracker);
}

static const cli_option options[] = {
    {"start", "TIME", "When the video began, such as 2025-03-31T08:30:00", CLI_TEXT,
     .target = &start_text},
    {"linger", "SECONDS", "How long somebody may be out of view within one visit (default: 2)",
     CLI_TEXT, .target = &linger_text},
    CLI_OPTION_FALSE_MATCH(
        "The share of strangers' visits that may get a name (default: " G_STRINGIFY(
            SPF_IDENTIFY_FALSE_MATCH) ")"),
    CLI_OPTION_METHOD("Search with another method than the gallery's"),
    CLI_OPTION_FACE,
    CLI_OPTION_MIN_SIZE,
    CLI_OPTION_CROPPED,
    CLI_OPTION_UNCROPPED,
    {0},
};

const cli_command cli_watch = {
    .name = "watch",
    .usage = "GALLERY [STREAM]",
    .summary = "Log who arrives and leaves in a video",
    .details =
        "Reads YUV4MPEG2 from a file or, without STREAM or with -, from standard input; ffmpeg "
        "makes that of any camera or film. Prints one line when a person arrives and one "
        "when they leave, at once. Strangers have the status unknown. The end of the stream "
        "or Ctrl-C ends the visits that are open.\n"
        "The time is the clock's for a pipe and the offset for a file, or with --start that "
        "time plus the offset. Frames are dropped only when a live camera cannot be kept up "
        "with. People who are enrolled, renamed or removed meanwhile take effect.",
    .examples = "ffmpeg -v error -f v4l2 -i /dev/video0 -pix_fmt gray -f yuv4mpegpipe - | "
                "spectroface watch people.db\n"
                "spectroface watch people.db door.y4m --start 2025-03-31T08:30 --format csv",
    .options = options,
    .least = 1,
    .most = 2,
    .run = run,
};
