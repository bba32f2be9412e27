/* A tracker's state: one open visit for each face that is in view or was lately lost.
 *
 *     follow.c     makes tracks of the frames
 *     tracker.c    opens a visit for each new track, and ends it
 *     observe.c    picks a visit's frames, and samples their liveness
 *     identify.c   names a visit, joins it to an earlier one, and checks its name
 *     report.c     turns what is known into events
 */
#ifndef SPF_TRACK_VISIT_H
#define SPF_TRACK_VISIT_H

#include <string.h>

#include "track/budget.h"
#include "track/follow.h"
#include "track/liveness.h"
#include "track/references.h"

typedef enum spf_naming_state {
    SPF_STATE_NEW,     /* not yet compared with the visits that were lost before it began */
    SPF_STATE_UNNAMED, /* further attempts follow, however long it stays */
    SPF_STATE_NAMED,
    SPF_STATE_DOUBTED /* named, but its latest check failed; if that lasts, a new visit takes over
                       */
} spf_naming_state;

/* Whom a visit shows. All zero for somebody unknown whose liveness is unchecked. */
typedef struct spf_identity {
    spf_verdict verdict;
    spf_candidate person;
    double stranger_rate;
    spf_liveness live;
} spf_identity;

/* When and where a face was seen. */
typedef struct spf_position {
    spf_moment moment;
    spf_rect box;
} spf_position;

/* The frame that waits for a visit's next attempt or check. */
typedef struct spf_pending {
    spf_view view; /* no face for none */
    spf_live_sample liveness;
    double since;       /* when the first such frame came */
    double improved_at; /* when the quality last rose by much */
} spf_pending;

/* A named visit of which an unnamed one may be no more than poor frames. */
typedef struct spf_neighbour {
    uint64_t key;   /* 0 for none */
    double clarity; /* of the frame that named it, if the two were in one spot; otherwise 0 */
    double rate;    /* the stranger rate between their faces; 1 until they are compared */
    bool turned;    /* the unnamed one followed it at once, and too much was hidden to tell */
    bool returned;  /* it was seen again after the unnamed one was lost */
} spf_neighbour;

typedef struct spf_open_visit {
    uint64_t key;   /* from 1; 0 for a free place */
    uint64_t track; /* its latest */
    spf_naming_state state;
    bool in_view;
    bool was_sure; /* the detector, when it was last seen */
    spf_position first, last;
    double seconds_seen; /* while the detector was sure of it */

    spf_pending pending;
    spf_view tried;  /* at its latest attempt or check */
    double tried_at; /* also if that frame failed the liveness check and was not searched for */
    spf_budget budget;
    spf_live_history liveness;
    double sampled_at;
    spf_references references;
    spf_advice advice; /* from its latest view */
    bool obscured;     /* its latest search said so */

    /* While it has no name its best view, and then the one that gave the name. */
    spf_view best;
    spf_neighbour neighbour; /* while it has no name */
    spf_identity identity;   /* while it has one */
    spf_position checked;    /* its latest check before any doubt */
    double doubted_at;

    int64_t number; /* once its arrival is reported, else 0 */
    spf_identity reported;
} spf_open_visit;

/* Room for as many lost visits as there are faces in view. */
enum { SPF_MAX_VISITS = 2 * SPF_MAX_TRACKS };

struct spf_tracker {
    spf_gallery *gallery;
    spf_tracker_options options;
    spf_event_fn *receive;
    void *user;

    spf_follower follower;
    spf_matcher matcher;
    spf_liveness_check liveness;
    double now, frame_period;

    /* The gallery, when it was last asked. */
    double polled_at;
    int64_t revision, lineage, next_photo;
    char method[SPF_SPEC_SIZE];

    spf_open_visit visits[SPF_MAX_VISITS];
    size_t places_used; /* no visit lies beyond */
    uint64_t last_key;
    int64_t last_number;
};

#define SPF_EACH_VISIT(visit, tracker)                                                             \
    for (__typeof__(&(tracker)->visits[0]) visit = /* NOLINT(bugprone-macro-parentheses) */        \
         (tracker)->visits;                                                                        \
         (visit) < (tracker)->visits + (tracker)->places_used; (visit)++)                          \
        if ((visit)->key)

/* A view below this share of another's clarity is too poor to be told from it. */
#define SPF_POOR_CLARITY 0.5

static inline bool spf_has_name(const spf_open_visit *visit)
{
    return visit->state == SPF_STATE_NAMED || visit->state == SPF_STATE_DOUBTED;
}

/* A poor view would only push out one that the face can be told by. */
static inline void spf_add_reference(spf_open_visit *visit, const spf_view *view)
{
    if (visit->references.added == 0 || view->clarity >= SPF_POOR_CLARITY * visit->best.clarity)
        spf_references_add(&visit->references, view->face);
}

static inline double spf_age_of(const spf_tracker *tracker, spf_position position)
{
    return tracker->now - position.moment.seconds;
}

/* The number alone would not show a rename, nor that the gallery's file was replaced. */
static inline bool spf_same_person(const spf_candidate *a, const spf_candidate *b)
{
    return a->person == b->person && strcmp(a->name, b->name) == 0 && strcmp(a->id, b->id) == 0;
}

#endif
