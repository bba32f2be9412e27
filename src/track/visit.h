/* A tracker's state. follow.c makes tracks of the frames, tracker.c keeps a visit for each,
 * recognise.c decides whose they are and which belong together, and visit.c reports them. */
#ifndef SPF_TRACK_VISIT_H
#define SPF_TRACK_VISIT_H

#include "track/album.h"
#include "track/budget.h"
#include "track/follow.h"

/* All zero for somebody unknown. */
typedef struct spf_identity {
    spf_verdict verdict;
    spf_candidate person;
    double stranger_rate;
} spf_identity;

/* When and where a face was seen. */
typedef struct spf_sight {
    spf_moment moment;
    spf_rect box;
} spf_sight;

/* The best frame since a visit's last look, of those that show something new. */
typedef struct spf_pending {
    spf_view view;
    spf_sight since;    /* the first such frame */
    double improved_at; /* when the quality last rose by much */
} spf_pending;

/* What an unnamed visit has spent on tries. */
typedef struct spf_tries {
    spf_budget budget;
    int64_t first_new_photo; /* of the latest enrolment during the visit; 0 for none */
    spf_budget for_new_photos;
} spf_tries;

typedef struct spf_visit {
    uint64_t key;   /* from 1; 0 for a free place */
    uint64_t track; /* its latest */
    bool in_view;
    bool convinces; /* that track did when it was last seen */
    spf_sight first, last;
    double seconds_seen; /* while it convinced */

    spf_pending pending;
    spf_view looked; /* at its last look */
    double looked_at, best_quality;
    spf_tries tries;
    bool placed;        /* it has been held against the visits that were lost before it began */
    uint64_t resembles; /* a lost, named visit that it may yet turn out to continue */
    bool promising;     /* so much so that it is given more time */
    spf_album album;

    spf_identity identity;
    spf_view named_by;
    bool doubted; /* its face has not fitted its name since `doubted_since` */
    spf_sight doubted_since;

    int64_t number; /* once its arrival is reported, else 0 */
    spf_identity reported;
} spf_visit;

/* Room for as many lost visits as there are faces in view. */
enum { SPF_MAX_VISITS = 2 * SPF_MAX_TRACKS };

/* The most seconds that somebody is given to be recognised before they are reported as unknown. */
enum { SPF_LONG_PATIENCE = 4 };

struct spf_tracker {
    spf_gallery *gallery;
    spf_tracker_options options;
    spf_event_fn *receive;
    void *user;

    spf_follower follower;
    spf_matcher matcher;
    double now, frame_period;

    /* The gallery, when it was last asked. */
    double polled_at;
    int64_t revision, next_photo;
    spf_allowance rate;

    spf_visit visits[SPF_MAX_VISITS];
    size_t places_used; /* no visit lies beyond */
    uint64_t last_key;
    int64_t last_number;
};

#define SPF_EACH_VISIT(visit, tracker)                                                             \
    for (spf_visit *visit = (tracker)->visits; /* NOLINT(bugprone-macro-parentheses) */            \
         (visit) < (tracker)->visits + (tracker)->places_used; (visit)++)                          \
        if ((visit)->key)

static inline bool spf_visit_is_named(const spf_visit *visit)
{
    return visit->identity.verdict != SPF_UNKNOWN;
}

static inline double spf_age_of(const spf_tracker *tracker, spf_sight sight)
{
    return tracker->now - sight.moment.seconds;
}

/* visit.c */

/* Brings what has been reported of a visit in line with what is known, which may close it. With
 * `hurry`, somebody unknown is given no more time. */
void spf_visit_update(spf_tracker *tracker, spf_visit *visit, bool hurry);

/* Reports what is still to be said of it, and closes it. */
void spf_visit_end(spf_tracker *tracker, spf_visit *visit);

/* Frees its place, with an event if its arrival has been reported. */
void spf_visit_close(spf_tracker *tracker, spf_visit *visit);

/* Lets `lost` go on with the track of `found`, and closes that. */
void spf_visit_resume(spf_tracker *tracker, spf_visit *lost, spf_visit *found);

/* recognise.c */

/* Considers a view of the visit's face for its next look. */
spf_status spf_visit_offer(const spf_tracker *tracker, spf_visit *visit, const spf_view *view);

/* Looks at the pending frame if that is due, or with `hurry` anyway. This may name the visit, cast
 * doubt on its name, or close it in favour of a lost one that it continues. */
spf_status spf_visit_examine(spf_tracker *tracker, spf_visit *visit, bool hurry);

/* Lets changes to the gallery take effect. */
spf_status spf_tracker_poll(spf_tracker *tracker);

#endif
