#include "door/door.h"

#include <math.h>
#include <spectroface/models.h>

#include "common/attendance.h"
#include "common/command.h"
#include "common/console.h"
#include "common/events.h"
#include "door/events.h"
#include "door/refusals.h"
#include "faces.h"
#include "metrics.h"

enum { MAX_WAITING = 1000 }; /* events, while the gallery is away */

/* How often a long visit is stored again, and so the most that a crash cuts off. */
enum { EXTEND_SECONDS = 60 };

/* A visit whose arrival has been dealt with, and whose leave has not. */
typedef struct open_visit {
    spf_event stored; /* its arrival, or a later moment of it */
    json_t *time;     /* of the arrival */
    int64_t refusal;  /* its number, if it got no name */
} open_visit;

struct door {
    spf_gallery *gallery;
    char name[SPF_NAME_SIZE];
    rate_limit *tries;
    spf_tracker *tracker;
    GQueue waiting;     /* of spf_event */
    GHashTable *visits; /* of open_visit, by its number */
    struct {
        int64_t track, refusal;
    } refused[SPF_MAX_TRACKS]; /* faces of the last frame whose visit had no name */
    size_t refused_count;
};

/* The latest arrival whose liveness could not be checked. */
static struct {
    GMutex lock;
    const char *why; /* NULL once one at that door could be */
    char door[SPF_NAME_SIZE];
    bool logged;
} unchecked;

static void free_event(void *event)
{
    spf_face_free((spf_face *)((spf_event *)event)->face);
    g_free(event);
}

static void free_visit(void *visit)
{
    json_decref(((open_visit *)visit)->time);
    g_free(visit);
}

static void on_event(void *user, const spf_event *event)
{
    door *d = user;
    spf_event *copy = g_memdup2(event, sizeof *event);
    if (copy->face)
        spf_face_retain(copy->face);
    g_queue_push_tail(&d->waiting, copy);
    if (d->waiting.length > MAX_WAITING)
        free_event(g_queue_pop_head(&d->waiting));
}

spf_status door_open(door **out, spf_gallery *gallery, const char *name, rate_limit *tries)
{
    door *d = g_new0(door, 1);
    d->gallery = gallery;
    d->tries = tries;
    g_strlcpy(d->name, name, sizeof d->name);
    d->visits = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_visit);
    spf_tracker_options options = spf_tracker_defaults();
    options.false_match = cli_given.false_match;
    spf_status status = faces_options(&options.find, gallery, SPF_FACE_ALL);
    options.find.cropped = false;
    if (status == SPF_OK)
        status = spf_tracker_create(&d->tracker, gallery, &options, on_event, d);
    if (status != SPF_OK)
        g_clear_pointer(&d, door_close);
    *out = d;
    return status;
}

/* The tracker reports no visit for a face that it saw only briefly, but a member's would have got a
 * name. So it counts as a try. */
static void count_undecided(const door *d)
{
    spf_track_info tracks[SPF_MAX_TRACKS];
    size_t count = spf_tracker_tracks(tracks, SPF_MAX_TRACKS, d->tracker);
    for (size_t i = 0; i < count; i++)
        if (tracks[i].state == SPF_TRACK_CHECKING)
            rate_limit_count(d->tries, d->name);
}

void door_close(door *d)
{
    if (!d)
        return;
    if (d->tracker && d->tries)
        count_undecided(d);
    if (d->tracker)
        spf_tracker_finish(d->tracker);
    if (d->tracker && door_record(d) != SPF_OK)
        cli_warn("%s: %u events were not stored: %s", d->name, d->waiting.length, spf_last_error());
    spf_tracker_free(d->tracker);
    g_queue_clear_full(&d->waiting, free_event);
    g_hash_table_unref(d->visits);
    g_free(d);
}

spf_tracker *door_tracker(const door *d)
{
    return d->tracker;
}

static void note_liveness(const door *d, const spf_event *arrival)
{
    const char *why = spf_tracker_liveness_gap(d->tracker);
    g_mutex_lock(&unchecked.lock);
    if (why && !unchecked.logged)
        cli_warn("%s: a printed photo or a screen would pass: %s", d->name, why);
    if (why) {
        unchecked.why = why;
        unchecked.logged = true;
        g_strlcpy(unchecked.door, d->name, sizeof unchecked.door);
    } else if (arrival->live != SPF_LIVE_UNCHECKED && g_str_equal(unchecked.door, d->name)) {
        unchecked.why = NULL;
    }
    g_mutex_unlock(&unchecked.lock);
}

static void open_a_visit(door *d, const spf_event *arrival, json_t *time)
{
    note_liveness(d, arrival);
    open_visit *visit = g_new0(open_visit, 1);
    visit->stored = *arrival;
    visit->stored.face = NULL;
    visit->time = json_incref(time);
    g_hash_table_replace(d->visits, &visit->stored.visit, visit);
    bool named = arrival->verdict == SPF_MATCH, spoof = arrival->live == SPF_LIVE_NO;
    metrics_count_arrival(named ? METRICS_MATCH : spoof ? METRICS_SPOOF : METRICS_UNKNOWN);
    if (!named)
        visit->refusal = refusals_add(d->gallery, d->name, arrival);
    /* Far-off faces are passers-by, who must not shut the door. */
    if (!named && d->tries && arrival->advice != SPF_ADVICE_COME_CLOSER)
        rate_limit_count(d->tries, d->name);
}

