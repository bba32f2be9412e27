/* A name is reported at once. Somebody without one is given time, and is not reported at all if
 * they are likely to be a slip of the detector, or a few poor frames of a member. */
#include "track/report.h"

#include <math.h>

#include "core/util.h"

/* Seconds that somebody is given to be recognised. The short time applies once their face has shown
 * nothing new for `stillness`, or has surely failed the liveness check. */
static const double short_patience = 1, long_patience = 4, stillness = 0.4;

/* A face without a name is taken for a slip of the detector until that has been sure of it for a
 * third of its visit, but within these seconds. */
static const double least_seen = 0.18, most_seen = 1;

/* Below this many pixels, size is the likeliest reason for a face not to match. */
enum { COMFORTABLE_SIZE = 56 };

spf_advice spf_advice_for(const spf_view *view, bool obscured)
{
    if (view->dim)
        return SPF_ADVICE_MORE_LIGHT;
    if (view->face->box.width < COMFORTABLE_SIZE)
        return SPF_ADVICE_COME_CLOSER;
    if (obscured)
        return SPF_ADVICE_UNCOVER_FACE;
    return view->fault == SPF_FAULT_BLURRED ? SPF_ADVICE_HOLD_STILL : SPF_ADVICE_NONE;
}

static void send_event(const spf_tracker *tracker, const spf_open_visit *visit, spf_event_kind kind)
{
    spf_position position = kind == SPF_ARRIVE ? visit->first : visit->last;
    const spf_identity *who = &visit->reported;
    bool refused = who->verdict == SPF_UNKNOWN && who->live != SPF_LIVE_NO &&
                   !spf_has_name(visit) && visit->best.face;
    spf_event event = {
        .kind = kind,
        .visit = visit->number,
        .verdict = who->verdict,
        .person = who->person,
        .stranger_rate = who->verdict == SPF_MATCH ? who->stranger_rate : NAN,
        .moment = position.moment,
        .duration = position.moment.seconds - visit->first.moment.seconds,
        .box = spf_rect_in_photo(position.box, tracker->options.find.scale),
        .live = who->live,
        .advice = refused ? spf_advice_for(&visit->best, visit->obscured) : SPF_ADVICE_NONE,
        .face = refused ? visit->best.face : NULL,
    };
    tracker->receive(tracker->user, &event);
}

void spf_close_visit(spf_tracker *tracker, spf_open_visit *visit)
{
    if (visit->number)
        send_event(tracker, visit, SPF_LEAVE);
    spf_view_clear(&visit->pending.view);
    spf_view_clear(&visit->tried);
    spf_view_clear(&visit->best);
    spf_references_clear(&visit->references);
    *visit = (spf_open_visit){0};
    while (tracker->places_used > 0 && !tracker->visits[tracker->places_used - 1].key)
        tracker->places_used--;
}

void spf_resume_visit(spf_tracker *tracker, spf_open_visit *lost, spf_open_visit *found)
{
    lost->track = found->track;
    lost->in_view = found->in_view;
    if (found->last.moment.seconds > lost->last.moment.seconds)
        lost->last = found->last;
    lost->seconds_seen += found->seconds_seen;
    lost->advice = found->advice;
    lost->sampled_at = found->sampled_at;
    spf_live_history_append(&lost->liveness, found->liveness);
    if (spf_has_name(lost)) {
        lost->state = SPF_STATE_NAMED;
        lost->checked = lost->last;
        lost->tried_at = found->tried_at;
    } else if (found->best.quality > lost->best.quality) {
        spf_view_assign(&lost->best, &found->best);
    }

    /* A frame of the earlier track must not name the later one, which may be somebody else's. */
    spf_view_clear(&lost->pending.view);
    lost->pending = found->pending;
    found->pending.view.face = NULL;
    spf_close_visit(tracker, found);
}

/* Whether one face stood where the other did, at most a short absence apart. */
static bool took_turns(const spf_tracker *tracker, const spf_open_visit *a, const spf_open_visit *b)
{
    double linger = tracker->options.linger + tracker->frame_period;
    spf_rect here = a->last.box, there = b->last.box;
    return !(a->in_view && b->in_view) &&
           a->first.moment.seconds - b->last.moment.seconds <= linger &&
           b->first.moment.seconds - a->last.moment.seconds <= linger &&
           spf_same_spot(here, there) &&
           fmaxf(here.width, there.width) < 1.5F * fminf(here.width, there.width);
}

static void note_neighbour(const spf_tracker *tracker, spf_open_visit *visit)
{
    spf_neighbour *neighbour = &visit->neighbour;
    SPF_EACH_VISIT (other, tracker) {
        if (!spf_has_name(other))
            continue;
        if (neighbour->clarity == 0 && took_turns(tracker, visit, other)) {
            neighbour->key = neighbour->key ? neighbour->key : other->key;
            neighbour->clarity = other->best.clarity;
        }
        neighbour->returned |= other->key == neighbour->key && other->in_view && !visit->in_view;
    }
}

