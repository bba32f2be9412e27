#include "io/video/source.h"

#include <fcntl.h>
#include <glib.h>
#include <spectroface/video.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

enum { VIDEO4LINUX_MAJOR = 81 };

/* "user:password@host" with its scheme mistyped or left out. */
static bool has_credentials(const char *source)
{
    const char *colon = strchr(source, ':');
    return colon && strchr(colon, '@');
}

spf_source_kind spf_source_kind_of(const char *source)
{
    if (g_str_equal(source, "-"))
        return SPF_SOURCE_STANDARD_INPUT;
    if (g_str_has_prefix(source, "rtsp://") || g_str_has_prefix(source, "rtsps://"))
        return SPF_SOURCE_RTSP;
    struct stat info;
    if (stat(source, &info) == 0)
        return S_ISCHR(info.st_mode) && major(info.st_rdev) == VIDEO4LINUX_MAJOR ? SPF_SOURCE_WEBCAM
                                                                                 : SPF_SOURCE_FILE;
    if (g_str_has_prefix(source, "/dev/video") || g_str_has_prefix(source, "/dev/v4l/"))
        return SPF_SOURCE_WEBCAM; /* unplugged */
    return strstr(source, "://") || has_credentials(source) ? SPF_SOURCE_OTHER_ADDRESS
                                                            : SPF_SOURCE_FILE;
}

/* Some cameras take the password in the path or the query, so only the host is kept. With an @
 * after a slash, either side of it may be the password, and nothing is kept. */
static void label_address(char out[SPF_VIDEO_LABEL_SIZE], const char *address)
{
    size_t scheme = strspn(address, G_CSET_a_2_z G_CSET_A_2_Z);
    scheme = g_str_has_prefix(address + scheme, "://") ? scheme + strlen("://") : 0;
    const char *host = address + scheme, *end = host + strcspn(host, "/?#");
    const char *at = strrchr(host, '@');
    if (at)
        host = at + 1;
    if (host < end)
        snprintf(out, SPF_VIDEO_LABEL_SIZE, "%.*s%.*s", (int)scheme, address, (int)(end - host),
                 host);
    else
        snprintf(out, SPF_VIDEO_LABEL_SIZE, "%.*s...", (int)scheme, address);
}

void spf_video_label(char out[SPF_VIDEO_LABEL_SIZE], const char *source)
{
    spf_source_kind kind = source ? spf_source_kind_of(source) : SPF_SOURCE_FILE;
    if (kind == SPF_SOURCE_RTSP || kind == SPF_SOURCE_OTHER_ADDRESS)
        label_address(out, source);
    else if (kind == SPF_SOURCE_STANDARD_INPUT)
        g_strlcpy(out, "standard input", SPF_VIDEO_LABEL_SIZE);
    else
        g_strlcpy(out, source ? source : "", SPF_VIDEO_LABEL_SIZE);
}

static bool has_video_extension(const char *path)
{
    static const char *const endings[] = {"3gp", "avi",  "flv",  "m2ts", "m4v", "mkv",
                                          "mov", "mp4",  "mpeg", "mpg",  "mts", "ogv",
                                          "ts",  "webm", "wmv",  "y4m",  NULL};
    const char *dot = strrchr(path, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot + 1 : "", -1);
    return g_strv_contains(endings, ending);
}

static bool starts_like_y4m(const char *path)
{
    static const char magic[] = "YUV4MPEG2";
    char head[sizeof magic - 1];
    int file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    bool same =
        read(file, head, sizeof head) == sizeof head && memcmp(head, magic, sizeof head) == 0;
    close(file);
    return same;
}

bool spf_is_video(const char *source)
{
    return source && !g_file_test(source, G_FILE_TEST_IS_DIR) &&
           (spf_source_kind_of(source) != SPF_SOURCE_FILE || has_video_extension(source) ||
            starts_like_y4m(source));
}
