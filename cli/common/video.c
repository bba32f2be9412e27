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

static spf_status pick_faces(spf_faces *out, const char *path, spf_find_options find)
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

static cli_photo *add_photo(cli_batch *batch, const char *path)
{
    batch->photos = g_renew(cli_photo, batch->photos, batch->count + 1);
    batch->photos[batch->count] = (cli_photo){.input = {.path = path, .name = ""}};
    return &batch->photos[batch->count++];
}

static void add_video(cli_batch *batch, const char *path, const spf_find_options *find)
{
    spf_faces picked = {0};
    spf_status status = pick_faces(&picked, path, *find);
    if (status != SPF_OK)
        cli_photo_fail(add_photo(batch, path), status, spf_last_error());
    for (size_t i = 0; i < picked.count; i++) {
        spf_face **one = g_new(spf_face *, 1);
        *one = spf_face_retain(picked.items[i]);
        add_photo(batch, path)->faces = (spf_faces){one, 1};
    }
    spf_faces_clear(&picked);
}

spf_status cli_batch_open_with_videos(cli_batch **out, char *const *inputs,
                                      const spf_find_options *find, const char *name)
{
    g_autoptr(GPtrArray) videos = g_ptr_array_new(), others = g_ptr_array_new();
    for (char *const *path = inputs; *path; path++)
        g_ptr_array_add(spf_is_video(*path) ? videos : others, *path);
    if (videos->len > 0 && !name)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "%s: say with --name whom the video shows",
                        (char *)videos->pdata[0]);
    g_ptr_array_add(others, NULL);
    *out = cli_batch_open((char **)others->pdata);
    for (size_t i = 0; i < videos->len; i++)
        add_video(*out, videos->pdata[i], find);
    return SPF_OK;
}
