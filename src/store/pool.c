/* Lending out connections, and the frame of every transaction. */
#include "store/pool.h"

#include <stdio.h>
#include <time.h>

#include "core/error.h"
#include "core/util.h"
#include "store/history.h"

/* A read that keeps meeting commits then waits for its turn. */
enum { QUICK_TRIES = 12, MOST_TRIES = QUICK_TRIES + 3 };

static _Thread_local spf_transaction *innermost;

/* This thread's open transaction on the same gallery: it is calling from a progress callback. */
static spf_transaction *find_outer(const spf_pool *pool)
{
    const char *address = pool->location.address;
    for (spf_transaction *open = innermost; open; open = open->outer) {
        const spf_location *other = open->connection->location;
        if (other == &pool->location ||
            (address && other->address && strcmp(address, other->address) == 0))
            return open;
    }
    return NULL;
}

/* Writers queue here, so that they cannot take all the connections while they wait. */
static bool must_wait(const spf_pool *pool, bool writes)
{
    return (writes && pool->writing) ||
           (!pool->idle && pool->connections >= pool->most_connections);
}

/* Called with the lock, which it lets go of meanwhile. When somebody finds the server away, all who
 * wait fail too, rather than taking turns to wait for it. */
static spf_status wait_for_turn(spf_pool *pool, bool writes)
{
    enum { BILLION = 1000000000, SLICE = BILLION / 10 };
    spf_status status = SPF_OK;
    uint64_t outages = pool->outages;
    for (int64_t start = spf_milliseconds(); status == SPF_OK && must_wait(pool, writes);) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + SLICE) / BILLION;
        until.tv_nsec = (until.tv_nsec + SLICE) % BILLION;
        pthread_cond_timedwait(&pool->returned, &pool->lock, &until);
        if (pool->outages != outages)
            return SPF_FAIL(SPF_ERR_IO, "%s", pool->outage);
        if (!must_wait(pool, writes))
            break;
        pthread_mutex_unlock(&pool->lock);
        status = spf_location_keep_waiting(&pool->location, spf_milliseconds() - start);
        pthread_mutex_lock(&pool->lock);
    }
    return status;
}

static spf_status take(spf_connection **out, spf_pool *pool, bool writes)
{
    *out = pool->idle ? pool->idle : calloc(1, pool->backend->size);
    if (!*out)
        return SPF_FAIL_MEMORY();
    pool->connections += !pool->idle;
    pool->idle = (*out)->next_idle;
    pool->writing |= writes;
    (*out)->backend = pool->backend;
    (*out)->location = &pool->location;
    return SPF_OK;
}

/* A thread that has a connection already does not wait for another, which might never come. */
static spf_status borrow(spf_connection **out, spf_pool *pool, bool writes, bool has_one)
{
    pthread_mutex_lock(&pool->lock);
    spf_status status = has_one ? SPF_OK : wait_for_turn(pool, writes);
    if (status == SPF_OK)
        status = take(out, pool, writes);
    pthread_mutex_unlock(&pool->lock);
    return status;
}

static void give_back(spf_pool *pool, spf_connection *connection, bool writes)
{
    pthread_mutex_lock(&pool->lock);
    bool awaited = writes || must_wait(pool, false);
    connection->next_idle = pool->idle;
    pool->idle = connection;
    pool->writing &= !writes;
    if (connection->away) {
        pool->outages++;
        snprintf(pool->outage, sizeof pool->outage, "%s", spf_last_error());
    }
    if (awaited)
        pthread_cond_broadcast(&pool->returned);
    pthread_mutex_unlock(&pool->lock);
}

static spf_status upgrade(spf_transaction *transaction)
{
    size_t people = 0, photos = 0;
    if (transaction->format > 0)
        SPF_TRY(spf_store_count(&people, &photos, transaction));
    transaction->settings.people = (int64_t)people;
    transaction->settings.photos = (int64_t)photos;
    transaction->format = SPF_STORE_FORMAT;
    return transaction->connection->backend->upgrade(transaction->connection);
}

static spf_status change(spf_transaction *transaction, spf_work_fn *work, void *context)
{
    int format = transaction->format;
    if (format < SPF_STORE_FORMAT)
        SPF_TRY(upgrade(transaction));
    spf_settings before = transaction->settings;
    SPF_TRY(work ? work(transaction, context) : SPF_OK);
    /* NOLINTNEXTLINE: the settings have no gaps, and are stored bit by bit. */
    bool altered = memcmp(&before, &transaction->settings, sizeof before) != 0;
    bool upgraded = format == 0 || (format < SPF_STORE_FORMAT && transaction->wrote);
    if (altered || upgraded || transaction->touched.count > 0)
        return spf_store_record_change(transaction);
    return SPF_OK;
}

static spf_status perform(spf_transaction *transaction, spf_access access, spf_work_fn *work,
                          void *context)
{
    spf_connection *connection = transaction->connection;
    SPF_TRY(connection->backend->begin(connection, access));
    transaction->format = connection->format;
    if (transaction->format > 0 && access == SPF_ACCESS_CREATE && work)
        return spf_fail_exists(transaction->label);
    if (transaction->format > 0)
        SPF_TRY(spf_store_read_settings(transaction));
    return access >= SPF_ACCESS_WRITE ? change(transaction, work, context)
                                      : work(transaction, context);
}

static spf_status try_once(spf_connection *connection, spf_access access, spf_work_fn *work,
                           void *context)
{
    spf_transaction transaction = {connection, connection->location->label, .outer = innermost};
    connection->again = connection->away = false;
    innermost = &transaction;
    spf_status status = perform(&transaction, access, work, context);
    spf_status ended = connection->backend->end(connection, status == SPF_OK && transaction.wrote);
    innermost = transaction.outer;
    free(transaction.touched.items);
    return status == SPF_OK ? ended : status;
}

spf_status spf_pool_transact(spf_pool *pool, spf_access access, spf_work_fn *work, void *context)
{
    spf_transaction *outer = find_outer(pool);
    bool writes = access >= SPF_ACCESS_WRITE;
    if (outer && access == SPF_ACCESS_CREATE) /* a copy onto itself */
        return spf_fail_exists(pool->location.label);
    if (outer && writes)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s cannot be changed from inside another call on it",
                        pool->location.label);
    if (outer && !pool->location.address) /* memory has a single connection */
        return work(outer, context);
    if (outer) /* it must not wait for the writer that may be calling back */
        access = SPF_ACCESS_READ;
    spf_connection *connection;
    SPF_TRY(borrow(&connection, pool, writes, outer));
    spf_status status = SPF_OK;
    for (int tries = 0; tries == 0 || (status != SPF_OK && connection->again && tries < MOST_TRIES);
         tries++) {
        if (access == SPF_ACCESS_READ && tries == QUICK_TRIES && !outer)
            access = SPF_ACCESS_STEADY_READ;
        status = try_once(connection, access, work, context);
    }
    connection->away &= status != SPF_OK;
    give_back(pool, connection, writes);
    return status;
}

void spf_pool_clear(spf_pool *pool)
{
    for (spf_connection *connection; (connection = pool->idle); free(connection)) {
        pool->idle = connection->next_idle;
        pool->backend->disconnect(connection);
    }
    pthread_cond_destroy(&pool->returned);
    pthread_mutex_destroy(&pool->lock);
}
