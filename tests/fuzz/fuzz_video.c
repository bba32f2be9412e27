/* Videos, read to their end. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memfd_create() */
#include "fuzz.h"

#include <spectroface/video.h>
#include <sys/mman.h>
#include <unistd.h>

static spf_status read_frames(spf_video *video)
{
    spf_video_info info = spf_video_describe(video);
    expect(info.rate > 0 && info.pixel_aspect > 0);
    for (;;) {
        spf_video_frame frame;
        spf_status status = spf_video_read(&frame, video);
        if (status != SPF_OK || !frame.image.pixels)
            return status;
        spf_image colour;
        status = spf_video_colour(&colour, video);
        if (status != SPF_OK)
            return status;
        expect(colour.width == frame.image.width && colour.height == frame.image.height);
        spf_face *face; /* cutting it out reads every pixel */
        expect(spf_face_cut(&face, &colour, NULL, NULL, NULL) == SPF_OK);
        spf_face_free(face);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int file = memfd_create("video", 0);
    expect(file >= 0 && write(file, data, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    spf_video *video;
    spf_status status = spf_video_open(&video, path, NULL, NULL);
    if (status == SPF_OK)
        status = read_frames(video);
    expect(status == SPF_OK || status == SPF_ERR_FORMAT || status == SPF_ERR_DAMAGED ||
           status == SPF_ERR_LIMIT);
    spf_video_close(video);
    close(file);
    return 0;
}
