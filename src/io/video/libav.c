/* Loading FFmpeg's libraries, in the major versions whose headers we were built with. */
#include "io/video/libav.h"

#include <dlfcn.h>
#include <libavdevice/version.h>
#include <pthread.h>

#include "core/error.h"

#define LIBRARY(name, major) dlopen("lib" name ".so." AV_STRINGIFY(major), RTLD_LAZY | RTLD_LOCAL)

spf_libav spf_av;
static char failure[SPF_ERROR_SIZE], device_failure[SPF_ERROR_SIZE];

#define SPF_FIND(name) &&(spf_av.name = (__typeof__(spf_av.name))dlsym(library, #name))

static bool find_avformat(void *library)
{
    return library SPF_AVFORMAT_CALLS(SPF_FIND);
}

static bool find_swscale(void *library)
{
    return library SPF_SWSCALE_CALLS(SPF_FIND);
}

static void load(void)
{
    if (find_avformat(LIBRARY("avformat", LIBAVFORMAT_VERSION_MAJOR)) &&
        find_swscale(LIBRARY("swscale", LIBSWSCALE_VERSION_MAJOR)))
        spf_av.av_log_set_level(AV_LOG_QUIET); /* its messages quote addresses with passwords */
    else
        snprintf(failure, sizeof failure, "%s", dlerror());
}

static void load_devices(void)
{
    void *library = LIBRARY("avdevice", LIBAVDEVICE_VERSION_MAJOR);
    void (*register_all)(void) =
        library ? (void (*)(void))dlsym(library, "avdevice_register_all") : NULL;
    if (register_all)
        register_all();
    else
        snprintf(device_failure, sizeof device_failure, "%s", dlerror());
}

static spf_status status_of(const char *message)
{
    return message[0] ? SPF_FAIL(SPF_ERR_IO, "this needs FFmpeg's libraries: %s", message) : SPF_OK;
}

spf_status spf_libav_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return status_of(failure);
}

spf_status spf_libav_load_devices(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_devices);
    return status_of(device_failure);
}
