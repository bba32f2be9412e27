/* Rate limits: so many failures a minute for each client or door. Any thread may call these. */
#ifndef SERVER_LIMIT_H
#define SERVER_LIMIT_H

#include "common/base.h"

/* Start with all but `most` zero. */
typedef struct rate_limit {
    unsigned most;
    GMutex lock;
    GHashTable *counts;
} rate_limit;

void rate_limit_count(rate_limit *limit, const char *who);

/* True from the failure that makes `most` until a minute after the first of them. */
bool rate_limit_reached(rate_limit *limit, const char *who);

#endif
