/* Reading video files and pipes, as ffmpeg writes them and as they may be broken. */
#include <fcntl.h>
#include <spectroface/video.h>
#include <sys/stat.h>
#include <unistd.h>

#include "image/grey.h"
#include "io/video/clock.h"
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
            if (abs(spf_image_row(frame.image, i / WIDTH)[i % WIDTH] - level_at(number, i)) > 2)
                fail_msg("%s: pixel %d is wrong", path, i);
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
static const char small[] = "YUV4MPEG2 W3 H1 F0:0\nFRAME\nyyyuuvvFRAME Ip\nyyyuuvv";

static void a_stream_may_end_only_between_frames(void **state)
{
    (void)state;
    size_t first = (size_t)(strchr(small, '\n') + 1 - small) + 13, whole = strlen(small);
    for (size_t size = first; size <= whole; size++)
        if (size == first || size == whole)
            assert_ok(read_bytes(small, size));
        else
            assert_fails(read_bytes(small, size), SPF_ERR_DAMAGED,
                         "v: the video is truncated in frame 1");
    assert_int_equal(frames_read, 2);
}

static spf_status read_file(const char *path)
{
    size_t size;
    char *bytes = test_read_file(path, &size);
    spf_status status = read_bytes(bytes, size);
    free(bytes);
    return status;
}

static void what_is_wrong_is_named(void **state)
{
    (void)state;
    assert_fails(read_text(""), SPF_ERR_FORMAT, "v: the video is empty");
    assert_fails(read_text("name,path\n"), SPF_ERR_FORMAT, "v: not a video");
    assert_fails(read_text("YUV4MPEG2 W3\n"), SPF_ERR_FORMAT, "header is damaged");
    assert_fails(read_text("YUV4MPEG2 W9000 H9000\n"), SPF_ERR_LIMIT, "67 megapixels");
    assert_fails(read_text("YUV4MPEG2 W1 H1 Cmono\nFRAME\nyyFRAME\ny"), SPF_ERR_DAMAGED, "frame 1");
    spf_video *video;
    assert_fails(spf_video_open(&video, "missing", NULL, NULL), SPF_ERR_NOT_FOUND, "missing: ");
    assert_fails(spf_video_open(&video, ".", NULL, NULL), SPF_ERR_IO, "directory");
    assert_fails(spf_video_open(&video, "/dev/video987", NULL, NULL), SPF_ERR_IO, "No such file");
    shell(0, "ffmpeg -v error -f lavfi -i sine=d=1 -f lavfi -i testsrc=d=8:s=64x48 -map 0 song.ogg "
             "-map 1 -movflags faststart whole.mp4 -map 1 whole.mkv\n"
             "for kind in mp4 mkv; do\n"
             "  head -c $(($(stat -c %%s whole.$kind) * 2 / 3)) whole.$kind > cut.$kind\n"
             "done");
    assert_fails(read_file("song.ogg"), SPF_ERR_FORMAT, "no frame of video");
    assert_fails(read_file("cut.mp4"), SPF_ERR_DAMAGED, "truncated");
    assert_fails(read_file("cut.mkv"), SPF_ERR_DAMAGED, "truncated");
    assert_in_range(frames_read, 1, 199);
}

/* Two seconds at 10 frames a second, with a minute's gap in the middle. */
static void timestamps_are_the_streams_own(void **state)
{
    (void)state;
    shell(0, "for kind in ts mp4 mkv flv; do\n"
             "  ffmpeg -v error -f lavfi -i testsrc=d=2:r=10:s=64x48 -vsync passthrough "
             "-vf 'setpts=PTS+gte(N\\,10)*60/TB' -pix_fmt yuv420p -c:v libx264 gap.$kind\n"
             "done; cat gap.ts gap.ts > joined.ts");
    const char *paths[] = {"gap.ts", "gap.mp4", "gap.mkv", "gap.flv", "joined.ts"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        spf_video_options options = spf_video_defaults();
        options.start = 5000000;
        spf_video *video;
        spf_video_frame frame;
        assert_ok(spf_video_open_with(&video, paths[i], &options));
        for (int64_t number = 0; number < (i == 4 ? 40 : 20); number++) {
            assert_ok(spf_video_read(&frame, video));
            int64_t tenths = number + (number + 10) / 20 * 600;
            assert_int_equal(lrint(frame.seconds * 10), tenths);
            assert_int_equal(frame.stamp, 5000000 + tenths * 100000);
        }
        assert_ok(spf_video_read(&frame, video));
        assert_null(frame.image.pixels);
        spf_video_close(video);
    }
}

