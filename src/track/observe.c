/* An attempt costs a part of the visit's false-match rate, so it goes to the best new frame since
 * the last one. A visit that has a name is only checked now and then, on whatever frame there is.
 */
#include "track/observe.h"

#include "core/error.h"
#include "track/report.h"

/* A frame is searched for once no clearly better one has come for some seconds. A poor one waits
 * longer, or somebody who walks up to the camera would use their best attempts while far away. */
static const double good_quality = 0.33, good_delay = 0.2, poor_delay = 0.8, longest_delay = 2.5;

/* Ratios of quality: clearly better, and so much better than the last attempt's that it need not
 * wait its turn. */
static const double improvement = 1.03, leap = 1.1;

/* A frame that is clearly worse than the visit's best waits this many times as long. */
static const double worse_frame_penalty = 5;

/* Seconds between two checks of a name or of liveness: usually, and while either is in question. */
static const double slow_period = 0.95, quick_period = 0.14;

static spf_status sample_liveness(spf_live_sample *out, spf_tracker *tracker, spf_open_visit *visit,
                                  const spf_view *view, spf_input_frame *frame)
{
    SPF_TRY(spf_liveness_sample(out, &tracker->liveness, frame, visit->last.box));
    visit->sampled_at = tracker->now;
    /* Real faces fail too when they are dim or blurred. */
    if (*out == SPF_SAMPLE_SPOOF && (view->dim || view->fault != SPF_FAULT_NONE))
        *out = SPF_SAMPLE_UNSURE;
    if (*out == SPF_SAMPLE_LIVE || *out == SPF_SAMPLE_SPOOF)
        spf_live_history_add(&visit->liveness, *out == SPF_SAMPLE_LIVE);
    return SPF_OK;
}

/* Whether the view is better than the pending one, and shows something that is not yet tried. */
static spf_status is_worth_trying(bool *out, const spf_tracker *tracker,
                                  const spf_open_visit *visit, const spf_view *view)
{
    const spf_pending *pending = &visit->pending;
    *out = !pending->view.face || view->quality > pending->view.quality ||
           !spf_sample_allows_name(pending->liveness);
    if (!*out || !visit->tried.face || view->quality > leap * visit->tried.quality)
        return SPF_OK;
    float similarity;
    SPF_TRY(spf_view_similarity(&similarity, view, &visit->tried.patch, tracker->options.find.isa));
    *out = similarity < SPF_PATCH_REPEAT;
    return SPF_OK;
}

static void set_pending(spf_pending *pending, const spf_view *view, spf_live_sample liveness,
                        double now)
{
    if (!pending->view.face)
        pending->since = now;
    if (!pending->view.face || view->quality > improvement * pending->view.quality)
        pending->improved_at = now;
    spf_view_assign(&pending->view, view);
    pending->liveness = liveness;
}

static spf_status observe_unnamed(spf_tracker *tracker, spf_open_visit *visit, const spf_view *view,
                                  spf_input_frame *frame)
{
    bool wanted, settled = spf_live_history_is_settled(visit->liveness);
    SPF_TRY(is_worth_trying(&wanted, tracker, visit, view));
    double period = wanted || !settled ? quick_period : slow_period;
    bool checks = !tracker->liveness.impossible;
    if (checks && tracker->now - visit->sampled_at < period)
        return SPF_OK;
    spf_live_sample liveness;
    SPF_TRY(sample_liveness(&liveness, tracker, visit, view, frame));
    /* A print is never offered as the face of somebody who was refused. */
    if (liveness != SPF_SAMPLE_SPOOF && (!visit->best.face || view->quality > visit->best.quality))
        spf_view_assign(&visit->best, view);
    const spf_pending *pending = &visit->pending;
    if (wanted && (spf_sample_allows_name(liveness) || !pending->view.face ||
                   !spf_sample_allows_name(pending->liveness)))
        set_pending(&visit->pending, view, liveness, tracker->now);
    return SPF_OK;
}

spf_status spf_observe_view(spf_tracker *tracker, spf_open_visit *visit, const spf_view *view,
                            spf_input_frame *frame)
{
    visit->advice = spf_advice_for(view, visit->obscured);
    if (!spf_has_name(visit))
        return observe_unnamed(tracker, visit, view, frame);
    if (tracker->now - visit->tried_at <
        (visit->state == SPF_STATE_DOUBTED ? quick_period : slow_period))
        return SPF_OK;
    spf_live_sample liveness;
    SPF_TRY(sample_liveness(&liveness, tracker, visit, view, frame));
    set_pending(&visit->pending, view, liveness, tracker->now);
    return SPF_OK;
}

spf_priority spf_priority_of(const spf_open_visit *visit)
{
    if (spf_has_name(visit))
        return visit->state == SPF_STATE_DOUBTED ? SPF_PRIORITY_HIGH : SPF_PRIORITY_LOW;
    if (spf_is_sure_spoof(visit->liveness))
        return SPF_PRIORITY_USUAL;
    if ((visit->liveness.count > 0 && !spf_live_history_is_settled(visit->liveness)) ||
        (!visit->tried.face && !visit->pending.view.face))
        return SPF_PRIORITY_HIGH;
    bool seldom_tried = spf_budget_pause(&visit->budget) >= SPF_LONGEST_PAUSE;
    return seldom_tried ? SPF_PRIORITY_LOW : SPF_PRIORITY_USUAL;
}

bool spf_pending_is_due(const spf_tracker *tracker, const spf_open_visit *visit)
{
    const spf_pending *pending = &visit->pending;
    if (spf_has_name(visit))
        return true;
    double quality = pending->view.quality, pause = spf_budget_pause(&visit->budget);
    if (quality * leap < visit->best.quality)
        pause = fmin(pause * worse_frame_penalty, SPF_LONGEST_PAUSE);
    bool its_turn = !visit->tried.face || tracker->now - visit->tried_at >= pause ||
                    (quality >= visit->best.quality && quality > leap * visit->tried.quality);
    bool has_waited = tracker->now - pending->improved_at >=
                          (quality >= good_quality ? good_delay : poor_delay) ||
                      tracker->now - pending->since >= longest_delay;
    return its_turn && (has_waited || !visit->in_view);
}
