/* Which of a visit's frames are worth a search, and when. */
#ifndef SPF_TRACK_OBSERVE_H
#define SPF_TRACK_OBSERVE_H

#include "track/visit.h"

/* Takes note of a view of the visit's face, cut from this frame. It may become the pending one. */
spf_status spf_observe_view(spf_tracker *tracker, spf_open_visit *visit, const spf_view *view,
                            spf_input_frame *frame);

/* How soon it needs further views. */
spf_priority spf_priority_of(const spf_open_visit *visit);

/* Whether it is time to search for the pending frame. */
bool spf_pending_is_due(const spf_tracker *tracker, const spf_open_visit *visit);

/* Whether a frame may give a name. That very frame must have passed the
 * liveness check, so a print gains nothing from a live face before or after it. */
static inline bool spf_sample_allows_name(spf_live_sample sample)
{
    return sample == SPF_SAMPLE_UNCHECKED || sample == SPF_SAMPLE_LIVE;
}

#endif