static void assert_looks_as_ffmpeg_shows_it(const char *path, int width, int height)
{
    shell(0, "ffmpeg -v error -y -i %s -frames:v 1 -s %dx%d -pix_fmt bgr24 -f rawvideo shown", path,
          width, height);
    uint8_t *shown = (uint8_t *)test_read_file("shown", NULL);
    spf_video *video;
    spf_video_frame frame;
    spf_image colour;
    assert_ok(spf_video_open(&video, path, NULL, NULL));
    assert_ok(spf_video_read(&frame, video));
    assert_ok(spf_video_colour(&colour, video));
    assert_that(colour.format == SPF_PIXEL_BGR && colour.width == width && colour.height == height);
    assert_that(spf_video_describe(video).width == width && frame.image.height == height);
    int colour_error = 0, grey_error = 0;
    const uint8_t *want = shown;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, want += 3) {
            for (int i = 0; i < 3; i++)
                colour_error += abs(spf_image_row(colour, y)[3 * x + i] - want[i]);
            grey_error +=
                abs(spf_image_row(frame.image, y)[x] - spf_luma(want[2], want[1], want[0]));
        }
    if (colour_error > 5 * 3 * width * height || grey_error > 5 * width * height)
        fail_msg("%s: errors of %d in colour and %d in grey", path, colour_error, grey_error);
    spf_video_close(video);
    free(shown);
}

static void frames_are_upright_with_square_pixels_and_colour(void **state)
{
    (void)state;
    shell(0,
          "ffmpeg -v error -f lavfi -i testsrc=d=0.2:s=160x96 -pix_fmt yuv420p -color_range tv "
          "0.mp4 -vf setsar=3/2 -pix_fmt yuvj422p -c:v mjpeg wide.mov\n"
          "for turn in 90 180 270; do\n"
          "  ffmpeg -v error -display_rotation $turn -i 0.mp4 -c copy $turn.mp4 2> /dev/null ||\n"
          "  ffmpeg -v error -i 0.mp4 -c copy -metadata:s:v rotate=$turn $turn.mp4\n"
          "done");
    assert_looks_as_ffmpeg_shows_it("0.mp4", 160, 96);
    assert_looks_as_ffmpeg_shows_it("90.mp4", 96, 160);
    assert_looks_as_ffmpeg_shows_it("180.mp4", 160, 96);
    assert_looks_as_ffmpeg_shows_it("270.mp4", 96, 160);
    assert_looks_as_ffmpeg_shows_it("wide.mov", 240, 96);
}

static struct {
    int writer, notices;
    char frame[6 + 64 * 64];
} feed = {.frame = "FRAME\n"};

static void send_frame(void)
{
    assert_that(write(feed.writer, feed.frame, sizeof feed.frame) == sizeof feed.frame);
}

static void send_a_frame_after_a_stall(void *user, bool working, const char *message)
{
    (void)user;
    assert_int_equal(working, feed.notices++);
    if (working)
        return;
    assert_has(message, "pipe: no frame has come");
    send_frame();
}

static bool wait_until_working_again(void *user, double seconds)
{
    (void)user, (void)seconds;
    return feed.notices < 2;
}

static void a_pipe_tells_when_it_stalls_and_can_be_cancelled(void **state)
{
    (void)state;
    assert_that(mkfifo("pipe", 0600) == 0);
    feed.writer = open("pipe", O_RDWR);
    dprintf(feed.writer, "YUV4MPEG2 W64 H64 F25:1 Cmono\n");
    send_frame();
    spf_video_options options = {wait_until_working_again, send_a_frame_after_a_stall,
                                 .stall = 0.2};
    spf_video *video;
    spf_video_frame frame;
    assert_ok(spf_video_open_with(&video, "pipe", &options));
    assert_true(spf_video_describe(video).live);
    for (int number = 0; number < 2; number++) {
        assert_ok(spf_video_read(&frame, video));
        assert_that(frame.number == number && feed.notices == 2 * number && frame.stamp > 0);
    }
    assert_fails(spf_video_read(&frame, video), SPF_ERR_CANCELLED, "pipe");
    spf_video_close(video);
    close(feed.writer);
}

/* Plays 20 seconds at 25 frames a second to a reader that needs `work` seconds for a frame, from a
 * source that is `speed` times as fast as real time. Gives the frames dropped. */
static int drops_at(double speed, double work, double *lag)
{
    spf_video_clock clock = {0};
    double now = 0;
    int dropped = 0;
    for (int i = 0; i < 500; i++) {
        double waited = fmax(i * 0.04 / speed - now, 0);
        now += waited;
        spf_video_clock_advance(&clock, (spf_arrival){i * 0.04, 0.04, now, waited, false});
        bool drops = spf_video_clock_drops(&clock);
        dropped += drops;
        now += drops ? 0 : work;
    }
    *lag = clock.lag;
    return dropped;
}

static void frames_are_dropped_only_for_the_readers_own_delay(void **state)
{
    (void)state;
    double lag;
    assert_int_equal(drops_at(1, 0.03, &lag), 0);
    assert_int_equal(drops_at(100, 0.03, &lag), 0);
    assert_int_equal(drops_at(0.1, 0.03, &lag), 0);
    assert_in_range(drops_at(1, 0.08, &lag), 240, 255);
    assert_that(lag < 0.35);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(every_colour_space_of_ffmpeg_gives_the_same_grey),
        program_test(a_stream_may_end_only_between_frames),
        program_test(what_is_wrong_is_named),
        program_test(timestamps_are_the_streams_own),
        program_test(frames_are_upright_with_square_pixels_and_colour),
        program_test(a_pipe_tells_when_it_stalls_and_can_be_cancelled),
        program_test(frames_are_dropped_only_for_the_readers_own_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
