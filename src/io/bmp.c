/* BMP through gdk-pixbuf, which is loaded when first needed. ImageMagick, behind libvips, refuses a
 * file whose size field is wrong, and many programs write one. */
#include <dlfcn.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <pthread.h>

#include "core/error.h"
#include "core/util.h"
#include "io/decode.h"

#define PIXBUF_CALLS(X)                                                                            \
    X(g_object_unref)                                                                              \
    X(g_signal_connect_data)                                                                       \
    X(gdk_pixbuf_get_height)                                                                       \
    X(gdk_pixbuf_get_n_channels)                                                                   \
    X(gdk_pixbuf_get_rowstride)                                                                    \
    X(gdk_pixbuf_get_width)                                                                        \
    X(gdk_pixbuf_loader_close)                                                                     \
    X(gdk_pixbuf_loader_get_pixbuf)                                                                \
    X(gdk_pixbuf_loader_new_with_type)                                                             \
    X(gdk_pixbuf_loader_write)                                                                     \
    X(gdk_pixbuf_read_pixels)

static struct {
#define DECLARE(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
    PIXBUF_CALLS(DECLARE)
    bool loaded;
} lib;

static void load_library(void)
{
    void *library = dlopen("libgdk_pixbuf-2.0.so.0", RTLD_LAZY | RTLD_LOCAL);
#define FIND(name) &&(lib.name = (__typeof__(lib.name))dlsym(library, #name))
    lib.loaded = library PIXBUF_CALLS(FIND);
}

/* The loader takes memory for all the pixels at once, so the limits are checked before it runs. */
static spf_status plan(spf_decoding *job)
{
    if (job->bytes[14] == 12)
        return spf_decoding_plan(job, spf_header_field(job, 18, 0, 16),
                                 spf_header_field(job, 20, 0, 16));
    return spf_decoding_plan(job, spf_header_field(job, 18, 0, 32),
                             llabs((int32_t)spf_header_field(job, 22, 0, 32)));
}

/* The loader does not complain of a file that ends early, so its rows are counted. */
static void count_rows(GdkPixbufLoader *loader, int x, int y, int width, int height, void *rows)
{
    (void)loader, (void)x, (void)y, (void)width;
    *(int *)rows += height;
}

static spf_status copy_pixels(spf_decoding *job, const GdkPixbuf *image)
{
    int bands = lib.gdk_pixbuf_get_n_channels(image);
    ptrdiff_t stride = lib.gdk_pixbuf_get_rowstride(image);
    const uint8_t *pixels = lib.gdk_pixbuf_read_pixels(image);
    SPF_TRY(spf_rows_start(job, spf_rows_full_size(job, bands, bands == 4)));
    for (int y = 0; y < job->photo.height; y++)
        spf_rows_add(job, pixels + y * stride);
    return SPF_OK;
}

static spf_status read_image(spf_decoding *job, GdkPixbufLoader *loader)
{
    int rows = 0;
    lib.g_signal_connect_data(loader, "area-updated", G_CALLBACK(count_rows), &rows, NULL, 0);
    bool written = lib.gdk_pixbuf_loader_write(loader, job->bytes, job->size, NULL);
    bool closed = lib.gdk_pixbuf_loader_close(loader, NULL);
    const GdkPixbuf *image = lib.gdk_pixbuf_loader_get_pixbuf(loader);
    if (!written || !closed || !image || rows < job->photo.height ||
        lib.gdk_pixbuf_get_width(image) != job->photo.width ||
        lib.gdk_pixbuf_get_height(image) != job->photo.height)
        return spf_decoding_unreadable(job);
    return copy_pixels(job, image);
}

spf_status spf_decode_bmp(spf_decoding *job)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    SPF_TRY(plan(job));
    pthread_once(&once, load_library);
    GdkPixbufLoader *loader = lib.loaded ? lib.gdk_pixbuf_loader_new_with_type("bmp", NULL) : NULL;
    if (!loader)
        return SPF_FAIL(SPF_ERR_IO, "BMP images need gdk-pixbuf and its BMP loader");
    spf_status status = read_image(job, loader);
    lib.g_object_unref(loader);
    return status;
}
