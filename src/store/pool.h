/* The connections of one open gallery, which transactions borrow. */
#ifndef SPF_STORE_POOL_H
#define SPF_STORE_POOL_H

#include <pthread.h>

#include "store/transaction.h"

typedef struct spf_pool {
    const spf_backend *backend;
    spf_location location;
    size_t most_connections;

    pthread_mutex_t lock; /* guards the rest, and is held for no longer than that takes */
    pthread_cond_t returned;
    spf_connection *idle;
    size_t connections;
    bool writing;
    uint64_t outages;            /* transactions that have found the server away, */
    char outage[SPF_ERROR_SIZE]; /* and the last one's message */
} spf_pool;

/* Closes the connections. */
void spf_pool_clear(spf_pool *pool);

/* Runs `work` in a transaction, and again if that fails for a passing reason. A change upgrades an
 * older format, and is recorded in the history if it matters to searches. With SPF_ACCESS_CREATE,
 * `work` may be NULL, and otherwise the database must be blank. */
spf_status spf_pool_transact(spf_pool *pool, spf_access access, spf_work_fn *work, void *context);

#endif
