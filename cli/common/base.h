/* What every file of the program includes.
 *
 * A function that can fail returns a status and leaves its message in spf_last_error(), as the
 * library's do; main() prints it. Memory comes from GLib, which ends the program if there is none.
 */
#ifndef CLI_BASE_H
#define CLI_BASE_H

#include <glib.h>
#include <spectroface.h>
#include <spectroface/io.h>
#include <stdio.h>
#include <string.h>

#define CLI_FAIL(status, ...) (spf_error_set(__VA_ARGS__), (status))

/* Returns a failure to the caller. Hold resources in g_auto variables. */
#define CLI_TRY(call)                                                                              \
    do {                                                                                           \
        spf_status failure = (call);                                                               \
        if (failure != SPF_OK)                                                                     \
            return failure;                                                                        \
    } while (0)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(spf_photo, spf_photo_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_face, spf_face_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_gallery, spf_gallery_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_photo_info, spf_photo_list_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_report, spf_report_free)

#endif
