/* spectroface watch: who arrives and leaves in a video. */
#include <math.h>
#include <spectroface/attendance.h>

#include "common/batch.h"
#include "common/command.h"
#include "common/console.h"
#include "common/events.h"
#include "common/gallery.h"
#include "common/video.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_tracker, spf_tracker_free)

static const char *door, *start_text, *linger_text;
static bool no_liveness;

typedef struct watch {
    spf_gallery *gallery;
    spf_video *video;
    spf_tracker *tracker;
    cli_rows *rows;
    GTimeZone *zone; /* of --start, the site or the machine */
    bool told_liveness_gap;
    bool failing; /* the latest frame could not be searched */
} watch;

static void clear_watch(watch *w)
{
    cli_rows_close(w->rows);
    spf_tracker_free(w->tracker);
    spf_video_close(w->video);
    spf_gallery_close(w->gallery);
    g_clear_pointer(&w->zone, g_time_zone_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(watch, clear_watch)

static char *format_offset(gint64 milliseconds)
{
    int seconds = (int)(milliseconds / 1000 % 3600);
    return g_strdup_printf("%02" G_GINT64_FORMAT ":%02d:%02d.%03d", milliseconds / 3600000,
                           seconds / 60, seconds % 60, (int)(milliseconds % 1000));
}

/* ISO 8601, to the millisecond. NULL past the year 9999. */
static char *format_stamp(int64_t stamp, GTimeZone *zone)
{
    g_autoptr(GDateTime) epoch = g_date_time_new_from_unix_utc(0);
    g_autoptr(GDateTime) utc = g_date_time_add(epoch, stamp);
    g_autoptr(GDateTime) time = utc ? g_date_time_to_timezone(utc, zone) : NULL;
    if (!time)
        return NULL;
    g_autofree char *format = g_strdup_printf("%%Y-%%m-%%dT%%H:%%M:%%S.%03d%%:z",
                                              g_date_time_get_microsecond(time) / 1000);
    return g_date_time_format(time, format);
}

/* A visit is stored before it is printed. Somebody who was just removed has none to store. */
static void on_event(void *user, const spf_event *event)
{
    const watch *w = user;
    spf_status stored = door ? spf_gallery_record_event(w->gallery, door, event) : SPF_OK;
    if (stored != SPF_OK && stored != SPF_ERR_NOT_FOUND)
        cli_error("the visit of %s is not stored: %s", event->person.name, spf_last_error());
    g_autofree char *time = event->moment.stamp
                                ? format_stamp(event->moment.stamp, w->zone)
                                : format_offset(llround(event->moment.seconds * 1000));
    cli_rows_add(w->rows, cli_event_row(event, time));
    cli_rows_flush(w->rows);
}

static void on_notice(void *user, bool working, const char *message)
{
    (void)user, (void)working;
    cli_warn("%s", message);
}

static void tell_liveness_gap(watch *w)
{
    const char *gap = spf_tracker_liveness_gap(w->tracker);
    if (!gap || no_liveness || w->told_liveness_gap)
        return;
    cli_remark("Liveness is not checked, so a printed photo passes: %s.", gap);
    w->told_liveness_gap = true;
}

/* A gallery is unreadable for a moment while it is being replaced, which must not end a door's day.
 */
static void note_outage(watch *w, spf_status status)
{
    if (status != SPF_OK && !w->failing)
        cli_warn("%s; nobody is recognised until that is put right", spf_last_error());
    else if (status == SPF_OK && w->failing)
        cli_warn("people are being recognised again");
    w->failing = status != SPF_OK;
}

static spf_status take_frames(watch *w)
{
    for (spf_video_frame frame;;) {
        CLI_TRY(cli_may_continue());
        spf_status status = spf_video_track(&frame, w->video, w->tracker);
        if (!frame.image.pixels || (status != SPF_OK && !spf_video_describe(w->video).live))
            return status;
        note_outage(w, status);
        tell_liveness_gap(w);
    }
}

/* In microseconds since 1970, where 0 would mean none. */
static spf_status read_start(int64_t *out, GTimeZone **zone)
{
    const char *endings[] = {"", ":00", "T00:00:00"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *whole = g_strconcat(start_text, endings[i], NULL);
        g_autoptr(GDateTime) start = g_date_time_new_from_iso8601(whole, *zone);
        if (!start)
            continue;
        *out = g_date_time_to_unix(start) * G_USEC_PER_SEC + g_date_time_get_microsecond(start);
        *out += *out == 0;
        g_time_zone_unref(*zone);
        *zone = g_time_zone_ref(g_date_time_get_timezone(start));
        return SPF_OK;
    }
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

static spf_status open_gallery(watch *w, spf_gallery_info *info, const char *path)
{
    /* Otherwise the message about a missing gallery would quote a camera's password. */
    if (g_str_has_prefix(path, "rtsp") && strstr(path, "://"))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "the gallery comes first, and the camera after it");
    char spelled[SPF_NAME_SIZE];
    if (door && spf_name_normalise(spelled, door) != SPF_OK)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--door: %s", spf_last_error());
    CLI_TRY(door ? cli_gallery_open(&w->gallery, info, path, SPF_OPEN_WRITE)
                 : cli_gallery_open_to_search(&w->gallery, info, path));
    spf_gallery_state state;
    CLI_TRY(spf_gallery_poll(&state, w->gallery));
    if (state.lowest_false_match > 0)
        return SPF_OK;
    if (door)
        return CLI_FAIL(SPF_ERR_ARGUMENT,
                        "--door stores matches, and this method has no calibrated "
                        "threshold to give any");
    cli_warn("this method has no calibrated threshold, so strangers too get the nearest name");
    return SPF_OK;
}

/* Visits that are stored go by the site's clock, as its reports do. */
static spf_status choose_zone(watch *w)
{
    spf_site site = {0};
    CLI_TRY(door ? spf_gallery_site(&site, w->gallery) : SPF_OK);
    w->zone = site.zone[0] ? g_time_zone_new_identifier(site.zone) : g_time_zone_new_local();
    return w->zone ? SPF_OK
                   : CLI_FAIL(SPF_ERR_ARGUMENT, "this machine lacks the time zone %s", site.zone);
}

static spf_status open_video(watch *w, spf_find_options *find, const char *source)
{
    spf_video_options options = spf_video_defaults();
    options.notice = on_notice;
    CLI_TRY(choose_zone(w));
    CLI_TRY(start_text ? read_start(&options.start, &w->zone) : SPF_OK);
    CLI_TRY(cli_video_open(&w->video, find, source, options));
    spf_video_info video = spf_video_describe(w->video);
    if (door && !video.live && !start_text)
        return CLI_FAIL(SPF_ERR_ARGUMENT,
                        "%s: to store a film's visits, say with --start when it began",
                        video.label);
    return SPF_OK;
}

static spf_status begin(watch *w, const char *gallery, const char *source)
{
    spf_gallery_info info;
    CLI_TRY(open_gallery(w, &info, gallery));
    spf_tracker_options options = spf_tracker_defaults();
    options.false_match = cli_given.false_match;
    options.find = cli_find_options(info.detector, cli_gallery_cropped(&info), SPF_FACE_ALL);
    options.skip_liveness = no_liveness;
    CLI_TRY(linger_text ? read_linger(&options.linger) : SPF_OK);
    CLI_TRY(open_video(w, &options.find, source));
    CLI_TRY(spf_tracker_create(&w->tracker, w->gallery, &options, on_event, w));
    w->rows = cli_rows_open(cli_event_columns);
    return SPF_OK;
}

static spf_status run(char **operands)
{
    g_auto(watch) w = {0};
    spf_status status = begin(&w, operands[0], operands[1] ? operands[1] : "-");
    if (status != SPF_OK)
        return cli_interrupted() ? SPF_OK : status;
    /* Ctrl-C is the usual end, and also stops ffmpeg in the middle of a frame. */
    if (take_frames(&w) != SPF_OK && !cli_interrupted() && !ferror(stdout))
        cli_error("%s", spf_last_error());
    int64_t dropped = spf_video_describe(w.video).dropped;
    if (dropped)
        cli_remark("Dropped %" G_GINT64_FORMAT " frames to keep up.", dropped);
    return spf_tracker_finish(w.tracker);
}

static const cli_option options[] = {
    {"door", "NAME", "Store members' visits with the gallery, under this door's name", CLI_TEXT,
     .target = &door},
    {"start", "TIME", "When the video began, such as 2025-03-31T08:30:00", CLI_TEXT,
     .target = &start_text},
    {"linger", "SECONDS", "How long somebody may be out of view within one visit (default: 2)",
     CLI_TEXT, .target = &linger_text},
    {"no-liveness", NULL, "Do not check for prints and screens", CLI_FLAG, .target = &no_liveness},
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
    .usage = "GALLERY [SOURCE]",
    .summary = "Log who arrives and leaves in a video",
    .details =
        "SOURCE is a webcam such as /dev/video0, an rtsp:// address, a video file or a pipe; "
        "without it, or with -, standard input. Prints one line when a person arrives and one "
        "when they leave, at once. Strangers have the status unknown, and prints and screens "
        "spoof. The end of the video or Ctrl-C ends the visits that are open.\n"
        "The time is the clock's for a camera or pipe and the offset for a file, or with --start "
        "that time plus the offset. A camera that stalls is reported and opened again. People "
        "who are enrolled, renamed or removed meanwhile take effect.",
    .examples = "spectroface watch people.db /dev/video0 --door front\n"
                "spectroface watch people.db door.mp4 --start 2025-03-31T08:30 --format csv",
    .options = options,
    .least = 1,
    .most = 2,
    .run = run,
};
