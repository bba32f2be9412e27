/* Loading and saving: bad files, masks, groups, threads. */
#include <spectroface/io.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "core/parallel.h"
#include "face/face.h"
#include "support/test.h"
#include "synth/synth.h"

#define BYTES(literal) literal, sizeof(literal) - 1

/* Two pixels of 32 bits, of which the last 8 are padding. */
static const char bmp[] =
    "BM\x3e\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\1\0\0\0\1\0\x20\0\0\0\0\0"
    "\x08\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x10\x10\x10\0\x20\x20\x20\x80";

static uint8_t pixels[640 * 480];
static const spf_grey canvas = {pixels, 640, 480, 640};

static const char *save(spf_grey grey, const char *name)
{
    spf_image image = spf_grey_view(grey);
    assert_ok(spf_image_save(test_scratch("%s", name), &image));
    return test_scratch("%s", name);
}

static spf_status load_bytes(const char *bytes, size_t size)
{
    spf_photo photo;
    test_write_file(test_scratch("bad.jpg"), bytes, size);
    return spf_photo_load(&photo, test_scratch("bad.jpg"), NULL);
}

static void a_bad_file_is_named_with_the_cause(void **state)
{
    (void)state;
    spf_photo photo;
    assert_fails(spf_photo_load(&photo, test_scratch("gone.jpg"), NULL), SPF_ERR_NOT_FOUND,
                 "gone.jpg: No such file");
    assert_fails(spf_photo_load(&photo, test_scratch("."), NULL), SPF_ERR_IO, "Is a directory");
    assert_fails(load_bytes(BYTES("")), SPF_ERR_FORMAT, "bad.jpg: the file is empty");
    assert_fails(load_bytes(BYTES("\xff\xd8\xff")), SPF_ERR_DAMAGED, "bad.jpg: the JPEG image is");
    assert_fails(load_bytes(BYTES("P5 0 0 255 ")), SPF_ERR_DAMAGED, "no pixels");
    assert_that(mkfifo(test_scratch("pipe"), 0600) == 0);
    assert_fails(spf_photo_load(&photo, test_scratch("pipe"), NULL), SPF_ERR_FORMAT, "empty");
}

/* libvips or ImageMagick could open all but the last. */
static void other_formats_reach_no_decoder(void **state)
{
    (void)state;
    static const char *const files[] = {
        "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>",
        "/* XPM */\nstatic char *x[] = {\"1 1 1 1\", \"a c red\", \"a\"};\n",
        "1,2,3\n4,5,6\n",
        "BMW drivers, photos to follow next week",
    };
    for (size_t i = 0; i < SPF_COUNT(files); i++)
        assert_fails(load_bytes(files[i], strlen(files[i])), SPF_ERR_FORMAT, "not a JPEG, PNG");
}

static void assert_pixels(const char *bytes, size_t size, const char *expected)
{
    spf_photo photo;
    assert_ok(spf_photo_decode(&photo, bytes, size, NULL));
    assert_that(photo.width == 2 && photo.height == 1);
    assert_memory_equal(photo.pixels, expected, 2);
    spf_photo_clear(&photo);
}

static void odd_headers_give_the_right_grey(void **state)
{
    (void)state;
    assert_pixels(BYTES("P5\n# made by hand\n2 1\n255\n\n#"), "\n#");
    assert_pixels(BYTES("P5 2 1 15 \x05\x0f"), "\x55\xff");
    assert_pixels(BYTES("P2 2 1 1023 0 1023\n"), "\x00\xff");
    assert_pixels(BYTES(bmp), "\x10\x20");
}

static void a_pipe_is_read(void **state)
{
    (void)state;
    int ends[2];
    static const char file[1000] = "P5 30 30 255 ";
    assert_that(pipe(ends) == 0 && write(ends[1], file, sizeof file) == sizeof file);
    close(ends[1]);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    spf_inputs inputs = {0};
    spf_photo photo;
    assert_ok(spf_inputs_add(&inputs, path));
    assert_ok(spf_photo_load(&photo, inputs.items[0].path, NULL));
    assert_int_equal(photo.height, 30);
    spf_photo_clear(&photo);
    spf_inputs_clear(&inputs);
    close(ends[0]);
}

static void what_is_saved_loads_again(void **state)
{
    (void)state;
    static const uint8_t rows[] = {1, 2, 3, 4, 5, 6, 0, 0, 7, 8, 9, 10, 11, 12};
    spf_image bottom_up = {rows + 8, 2, 2, -8, SPF_PIXEL_RGB};
    spf_bytes file;
    spf_photo photo;
    assert_ok(spf_image_encode(&file, &bottom_up, SPF_ENCODE_PNG));
    assert_ok(spf_photo_decode(&photo, file.data, file.size, &(spf_load_options){.colour = true}));
    assert_memory_equal(photo.pixels, "\7\10\11\12\13\14\1\2\3\4\5\6", 12);
    spf_photo_clear(&photo);
    spf_bytes_clear(&file);

    assert_fails(spf_image_save(test_scratch("a.txt"), &bottom_up), SPF_ERR_ARGUMENT, "end in");
    assert_fails(spf_image_save(test_scratch("no/a.png"), &bottom_up), SPF_ERR_IO, "no/a.png: ");
    assert_fails(spf_image_encode(&file, &bottom_up, SPF_ENCODE_PGM), SPF_ERR_ARGUMENT, "format");
}

