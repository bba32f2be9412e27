/* What a tracker tells of the latest frame, and the names of its values. */
#include "core/util.h"
#include "track/visit.h"

const char *spf_advice_name(spf_advice advice)
{
    static const char *const names[] = {"none", "come_closer", "more_light", "hold_still",
                                        "uncover_face"};
    return (size_t)advice < SPF_COUNT(names) ? names[advice] : NULL;
}

const char *spf_track_state_name(spf_track_state state)
{
    static const char *const names[] = {"checking", "named", "unknown", "spoof"};
    return (size_t)state < SPF_COUNT(names) ? names[state] : NULL;
}

const char *spf_event_status(const spf_event *event)
{
    return event->live == SPF_LIVE_NO ? "spoof" : spf_verdict_name(event->verdict);
}

static spf_track_state state_of(const spf_open_visit *visit)
{
    if (!visit->number)
        return SPF_TRACK_CHECKING;
    if (visit->reported.verdict != SPF_UNKNOWN)
        return SPF_TRACK_NAMED;
    return visit->reported.live == SPF_LIVE_NO ? SPF_TRACK_SPOOF : SPF_TRACK_UNKNOWN;
}

size_t spf_tracker_tracks(spf_track_info *out, size_t capacity, const spf_tracker *tracker)
{
    size_t count = 0;
    if (!out || !tracker)
        return 0;
    SPF_EACH_VISIT (visit, tracker)
        if (visit->in_view && (visit->number || visit->was_sure) && count < capacity)
            out[count++] = (spf_track_info){
                .track = (int64_t)visit->track,
                .visit = visit->number,
                .box = spf_rect_in_photo(visit->last.box, tracker->options.find.scale),
                .state = state_of(visit),
                .verdict = visit->reported.verdict,
                .person = visit->reported.person,
                .live = visit->reported.live,
                .advice = spf_has_name(visit) ? SPF_ADVICE_NONE : visit->advice,
            };
    return count;
}

const char *spf_tracker_liveness_gap(const spf_tracker *tracker)
{
    return tracker ? tracker->liveness.gap : NULL;
}
