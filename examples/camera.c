/* Enrols or identifies from raw grey frames, with no codec library linked. It takes the first frame
 * with a good face and stops, so a stranger gets one try, as at a door with a button.
 *
 *     cc camera.c -o camera $(pkg-config --cflags --libs spectroface)
 *     frames() { ffmpeg -v error -f v4l2 -i /dev/video0 -s 640x480 -pix_fmt gray -f rawvideo -; }
 *     frames | ./camera people.db "Ann Lee"    # enrol
 *     frames | ./camera people.db              # identify
 */
#include <spectroface.h>
#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 480 };

static spf_status wait_for_face(spf_faces *faces, spf_detector detector)
{
    static uint8_t pixels[WIDTH * HEIGHT];
    const spf_image frame = {pixels, WIDTH, HEIGHT, WIDTH, SPF_PIXEL_GREY};
    spf_find_options options = spf_find_defaults();
    options.detector = detector;
    options.choice = SPF_FACE_LARGEST;
    options.second_try = false; /* the next frame is a better try */
    while (fread(pixels, sizeof pixels, 1, stdin) == 1) {
        spf_status status = spf_faces_find(faces, &frame, NULL, &options);
        if (status != SPF_OK || (faces->count && spf_face_check(NULL, faces->items[0]) == SPF_OK))
            return status;
        spf_faces_clear(faces);
    }
    spf_error_set("no frame showed a good face");
    return SPF_ERR_FACE;
}

static spf_status identify(spf_gallery *gallery, spf_face *face)
{
    spf_answer answer;
    spf_status status = spf_gallery_identify(&answer, gallery, &face, 1, NULL);
    if (status == SPF_OK) {
        puts(answer.verdict == SPF_MATCH ? answer.candidates[0].name : "unknown");
        spf_answers_clear(&answer, 1);
    }
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 2 && argc != 3) {
        fprintf(stderr, "usage: %s GALLERY [NAME] < FRAMES\n", argv[0]);
        return 2;
    }
    const char *name = argv[2];
    spf_gallery_options options = spf_gallery_defaults();
    options.mode = name ? SPF_OPEN_CREATE : SPF_OPEN_READ;
    spf_gallery *gallery;
    spf_faces faces = {0};
    spf_status status = spf_gallery_open(&gallery, argv[1], &options);
    spf_gallery_info info;
    if (status == SPF_OK)
        status = spf_gallery_describe(&info, gallery);
    if (status == SPF_OK)
        status = wait_for_face(&faces, info.detector);
    if (status == SPF_OK)
        status = name ? spf_gallery_enroll(gallery, name, faces.items[0])
                      : identify(gallery, faces.items[0]);
    if (status != SPF_OK)
        fprintf(stderr, "%s\n", spf_last_error());
    spf_faces_clear(&faces);
    spf_gallery_close(gallery);
    return status == SPF_OK ? 0 : 2;
}
