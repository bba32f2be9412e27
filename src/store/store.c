/* Opening a store, lending out its connections, and the frame of every transaction. */
#include "store/store.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "core/util.h"
#include "store/history.h"
#include "store/sqlite/sqlite.h"

enum { QUICK_TRIES = 12, MOST_TRIES = QUICK_TRIES + 3 };

struct spf_store {
    const spf_backend *backend;
    spf_location location;
    size_t most_connections;

    pthread_mutex_t lock; /* guards the rest, and is held for no longer than that takes */
    pthread_cond_t returned;
    spf_connection *idle;
    size_t connections;
};

static _Thread_local spf_transaction *innermost;

/* This thread's open transaction on the same gallery: it is calling from a progress callback. */
static spf_transaction *find_outer(const spf_store *store)
{
    const char *address = store->location.address;
    for (spf_transaction *open = innermost; open; open = open->outer) {
        const spf_location *other = open->connection->location;
        if (other == &store->location ||
            (address && other->address && strcmp(address, other->address) == 0))
            return open;
    }
    return NULL;
}

/* A thread that has a connection already does not wait for another, which might never come. */
static spf_connection *borrow(spf_store *store, bool may_wait)
{
    pthread_mutex_lock(&store->lock);
    while (may_wait && !store->idle && store->connections >= store->most_connections)
        pthread_cond_wait(&store->returned, &store->lock);
    spf_connection *connection = store->idle;
    if (connection) {
        store->idle = connection->next_idle;
    } else if ((connection = calloc(1, store->backend->size))) {
        *connection = (spf_connection){store->backend, .location = &store->location};
        store->connections++;
    }
    pthread_mutex_unlock(&store->lock);
    return connection;
}

static void give_back(spf_store *store, spf_connection *connection)
{
    pthread_mutex_lock(&store->lock);
    connection->next_idle = store->idle;
    store->idle = connection;
    pthread_cond_signal(&store->returned);
    pthread_mutex_unlock(&store->lock);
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
    if (transaction->format > 0)
        SPF_TRY(spf_store_read_settings(transaction));
    return access >= SPF_ACCESS_WRITE ? change(transaction, work, context)
                                      : work(transaction, context);
}

static spf_status try_once(spf_connection *connection, spf_access access, spf_work_fn *work,
                           void *context)
{
    spf_transaction transaction = {connection, connection->location->label, .outer = innermost};
    connection->again = false;
    innermost = &transaction;
    spf_status status = perform(&transaction, access, work, context);
    spf_status ended = connection->backend->end(connection, status == SPF_OK && transaction.wrote);
    innermost = transaction.outer;
    free(transaction.touched.items);
    return status == SPF_OK ? ended : status;
}

static spf_status transact(spf_store *store, spf_access access, spf_work_fn *work, void *context)
{
    spf_transaction *outer = find_outer(store);
    if (outer && access >= SPF_ACCESS_WRITE)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s cannot be changed from inside another call on it",
                        store->location.label);
    if (outer && !store->location.address) /* memory has a single connection */
        return work(outer, context);
    spf_connection *connection = borrow(store, !outer);
    if (!connection)
        return SPF_FAIL_MEMORY();
    spf_status status = SPF_OK;
    for (int tries = 0; tries == 0 || (status != SPF_OK && connection->again && tries < MOST_TRIES);
         tries++) {
        if (access == SPF_ACCESS_READ && tries == QUICK_TRIES)
            access = SPF_ACCESS_STEADY_READ;
        status = try_once(connection, access, work, context);
    }
    give_back(store, connection);
    return status;
}

spf_status spf_store_read(spf_store *store, spf_work_fn *work, void *context)
{
    return transact(store, SPF_ACCESS_READ, work, context);
}

/* From a callback it must not wait for the writer that is calling back. */
spf_status spf_store_read_steadily(spf_store *store, spf_work_fn *work, void *context)
{
    return transact(store, find_outer(store) ? SPF_ACCESS_READ : SPF_ACCESS_STEADY_READ, work,
                    context);
}

spf_status spf_store_write(spf_store *store, spf_work_fn *work, void *context)
{
    return transact(store, SPF_ACCESS_WRITE, work, context);
}

