/* Whose face a visit shows.
 *
 * An unnamed visit is searched for in the gallery at a few of its best frames, on the budget of
 * budget.c. Every new track starts a visit of its own, and joins an earlier one only by its looks:
 *
 *   - it continues a lost stranger's visit, and budget, if it is like that one's album; if it is
 *     only vaguely so, it is a new visit without the first and most generous looks;
 *   - it continues a named visit only by passing a test that the budget pays for.
 *
 * A named visit is checked now and then, in case one face has faded into another. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "gallery/snapshot.h"
#include "track/visit.h"

/* Stranger rates against an album. Up to the first, a face stays with its name; up to the second it
 * may join an unnamed visit, or is given time to prove a name; past the third it is somebody else.
 * Calibration is for the worst case, so far fewer pairs of different people pass them than they
 * say. */
static const double alike = 0.02, resembling = 0.5, unlike = 0.99;

/* A frame is looked at once no clearly better one has come for some seconds. A poor one must stand
 * for longer, or somebody who walks up to the camera would use up their looks while far away. */
static const double good_quality = 0.33, good_ripening = 0.2, poor_ripening = 0.8,
                    longest_wait = 2.5;

/* Ratios of quality: clearly better, and so much better than all looks that it need not wait its
 * turn. */
static const double improvement = 1.03, record = 1.1;

/* A frame that is as much worse than an earlier look waits this many times as long. */
static const double reluctance = 5;

/* A visit shorter than this many seconds is a scrap, which any face but an unlike one may continue.
 */
static const double scrap = 0.3;

/* A view that is this like the last one looked at would only repeat its answer. */
static const float repeat = 0.9F;

/* Seconds between checks of a name. A frame below this share of the naming one's quality, as of a
 * turned head, casts no doubt. */
static const double check_period = 0.5, fair_quality = 0.6;

spf_status spf_visit_offer(const spf_tracker *tracker, spf_visit *visit, const spf_view *view)
{
    spf_pending *pending = &visit->pending;
    if (pending->view.face && view->quality <= pending->view.quality)
        return SPF_OK;
    float likeness = 0;
    if (visit->looked.face && view->quality <= record * visit->best_quality)
        SPF_TRY(
            spf_view_likeness(&likeness, view, &visit->looked.glimpse, tracker->options.find.isa));
    if (likeness >= repeat)
        return SPF_OK;
    if (!pending->view.face)
        pending->since = visit->last;
    if (!pending->view.face || view->quality > improvement * pending->view.quality)
        pending->improved_at = tracker->now;
    spf_view_assign(&pending->view, view);
    return SPF_OK;
}

static bool is_due(const spf_tracker *tracker, const spf_visit *visit)
{
    const spf_pending *pending = &visit->pending;
    double rested = tracker->now - visit->looked_at;
    if (spf_visit_is_named(visit))
        return rested >= check_period;
    const spf_tries *tries = &visit->tries;
    double pause =
        spf_budget_pause(tries->first_new_photo ? &tries->for_new_photos : &tries->budget);
    if (pending->view.quality * record < visit->best_quality)
        pause *= reluctance;
    bool its_turn = !visit->looked.face || rested >= pause ||
                    pending->view.quality > record * visit->best_quality;
    double ripening = pending->view.quality >= good_quality ? good_ripening : poor_ripening;
    bool ripe = (tracker->now - pending->improved_at >= ripening) ||
                tracker->now - pending->since.moment.seconds >= longest_wait;
    return its_turn && (ripe || !visit->in_view);
}

/* The verdict is for the whole of the visit's rate, of which a look may use only its part. */
static spf_status search(spf_identity *out, const spf_tracker *tracker, spf_face *face)
{
    spf_search_options options = {.top = 1, .false_match = tracker->options.false_match};
    spf_answer answer;
    SPF_TRY(spf_gallery_identify(&answer, tracker->gallery, &face, 1, &options));
    *out = (spf_identity){0};
    if (answer.verdict != SPF_UNKNOWN)
        *out = (spf_identity){answer.verdict, answer.candidates[0], answer.stranger_rate};
    spf_answers_clear(&answer, 1);
    return SPF_OK;
}