/* As under flicker, in a moment's shadow, or with the head turned away. */
static bool is_part_of_neighbour(const spf_open_visit *visit)
{
    const spf_neighbour *neighbour = &visit->neighbour;
    if (spf_is_sure_spoof(visit->liveness) ||
        visit->last.moment.seconds - visit->first.moment.seconds > SPF_LONGEST_HOLD)
        return false;
    return visit->best.clarity < SPF_POOR_CLARITY * neighbour->clarity ||
           (neighbour->turned && neighbour->clarity > 0) ||
           neighbour->rate <= (neighbour->returned ? SPF_RATE_UNLIKE : SPF_RATE_ALIKE);
}

static bool is_overdue(const spf_tracker *tracker, const spf_open_visit *visit)
{
    bool still = !visit->pending.view.face && visit->neighbour.rate > SPF_RATE_POSSIBLE &&
                 tracker->now - visit->tried_at >= stillness;
    double patience = still || spf_is_sure_spoof(visit->liveness) ? short_patience : long_patience;
    return visit->in_view && spf_age_of(tracker, visit->first) >= patience;
}

static bool may_arrive(const spf_tracker *tracker, const spf_open_visit *visit, spf_verdict verdict,
                       bool hurry)
{
    if (verdict == SPF_MATCH)
        return true;
    double length = visit->last.moment.seconds - visit->first.moment.seconds;
    if (visit->seconds_seen < SPF_CLAMP(length / 3, least_seen, most_seen))
        return false;
    return verdict == SPF_NEAREST ||
           (!is_part_of_neighbour(visit) && (hurry || is_overdue(tracker, visit)));
}

/* Whether a visit took the place of a lost one: in its spot, or at a cut from one frame to the
 * next. */
static bool replaces(const spf_tracker *tracker, const spf_open_visit *visit,
                     const spf_open_visit *lost)
{
    double gap = visit->first.moment.seconds - lost->last.moment.seconds;
    return !lost->in_view && lost->key < visit->key && gap >= 0 &&
           (gap < 1.5 * tracker->frame_period || spf_same_spot(lost->last.box, visit->first.box));
}

static spf_open_visit *first_replaced(spf_tracker *tracker, const spf_open_visit *visit)
{
    spf_open_visit *first = NULL;
    SPF_EACH_VISIT (other, tracker)
        if (replaces(tracker, visit, other) && (!first || other->key < first->key))
            first = other;
    return first;
}

static void arrive(spf_tracker *tracker, spf_open_visit *visit, const spf_identity *as)
{
    for (spf_open_visit *gone; (gone = first_replaced(tracker, visit));)
        spf_end_visit(tracker, gone);
    visit->number = ++tracker->last_number;
    visit->reported = *as;
    send_event(tracker, visit, SPF_ARRIVE);
}

/* The other visit that is reported as the same person. */
static spf_open_visit *twin_of(spf_tracker *tracker, const spf_open_visit *visit)
{
    SPF_EACH_VISIT (other, tracker)
        if (other != visit && other->number && spf_has_name(visit) &&
            spf_same_person(&other->reported.person, &visit->identity.person))
            return other;
    return NULL;
}

/* Once reported, a visit without a name changes between unknown and spoof only on sure evidence. */
static spf_identity without_name(const spf_open_visit *visit)
{
    spf_liveness live = spf_live_history_verdict(visit->liveness), said = visit->reported.live;
    bool changes = (live == SPF_LIVE_NO) != (said == SPF_LIVE_NO) &&
                   spf_live_history_is_settled(visit->liveness);
    bool stands = visit->number && visit->reported.verdict == SPF_UNKNOWN && !changes;
    return (spf_identity){.live = stands ? said : live};
}

static bool is_as_reported(const spf_open_visit *visit, const spf_identity *as)
{
    const spf_identity *said = &visit->reported;
    return as->verdict == said->verdict && spf_same_person(&as->person, &said->person) &&
           (as->verdict != SPF_UNKNOWN || as->live == said->live);
}

/* Of two faces that match one person, the later stays unknown. */
void spf_report_visit(spf_tracker *tracker, spf_open_visit *visit, bool hurry)
{
    spf_open_visit *twin = twin_of(tracker, visit);
    if (twin && !twin->in_view &&
        (!visit->number || twin->last.moment.seconds <= visit->first.moment.seconds)) {
        spf_resume_visit(tracker, twin, visit);
        return;
    }
    if (twin && !visit->in_view)
        visit->state = SPF_STATE_UNNAMED;
    spf_identity as = spf_has_name(visit) && !twin ? visit->identity : without_name(visit);
    if (!visit->number) {
        if (!spf_has_name(visit))
            note_neighbour(tracker, visit);
        if (may_arrive(tracker, visit, as.verdict, hurry))
            arrive(tracker, visit, &as);
    } else if (is_as_reported(visit, &as)) {
        return;
    } else if (!visit->in_view && visit->reported.verdict != SPF_UNKNOWN) {
        spf_close_visit(tracker, visit);
    } else {
        send_event(tracker, visit, SPF_LEAVE);
        visit->first = visit->last;
        arrive(tracker, visit, &as);
    }
}

void spf_end_visit(spf_tracker *tracker, spf_open_visit *visit)
{
    spf_report_visit(tracker, visit, true);
    spf_close_visit(tracker, visit);
}
