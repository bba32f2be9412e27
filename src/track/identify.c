/* Every new track starts a visit of its own, and is then compared with those that were just lost:
 *
 *   - it continues an unnamed one, and that one's count of attempts, if it may be the same face;
 *   - it continues a named one only by matching the gallery, or that visit's faces, in an attempt.
 *
 * A named visit is checked now and then, in case another face or a print has taken its place. */
#include "track/identify.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "track/observe.h"
#include "track/report.h"

/* Of an attempt's rate, this much goes to matching a lost visit and the rest to the gallery. */
static const double link_share = 0.1;

/* A face that seems to be another, but stands where an unnamed one just stood, starts at no later
 * attempt than this. The attempts from there on have 7% of the rate between them. */
enum { ATTEMPT_AFTER_ANOTHER = 5 };

/* A visit of fewer seconds shows too little to be told from any but an unlike face. */
static const double brief = 0.3;

/* A frame below this share of the naming one's clarity, as of a turned head, casts no doubt. */
static const double fair_clarity = 0.6;

/* The verdict is for the whole of the visit's rate, of which an attempt may use only its share. */
static spf_status search(spf_identity *out, const spf_tracker *tracker, spf_open_visit *visit,
                         spf_face *face)
{
    spf_search_options options = {.top = 1, .false_match = tracker->options.false_match};
    spf_answer answer;
    SPF_TRY(spf_gallery_identify(&answer, tracker->gallery, &face, 1, &options));
    *out = (spf_identity){0};
    if (answer.verdict != SPF_UNKNOWN)
        *out = (spf_identity){answer.verdict, answer.candidates[0], answer.stranger_rate,
                              SPF_LIVE_UNCHECKED};
    visit->obscured = answer.reason == SPF_REASON_OBSCURED;
    spf_answers_clear(&answer, 1);
    return SPF_OK;
}

/* Pays for the visit's next attempt, and gives the stranger rate that this may use. */
static double pay(const spf_tracker *tracker, spf_open_visit *visit, const spf_identity *found)
{
    double rate = tracker->options.false_match;
    return (rate > 0 ? rate : SPF_IDENTIFY_FALSE_MATCH) *
           spf_budget_pay(&visit->budget, found->person.photo);
}

static bool is_match(const spf_identity *found, double allowed)
{
    return found->verdict == SPF_MATCH && found->stranger_rate <= (1 - link_share) * allowed;
}

/* Two faces are never in one spot at once, so there they may have taken turns, as under flicker. */
static bool was_lost_before(const spf_open_visit *lost, const spf_open_visit *visit)
{
    return lost != visit && !lost->in_view &&
           (lost->last.moment.seconds <= visit->first.moment.seconds ||
            spf_same_spot(lost->last.box, visit->first.box));
}

typedef struct closest {
    spf_open_visit *visit; /* NULL for none */
    double rate;           /* corrected for the number of visits that were compared */
} closest;

/* Of the named or the unnamed visits that were lost before this one began, the most similar. */
static spf_status find_closest(closest *out, spf_tracker *tracker, const spf_open_visit *visit,
                               const spf_face *face, bool named)
{
    *out = (closest){NULL, 1};
    int compared = 0;
    SPF_EACH_VISIT (other, tracker) {
        if (!was_lost_before(other, visit) || spf_has_name(other) != named)
            continue;
        double rate;
        SPF_TRY(spf_references_rate(&rate, &other->references, &tracker->matcher, face));
        compared++;
        if (rate < out->rate)
            *out = (closest){other, rate};
    }
    out->rate = out->visit ? fmin(out->rate * compared, 1) : 1;
    return SPF_OK;
}

static void give_name(spf_open_visit *visit, const spf_identity *identity, spf_live_sample liveness)
{
    visit->state = SPF_STATE_NAMED;
    visit->identity = *identity;
    visit->identity.live = liveness == SPF_SAMPLE_LIVE ? SPF_LIVE_YES : SPF_LIVE_UNCHECKED;
    visit->checked = visit->last;
    visit->budget = (spf_budget){0};
    visit->neighbour = (spf_neighbour){.rate = 1};
    spf_view_assign(&visit->best, &visit->tried);
    /* Its earlier faces were joined by a test too weak to carry a name. */
    spf_references_clear(&visit->references);
    spf_add_reference(visit, &visit->tried);
}

