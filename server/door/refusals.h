/* Recent visits that got no name, so that an administrator can put them right. They stay in this
 * process's memory and go nowhere else. Any thread may call these. */
#ifndef SERVER_REFUSALS_H
#define SERVER_REFUSALS_H

#include <spectroface/attendance.h>

#include "common/base.h"

enum { REFUSAL_SECONDS = 600, MAX_REFUSALS = 100, REFUSAL_CANDIDATES = 2 };

typedef struct refusal {
    int64_t number;     /* random, so that another server or run does not take it for its own */
    spf_visit visit;    /* with no person */
    const char *reason; /* "unknown", "spoof" or the name of an advice */
    spf_face *face;     /* NULL for a spoof */
    int64_t likest_photos[REFUSAL_CANDIDATES]; /* of different people; 0 for none */
} refusal;

/* Keeps an arrival's refusal, and gives its number. */
int64_t refusals_add(spf_gallery *gallery, const char *door, const spf_event *event);

/* Gives a copy. SPF_ERR_NOT_FOUND: it has expired or been dealt with. */
spf_status refusals_get(refusal *out, int64_t number);
void refusal_clear(refusal *copy);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(refusal, refusal_clear)

/* Gives their numbers, the latest first, and how many there are. */
size_t refusals_list(int64_t out[MAX_REFUSALS]);

void refusals_remove(int64_t number);
void refusals_expire(void);

#endif
