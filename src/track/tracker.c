/* The public tracker: keeps a visit for each track, from its first frame until it is over. */
#include <math.h>
#include <stdio.h>

#include "core/error.h"
#include "core/util.h"
#include "track/identify.h"
#include "track/observe.h"
#include "track/report.h"

/* Seconds for which a doubted name is kept, and between two readings of the gallery's revision
 * while nobody has a name. */
static const double grace = 1, poll_period = 0.2;

/* Seconds out of view after which somebody who is not yet reported gets a last attempt. */
static const double shortest_absence = 0.15;

static const double longest_linger = 3600, longest_frame_period = 15;

spf_tracker_options spf_tracker_defaults(void)
{
    return (spf_tracker_options){.find = spf_find_defaults(), .linger = 2};
}

/* Identifies and reports the visits in view, or the others. */
static spf_status update_visits(spf_tracker *tracker, bool in_view, bool hurry)
{
    SPF_EACH_VISIT (visit, tracker) {
        if (visit->in_view != in_view || !visit->pending.view.face)
            continue;
        double absence = visit->number ? tracker->options.linger / 2 : shortest_absence;
        bool last_chance = !in_view && spf_age_of(tracker, visit->last) > absence;
        if (hurry || last_chance || spf_pending_is_due(tracker, visit))
            SPF_TRY(spf_identify_visit(tracker, visit));
    }
    SPF_EACH_VISIT (visit, tracker)
        if (visit->in_view == in_view)
            spf_report_visit(tracker, visit, hurry && in_view);
    return SPF_OK;
}

/* Whether an unreported visit began in time to continue a lost one, and may yet prove to. */
static bool may_continue(const spf_tracker *tracker, const spf_open_visit *visit,
                         const spf_open_visit *lost)
{
    double linger = tracker->options.linger + tracker->frame_period;
    return visit != lost && !visit->number &&
           (visit->state == SPF_STATE_NEW || visit->neighbour.key == lost->key) &&
           visit->first.moment.seconds - lost->last.moment.seconds <= linger &&
           spf_age_of(tracker, visit->first) <= SPF_LONGEST_HOLD &&
           spf_age_of(tracker, visit->last) <= linger;
}

static bool is_over(const spf_tracker *tracker, const spf_open_visit *visit)
{
    if (spf_age_of(tracker, visit->last) <= tracker->options.linger)
        return false;
    SPF_EACH_VISIT (other, tracker)
        if (may_continue(tracker, other, visit))
            return false;
    return true;
}

/* Of the visits that are out of view, or only of those that are over, the one lost longest ago. */
static spf_open_visit *longest_lost(spf_tracker *tracker, bool only_over)
{
    spf_open_visit *found = NULL;
    SPF_EACH_VISIT (visit, tracker)
        if (!visit->in_view &&
            (!found || visit->last.moment.seconds < found->last.moment.seconds) &&
            (!only_over || is_over(tracker, visit)))
            found = visit;
    return found;
}

static void end_visits(spf_tracker *tracker, bool only_over)
{
    for (spf_open_visit *visit; (visit = longest_lost(tracker, only_over));)
        spf_end_visit(tracker, visit);
}

static void end_all_visits(spf_tracker *tracker)
{
    spf_follower_clear(&tracker->follower);
    SPF_EACH_VISIT (visit, tracker)
        visit->in_view = false;
    end_visits(tracker, false);
}

static spf_open_visit *open_visit(spf_tracker *tracker, uint64_t track, spf_position first)
{
    spf_open_visit *visit = tracker->visits;
    while (visit < tracker->visits + SPF_MAX_VISITS && visit->key)
        visit++;
    if (visit == tracker->visits + SPF_MAX_VISITS) {
        visit = longest_lost(tracker, false);
        spf_end_visit(tracker, visit);
    }
    tracker->places_used = SPF_MAX(tracker->places_used, (size_t)(visit - tracker->visits) + 1);
    *visit = (spf_open_visit){.key = ++tracker->last_key,
                              .track = track,
                              .first = first,
                              .sampled_at = -INFINITY,
                              .neighbour.rate = 1};
    return visit;
}

