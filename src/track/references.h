/* A few faces of somebody in a video, to tell whether another face is theirs. */
#ifndef SPF_TRACK_REFERENCES_H
#define SPF_TRACK_REFERENCES_H

#include "methods/method.h"

/* A calibrated method, and the face that it last prepared. Starts as all zero. */
typedef struct spf_matcher {
    spf_method *method;
    spf_face *face;
    void *probe;
} spf_matcher;

/* Takes the method of `spec` if that is calibrated, and otherwise or for NULL `elastic`. Clear the
 * matcher also after a failure. */
spf_status spf_matcher_start(spf_matcher *matcher, const char *spec, spf_isa isa);
void spf_matcher_clear(spf_matcher *matcher);

enum { SPF_REFERENCES = 4 };

/* The first face that was added and the latest few, for one matcher. Starts as all zero. Most are
 * never compared, so a face's template is made only when it first is. */
typedef struct spf_references {
    size_t added;
    spf_face *waiting[SPF_REFERENCES]; /* NULL once its template is made */
    uint8_t *templates;                /* all the codes, then all the details */
} spf_references;

void spf_references_add(spf_references *references, const spf_face *face);
void spf_references_clear(spf_references *references);

/* Stranger rates between faces. Up to the first they are taken for one person's, though that alone
 * gives no name. Up to the second they may be. Past the third they are not. Calibration is for the
 * worst conditions, so far fewer pairs of different people pass than these say. */
#define SPF_RATE_ALIKE 0.1
#define SPF_RATE_POSSIBLE 0.5
#define SPF_RATE_UNLIKE 0.99

/* How often a stranger would be as similar to the references as this face is: 1 if there are none,
 * and SPF_RATE_POSSIBLE if too much is hidden to tell. */
spf_status spf_references_rate(double *out, spf_references *references, spf_matcher *matcher,
                               const spf_face *face);

#endif
