/* The back end that keeps a gallery in a PostgreSQL database. */
#ifndef SPF_STORE_POSTGRES_H
#define SPF_STORE_POSTGRES_H

#include "store/backend.h"

extern const spf_backend spf_postgres_backend;

/* True of a mistyped one too, whose password a message about a missing file would show. */
bool spf_is_postgres_uri(const char *path);

/* Checks the URI, and writes its user, host, port and database, which is all that messages show. */
spf_status spf_postgres_label(char *out, size_t size, const char *uri);

#endif
