/* Arrivals and leaves, for whoever listens: event streams and the webhook. Any thread may call
 * these.
 */
#ifndef SERVER_EVENTS_H
#define SERVER_EVENTS_H

#include "common/rows.h"

/* Takes over `event`. A listener that is 1,000 events behind misses it. */
void events_publish(json_t *event);

typedef struct event_listener event_listener;

event_listener *events_listen(void);
void events_leave(event_listener *listener);

/* The next event as a line of JSON, for g_free(), or NULL if none comes within half a second. */
char *events_next(event_listener *listener);

/* How many it has missed since this was last asked. */
size_t events_missed(event_listener *listener);

#endif