static spf_status try_to_name(spf_tracker *tracker, spf_open_visit *visit, spf_live_sample liveness)
{
    spf_face *face = visit->tried.face;
    spf_identity found;
    SPF_TRY(search(&found, tracker, visit, face));
    /* A face that is refused as hidden costs nothing, so the mask can still come off. */
    visit->budget.searches++;
    double allowed = visit->obscured ? 0 : pay(tracker, visit, &found);
    if (is_match(&found, allowed)) {
        give_name(visit, &found, liveness);
        return SPF_OK;
    }
    closest lost;
    SPF_TRY(find_closest(&lost, tracker, visit, face, true));
    if (lost.visit && lost.rate < visit->neighbour.rate) {
        visit->neighbour.key = lost.visit->key;
        visit->neighbour.rate = lost.rate;
    }
    if (lost.visit && visit->obscured && visit->budget.searches == 1)
        visit->neighbour.turned =
            visit->first.moment.seconds - lost.visit->last.moment.seconds <= brief;
    if (lost.visit && lost.rate <= link_share * allowed) {
        give_name(visit, &lost.visit->identity, liveness);
        spf_view_assign(&visit->best, &lost.visit->best);
    } else if (found.verdict == SPF_NEAREST) {
        give_name(visit, &found, liveness);
    } else {
        spf_add_reference(visit, &visit->tried);
    }
    return SPF_OK;
}

static void take_pending(const spf_tracker *tracker, spf_open_visit *visit)
{
    spf_view_assign(&visit->tried, &visit->pending.view);
    spf_view_clear(&visit->pending.view);
    visit->tried_at = tracker->now;
}

/* A face that is not live is not searched for, so its next frame is still new. */
static spf_status attempt(spf_tracker *tracker, spf_open_visit *visit)
{
    spf_live_sample liveness = visit->pending.liveness;
    take_pending(tracker, visit);
    visit->state = SPF_STATE_UNNAMED;
    if (spf_sample_allows_name(liveness) &&
        spf_live_history_verdict(visit->liveness) != SPF_LIVE_NO)
        return try_to_name(tracker, visit, liveness);
    spf_add_reference(visit, &visit->tried);
    spf_view_clear(&visit->tried);
    return SPF_OK;
}

/* Of the unnamed visits that were lost in this one's spot before it began, the latest. */
static spf_open_visit *lost_in_same_spot(spf_tracker *tracker, const spf_open_visit *visit)
{
    spf_open_visit *latest = NULL;
    SPF_EACH_VISIT (other, tracker)
        if (was_lost_before(other, visit) && !spf_has_name(other) &&
            spf_same_spot(other->last.box, visit->first.box) &&
            (!latest || other->last.moment.seconds > latest->last.moment.seconds))
            latest = other;
    return latest;
}

static bool either_is_poor(const spf_open_visit *a, const spf_open_visit *b)
{
    double one = a->best.clarity, other = b->best.clarity;
    return a->best.face && b->best.face && fmin(one, other) <= SPF_POOR_CLARITY * fmax(one, other);
}

/* The visit gets its attempt before it joins the lost one, so that a member who follows a stranger
 * does not swallow that one's visit. Nor does a stranger vanish into poor frames of a member. */
static spf_status attempt_or_join(spf_tracker *tracker, spf_open_visit *visit, spf_open_visit *lost)
{
    SPF_TRY(attempt(tracker, visit));
    if (spf_has_name(visit) || fmin(visit->neighbour.rate, lost->neighbour.rate) <= SPF_RATE_ALIKE)
        return SPF_OK;
    lost->budget = visit->budget;
    lost->tried_at = visit->tried_at;
    lost->obscured = visit->obscured;
    if (visit->tried.face) {
        spf_view_assign(&lost->tried, &visit->tried);
        spf_add_reference(lost, &visit->tried);
    }
    spf_resume_visit(tracker, lost, visit);
    return SPF_OK;
}

/* A live person and their print look alike, and are two visits. */
static bool differs_in_liveness(const spf_open_visit *lost, const spf_open_visit *visit)
{
    spf_liveness before = spf_live_history_verdict(lost->liveness);
    spf_liveness now = spf_live_history_verdict(visit->liveness);
    return visit->liveness.count > 1 && lost->liveness.count > 1 && now != before;
}

/* The lost, unnamed visit that this one may continue; none if all are surely somebody else's. */
static spf_status find_earlier(closest *out, spf_tracker *tracker, const spf_open_visit *visit)
{
    SPF_TRY(find_closest(out, tracker, visit, visit->pending.view.face, false));
    if (out->rate <= SPF_RATE_POSSIBLE)
        return SPF_OK;
    spf_open_visit *in_spot = lost_in_same_spot(tracker, visit);
    if (out->visit && out->rate <= SPF_RATE_UNLIKE && out->visit->seconds_seen < brief)
        out->rate = SPF_RATE_POSSIBLE;
    else if (in_spot && either_is_poor(in_spot, visit))
        *out = (closest){in_spot, SPF_RATE_POSSIBLE};
    else if (out->rate > SPF_RATE_UNLIKE)
        out->visit = in_spot;
    return SPF_OK;
}

