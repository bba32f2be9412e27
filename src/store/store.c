/* Opening and creating a store. */
#include "store/store.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "core/util.h"
#include "store/pool.h"
#include "store/postgres/postgres.h"
#include "store/sqlite/sqlite.h"

struct spf_store {
    spf_pool pool;
};

spf_status spf_store_read(spf_store *store, spf_work_fn *work, void *context)
{
    return spf_pool_transact(&store->pool, SPF_ACCESS_READ, work, context);
}

spf_status spf_store_read_steadily(spf_store *store, spf_work_fn *work, void *context)
{
    return spf_pool_transact(&store->pool, SPF_ACCESS_STEADY_READ, work, context);
}

spf_status spf_store_write(spf_store *store, spf_work_fn *work, void *context)
{
    return spf_pool_transact(&store->pool, SPF_ACCESS_WRITE, work, context);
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
static spf_status locate(spf_pool *pool, const char *path, const char *label)
{
    char folder[PATH_MAX] = "", shown[SPF_SPEC_SIZE];
    bool remote = path && spf_is_postgres_uri(path);
    if (remote)
        SPF_TRY(spf_postgres_label(shown, sizeof shown, path));
    else if (path && *path != '/' && !getcwd(folder, sizeof folder))
        return spf_fail_system(label);
    pool->backend = remote ? &spf_postgres_backend : &spf_sqlite_backend;
    pool->most_connections = path ? pool->backend->most_connections : 1;
    pool->location.label = join("", remote ? shown : label);
    pool->location.address = path ? join(folder, path) : NULL;
    return pool->location.label && (pool->location.address || !path) ? SPF_OK : SPF_FAIL_MEMORY();
}

/* Connects to nothing yet. Close *out also after a failure. */
static spf_status make_store(spf_store **out, const char *path, const char *label,
                             const spf_runtime *runtime)
{
    *out = malloc(sizeof **out);
    if (!*out)
        return SPF_FAIL_MEMORY();
    (*out)->pool = (spf_pool){.location.runtime = *runtime,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .returned = PTHREAD_COND_INITIALIZER};
    return locate(&(*out)->pool, path, label);
}

void spf_store_close(spf_store *store)
{
    if (!store)
        return;
    spf_pool_clear(&store->pool);
    free(store->pool.location.address);
    free(store->pool.location.label);
    free(store);
}

const char *spf_store_label(const spf_store *store)
{
    return store->pool.location.label;
}

static spf_status create_in_place(const char *path, const char *label, const spf_runtime *runtime,
                                  spf_work_fn *fill, void *context)
{
    spf_store *store;
    spf_status status = make_store(&store, path, label, runtime);
    if (status == SPF_OK)
        status = spf_pool_transact(&store->pool, SPF_ACCESS_CREATE, fill, context);
    spf_store_close(store);
    return status;
}

/* If another process is first, its file stays. */
static spf_status publish(const char *draft, const char *path)
{
    if (link(draft, path) != 0) {
        if (errno == EEXIST || access(path, F_OK) == 0)
            return spf_fail_exists(path);
        if (rename(draft, path) != 0) /* FAT has no links */
            return spf_fail_system(path);
    }
    spf_sqlite_sync_folder(path);
    return SPF_OK;
}

spf_status spf_store_create(const char *path, const spf_runtime *runtime, spf_work_fn *fill,
                            void *context)
{
    if (spf_is_postgres_uri(path))
        return create_in_place(path, path, runtime, fill, context);
    struct stat info;
    if (lstat(path, &info) == 0)
        return spf_fail_exists(path);
    char draft[PATH_MAX + 8];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkstemp(draft); /* for its owner only */
    if (file < 0)
        return spf_fail_system(path);
    close(file);
    spf_status status = create_in_place(draft, path, runtime, fill, context);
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

static spf_status create_file(const char *path, const spf_runtime *runtime)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        spf_status status = spf_store_create(path, runtime, NULL, NULL);
        return status == SPF_ERR_EXISTS ? SPF_OK : status;
    }
    if (info.st_size > 0 || !S_ISREG(info.st_mode))
        return SPF_OK;
    if (chmod(path, S_IRUSR | S_IWUSR) != 0) /* an empty file, as mktemp leaves it */
        return spf_fail_system(path);
    return create_in_place(path, path, runtime, NULL, NULL);
}

static spf_status create_if_missing(spf_store *store, const char *path)
{
    if (path && !spf_is_postgres_uri(path))
        return create_file(path, &store->pool.location.runtime);
    spf_status status = path ? spf_store_read(store, do_nothing, NULL) : SPF_ERR_NOT_FOUND;
    return status == SPF_ERR_NOT_FOUND
               ? spf_pool_transact(&store->pool, SPF_ACCESS_CREATE, NULL, NULL)
               : status;
}

spf_status spf_store_open(spf_store **out, const char *path, spf_open_mode mode,
                          const spf_runtime *runtime)
{
    spf_store *store;
    spf_status status = make_store(&store, path, path ? path : "the gallery", runtime);
    if (status == SPF_OK && (!path || mode == SPF_OPEN_CREATE))
        status = create_if_missing(store, path);
    if (status == SPF_OK)
        status = spf_store_read(store, do_nothing, NULL);
    if (status != SPF_OK)
        spf_store_close(store);
    *out = status == SPF_OK ? store : NULL;
    return status;
}
