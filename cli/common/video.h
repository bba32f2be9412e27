/* Videos as input: what watch and enroll share. */
#ifndef CLI_VIDEO_H
#define CLI_VIDEO_H

#include <spectroface/video.h>

#include "common/batch.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_video, spf_video_close)

/* spf_video_open(), with warnings. Clears find->cropped if that came from the gallery and the
 * frames are a camera's. */
spf_status cli_video_open(spf_video **out, spf_find_options *find, const char *path,
                          spf_idle_fn *idle, void *user);

/* Reads a whole video and gives the best frames of its one person. */
spf_status cli_video_pick(spf_faces *out, const char *path, spf_find_options find);

#endif
