/* Who may ask: checks of a request's origin and key, made before its body is read. */
#ifndef SERVER_GUARD_H
#define SERVER_GUARD_H

#include "common/keys.h"
#include "http/request.h"

/* Refuses what a browser sends for another site's page. */
spf_status guard_check_origin(http_request *request);

/* Sets request->key if `secret`, which may be NULL, is a key with this role or a higher one. */
spf_status guard_check_key(http_request *request, const char *secret, spf_role role);

/* The code in the link that the server prints. Since that ends up in logs, it is no key: it can be
 * traded for one once, within an hour. */
spf_status guard_create_code(char out[CLI_SECRET_SIZE]);
spf_status guard_use_code(http_request *request, const char *secret);

/* Logs spf_last_error() now and then, and fails with words that anybody may read. */
spf_status guard_hide_failure(void);

#endif
