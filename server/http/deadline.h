/* Cuts off slow clients. libmicrohttpd's own timeout starts again with every byte, so a client that
 * trickles could hold a connection for ever. */
#ifndef SERVER_DEADLINE_H
#define SERVER_DEADLINE_H

#include <microhttpd.h>

/* Seconds that a client gets for a request's headers, and again for its body. */
enum { DEADLINE_SECONDS = 10 };

/* For MHD_OPTION_NOTIFY_CONNECTION. */
void deadline_on_connection(void *unused, struct MHD_Connection *connection, void **context,
                            enum MHD_ConnectionNotificationCode code);

/* Gives the connection this many seconds from now; 0 for no limit. */
void deadline_set(struct MHD_Connection *connection, int seconds);

/* Adds the time that these bytes take at the slowest rate allowed. */
void deadline_extend(struct MHD_Connection *connection, size_t bytes);

/* Closes the connections that are late. */
void deadline_enforce(void);

#endif
