/* When a visit is reported, and how it ends or resumes. */
#ifndef SPF_TRACK_REPORT_H
#define SPF_TRACK_REPORT_H

#include "track/visit.h"

/* The most seconds for which a visit is held back as another's poor frames. */
enum { SPF_LONGEST_HOLD = 10 };

/* Brings what has been reported of a visit in line with what is known, which may close it. With
 * `hurry`, somebody unknown is given no more time. */
void spf_report_visit(spf_tracker *tracker, spf_open_visit *visit, bool hurry);

/* Reports what is still to be said of it, and closes it. */
void spf_end_visit(spf_tracker *tracker, spf_open_visit *visit);

/* Frees its place, with an event if its arrival has been reported. */
void spf_close_visit(spf_tracker *tracker, spf_open_visit *visit);

/* Lets `lost` go on with the track of `found`, and closes that. */
void spf_resume_visit(spf_tracker *tracker, spf_open_visit *lost, spf_open_visit *found);

/* `obscured` is whether the latest search found too much of the face hidden. */
spf_advice spf_advice_for(const spf_view *view, bool obscured);

#endif
