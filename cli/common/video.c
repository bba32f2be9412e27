#include "common/video.h"

#include "common/command.h"
#include "common/console.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_picker, spf_picker_free)

/* A camera never ends, so enrolling takes this many seconds of it. */
static const double camera_seconds = 8;

static bool may_wait(void *user, double seconds)
{
    (void)user, (void)seconds;
    return cli_may_continue() == SPF_OK;
}

spf_status cli_video_open(spf_video **out, spf_find_options *find, const char *source,
                          spf_video_options options)
{
    options.idle = may_wait;
    CLI_TRY(spf_video_open_with(out, source, &options));
    spf_video_info video = spf_video_describe(*out);
    if (find->cropped && !cli_given.cropped && video.width > video.height) {
        cli_warn("the gallery was made with --cropped, but these frames are too wide to be one "
                 "face, so faces are detected; a gallery of uncropped photos would match better");
        find->cropped = false;
    }
    return SPF_OK;
}

spf_status cli_video_pick(spf_faces *out, const char *source, spf_find_options find)
{
    g_autoptr(spf_video) video = NULL;
    g_autoptr(spf_picker) picker = NULL;
    spf_video_options options = spf_video_defaults();
    options.reconnect = false;
    CLI_TRY(cli_video_open(&video, &find, source, options));
    CLI_TRY(spf_picker_create(&picker, &find));
    bool camera = spf_video_describe(video).camera;
    if (camera)
        cli_remark("Look at the camera for %g seconds, and move your head a little.",
                   camera_seconds);
    for (spf_video_frame frame;;) {
        CLI_TRY(cli_may_continue());
        CLI_TRY(spf_video_read(&frame, video));
        if (!frame.image.pixels || (camera && frame.seconds > camera_seconds))
            return spf_picker_choose(out, picker);
        if (find.detector == SPF_DETECTOR_NETWORK)
            CLI_TRY(spf_video_colour(&frame.image, video));
        CLI_TRY(spf_picker_feed(picker, &frame.image, frame.seconds));
    }
}