static char *join(const char *folder, const char *name)
{
    size_t size = strlen(folder) + strlen(name) + 2;
    char *joined = malloc(size);
    if (joined)
        snprintf(joined, size, "%s%s%s", folder, *folder ? "/" : "", name);
    return joined;
}

/* An absolute path cannot be mistaken for one of SQLite's special names, and outlasts a chdir(). */
static spf_status locate(spf_store *store, const char *path, const char *label)
{
    char folder[PATH_MAX] = "";
    if (path && *path != '/' && !getcwd(folder, sizeof folder))
        return spf_fail_system(label);
    store->backend = &spf_sqlite_backend;
    store->most_connections = path ? store->backend->most_connections : 1;
    store->location.label = join("", label);
    store->location.address = path ? join(folder, path) : NULL;
    return store->location.label && (store->location.address || !path) ? SPF_OK : SPF_FAIL_MEMORY();
}

/* Connects to nothing yet. Close *out also after a failure. */
static spf_status make_store(spf_store **out, const char *path, const char *label,
                             const spf_runtime *runtime)
{
    *out = malloc(sizeof **out);
    if (!*out)
        return SPF_FAIL_MEMORY();
    **out = (spf_store){.location.runtime = *runtime,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .returned = PTHREAD_COND_INITIALIZER};
    return locate(*out, path, label);
}

void spf_store_close(spf_store *store)
{
    if (!store)
        return;
    for (spf_connection *connection; (connection = store->idle); free(connection)) {
        store->idle = connection->next_idle;
        store->backend->disconnect(connection);
    }
    pthread_cond_destroy(&store->returned);
    pthread_mutex_destroy(&store->lock);
    free(store->location.address);
    free(store->location.label);
    free(store);
}

const char *spf_store_label(const spf_store *store)
{
    return store->location.label;
}

static spf_status fail_exists(const char *label)
{
    return SPF_FAIL(SPF_ERR_EXISTS, "%s exists already, and is left as it is", label);
}

/* If another process is first, its file stays. */
static spf_status publish(const char *draft, const char *path)
{
    if (link(draft, path) != 0) {
        if (errno == EEXIST || access(path, F_OK) == 0)
            return fail_exists(path);
        if (rename(draft, path) != 0) /* FAT has no links */
            return spf_fail_system(path);
    }
    spf_sqlite_sync_folder(path);
    return SPF_OK;
}

spf_status spf_store_create(const char *path, const spf_runtime *runtime, spf_work_fn *fill,
                            void *context)
{
    struct stat info;
    if (lstat(path, &info) == 0)
        return fail_exists(path);
    char draft[PATH_MAX + 8];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkstemp(draft); /* for its owner only */
    if (file < 0)
        return spf_fail_system(path);
    close(file);
    spf_store *store;
    spf_status status = make_store(&store, draft, path, runtime);
    if (status == SPF_OK)
        status = transact(store, SPF_ACCESS_CREATE, fill, context);
    spf_store_close(store);
    if (status == SPF_OK)
        status = publish(draft, path);
    unlink(draft);
    return status;
}

static spf_status do_nothing(spf_transaction *transaction, void *context)
{
    (void)transaction, (void)context;
    return SPF_OK;
}

static spf_status create_if_blank(spf_store *store, const char *path)
{
    struct stat info;
    if (path && stat(path, &info) != 0) {
        spf_status status = spf_store_create(path, &store->location.runtime, NULL, NULL);
        return status == SPF_ERR_EXISTS ? SPF_OK : status;
    }
    if (path && (info.st_size > 0 || !S_ISREG(info.st_mode)))
        return SPF_OK;
    if (path && chmod(path, S_IRUSR | S_IWUSR) != 0) /* an empty file, as mktemp leaves it */
        return spf_fail_system(path);
    return transact(store, SPF_ACCESS_CREATE, NULL, NULL);
}

spf_status spf_store_open(spf_store **out, const char *path, spf_open_mode mode,
                          const spf_runtime *runtime)
{
    spf_store *store;
    spf_status status = make_store(&store, path, path ? path : "the gallery", runtime);
    if (status == SPF_OK && (!path || mode == SPF_OPEN_CREATE))
        status = create_if_blank(store, path);
    if (status == SPF_OK)
        status = spf_store_read(store, do_nothing, NULL);
    if (status != SPF_OK)
        spf_store_close(store);
    *out = status == SPF_OK ? store : NULL;
    return status;
}
