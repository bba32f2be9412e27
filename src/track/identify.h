/* Whose face a visit shows. */
#ifndef SPF_TRACK_IDENTIFY_H
#define SPF_TRACK_IDENTIFY_H

#include "track/visit.h"

/* Searches for the visit's pending frame. This may name the visit, cast doubt on its name, or close
 * it in favour of a lost one that it continues. */
spf_status spf_identify_visit(spf_tracker *tracker, spf_open_visit *visit);

/* Lets a change to the gallery take effect on the visit. `first_new_photo` is 0 if no photo was
 * added. */
spf_status spf_review_visit(spf_tracker *tracker, spf_open_visit *visit, int64_t first_new_photo);

#endif
