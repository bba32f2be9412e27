/* The HTTP server: libmicrohttpd, with a thread for each connection. */
#ifndef SERVER_DAEMON_H
#define SERVER_DAEMON_H

#include "http/request.h"

/* Who may use a route. */
typedef enum http_access {
    ACCESS_ADMIN = SPF_ROLE_ADMIN,
    ACCESS_CLIENT = SPF_ROLE_CLIENT,
    ACCESS_KIOSK = SPF_ROLE_KIOSK,
    ACCESS_CODE, /* the code in the server's link */
    ACCESS_ANYBODY
} http_access;

typedef struct http_route {
    const char *method;
    const char *path; /* a part in braces is variable; {key} takes the place of x-api-key */
    http_access access;
    http_handler *handle;
    size_t megabytes; /* that a body may have; 0 for 64 kB */
} http_route;

/* Reads --tls-cert and --tls-key, so that a mistake shows before anything is changed. */
spf_status http_load_certificate(void);

/* Takes over the socket. `routes` ends with {0}. */
spf_status http_start(int socket, const http_route *routes, spf_gallery *gallery);

/* Waits for the handlers that are running. */
void http_stop(void);

#endif
