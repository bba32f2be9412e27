/* Reporting, closing and resuming a visit. */
#include "track/visit.h"

#include <math.h>

static int to_photo(float pixels, double scale)
{
    return (int)lrint(pixels * scale);
}

void spf_visit_report(const spf_tracker *tracker, const spf_visit *visit, spf_event_kind kind)
{
    spf_sight sight = kind == SPF_ARRIVE ? visit->first : visit->last;
    const spf_identity *who = &visit->reported;
    double scale = tracker->options.find.scale;
    spf_event event = {
        .kind = kind,
        .visit = visit->number,
        .verdict = who->verdict,
        .person = who->person,
        .stranger_rate = who->verdict == SPF_MATCH ? who->stranger_rate : NAN,
        .moment = sight.moment,
        .duration = sight.moment.seconds - visit->first.moment.seconds,
        .box = {to_photo(sight.box.x, scale), to_photo(sight.box.y, scale),
                to_photo(sight.box.width, scale), to_photo(sight.box.height, scale)},
    };
    tracker->receive(tracker->user, &event);
}

void spf_visit_close(spf_tracker *tracker, spf_visit *visit)
{
    if (visit->number)
        spf_visit_report(tracker, visit, SPF_LEAVE);
    spf_view_clear(&visit->pending.view);
    spf_view_clear(&visit->looked);
    spf_view_clear(&visit->named_by);
    spf_album_clear(&visit->album);
    *visit = (spf_visit){0};
    while (tracker->places_used > 0 && !tracker->visits[tracker->places_used - 1].key)
        tracker->places_used--;
}

void spf_visit_resume(spf_tracker *tracker, spf_visit *lost, spf_visit *found)
{
    lost->track = found->track;
    lost->in_view = found->in_view;
    if (found->last.moment.seconds > lost->last.moment.seconds)
        lost->last = found->last;
    lost->seconds_seen += found->seconds_seen;
    lost->doubted = false;

    /* A frame of the earlier track must not name the later one, which may be somebody else's. */
    spf_view_clear(&lost->pending.view);
    lost->pending = found->pending;
    found->pending.view.face = NULL;
    spf_visit_close(tracker, found);

    /* What came in between and looked somewhat like this person is taken for poor views of them. */
    SPF_EACH_VISIT (other, tracker)
        if (other->resembles == lost->key && !other->in_view)
            other->seconds_seen = 0;
}