static spf_status first_attempt(spf_tracker *tracker, spf_open_visit *visit)
{
    closest earlier;
    SPF_TRY(find_earlier(&earlier, tracker, visit));
    spf_open_visit *lost = earlier.visit;
    if (!lost)
        return attempt(tracker, visit);
    visit->budget = lost->budget;
    if (earlier.rate > SPF_RATE_UNLIKE)
        visit->budget =
            (spf_budget){.attempts = SPF_MIN(lost->budget.attempts, ATTEMPT_AFTER_ANOTHER)};
    if (earlier.rate > SPF_RATE_POSSIBLE || differs_in_liveness(lost, visit))
        return attempt(tracker, visit);
    /* One passing frame of a print must not escape the samples that it failed before. */
    if (earlier.rate > SPF_RATE_ALIKE && !spf_is_sure_spoof(lost->liveness))
        return attempt_or_join(tracker, visit, lost);
    spf_resume_visit(tracker, lost, visit);
    return spf_pending_is_due(tracker, lost) ? attempt(tracker, lost) : SPF_OK;
}

/* Sets *out unless too much is hidden to tell. */
static spf_status still_fits(bool *out, spf_tracker *tracker, spf_open_visit *visit)
{
    spf_identity found;
    SPF_TRY(search(&found, tracker, visit, visit->tried.face));
    if (found.verdict == SPF_MATCH) {
        *out = spf_same_person(&found.person, &visit->identity.person);
        if (*out)
            spf_add_reference(visit, &visit->tried);
        return SPF_OK;
    }
    if (!visit->obscured) {
        double rate;
        SPF_TRY(
            spf_references_rate(&rate, &visit->references, &tracker->matcher, visit->tried.face));
        *out = rate <= SPF_RATE_ALIKE;
    }
    spf_view_clear(&visit->tried); /* it is too weak to vouch for frames that look like it */
    return SPF_OK;
}

/* A frame that looks like the last one that matched is not searched for again. */
static spf_status check_name(spf_tracker *tracker, spf_open_visit *visit)
{
    const spf_pending *pending = &visit->pending;
    bool fair = pending->view.clarity >= fair_clarity * visit->best.clarity;
    bool doubted = visit->state == SPF_STATE_DOUBTED, spoof = pending->liveness == SPF_SAMPLE_SPOOF;
    float similarity = 0;
    if (!doubted && visit->tried.face)
        SPF_TRY(spf_view_similarity(&similarity, &pending->view, &visit->tried.patch,
                                    tracker->options.find.isa));
    bool fits = !doubted && !spoof;
    if (!spoof && similarity < SPF_PATCH_REPEAT) {
        take_pending(tracker, visit);
        SPF_TRY(still_fits(&fits, tracker, visit));
    }
    spf_view_clear(&visit->pending.view);
    visit->tried_at = tracker->now;
    if (fits || (!doubted && !fair)) {
        visit->state = SPF_STATE_NAMED;
        visit->checked = visit->last;
    } else if (!doubted) {
        visit->state = SPF_STATE_DOUBTED;
        visit->doubted_at = tracker->now;
    }
    return SPF_OK;
}

spf_status spf_identify_visit(spf_tracker *tracker, spf_open_visit *visit)
{
    if (visit->state == SPF_STATE_NEW)
        return first_attempt(tracker, visit);
    return spf_has_name(visit) ? check_name(tracker, visit) : attempt(tracker, visit);
}

/* The frame that gave the name is searched for again. Any other answer than before costs an
 * attempt. Somebody unnamed may have just been enrolled, so their next frame counts as new. */
spf_status spf_review_visit(spf_tracker *tracker, spf_open_visit *visit, int64_t first_new_photo)
{
    if (!spf_has_name(visit)) {
        if (!first_new_photo)
            return SPF_OK;
        spf_budget_add_photos(&visit->budget, first_new_photo);
        spf_view_clear(&visit->tried);
        return SPF_OK;
    }
    spf_identity found;
    SPF_TRY(search(&found, tracker, visit, visit->best.face));
    found.live = visit->identity.live;
    if (spf_same_person(&found.person, &visit->identity.person))
        return SPF_OK;
    if (is_match(&found, pay(tracker, visit, &found)) || found.verdict == SPF_NEAREST) {
        visit->identity = found;
    } else {
        visit->state = SPF_STATE_UNNAMED;
        spf_view_clear(&visit->tried);
    }
    return SPF_OK;
}