typedef struct kin {
    spf_visit *visit; /* NULL for none */
    double rate;
    double corrected; /* for the number of visits that were tried */
} kin;

/* Of the named or the unnamed visits that were lost before this one began, the one most like it. */
static spf_status find_kin(kin *out, spf_tracker *tracker, const spf_visit *visit,
                           const spf_face *face, bool named)
{
    *out = (kin){NULL, 1, 1};
    int tried = 0;
    SPF_EACH_VISIT (other, tracker) {
        if (other == visit || other->in_view || spf_visit_is_named(other) != named ||
            other->last.moment.seconds > visit->first.moment.seconds)
            continue;
        double rate;
        SPF_TRY(spf_album_rate(&rate, &other->album, &tracker->matcher, face));
        tried++;
        if (rate < out->rate)
            *out = (kin){other, rate, 1};
    }
    if (out->visit)
        out->corrected = out->rate * tried;
    return SPF_OK;
}

static spf_status give_name(spf_tracker *tracker, spf_visit *visit, const spf_identity *identity)
{
    visit->identity = *identity;
    visit->resembles = 0;
    spf_view_assign(&visit->named_by, &visit->looked);
    /* Its earlier faces were joined by a test too weak to carry a name. */
    spf_album_clear(&visit->album);
    return spf_album_add(&visit->album, &tracker->matcher, visit->looked.face);
}

static bool pays_for_match(spf_tries *tries, spf_allowance rate, const spf_identity *found)
{
    double allowed = spf_budget_look(&tries->budget, rate);
    if (tries->first_new_photo) {
        double for_new_photos = spf_budget_look(&tries->for_new_photos, rate);
        if (found->person.photo >= tries->first_new_photo)
            allowed = fmax(allowed, for_new_photos);
    }
    return found->verdict == SPF_MATCH && allowed > 0 && found->stranger_rate <= allowed;
}

static spf_status try_to_name(spf_tracker *tracker, spf_visit *visit)
{
    spf_face *face = visit->looked.face;
    spf_identity found;
    SPF_TRY(search(&found, tracker, face));
    if (pays_for_match(&visit->tries, tracker->rate, &found))
        return give_name(tracker, visit, &found);

    kin lost;
    SPF_TRY(find_kin(&lost, tracker, visit, face, true));
    if (lost.visit && lost.corrected <= unlike)
        visit->resembles = lost.visit->key;
    if (lost.visit && lost.corrected <= resembling) {
        visit->promising = true;
        double allowed = spf_budget_link(&visit->tries.budget, tracker->rate);
        if (allowed > 0 && lost.corrected <= allowed)
            return give_name(tracker, visit, &lost.visit->identity);
    }
    if (found.verdict == SPF_NEAREST)
        return give_name(tracker, visit, &found);
    return spf_album_add(&visit->album, &tracker->matcher, face);
}

static spf_status check_name(spf_tracker *tracker, spf_visit *visit)
{
    const spf_view *view = &visit->looked;
    spf_identity found;
    double rate;
    SPF_TRY(search(&found, tracker, view->face));
    SPF_TRY(spf_album_rate(&rate, &visit->album, &tracker->matcher, view->face));
    bool fits = found.verdict == SPF_MATCH
                    ? strcmp(found.person.name, visit->identity.person.name) == 0
                    : rate <= alike;
    if (fits) {
        visit->doubted = false;
    } else if (!visit->doubted && view->quality >= fair_quality * visit->named_by.quality) {
        visit->doubted = true;
        visit->doubted_since = visit->pending.since;
    }
    return SPF_OK;
}

static spf_status look(spf_tracker *tracker, spf_visit *visit)
{
    spf_view_assign(&visit->looked, &visit->pending.view);
    spf_view_clear(&visit->pending.view);
    visit->looked_at = tracker->now;
    visit->best_quality = fmax(visit->best_quality, visit->looked.quality);
    return spf_visit_is_named(visit) ? check_name(tracker, visit) : try_to_name(tracker, visit);
}

