#include "door/events.h"

#include <stdatomic.h>

#include "http/request.h"

enum { MAX_BEHIND = 1000 };

struct event_listener {
    GAsyncQueue *queue;
    atomic_size_t missed;
};

static GMutex lock;
static GSList *listeners;

void events_publish(json_t *event)
{
    g_autofree char *line = json_dumps(event, HTTP_JSON_FLAGS);
    json_decref(event);
    g_mutex_lock(&lock);
    for (const GSList *link = listeners; link; link = link->next) {
        event_listener *listener = link->data;
        if (g_async_queue_length(listener->queue) < MAX_BEHIND)
            g_async_queue_push(listener->queue, g_strdup(line));
        else
            listener->missed++;
    }
    g_mutex_unlock(&lock);
}

event_listener *events_listen(void)
{
    event_listener *listener = g_new0(event_listener, 1);
    listener->queue = g_async_queue_new_full(g_free);
    g_mutex_lock(&lock);
    listeners = g_slist_prepend(listeners, listener);
    g_mutex_unlock(&lock);
    return listener;
}

void events_leave(event_listener *listener)
{
    g_mutex_lock(&lock);
    listeners = g_slist_remove(listeners, listener);
    g_mutex_unlock(&lock);
    g_async_queue_unref(listener->queue);
    g_free(listener);
}

char *events_next(event_listener *listener)
{
    return g_async_queue_timeout_pop(listener->queue, G_USEC_PER_SEC / 2);
}

size_t events_missed(event_listener *listener)
{
    return atomic_exchange(&listener->missed, 0);
}
