/* Loading libvips. It stays loaded, since GObject's types cannot be unregistered. */
#include "io/libvips.h"

#include <dlfcn.h>
#include <pthread.h>

#include "core/error.h"

static spf_libvips calls;
static char failure[SPF_ERROR_SIZE];

static void drop_message(const char *domain, GLogLevelFlags level, const char *text, void *user)
{
    (void)domain, (void)level, (void)text, (void)user;
}

static bool find_calls(void *library)
{
#define SPF_FIND(name) &&(calls.name = (__typeof__(calls.name))dlsym(library, #name))
    return library SPF_VIPS_CALLS(SPF_FIND);
#undef SPF_FIND
}

static void start(void)
{
    if (!find_calls(dlopen("libvips.so.42", RTLD_LAZY | RTLD_LOCAL))) {
        g_strlcpy(failure, dlerror(), sizeof failure);
        return;
    }
    /* Its warnings would go to standard error without a file's name. */
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, drop_message, NULL);
    if (calls.vips_init("spectroface") != 0) {
        g_strlcpy(failure, "it does not start", sizeof failure);
        return;
    }
    /* No operation is ever repeated, and a cached one would keep its photo in memory. */
    calls.vips_cache_set_max(0);
}

spf_status spf_libvips_get(const spf_libvips **out)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    *out = &calls;
    return failure[0] ? SPF_FAIL(SPF_ERR_IO, "this format needs libvips: %s", failure) : SPF_OK;
}