/* A face that has not fitted its name for a while starts anew, from the last check that it passed.
 */
static spf_open_visit *visit_of(spf_tracker *tracker, const spf_track *track, spf_position now)
{
    SPF_EACH_VISIT (visit, tracker) {
        if (visit->track != track->id)
            continue;
        if (visit->state != SPF_STATE_DOUBTED || tracker->now - visit->doubted_at < grace)
            return visit;
        visit->last = visit->checked;
        visit->track = 0;
        visit->in_view = false;
        spf_view_clear(&visit->pending.view);
        return open_visit(tracker, track->id, visit->last);
    }
    return open_visit(tracker, track->id, now);
}

/* A face that returns is most like its last view, so that becomes a reference. A name is kept
 * only for faces that were checked. */
static void note_departures(spf_tracker *tracker)
{
    SPF_EACH_VISIT (visit, tracker) {
        if (!visit->in_view)
            continue;
        const spf_track *track = spf_follower_find(&tracker->follower, visit->track);
        visit->in_view = track && track->chosen;
        visit->seconds_seen += visit->was_sure ? tracker->frame_period : 0;
        if (track && !track->chosen && visit->state == SPF_STATE_UNNAMED)
            spf_add_reference(visit, &track->view);
    }
}

static spf_status note_faces(spf_tracker *tracker, spf_input_frame *frame, spf_moment moment)
{
    for (size_t i = 0; i < tracker->follower.count; i++) {
        spf_track *track = &tracker->follower.tracks[i];
        if (!track->chosen)
            continue;
        spf_position position = {moment, track->box};
        spf_open_visit *visit = visit_of(tracker, track, position);
        visit->in_view = true;
        visit->was_sure = spf_track_is_sure(track, &tracker->follower);
        visit->last = position;
        if (track->renewed)
            SPF_TRY(spf_observe_view(tracker, visit, &track->view, frame));
        track->priority = spf_priority_of(visit);
    }
    return SPF_OK;
}

/* Visits cannot outlast the method whose templates they hold. */
static spf_status adopt_method(spf_tracker *tracker, const spf_gallery_state *state)
{
    end_all_visits(tracker);
    tracker->method[0] = '\0';
    spf_matcher_clear(&tracker->matcher);
    /* Searching for nothing checks the false-match rate. */
    spf_search_options options = {.top = 1, .false_match = tracker->options.false_match};
    spf_answer none;
    SPF_TRY(spf_gallery_identify(&none, tracker->gallery, NULL, 0, &options));
    SPF_TRY(spf_matcher_start(&tracker->matcher, state->method, tracker->options.find.isa));
    tracker->follower.find.detector = state->detector;
    memcpy(tracker->method, state->method, sizeof tracker->method);
    return SPF_OK;
}

static spf_status take_changes(spf_tracker *tracker)
{
    spf_gallery_state state;
    SPF_TRY(spf_gallery_poll(&state, tracker->gallery));
    if (strcmp(state.method, tracker->method) != 0)
        SPF_TRY(adopt_method(tracker, &state));
    if (state.revision == tracker->revision && state.lineage == tracker->lineage)
        return SPF_OK;
    int64_t first_new = state.lineage == tracker->lineage ? SPF_MAX(tracker->next_photo, 1) : 1;
    SPF_EACH_VISIT (visit, tracker)
        SPF_TRY(spf_review_visit(tracker, visit, state.next_photo > first_new ? first_new : 0));
    tracker->next_photo = state.next_photo;
    tracker->revision = state.revision;
    tracker->lineage = state.lineage;
    return SPF_OK;
}