static void arguments_are_checked(void **state)
{
    (void)state;
    spf_photo photo;
    spf_faces faces;
    spf_bytes bytes;
    const spf_status results[] = {
        spf_photo_load(NULL, "a", NULL),
        spf_photo_load(&photo, NULL, NULL),
        spf_photo_decode(NULL, "a", 1, NULL),
        spf_photo_decode(&photo, NULL, 1, NULL),
        spf_faces_load(NULL, "a", NULL, NULL),
        spf_faces_load(&faces, NULL, NULL, NULL),
        spf_image_encode(NULL, NULL, 0),
        spf_image_encode(&bytes, &(spf_image){0}, 0),
        spf_image_save(NULL, NULL),
        spf_image_save("a.png", NULL),
        spf_inputs_add(NULL, "a"),
        spf_inputs_add(&(spf_inputs){0}, NULL),
    };
    for (size_t i = 0; i < SPF_COUNT(results); i++)
        assert_int_equal(results[i], SPF_ERR_ARGUMENT);
    spf_photo_clear(NULL);
    spf_bytes_clear(NULL);
    spf_inputs_clear(NULL);
}

static void a_group_gives_each_face_once(void **state)
{
    (void)state;
    spf_synth_wall(canvas, 1);
    for (int i = 0; i < 6; i++)
        spf_synth_draw(canvas, (spf_box){50 + i % 3 * 210, 60 + i / 3 * 230, 90, 90}, (uint64_t)i,
                       spf_synth_shot((uint64_t)i, 1));
    spf_faces faces;
    assert_ok(spf_faces_load(&faces, save(canvas, "group.jpg"), NULL, NULL));
    assert_int_equal(faces.count, 6);
    int places = 0;
    for (size_t i = 0; i < faces.count; i++) {
        spf_box box = spf_face_box(faces.items[i]);
        places |= 1 << (box.x / 210 + box.y / 230 * 3);
    }
    assert_int_equal(places, 077);
    spf_faces_clear(&faces);
}

/* The first is taken from the preview, and the second is too small for that. */
static void the_network_finds_large_and_small_faces_in_a_large_jpeg(void **state)
{
    (void)state;
    test_use_models();
    enum { WIDE = 2400, HIGH = 1800 };
    static uint8_t large[WIDE * HIGH];
    const spf_grey scene = {large, WIDE, HIGH, WIDE};
    for (int size = 600; size >= 120; size /= 5) {
        memset(large, 120, sizeof large);
        spf_synth_draw(scene, (spf_box){900, 700, size, size}, 1, spf_synth_shot(1, 0));
        const char *path = save(scene, "large.jpg");
        spf_find_options find = spf_find_defaults();
        find.detector = SPF_DETECTOR_NETWORK;
        for (find.choice = SPF_FACE_ALL; find.choice <= SPF_FACE_LARGEST; find.choice++) {
            spf_faces faces;
            assert_ok(spf_faces_load(&faces, path, NULL, &find));
            assert_that(faces.count == 1);
            spf_box box = spf_face_box(faces.items[0]);
            assert_that(abs(box.x - 900) < size / 4 && abs(box.width - size) < size / 4);
            spf_faces_clear(&faces);
        }
    }
    test_hide_models();
}

static void a_mask_file_goes_with_the_face(void **state)
{
    (void)state;
    spf_synth_scene(canvas, 1, 0);
    const char *path = save(canvas, "scene.pgm");
    memset(pixels, 128, sizeof pixels);
    spf_faces faces;
    assert_ok(spf_faces_load(&faces, path, save((spf_grey){pixels, 64, 48, 64}, "mask.png"), NULL));
    spf_grey mask = faces.items[0]->mask;
    assert_int_equal(spf_grey_row(mask, mask.height / 2)[mask.width / 2], SPF_MASK_HAIR);
    spf_faces_clear(&faces);
    assert_fails(spf_faces_load(&faces, path, "gone.png", NULL), SPF_ERR_NOT_FOUND,
                 "scene.pgm: its mask gone.png: No such file");
}

/* The whole file gives this first pixel, and without its end it is damaged. */
static bool decodes(const void *bytes, size_t size, int first)
{
    spf_photo photo;
    bool right = spf_photo_decode(&photo, bytes, size, NULL) == SPF_OK && photo.pixels[0] == first;
    spf_photo_clear(&photo);
    return right && spf_photo_decode(&photo, bytes, size - 6, NULL) == SPF_ERR_DAMAGED;
}

static spf_status encode_and_decode(void *context, size_t index)
{
    (void)context;
    uint8_t flat[64];
    memset(flat, (int)index, sizeof flat);
    spf_bytes file;
    SPF_TRY(spf_image_encode(&file, &(spf_image){flat, 8, 8, 8, 0}, (spf_encoding)(index % 3)));
    bool right = decodes(file.data, file.size, flat[0]) && decodes(BYTES(bmp), 0x10);
    spf_bytes_clear(&file);
    return right ? SPF_OK : SPF_FAIL(SPF_ERR_DAMAGED, "image %zu went wrong", index);
}

static void threads_get_their_own_pixels_and_errors(void **state)
{
    (void)state;
    assert_ok(spf_parallel_for(&(spf_runtime){.threads = 24}, 96, encode_and_decode, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_file_is_named_with_the_cause),
        cmocka_unit_test(other_formats_reach_no_decoder),
        cmocka_unit_test(odd_headers_give_the_right_grey),
        cmocka_unit_test(a_pipe_is_read),
        cmocka_unit_test(what_is_saved_loads_again),
        cmocka_unit_test(arguments_are_checked),
        cmocka_unit_test(a_group_gives_each_face_once),
        cmocka_unit_test(the_network_finds_large_and_small_faces_in_a_large_jpeg),
        cmocka_unit_test(a_mask_file_goes_with_the_face),
        cmocka_unit_test(threads_get_their_own_pixels_and_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
