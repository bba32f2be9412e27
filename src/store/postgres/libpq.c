#include "store/postgres/libpq.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

#include "core/error.h"

struct spf_libpq spf_pq;
static char failure[256];

static bool find(void *library, const char *name, void *function)
{
    return (*(void **)function = dlsym(library, name)) != NULL;
}

static void load(void)
{
    void *library = dlopen("libpq.so.5", RTLD_LAZY);
#define FIND(name) &&find(library, "PQ" #name, (void *)&spf_pq.name)
    if (!(library SPF_LIBPQ_CALLS(FIND)))
        snprintf(failure, sizeof failure, "%s", dlerror());
}

spf_status spf_libpq_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (*failure)
        return SPF_FAIL(SPF_ERR_NOT_FOUND, "a gallery in PostgreSQL needs libpq 14 or later: %s",
                        failure);
    return SPF_OK;
}