static spf_status handle_event(door *d, const spf_event *event)
{
    spf_site site;
    CLI_TRY(spf_gallery_site(&site, d->gallery));
    spf_status status = spf_gallery_record_event(d->gallery, d->name, event);
    if (event->kind == SPF_LEAVE)
        g_hash_table_remove(d->visits, &event->visit);
    if (status != SPF_OK)
        return status == SPF_ERR_NOT_FOUND ? SPF_OK : status; /* the person has just been removed */
    g_autoptr(json_t) time = cli_json_time(&site, event->moment.stamp / 1000);
    if (event->kind == SPF_ARRIVE)
        open_a_visit(d, event, time);
    json_t *row = cli_event_row(event, json_string_value(time));
    json_object_set_new(row, "door", json_string(d->name));
    events_publish(row);
    return SPF_OK;
}

static spf_status extend(door *d, open_visit *visit)
{
    spf_event now = visit->stored;
    now.moment.stamp = g_get_real_time();
    double seconds = (double)(now.moment.stamp - visit->stored.moment.stamp) / G_USEC_PER_SEC;
    if (seconds < EXTEND_SECONDS)
        return SPF_OK;
    now.duration += seconds;
    spf_status status = spf_gallery_record_event(d->gallery, d->name, &now);
    CLI_TRY(status == SPF_ERR_NOT_FOUND ? SPF_OK : status);
    visit->stored = now;
    return SPF_OK;
}

/* Somebody who is recognised after all needs no administrator. */
static void withdraw_refusals(door *d, const spf_track_info *tracks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t old = 0; old < d->refused_count; old++)
            if (d->refused[old].track == tracks[i].track && tracks[i].verdict == SPF_MATCH)
                refusals_remove(d->refused[old].refusal);
    d->refused_count = 0;
    for (size_t i = 0; i < count; i++) {
        const open_visit *visit = g_hash_table_lookup(d->visits, &tracks[i].visit);
        if (visit && tracks[i].state == SPF_TRACK_UNKNOWN) {
            d->refused[d->refused_count].track = tracks[i].track;
            d->refused[d->refused_count++].refusal = visit->refusal;
        }
    }
}

spf_status door_record(door *d)
{
    for (; d->waiting.head; free_event(g_queue_pop_head(&d->waiting)))
        CLI_TRY(handle_event(d, d->waiting.head->data));
    spf_track_info tracks[SPF_MAX_TRACKS];
    size_t count = spf_tracker_tracks(tracks, SPF_MAX_TRACKS, d->tracker);
    withdraw_refusals(d, tracks, count);
    for (size_t i = 0; i < count; i++) {
        open_visit *visit = g_hash_table_lookup(d->visits, &tracks[i].visit);
        CLI_TRY(visit ? extend(d, visit) : SPF_OK);
    }
    return SPF_OK;
}

static json_t *face_row(const door *d, const spf_track_info *track, double scale)
{
    const open_visit *visit = g_hash_table_lookup(d->visits, &track->visit);
    bool named = visit && visit->stored.verdict == SPF_MATCH;
    const spf_candidate *person = named ? &visit->stored.person : NULL;
    spf_track_state state =
        track->state == SPF_TRACK_NAMED && !named ? SPF_TRACK_UNKNOWN : track->state;
    spf_box box = {(int)lround(track->box.x * scale), (int)lround(track->box.y * scale),
                   (int)lround(track->box.width * scale), (int)lround(track->box.height * scale)};
    return CLI_ROW({"box", cli_json_box(box)}, {"state", json_string(spf_track_state_name(state))},
                   {"advice", json_string(spf_advice_name(track->advice))},
                   {"live", cli_json_live(track->live)},
                   {"person", person ? json_integer(person->person) : json_null()},
                   {"name", cli_json_text(person ? person->name : NULL)},
                   {"id", cli_json_id(person ? person->id : NULL)},
                   {"time", person ? json_incref(visit->time) : json_null()});
}

json_t *door_faces(const door *d, double scale)
{
    spf_track_info tracks[SPF_MAX_TRACKS];
    size_t count = spf_tracker_tracks(tracks, SPF_MAX_TRACKS, d->tracker);
    json_t *faces = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(faces, face_row(d, &tracks[i], scale));
    return faces;
}

json_t *door_liveness_gap(void)
{
    if (!spf_model_find(NULL, SPF_MODEL_LIVENESS))
        return json_string("the liveness model is missing; run \"spectroface models --install\" "
                           "and restart the server");
    g_mutex_lock(&unchecked.lock);
    json_t *text =
        unchecked.why ? json_sprintf("at %s, %s", unchecked.door, unchecked.why) : json_null();
    g_mutex_unlock(&unchecked.lock);
    return text;
}
