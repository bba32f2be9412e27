#include "door/cameras.h"

#include <spectroface/video.h>

#include "common/console.h"
#include "door/door.h"

typedef struct camera {
    char door[SPF_NAME_SIZE];
    spf_video *video;
    spf_gallery *gallery;
    GThread *thread;
    door *opened;

    /* Under the lock. */
    bool working;
    char *problem;
} camera;

static camera *cameras;
static size_t count;
static GMutex lock;

/* Logs a change. `problem` is NULL while frames come and their visits are stored. */
static void set_state(camera *c, const char *problem)
{
    g_mutex_lock(&lock);
    if (problem && (c->working || !c->problem))
        cli_warn("%s: %s", c->door, problem);
    else if (!problem && c->problem)
        cli_remark("%s: working again.", c->door);
    c->working = !problem;
    g_free(c->problem);
    c->problem = g_strdup(problem);
    g_mutex_unlock(&lock);
}

/* A pause or a stall also gives events. */
static bool while_waiting(void *user, double seconds)
{
    (void)seconds;
    camera *c = user;
    if (c->opened)
        door_record(c->opened);
    return !cli_interrupted();
}

static void on_notice(void *user, bool working, const char *message)
{
    if (!working)
        set_state(user, message);
}

/* False once the source has ended. Without a tracker, frames are still read so as not to fall
 * behind. */
static bool take_frame(camera *c)
{
    spf_video_frame frame = {0};
    spf_status status = c->opened ? SPF_OK : door_open(&c->opened, c->gallery, c->door, NULL);
    if (status != SPF_OK) {
        set_state(c, spf_last_error());
        return spf_video_read(&frame, c->video) == SPF_OK && frame.image.pixels;
    }
    status = spf_video_track(&frame, c->video, door_tracker(c->opened));
    if (status == SPF_OK && frame.image.pixels)
        status = door_record(c->opened);
    else if (status == SPF_OK)
        status = CLI_FAIL(SPF_ERR_IO, "the video has ended");
    if (!cli_interrupted())
        set_state(c, status == SPF_OK ? NULL : spf_last_error());
    return frame.image.pixels;
}

static void *run(void *user)
{
    camera *c = user;
    while (!cli_interrupted() && take_frame(c))
        continue;
    g_clear_pointer(&c->opened, door_close);
    return NULL;
}

static spf_status open_camera(camera *c, const char *spec)
{
    size_t length = strcspn(spec, "=");
    g_autofree char *name = g_strndup(spec, length);
    /* An address without a door may have "=" in it, and must not be shown. */
    if (!spec[length] || strstr(name, "://") || spf_name_normalise(c->door, name) != SPF_OK)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--camera takes DOOR=SOURCE, such as Gate=/dev/video0");
    spf_video_options options = spf_video_defaults();
    options.idle = while_waiting;
    options.notice = on_notice;
    options.user = c;
    options.await_camera = true;
    CLI_TRY(spf_video_open_with(&c->video, spec + length + 1, &options));
    if (spf_video_describe(c->video).live)
        return SPF_OK;
    spf_video_close(c->video); /* a file has no clock of its own, so it starts now */
    options.start = g_get_real_time();
    return spf_video_open_with(&c->video, spec + length + 1, &options);
}

spf_status cameras_open(char **specs)
{
    count = specs ? g_strv_length(specs) : 0;
    cameras = g_new0(camera, count);
    for (size_t i = 0; i < count; i++)
        CLI_TRY(open_camera(&cameras[i], specs[i]));
    return SPF_OK;
}

void cameras_start(spf_gallery *gallery)
{
    for (size_t i = 0; i < count; i++) {
        cameras[i].gallery = gallery;
        cameras[i].thread = g_thread_new("camera", run, &cameras[i]);
    }
}

void cameras_close(void)
{
    for (size_t i = 0; i < count; i++) {
        g_clear_pointer(&cameras[i].thread, g_thread_join);
        spf_video_close(cameras[i].video);
        g_free(cameras[i].problem);
    }
    g_free(cameras);
}

json_t *cameras_describe(void)
{
    json_t *rows = json_array();
    g_mutex_lock(&lock);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(rows, CLI_ROW({"door", json_string(cameras[i].door)},
                                            {"working", json_boolean(cameras[i].working)},
                                            {"message", cli_json_text(cameras[i].problem)}));
    g_mutex_unlock(&lock);
    return rows;
}
