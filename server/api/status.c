/* Health, status, metrics and the stream of events. */
#include "api/routes.h"
#include "common/console.h"
#include "door/cameras.h"
#include "door/door.h"
#include "door/events.h"
#include "door/refusals.h"
#include "http/guard.h"
#include "metrics.h"

/* Anybody may ask, so it tells nothing of the site. */
spf_status get_health(http_request *request)
{
    spf_gallery_state state;
    spf_site site;
    if (spf_gallery_poll(&state, request->gallery) == SPF_OK &&
        spf_gallery_site(&site, request->gallery) == SPF_OK)
        return http_reply(request, 200, CLI_ROW({"status", json_string("ok")}));
    guard_hide_failure();
    return http_reply(request, 503,
                      CLI_ROW({"status", json_string("unavailable")},
                              {"message", json_string(spf_last_error())}));
}

spf_status get_status(http_request *request)
{
    spf_site site;
    char today[SPF_DAY_SIZE];
    int64_t refusals[MAX_REFUSALS];
    spf_gallery_state state;
    CLI_TRY(spf_gallery_poll(&state, request->gallery) == SPF_OK ? SPF_OK : SPF_ERR_IO);
    CLI_TRY(spf_gallery_site(&site, request->gallery));
    CLI_TRY(spf_attendance_day(today, &site, g_get_real_time() / 1000));
    return http_reply(
        request, 200,
        CLI_ROW({"version", json_string(spf_version())}, {"method", cli_json_text(state.method)},
                {"today", json_string(today)},
                {"refusals", cli_json_count(refusals_list(refusals))},
                {"liveness_gap", door_liveness_gap()}, {"cameras", cameras_describe()}));
}

spf_status get_metrics(http_request *request)
{
    spf_gallery_state state;
    CLI_TRY(spf_gallery_poll(&state, request->gallery));
    g_autoptr(json_t) cameras = cameras_describe();
    size_t down = 0;
    for (size_t i = 0; i < json_array_size(cameras); i++)
        down += json_is_false(json_object_get(json_array_get(cameras, i), "working"));
    GString *text = g_string_new(NULL);
    metrics_print(text);
    metrics_print_value(text, "people", "gauge", "People who have a photo.", state.people);
    metrics_print_value(text, "cameras_down", "gauge", "Cameras that are not working.", down);
    size_t size = text->len;
    return http_reply_bytes(request, "text/plain; version=0.0.4", g_string_free(text, false), size);
}

/* Server-sent events. A comment now and then shows whether the client is still there. */
enum { COMMENT_SECONDS = 5 };

typedef struct event_stream {
    event_listener *listener;
    spf_gallery *gallery;
    spf_key key;
    GString *unsent;
} event_stream;

static void close_stream(void *user)
{
    event_stream *s = user;
    events_leave(s->listener);
    g_string_free(s->unsent, true);
    g_free(s);
}

/* False ends the stream: the server stops, the key was revoked, or the client cannot keep up. */
static bool wait_for_text(event_stream *s)
{
    g_autofree char *event = NULL;
    gint64 due = g_get_monotonic_time() + COMMENT_SECONDS * G_TIME_SPAN_SECOND;
    while (!event && !cli_interrupted() && g_get_monotonic_time() < due)
        event = events_next(s->listener);
    g_string_printf(s->unsent, "%s%s\n\n", event ? "data: " : ":", event ? event : "");
    spf_key key;
    return !cli_interrupted() && events_missed(s->listener) == 0 &&
           cli_key_find(&key, s->gallery, s->key.hash) == SPF_OK && key.number;
}

static ssize_t read_stream(void *user, uint64_t position, char *out, size_t room)
{
    (void)position;
    event_stream *s = user;
    if (s->unsent->len == 0 && !wait_for_text(s))
        return MHD_CONTENT_READER_END_OF_STREAM;
    size_t size = MIN(room, s->unsent->len);
    memcpy(out, s->unsent->str, size);
    g_string_erase(s->unsent, 0, (gssize)size);
    return (ssize_t)size;
}

spf_status stream_events(http_request *request)
{
    event_stream *s = g_new(event_stream, 1);
    *s = (event_stream){events_listen(), request->gallery, request->key, g_string_new(":\n\n")};
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 4096, read_stream, s, close_stream);
    if (response)
        MHD_add_response_header(response, "X-Accel-Buffering", "no"); /* for nginx */
    else
        close_stream(s);
    return http_reply_with(request, "text/event-stream", response);
}
