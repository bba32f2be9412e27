/* The public tracker: keeps a visit for each track, from its first frame until it is over. */
#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "track/visit.h"

/* Seconds for which a doubted name is kept, and between two readings of the gallery's revision. */
static const double grace = 1, poll_period = 0.2;

/* Seconds out of view after which somebody who is not yet reported gets a last look. */
static const double shortest_absence = 0.15;

static const double longest_linger = 3600;

spf_tracker_options spf_tracker_defaults(void)
{
    return (spf_tracker_options){.find = spf_find_defaults(), .linger = 2};
}

/* Examines and reports the visits in view, or the others. */
static spf_status attend(spf_tracker *tracker, bool in_view, bool hurry)
{
    SPF_EACH_VISIT (visit, tracker) {
        if (visit->in_view != in_view)
            continue;
        double pause = visit->number ? tracker->options.linger / 2 : shortest_absence;
        bool last_chance = !in_view && spf_age_of(tracker, visit->last) > pause;
        SPF_TRY(spf_visit_examine(tracker, visit, hurry || last_chance));
    }
    SPF_EACH_VISIT (visit, tracker)
        if (visit->in_view == in_view)
            spf_visit_update(tracker, visit, hurry && in_view);
    return SPF_OK;
}

/* The one that was last seen longest ago, of those that `may_end`. */
static spf_visit *longest_gone(spf_tracker *tracker,
                               bool (*may_end)(spf_tracker *, const spf_visit *))
{
    spf_visit *found = NULL;
    SPF_EACH_VISIT (visit, tracker)
        if ((!found || visit->last.moment.seconds < found->last.moment.seconds) &&
            may_end(tracker, visit))
            found = visit;
    return found;
}

static bool is_lost(spf_tracker *tracker, const spf_visit *visit)
{
    (void)tracker;
    return !visit->in_view;
}

/* A visit outlasts its lingering while a face that came in time may yet prove to continue it. */
static bool is_over(spf_tracker *tracker, const spf_visit *visit)
{
    double linger = tracker->options.linger + tracker->frame_period;
    if (visit->in_view || spf_age_of(tracker, visit->last) <= tracker->options.linger)
        return false;
    SPF_EACH_VISIT (other, tracker)
        if (!other->number && (!other->placed || other->resembles == visit->key) &&
            other->first.moment.seconds - visit->last.moment.seconds <= linger &&
            spf_age_of(tracker, other->first) <= SPF_LONG_PATIENCE + linger && other != visit)
            return false;
    return true;
}

static spf_visit *open_visit(spf_tracker *tracker, uint64_t track, spf_sight first)
{
    spf_visit *visit = tracker->visits;
    while (visit < tracker->visits + SPF_MAX_VISITS && visit->key)
        visit++;
    if (visit == tracker->visits + SPF_MAX_VISITS) {
        visit = longest_gone(tracker, is_lost);
        spf_visit_end(tracker, visit);
    }
    tracker->places_used = SPF_MAX(tracker->places_used, (size_t)(visit - tracker->visits) + 1);
    *visit = (spf_visit){.key = ++tracker->last_key, .track = track, .first = first};
    return visit;
}

/* A face that has not fitted its name for a while starts anew, from when the doubt began. */
static spf_visit *visit_of(spf_tracker *tracker, const spf_track *track, spf_sight now)
{
    SPF_EACH_VISIT (visit, tracker) {
        if (visit->track != track->id)
            continue;
        if (!visit->doubted || spf_age_of(tracker, visit->doubted_since) < grace)
            return visit;
        visit->last = visit->doubted_since;
        visit->track = 0;
        visit->in_view = false;
        spf_view_clear(&visit->pending.view);
        return open_visit(tracker, track->id, visit->last);
    }
    return open_visit(tracker, track->id, now);
}

static const spf_track *track_of(const spf_tracker *tracker, const spf_visit *visit)
{
    for (size_t i = 0; i < tracker->follower.count; i++)
        if (tracker->follower.tracks[i].id == visit->track)
            return &tracker->follower.tracks[i];
    return NULL;
}

/* A face that returns is most like its last view, so that goes into the album. */
static spf_status note_departures(spf_tracker *tracker)
{
    spf_status status = SPF_OK;
    SPF_EACH_VISIT (visit, tracker) {
        if (!visit->in_view)
            continue;
        visit->seconds_seen += visit->convinces ? tracker->frame_period : 0;
        const spf_track *track = track_of(tracker, visit);
        visit->in_view = track && track->chosen;
        if (track && !track->chosen && visit->placed && !visit->doubted && status == SPF_OK)
            status = spf_album_add(&visit->album, &tracker->matcher, track->view.face);
    }
    return status;
}

