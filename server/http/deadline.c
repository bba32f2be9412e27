#include "http/deadline.h"

#include <glib.h>
#include <sys/socket.h>

enum { SLOWEST_RATE = 16000 }; /* bytes a second */

typedef struct deadline {
    GList link;
    int socket;
    gint64 due; /* on the monotonic clock */
} deadline;

static GMutex lock;
static GQueue deadlines;

static gint64 due_in(int seconds)
{
    return seconds ? g_get_monotonic_time() + seconds * G_TIME_SPAN_SECOND : G_MAXINT64;
}

/* The socket is closed only after this has heard of its end, so its number is never stale. */
void deadline_on_connection(void *unused, struct MHD_Connection *connection, void **context,
                            enum MHD_ConnectionNotificationCode code)
{
    (void)unused;
    g_mutex_lock(&lock);
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        deadline *added = *context = g_new0(deadline, 1);
        added->link.data = added;
        added->socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        added->due = due_in(DEADLINE_SECONDS);
        g_queue_push_tail_link(&deadlines, &added->link);
    } else {
        g_queue_unlink(&deadlines, &((deadline *)*context)->link);
        g_clear_pointer(context, g_free);
    }
    g_mutex_unlock(&lock);
}

static deadline *deadline_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

void deadline_set(struct MHD_Connection *connection, int seconds)
{
    g_mutex_lock(&lock);
    deadline_of(connection)->due = due_in(seconds);
    g_mutex_unlock(&lock);
}

/* Time that is saved up stays under the first allowance, so a fast start buys no slow end. */
void deadline_extend(struct MHD_Connection *connection, size_t bytes)
{
    g_mutex_lock(&lock);
    deadline *own = deadline_of(connection);
    gint64 most = due_in(DEADLINE_SECONDS);
    own->due = MIN(own->due + (gint64)bytes * G_TIME_SPAN_SECOND / SLOWEST_RATE, most);
    g_mutex_unlock(&lock);
}

void deadline_enforce(void)
{
    gint64 now = g_get_monotonic_time();
    g_mutex_lock(&lock);
    for (const GList *link = deadlines.head; link; link = link->next) {
        const deadline *one = link->data;
        if (one->due < now)
            shutdown(one->socket, SHUT_RDWR);
    }
    g_mutex_unlock(&lock);
}