/* No name may stand while the gallery cannot be read. */
static spf_status poll_gallery(spf_tracker *tracker)
{
    spf_status status = take_changes(tracker);
    tracker->polled_at = status == SPF_OK ? tracker->now : -INFINITY;
    if (status == SPF_OK)
        return SPF_OK;
    char message[SPF_ERROR_SIZE];
    snprintf(message, sizeof message, "%s", spf_last_error());
    end_all_visits(tracker);
    return SPF_FAIL(status, "%s", message);
}

/* Somebody who is removed must lose their name with the next frame. */
static bool poll_is_due(const spf_tracker *tracker)
{
    SPF_EACH_VISIT (visit, tracker)
        if (spf_has_name(visit))
            return true;
    return tracker->now - tracker->polled_at >= poll_period;
}

/* Whether the frames broke off for so long that anybody may have left and come back. Frames that
 * are always far apart, as from a time-lapse camera, are no gap. */
static bool is_gap(const spf_tracker *tracker, double seconds)
{
    bool unusual = tracker->frame_period > 0 && seconds > 3 * tracker->frame_period;
    return seconds > tracker->options.linger && (unusual || seconds > longest_frame_period);
}

static spf_status step(spf_tracker *tracker, spf_input_frame *frame, spf_moment moment)
{
    SPF_REQUIRE(isfinite(moment.seconds) && moment.seconds >= tracker->now);
    double elapsed = isinf(tracker->now) ? 0 : moment.seconds - tracker->now;
    if (is_gap(tracker, elapsed)) {
        SPF_TRY(spf_tracker_finish(tracker));
        elapsed = 0;
    }
    tracker->frame_period = elapsed;
    tracker->now = moment.seconds;
    if (poll_is_due(tracker))
        SPF_TRY(poll_gallery(tracker));
    SPF_TRY(spf_follower_step(&tracker->follower, frame, tracker->now));
    /* Tracks that have just ended are identified before those that follow them. */
    note_departures(tracker);
    SPF_TRY(update_visits(tracker, false, false));
    SPF_TRY(note_faces(tracker, frame, moment));
    SPF_TRY(update_visits(tracker, true, false));
    end_visits(tracker, true);
    return SPF_OK;
}

spf_status spf_tracker_feed(spf_tracker *tracker, const spf_image *frame, spf_moment moment)
{
    SPF_REQUIRE(tracker);
    SPF_TRY(spf_image_check(frame));
    spf_input_frame input = {.colour = *frame};
    uint8_t *owned;
    SPF_TRY(spf_image_to_grey(&input.grey, &owned, frame));
    spf_status status = step(tracker, &input, moment);
    free(owned);
    return status;
}

spf_status spf_tracker_feed_grey(spf_tracker *tracker, const spf_image *grey, spf_colour_fn *colour,
                                 void *user, spf_moment moment)
{
    SPF_REQUIRE(tracker && colour);
    SPF_TRY(spf_image_check(grey));
    SPF_REQUIRE(grey->format == SPF_PIXEL_GREY);
    return step(tracker, &(spf_input_frame){.grey = *grey, .convert = colour, .user = user},
                moment);
}

spf_status spf_tracker_settle(spf_tracker *tracker)
{
    SPF_REQUIRE(tracker);
    SPF_TRY(poll_gallery(tracker));
    return update_visits(tracker, true, true);
}

spf_status spf_tracker_finish(spf_tracker *tracker)
{
    SPF_REQUIRE(tracker);
    spf_follower_clear(&tracker->follower);
    note_departures(tracker);
    spf_status status = poll_gallery(tracker);
    if (status == SPF_OK)
        status = update_visits(tracker, false, true);
    end_visits(tracker, false);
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
    tracker->now = -INFINITY;
    spf_liveness_start(&tracker->liveness, options);
    return poll_gallery(tracker);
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
        spf_close_visit(tracker, visit);
    }
    spf_follower_clear(&tracker->follower);
    spf_matcher_clear(&tracker->matcher);
    free(tracker);
}
