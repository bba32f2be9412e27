/* The listening socket. */
#ifndef SERVER_LISTEN_H
#define SERVER_LISTEN_H

#include "common/base.h"

/* Listens on --listen, unless other machines could then reach the server without TLS. Gives the
 * socket, and for g_free() the address at which to open the pages. */
spf_status listen_open(int *socket, char **link);

#endif
