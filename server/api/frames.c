/* Frames that a kiosk sends one by one. Those with the same key, door and `stream` go to one
 * tracker, which lasts until they stop coming. */
#include "api/routes.h"
#include "common/attendance.h"
#include "door/door.h"
#include "faces.h"
#include "workers.h"

enum {
    MAX_STREAMS = 256,
    MAX_STREAMS_EACH = 32, /* for one key */
    SILENT_SECONDS = 10,
    FRAME_PIXELS = 640 * 480 /* a larger frame is shrunk towards this as it is decoded */
};

typedef struct stream {
    int64_t key;
    char *label;
    unsigned users; /* requests that have it; under the list's lock, like `silent_from` */
    gint64 silent_from;
    GMutex lock;
    door *door;
    int64_t frames;
} stream;

static GMutex lock;
static GList *streams;
static rate_limit tries = {.most = 10};

static spf_status acquire(stream **out, http_request *request, const char *label)
{
    size_t all = 0, own = 0;
    g_mutex_lock(&lock);
    for (const GList *link = streams; link; link = link->next, all++) {
        stream *s = link->data;
        own += s->key == request->key.number;
        *out = s->key == request->key.number && g_str_equal(s->label, label) ? s : *out;
    }
    if (!*out && all < MAX_STREAMS && own < MAX_STREAMS_EACH) {
        *out = g_new0(stream, 1);
        (*out)->key = request->key.number;
        (*out)->label = g_strdup(label);
        g_mutex_init(&(*out)->lock);
        streams = g_list_prepend(streams, *out);
    }
    if (*out)
        (*out)->users++;
    g_mutex_unlock(&lock);
    if (!*out)
        return HTTP_REFUSE(request, 429, CODE_OTHER, "too many streams of frames are open");
    g_mutex_lock(&(*out)->lock);
    return SPF_OK;
}

static void release(stream *s)
{
    gint64 silent_from = s->door ? g_get_monotonic_time() + SILENT_SECONDS * G_TIME_SPAN_SECOND : 0;
    g_mutex_unlock(&s->lock);
    g_mutex_lock(&lock);
    s->users--;
    s->silent_from = silent_from;
    g_mutex_unlock(&lock);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(stream, release)

static void free_stream(void *pointer)
{
    stream *s = pointer;
    door_close(s->door);
    g_mutex_clear(&s->lock);
    g_free(s->label);
    g_free(s);
}

void frames_close_streams(bool all)
{
    GList *silent = NULL;
    g_mutex_lock(&lock);
    for (GList *link = streams, *next; link; link = next) {
        const stream *s = link->data;
        next = link->next;
        if (all || (s->users == 0 && s->silent_from <= g_get_monotonic_time())) {
            streams = g_list_remove_link(streams, link);
            silent = g_list_concat(link, silent);
        }
    }
    g_mutex_unlock(&lock);
    g_list_free_full(silent, free_stream);
}

/* A kiosk's door is its key's label, so it can neither pose as another nor escape the rate limit.
 */
static spf_status find_door(char out[SPF_NAME_SIZE], http_request *request)
{
    const char *name = request->key.label[0] ? request->key.label : "Kiosk";
    if (request->key.role != SPF_ROLE_KIOSK)
        CLI_TRY(http_query_text(&name, request, "door"));
    CLI_TRY(spf_name_normalise(out, name));
    if (rate_limit_reached(&tries, out))
        return HTTP_REFUSE(request, 429, CODE_OTHER,
                           "too many refusals at this door; wait a minute");
    return SPF_OK;
}

typedef struct upload {
    http_request *request;
    spf_tracker *tracker;
    spf_moment moment;
    bool last;
    double scale; /* of the frame as it was decoded */
} upload;

static spf_status feed(void *context)
{
    upload *u = context;
    const http_part *file;
    g_auto(spf_photo) frame = {0};
    spf_load_options load = {.colour = true, .min_pixels = FRAME_PIXELS};
    CLI_TRY(http_file(&file, u->request, "file"));
    CLI_TRY(faces_check_decoding(
        u->request, spf_photo_decode(&frame, file->content->str, file->content->len, &load)));
    u->scale = frame.scale;
    spf_status status = spf_tracker_feed(u->tracker, &frame.image, u->moment);
    if (status == SPF_OK && u->last)
        status = spf_tracker_settle(u->tracker);
    return status == SPF_OK ? SPF_OK : SPF_ERR_IO;
}

spf_status take_frame(http_request *request)
{
    char name[SPF_NAME_SIZE];
    const char *given = "";
    upload u = {.request = request};
    spf_site site;
    CLI_TRY(spf_gallery_site(&site, request->gallery));
    CLI_TRY(find_door(name, request));
    CLI_TRY(http_query_text(&given, request, "stream"));
    CLI_TRY(http_query_flag(&u.last, request, "last"));
    g_autofree char *label = g_strconcat(name, "\n", given, NULL);
    g_autoptr(stream) s = NULL;
    CLI_TRY(acquire(&s, request, label));
    CLI_TRY(s->door ? SPF_OK : door_open(&s->door, request->gallery, name, &tries));
    u.tracker = door_tracker(s->door);
    u.moment = (spf_moment){(double)g_get_monotonic_time() / G_USEC_PER_SEC, s->frames++,
                            g_get_real_time()};
    CLI_TRY(workers_run(feed, &u));
    CLI_TRY(door_record(s->door));
    json_t *faces = door_faces(s->door, u.scale);
    if (u.last)
        g_clear_pointer(&s->door, door_close);
    return http_reply(request, 200,
                      CLI_ROW({"door", json_string(name)},
                              {"time", cli_json_time(&site, g_get_real_time() / 1000)},
                              {"faces", faces}));
}
