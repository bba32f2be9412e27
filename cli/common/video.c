#include "common/video.h"

#include <math.h>

#include "common/command.h"
#include "common/console.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_picker, spf_picker_free)

/* Pixels further from square than this distort a face enough to cost matches. */
static const double most_stretch = 1.1;

spf_status cli_video_open(spf_video **out, spf_find_options *find, const char *path,
                          spf_idle_fn *idle, void *user)
{
    CLI_TRY(spf_video_open(out, path, idle, user));
    spf_video_info video = spf_video_describe(*out);
    if (fmax(video.pixel_aspect, 1 / video.pixel_aspect) > most_stretch)
        cli_warn("the video's pixels are not square, which stretches faces; give ffmpeg \"-vf "
                 "scale=iw*sar:ih,setsar=1\"");
    if (find->cropped && !cli_given.cropped && video.width > video.height) {
        cli_warn("the gallery was made with --cropped, but these frames are too wide to be one "
                 "face, so faces are detected; a gallery of uncropped photos would match better");
        find->cropped = false;
    }
    return SPF_OK;
}

static bool may_wait(void *user, double seconds)
{
    (void)user, (void)seconds;
    return !cli_interrupted();
}

spf_status cli_video_pick(spf_faces *out, const char *path, spf_find_options find)
{
    g_autoptr(spf_video) video = NULL;
    g_autoptr(spf_picker) picker = NULL;
    CLI_TRY(cli_video_open(&video, &find, path, may_wait, NULL));
    CLI_TRY(spf_picker_create(&picker, &find));
    for (spf_video_frame frame;;) {
        CLI_TRY(cli_may_continue());
        CLI_TRY(spf_video_read(&frame, video));
        if (!frame.image.pixels)
            return spf_picker_choose(out, picker);
        CLI_TRY(spf_picker_feed(picker, &frame.image, frame.seconds));
    }
}
