/* Reading YUV4MPEG2, as ffmpeg writes it and as it may be broken. */
#include <fcntl.h>
#include <spectroface/video.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/program.h"

enum { WIDTH = 38, HEIGHT = 21, FRAMES = 3 };

static int level_at(int frame, int i)
{
    return (i + 40 * frame) % 256;
}

static void assert_ramp(const char *path)
{
    spf_video *video;
    assert_ok(spf_video_open(&video, path, NULL, NULL));
    spf_video_frame frame;
    for (int number = 0; number < FRAMES; number++) {
        assert_ok(spf_video_read(&frame, video));
        assert_that(frame.number == number && frame.image.pixels);
        assert_that(frame.image.width == WIDTH && frame.image.height == HEIGHT);
        assert_int_equal(lrint(frame.seconds * 30000), number * 1001);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            if (abs(frame.image.pixels[i] - level_at(number, i)) > 2)
                fail_msg("%s: pixel %d is %d", path, i, frame.image.pixels[i]);
    }
    assert_ok(spf_video_read(&frame, video));
    assert_null(frame.image.pixels);
    spf_video_close(video);
}

static void every_colour_space_of_ffmpeg_gives_the_same_grey(void **state)
{
    (void)state;
    static const char *const formats[] = {
        "gray",     "gray9",     "gray10",    "gray12",    "gray16",    "yuv411p",
        "yuv420p",  "yuvj420p",  "yuv422p",   "yuvj422p",  "yuv444p",   "yuva444p",
        "yuv420p9", "yuv420p10", "yuv422p12", "yuv444p14", "yuv420p16", "yuv444p16"};
    uint8_t ramp[FRAMES][WIDTH * HEIGHT];
    for (int frame = 0; frame < FRAMES; frame++)
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            ramp[frame][i] = (uint8_t)level_at(frame, i);
    test_write_file("ramp", ramp, sizeof ramp);
    g_autoptr(GString) outputs = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        g_string_append_printf(outputs, " -pix_fmt %s -strict -1 -f yuv4mpegpipe %s", formats[i],
                               formats[i]);
    shell(0, "ffmpeg -v error -f rawvideo -pix_fmt gray -s %dx%d -r 30000/1001 -i ramp %s", WIDTH,
          HEIGHT, outputs->str);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        assert_true(spf_is_video(formats[i]));
        assert_ramp(formats[i]);
    }
    assert_false(spf_is_video("ramp"));
}

static int frames_read;

static spf_status read_bytes(const char *bytes, size_t size)
{
    test_write_file("v", bytes, size);
    spf_video *video;
    spf_status status = spf_video_open(&video, "v", NULL, NULL);
    spf_video_frame frame;
    frames_read = 0;
    while (status == SPF_OK && (status = spf_video_read(&frame, video)) == SPF_OK &&
           frame.image.pixels)
        frames_read++;
    spf_video_close(video);
    return status;
}

static spf_status read_text(const char *text)
{
    return read_bytes(text, strlen(text));
}

/* An odd size rounds the colour planes up: 3 + 2 + 2 bytes. */
static const char small[] = "YUV4MPEG2 W3 H1 F0:0 Zunknown\nFRAME\nyyyuuvvFRAME Ip\nyyyuuvv";

static void a_stream_may_end_only_between_frames(void **state)
{
    (void)state;
    size_t header = (size_t)(strchr(small, '\n') + 1 - small), whole = strlen(small);
    for (size_t size = strlen("YUV4MPEG2"); size <= whole; size++)
        if (size == header || size == header + 13 || size == whole)
            assert_ok(read_bytes(small, size));
        else
            assert_fails(read_bytes(small, size), SPF_ERR_DAMAGED, "v: the video is truncated");
    assert_int_equal(frames_read, 2);
}

static void what_is_wrong_is_named(void **state)
{
    (void)state;
    assert_fails(read_text(""), SPF_ERR_FORMAT, "v: the video is empty");
    assert_fails(read_text("RIFF....AVI LIST"), SPF_ERR_FORMAT, "ffmpeg -i");
    assert_fails(read_text("YUV4MPEG2 W3\n"), SPF_ERR_FORMAT, "no width or height");
    const char *fields[] = {"W0", "W-3",  "H1x",    "F25",    "F1:99999",
                            "A1", "C410", "C420p8", "Cmono17"};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autofree char *header = g_strdup_printf("YUV4MPEG2 W3 H1 %s\n", fields[i]);
        assert_fails(read_text(header), SPF_ERR_FORMAT, fields[i]);
    }
    assert_fails(read_text("YUV4MPEG2 W9000 H9000\n"), SPF_ERR_LIMIT, "67 megapixels");
    assert_fails(read_text("YUV4MPEG2 W4294967296 H4294967296\n"), SPF_ERR_LIMIT, "a side");
    g_autofree char *endless = g_strdup_printf("YUV4MPEG2%5000s", "");
    assert_fails(read_text(endless), SPF_ERR_LIMIT, "longer than");
    assert_fails(read_text("YUV4MPEG2 W1 H1 Cmono\nFRAME\nyyFRAME\ny"), SPF_ERR_DAMAGED,
                 "frame 1 is not");
    spf_video *video;
    assert_fails(spf_video_open(&video, "missing", NULL, NULL), SPF_ERR_NOT_FOUND, "missing: ");
    assert_fails(spf_video_open(&video, ".", NULL, NULL), SPF_ERR_IO, "directory");
}

static bool send_a_frame_once(void *writer, double seconds)
{
    (void)seconds;
    static int calls;
    return calls++ == 0 && write(*(int *)writer, "FRAME\ny", 7) == 7;
}

static void a_pipe_tells_when_it_is_idle(void **state)
{
    (void)state;
    assert_that(mkfifo("pipe", 0600) == 0);
    int writer = open("pipe", O_RDWR);
    dprintf(writer, "YUV4MPEG2 W1 H1 Cmono\nFRAME\ny");
    spf_video *video;
    spf_video_frame frame;
    assert_ok(spf_video_open(&video, "pipe", send_a_frame_once, &writer));
    assert_true(spf_video_describe(video).piped);
    for (int number = 0; number < 2; number++) {
        assert_ok(spf_video_read(&frame, video));
        assert_that(frame.number == number && frame.waited >= number * 0.09);
    }
    assert_fails(spf_video_read(&frame, video), SPF_ERR_CANCELLED, "pipe");
    spf_video_close(video);
    close(writer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(every_colour_space_of_ffmpeg_gives_the_same_grey),
        program_test(a_stream_may_end_only_between_frames),
        program_test(what_is_wrong_is_named),
        program_test(a_pipe_tells_when_it_is_idle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
