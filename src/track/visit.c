/* When a visit is reported, and how it ends or resumes. */
#include "track/visit.h"

#include <math.h>
#include <string.h>

#include "core/util.h"

/* Seconds that somebody is given to be recognised before they are reported as unknown, if their
 * face has shown nothing new for `stillness`. */
static const double short_patience = 1, stillness = 0.4;

/* Unless it matches, a face is taken for a slip of the detector until it has convinced for a third
 * of its visit, but within these seconds. */
static const double least_seen = 0.18, most_seen = 1;

static void report(const spf_tracker *tracker, const spf_visit *visit, spf_event_kind kind)
{
    spf_sight sight = kind == SPF_ARRIVE ? visit->first : visit->last;
    const spf_identity *who = &visit->reported;
    spf_event event = {
        .kind = kind,
        .visit = visit->number,
        .verdict = who->verdict,
        .person = who->person,
        .stranger_rate = who->verdict == SPF_MATCH ? who->stranger_rate : NAN,
        .moment = sight.moment,
        .duration = sight.moment.seconds - visit->first.moment.seconds,
        .box = spf_rect_in_photo(sight.box, tracker->options.find.scale),
    };
    tracker->receive(tracker->user, &event);
}

void spf_visit_close(spf_tracker *tracker, spf_visit *visit)
{
    if (visit->number)
        report(tracker, visit, SPF_LEAVE);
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

/* The other visit that is reported under this one's name. */
static spf_visit *namesake_of(spf_tracker *tracker, const spf_visit *visit)
{
    SPF_EACH_VISIT (other, tracker)
        if (other != visit && other->number && spf_visit_is_named(visit) &&
            strcmp(other->reported.person.name, visit->identity.person.name) == 0)
            return other;
    return NULL;
}

/* Whether to report an arrival. */
static bool is_ready(const spf_tracker *tracker, const spf_visit *visit, spf_verdict verdict,
                     bool hurry)
{
    if (verdict == SPF_MATCH)
        return true;
    bool settled = !visit->pending.view.face && !visit->promising &&
                   tracker->now - visit->looked_at >= stillness;
    bool overdue = visit->in_view && spf_age_of(tracker, visit->first) >=
                                         (settled ? short_patience : SPF_LONG_PATIENCE);
    double length = visit->last.moment.seconds - visit->first.moment.seconds;
    return visit->seconds_seen >= SPF_CLAMP(length / 3, least_seen, most_seen) &&
           (verdict == SPF_NEAREST || hurry || overdue);
}

/* Whether a visit took the place of a lost one: in its spot, or at a cut from one frame to the
 * next. */
static bool replaces(const spf_tracker *tracker, const spf_visit *visit, const spf_visit *lost)
{
    double gap = visit->first.moment.seconds - lost->last.moment.seconds;
    return !lost->in_view && lost->key < visit->key && gap >= 0 &&
           (gap < 1.5 * tracker->frame_period || spf_same_spot(lost->last.box, visit->first.box));
}

static spf_visit *first_replaced(spf_tracker *tracker, const spf_visit *visit)
{
    spf_visit *first = NULL;
    SPF_EACH_VISIT (other, tracker)
        if (replaces(tracker, visit, other) && (!first || other->key < first->key))
            first = other;
    return first;
}

static void report_arrival(spf_tracker *tracker, spf_visit *visit, const spf_identity *as)
{
    for (spf_visit *gone; (gone = first_replaced(tracker, visit));)
        spf_visit_end(tracker, gone);
    visit->number = ++tracker->last_number;
    visit->reported = *as;
    report(tracker, visit, SPF_ARRIVE);
}

/* Of two faces with one name, the later stays unknown. */
void spf_visit_update(spf_tracker *tracker, spf_visit *visit, bool hurry)
{
    spf_visit *namesake = namesake_of(tracker, visit);
    if (namesake && !namesake->in_view &&
        (!visit->number || namesake->last.moment.seconds <= visit->first.moment.seconds)) {
        spf_visit_resume(tracker, namesake, visit);
        return;
    }
    if (namesake && !visit->in_view)
        visit->identity = (spf_identity){0};
    const spf_identity *as = namesake ? &(spf_identity){0} : &visit->identity;
    if (visit->number) {
        if (as->verdict == visit->reported.verdict &&
            strcmp(as->person.name, visit->reported.person.name) == 0)
            return;
        if (!visit->in_view && visit->reported.verdict != SPF_UNKNOWN) {
            spf_visit_close(tracker, visit);
            return;
        }
        report(tracker, visit, SPF_LEAVE);
        visit->first = visit->last;
    } else if (!is_ready(tracker, visit, as->verdict, hurry)) {
        return;
    }
    report_arrival(tracker, visit, as);
}

void spf_visit_end(spf_tracker *tracker, spf_visit *visit)
{
    spf_visit_update(tracker, visit, true);
    spf_visit_close(tracker, visit);
}
