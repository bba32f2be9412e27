/* libvips, loaded and started when a file first needs it (see decode.h). */
#ifndef SPF_IO_LIBVIPS_H
#define SPF_IO_LIBVIPS_H

#include <spectroface/base.h>
#include <vips/vips.h>

#define SPF_VIPS_CALLS(X)                                                                          \
    X(g_object_unref)                                                                              \
    X(vips_area_unref)                                                                             \
    X(vips_blob_new)                                                                               \
    X(vips_cache_set_max)                                                                          \
    X(vips_call)                                                                                   \
    X(vips_colourspace)                                                                            \
    X(vips_error_clear)                                                                            \
    X(vips_image_get_orientation)                                                                  \
    X(vips_image_new_from_memory)                                                                  \
    X(vips_init)                                                                                   \
    X(vips_jpegsave_buffer)                                                                        \
    X(vips_pngsave_buffer)                                                                         \
    X(vips_region_new)                                                                             \
    X(vips_region_prepare)                                                                         \
    X(vips_source_new_from_blob)                                                                   \
    X(vips_type_find)

typedef struct spf_libvips {
#define SPF_DECLARE(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
    SPF_VIPS_CALLS(SPF_DECLARE)
#undef SPF_DECLARE
} spf_libvips;

/* Gives the calls, for the life of the process. */
spf_status spf_libvips_get(const spf_libvips **out);

#endif
