/* Videos as input: what watch and enroll share. */
#ifndef CLI_VIDEO_H
#define CLI_VIDEO_H

#include <spectroface/video.h>

#include "common/base.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_video, spf_video_close)

/* spf_video_open_with(), which Ctrl-C can stop. Clears find->cropped, with a warning, if that came
 * from the gallery and the frames are a camera's. */
spf_status cli_video_open(spf_video **out, spf_find_options *find, const char *source,
                          spf_video_options options);

/* The best faces of the person in a video. Show and store the source only as spf_video_label(). */
spf_status cli_video_pick(spf_faces *out, const char *source, spf_find_options find);

#endif
