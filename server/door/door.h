/* One camera at a door: a tracker, and what follows from its events. Use each from one thread at a
 * time. */
#ifndef SERVER_DOOR_H
#define SERVER_DOOR_H

#include "common/rows.h"
#include "http/limit.h"

typedef struct door door;

/* `tries`, if not NULL, counts the refusals under the door's name. */
spf_status door_open(door **out, spf_gallery *gallery, const char *name, rate_limit *tries);

/* Ends its visits first. */
void door_close(door *d);

/* Feed it frames stamped in microseconds since 1970, and call door_record() after each. */
spf_tracker *door_tracker(const door *d);

/* Stores the visits that have become known, and only then publishes their events. What cannot be
 * stored waits for the next call. */
spf_status door_record(door *d);

/* The faces in the latest frame, whose pixels are `scale` of the photo's. Ask only after
 * door_record() has succeeded: a name is then a receipt for a stored visit. */
json_t *door_faces(const door *d, double scale);

/* Why the liveness check is not working at some door, or null. */
json_t *door_liveness_gap(void);

#endif