/* A new visit's first frame. If that only resembles a lost stranger, it gets its look before it
 * joins them, so that a member who follows a stranger does not swallow that one's visit. */
static spf_status place(spf_tracker *tracker, spf_visit *visit, bool hurry)
{
    kin lost;
    SPF_TRY(find_kin(&lost, tracker, visit, visit->pending.view.face, false));
    visit->placed = true;
    if (!lost.visit || lost.corrected > (lost.visit->seconds_seen < scrap ? unlike : resembling)) {
        if (lost.visit && lost.corrected <= unlike)
            visit->tries.budget = spf_budget_after(&lost.visit->tries.budget);
        return look(tracker, visit);
    }
    if (lost.corrected <= alike) {
        spf_visit_resume(tracker, lost.visit, visit);
        return spf_visit_examine(tracker, lost.visit, hurry);
    }
    visit->tries = lost.visit->tries;
    SPF_TRY(look(tracker, visit));
    if (spf_visit_is_named(visit) || visit->promising)
        return SPF_OK;
    lost.visit->tries = visit->tries;
    lost.visit->looked_at = visit->looked_at;
    spf_view_assign(&lost.visit->looked, &visit->looked);
    spf_visit_resume(tracker, lost.visit, visit);
    return SPF_OK;
}

spf_status spf_visit_examine(spf_tracker *tracker, spf_visit *visit, bool hurry)
{
    if (!visit->pending.view.face || !(hurry || is_due(tracker, visit)))
        return SPF_OK;
    return visit->placed ? look(tracker, visit) : place(tracker, visit, hurry);
}

/* A match stands while its photo does, under that photo's present name. Otherwise the frame that
 * gave the name is searched for again. */
static spf_status review_name(spf_tracker *tracker, spf_visit *visit, const spf_census *census)
{
    spf_identity *identity = &visit->identity;
    uint32_t photo;
    if (identity->verdict == SPF_MATCH &&
        spf_census_find_photo(&photo, census, identity->person.photo)) {
        snprintf(identity->person.name, sizeof identity->person.name, "%s",
                 census->names[census->person[photo]]);
        return SPF_OK;
    }
    spf_identity found;
    SPF_TRY(search(&found, tracker, visit->named_by.face));
    visit->tries = (spf_tries){0};
    bool named =
        pays_for_match(&visit->tries, tracker->rate, &found) || found.verdict == SPF_NEAREST;
    *identity = named ? found : (spf_identity){0};
    visit->doubted &= named;
    return SPF_OK;
}

static spf_status take_changes(void *context, const spf_snapshot *snapshot)
{
    spf_tracker *tracker = context;
    if (snapshot->revision == tracker->revision && tracker->rate.per_visit > 0)
        return SPF_OK;
    spf_rule rule;
    SPF_TRY(spf_rule_make(&rule, snapshot->index.method, tracker->options.false_match,
                          SPF_IDENTIFY_FALSE_MATCH));
    tracker->rate =
        (spf_allowance){isnan(rule.false_match) ? SPF_IDENTIFY_FALSE_MATCH : rule.false_match,
                        fmax(snapshot->index.method->class->info.lowest_false_match,
                             tracker->matcher.method->class->info.lowest_false_match)};
    SPF_EACH_VISIT (visit, tracker) {
        if (spf_visit_is_named(visit)) {
            SPF_TRY(review_name(tracker, visit, &snapshot->census));
        } else if (visit->placed && snapshot->census.next_id > tracker->next_photo) {
            /* Somebody may have just been enrolled who has used up their tries. */
            visit->tries.first_new_photo = tracker->next_photo;
            visit->tries.for_new_photos = (spf_budget){0};
            spf_view_clear(&visit->looked);
        }
    }
    tracker->revision = snapshot->revision;
    tracker->next_photo = snapshot->census.next_id;
    return SPF_OK;
}

spf_status spf_tracker_poll(spf_tracker *tracker)
{
    return spf_snapshot_use(tracker->gallery, take_changes, tracker);
}