static spf_status note_sights(spf_tracker *tracker, spf_moment moment)
{
    for (size_t i = 0; i < tracker->follower.count; i++) {
        const spf_track *track = &tracker->follower.tracks[i];
        if (!track->chosen)
            continue;
        spf_sight sight = {moment, track->box};
        spf_visit *visit = visit_of(tracker, track, sight);
        visit->in_view = true;
        visit->convinces = spf_track_convinces(track, &tracker->follower);
        visit->last = sight;
        if (track->renewed || !visit->looked.face)
            SPF_TRY(spf_visit_offer(tracker, visit, &track->view));
    }
    return SPF_OK;
}

static spf_status step(spf_tracker *tracker, spf_image frame, spf_moment moment)
{
    tracker->frame_period = isinf(tracker->now) ? 0 : moment.seconds - tracker->now;
    tracker->now = moment.seconds;
    if (tracker->now - tracker->polled_at >= poll_period) {
        SPF_TRY(spf_tracker_poll(tracker));
        tracker->polled_at = tracker->now;
    }
    SPF_TRY(spf_follower_step(&tracker->follower, frame, tracker->now));
    /* Tracks that have just ended are placed before those that follow them. */
    SPF_TRY(note_departures(tracker));
    SPF_TRY(attend(tracker, false, false));
    SPF_TRY(note_sights(tracker, moment));
    SPF_TRY(attend(tracker, true, false));
    for (spf_visit *visit; (visit = longest_gone(tracker, is_over));)
        spf_visit_end(tracker, visit);
    return SPF_OK;
}

spf_status spf_tracker_feed(spf_tracker *tracker, const spf_image *frame, spf_moment moment)
{
    SPF_REQUIRE(tracker);
    SPF_REQUIRE(isfinite(moment.seconds) && moment.seconds >= tracker->now);
    SPF_TRY(spf_image_check(frame));
    spf_image grey;
    uint8_t *owned;
    SPF_TRY(spf_image_to_grey(&grey, &owned, frame));
    spf_status status = step(tracker, grey, moment);
    free(owned);
    return status;
}

spf_status spf_tracker_settle(spf_tracker *tracker)
{
    SPF_REQUIRE(tracker);
    SPF_TRY(spf_tracker_poll(tracker));
    return attend(tracker, true, true);
}

spf_status spf_tracker_finish(spf_tracker *tracker)
{
    SPF_REQUIRE(tracker);
    spf_follower_clear(&tracker->follower);
    spf_status status = note_departures(tracker);
    if (status == SPF_OK)
        status = spf_tracker_poll(tracker);
    if (status == SPF_OK)
        status = attend(tracker, false, true);
    for (spf_visit *visit; (visit = longest_gone(tracker, is_lost));)
        spf_visit_end(tracker, visit);
    return status;
}

static spf_status start(spf_tracker *tracker)
{
    spf_tracker_options *options = &tracker->options;
    SPF_TRY(spf_find_options_check(&tracker->follower.find, &options->find));
    if (options->find.choice == SPF_FACE_DOMINANT)
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "a tracker follows all faces, the largest or the central one");
    if (!(options->linger >= 0 && options->linger <= longest_linger))
        return SPF_FAIL(SPF_ERR_ARGUMENT, "a visit may linger for 0 to %g seconds, not %g",
                        longest_linger, options->linger);
    tracker->follower.linger = options->linger;
    tracker->now = tracker->polled_at = -INFINITY;
    SPF_TRY(spf_matcher_start(&tracker->matcher, options->find.isa));
    return spf_tracker_poll(tracker);
}

spf_status spf_tracker_create(spf_tracker **out, spf_gallery *gallery,
                              const spf_tracker_options *options, spf_event_fn *receive, void *user)
{
    SPF_REQUIRE(out);
    *out = NULL;
    SPF_REQUIRE(gallery && receive);
    spf_tracker *tracker = calloc(1, sizeof *tracker);
    if (!tracker)
        return SPF_FAIL_MEMORY();
    tracker->gallery = gallery;
    tracker->options = options ? *options : spf_tracker_defaults();
    tracker->receive = receive;
    tracker->user = user;
    spf_status status = start(tracker);
    if (status == SPF_OK)
        *out = tracker;
    else
        spf_tracker_free(tracker);
    return status;
}

void spf_tracker_free(spf_tracker *tracker)
{
    if (!tracker)
        return;
    SPF_EACH_VISIT (visit, tracker) {
        visit->number = 0;
        spf_visit_close(tracker, visit);
    }
    spf_follower_clear(&tracker->follower);
    spf_matcher_clear(&tracker->matcher);
    free(tracker);
}
