/* One face in every kind of file. libvips writes the files and is the judge of orientation. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem() */
#include <dlfcn.h>
#include <spectroface/io.h>
#include <vips/vips.h>
#include <zlib.h>

#include "support/test.h"
#include "synth/synth.h"

enum { WIDTH = 320, HEIGHT = 240, PEOPLE = 8 };

static spf_gallery *gallery;
static uint8_t scene[WIDTH * HEIGHT]; /* a new photo of person 3 */
static VipsImage *grey, *colour;

/* The encoder that writes this test's HEIC files leaks. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void)
{
    return "leak:libx265";
}

/* Holds the images that a test makes, until the end. */
static VipsImage **slot(void)
{
    return (VipsImage **)vips_object_local_array(VIPS_OBJECT(grey), 1);
}

#define assert_vips(call)                                                                          \
    ((call) == 0 ? (void)0 : test_fail(#call, vips_error_buffer(), __FILE__, __LINE__))

static int set_up(void **state)
{
    (void)state;
    spf_grey canvas = {scene, WIDTH, HEIGHT, WIDTH};
    spf_image image = spf_grey_view(canvas);
    assert_ok(spf_gallery_open(&gallery, NULL, NULL));
    for (int person = 0; person < PEOPLE; person++) {
        spf_faces faces;
        spf_synth_scene(canvas, (uint64_t)person, 0);
        assert_ok(spf_faces_find(&faces, &image, NULL, NULL));
        assert_that(faces.count == 1);
        assert_ok(spf_gallery_enroll(gallery, (char[]){(char)('0' + person), 0}, faces.items[0]));
        spf_faces_clear(&faces);
    }
    spf_synth_scene(canvas, 3, 1);

    /* A warm tint that leaves the luminance as it is. */
    assert_vips(VIPS_INIT("test"));
    grey = vips_image_new_from_memory(scene, sizeof scene, WIDTH, HEIGHT, 1, VIPS_FORMAT_UCHAR);
    grey->Type = VIPS_INTERPRETATION_B_W;
    assert_vips(vips_linear(grey, &colour, (double[]){1.1, 0.98, 0.84}, (double[]){0.5, 0.5, 0.5},
                            3, "uchar", TRUE, NULL));
    colour->Type = VIPS_INTERPRETATION_sRGB;
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    spf_gallery_close(gallery);
    return 0;
}

/* `suffix` is an extension and then any of libvips' options. The file is named without either. */
static const char *write_as(VipsImage *image, const char *suffix)
{
    assert_vips(vips_image_write_to_file(image, test_scratch("photo.%s", suffix), NULL));
    int length = (int)strcspn(suffix, "[");
    assert_that(rename(test_scratch("photo.%.*s", length, suffix), test_scratch("photo")) == 0);
    return test_scratch("photo");
}

static spf_box assert_recognised(const char *path)
{
    spf_faces faces;
    spf_answer answer;
    assert_ok(spf_faces_load(&faces, path, NULL, NULL));
    assert_that(faces.count == 1);
    assert_ok(spf_gallery_identify(&answer, gallery, faces.items, 1, NULL));
    assert_int_not_equal(answer.verdict, SPF_UNKNOWN);
    assert_string_equal(answer.candidates[0].name, "3");
    spf_box box = spf_face_box(faces.items[0]);
    spf_answers_clear(&answer, 1);
    spf_faces_clear(&faces);
    return box;
}

/* In grey and in colour, the mean difference from the scene is at most `tolerance` levels. */
static void assert_scene(const char *path, const char *what, double tolerance)
{
    for (int bands = 1; bands <= 3; bands += 2) {
        spf_photo photo;
        assert_ok(spf_photo_load(&photo, path, &(spf_load_options){.colour = bands == 3}));
        assert_that(photo.width == WIDTH && photo.height == HEIGHT && photo.scale == 1);
        double sum = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const uint8_t *p = photo.pixels + i * bands;
            sum += fabs((bands == 1 ? *p : 0.299 * p[0] + 0.587 * p[1] + 0.114 * p[2]) - scene[i]);
        }
        spf_photo_clear(&photo);
        if (sum > (tolerance + 1e-9) * WIDTH * HEIGHT)
            fail_msg("%s differs by %.2f levels", what, sum / (WIDTH * HEIGHT));
    }
    assert_recognised(path);
}

static void assert_cuts_fail(const char *path, const char *what)
{
    size_t size;
    char *bytes = test_read_file(path, &size);
    for (size_t tenths = 1; tenths < 10; tenths += 4) {
        spf_photo photo;
        if (spf_photo_decode(&photo, bytes, size * tenths / 10, NULL) != SPF_ERR_DAMAGED)
            fail_msg("%zu tenths of %s are not reported as damaged", tenths, what);
        assert_null(photo.pixels);
    }
    free(bytes);
}

static void check_format(VipsImage *image, const char *suffix, double tolerance)
{
    const char *path = write_as(image, suffix);
    assert_scene(path, suffix, tolerance);
    assert_cuts_fail(path, suffix);
}

static void every_format_gives_the_name_and_notices_a_cut(void **state)
{
    (void)state;
    static const char *const exact[] = {"png", "png[interlace]",
                                        "tif", "tif[compression=lzw,tile]",
                                        "bmp", "webp[lossless,effort=0]"};
    static const char *const lossy[] = {
        "jpg",  "jpg[interlace]", "gif[effort=1]", "png[palette,effort=1]",
        "webp", "heic",           "avif[effort=0]"};
    for (size_t i = 0; i < SPF_COUNT(exact); i++) {
        check_format(grey, exact[i], 0);
        check_format(colour, exact[i], 0.4);
    }
    for (size_t i = 0; i < SPF_COUNT(lossy); i++) {
        check_format(grey, lossy[i], 2.5);
        check_format(colour, lossy[i], 2.5);
    }
    check_format(grey, "pgm", 0);
    check_format(grey, "pgm[ascii]", 0);
    check_format(colour, "ppm", 0.4);
    check_format(colour, "ppm[ascii]", 0.4);
}

static void deep_and_transparent_and_printers_pixels_do_too(void **state)
{
    (void)state;
    VipsImage **deep_grey = slot(), **deep = slot(), **alpha = slot(), **cmyk = slot();
    assert_vips(vips_colourspace(grey, deep_grey, VIPS_INTERPRETATION_GREY16, NULL));
    assert_vips(vips_colourspace(colour, deep, VIPS_INTERPRETATION_RGB16, NULL));
    assert_vips(vips_addalpha(colour, alpha, NULL));
    assert_vips(vips_colourspace(colour, cmyk, VIPS_INTERPRETATION_CMYK, NULL));
    check_format(*deep_grey, "png", 0);
    check_format(*deep_grey, "pgm", 0);
    check_format(*deep, "png", 0.4);
    check_format(*deep, "tif", 0.4);
    check_format(*alpha, "png", 0.4);
    check_format(*cmyk, "jpg", 25); /* read without the profile */
}

static void transparent_parts_are_white(void **state)
{
    (void)state;
    static const char *const formats[] = {"png", "tif", "webp[lossless]"};
    VipsImage **image = slot();
    *image =
        vips_image_new_from_memory("\0\0\0\0\0\0\0\x80\0\0\0\xff", 12, 3, 1, 4, VIPS_FORMAT_UCHAR);
    (*image)->Type = VIPS_INTERPRETATION_sRGB;
    for (size_t i = 0; i < SPF_COUNT(formats); i++) {
        spf_photo photo;
        assert_ok(spf_photo_load(&photo, write_as(*image, formats[i]), NULL));
        assert_memory_equal(photo.pixels, "\xff\x7f\0", 3);
        spf_photo_clear(&photo);
    }
}

static void the_extension_does_not_matter(void **state)
{
    (void)state;
    static const char *const names[] = {"a.png", "b.JPG", "c.csv", "d[1]", "e.png[page=2]"};
    for (size_t i = 0; i < SPF_COUNT(names); i++) {
        assert_that(
            rename(write_as(colour, i % 2 ? "webp" : "jpg"), test_scratch("%s", names[i])) == 0);
        spf_inputs inputs = {0};
        assert_ok(spf_inputs_add(&inputs, test_scratch("%s", names[i])));
        assert_recognised(inputs.items[0].path);
        spf_inputs_clear(&inputs);
    }
}

static VipsImage *tagged(VipsImage *image, int orientation)
{
    VipsImage **copy = slot();
    assert_vips(vips_copy(image, copy, NULL));
    vips_image_set_int(*copy, VIPS_META_ORIENTATION, orientation);
    return *copy;
}

/* Not every libvips writes a PNG's EXIF chunk, so it is put in here: after the header, or after the
 * pixels. */
static const char *tag_png(const char *path, int orientation)
{
    enum { HEADER = 33, END = 12, TAGS = 26 };
    uint8_t chunk[8 + TAGS + 4] = "\0\0\0\x1a"
                                  "eXIfMM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1";
    chunk[27] = (uint8_t)orientation;
    memcpy(chunk + 8 + TAGS, &(uint32_t){GUINT32_TO_BE((uint32_t)crc32(0, chunk + 4, 4 + TAGS))},
           4);
    size_t size;
    char *bytes = test_read_file(path, &size);
    GString *file = g_string_new_len(bytes, (gssize)size);
    g_string_insert_len(file, orientation % 3 ? HEADER : (gssize)size - END, (const char *)chunk,
                        sizeof chunk);
    test_write_file(path, file->str, file->len);
    g_string_free(file, TRUE);
    free(bytes);
    return path;
}

static void all_eight_orientations_come_upright(void **state)
{
    (void)state;
    static const char *const formats[] = {"jpg", "tif", "webp[effort=0]"};
    for (int code = 1; code <= 8; code++) {
        /* Only the two quarter turns do not undo themselves. */
        VipsImage **stored = slot();
        assert_vips(vips_autorot(tagged(colour, code == 6   ? 8
                                                : code == 8 ? 6
                                                            : code),
                                 stored, NULL));
        for (size_t i = 0; i < SPF_COUNT(formats); i++)
            assert_scene(write_as(tagged(*stored, code), formats[i]), formats[i], 2.5);
        assert_scene(
            tag_png(write_as(*stored, code % 2 ? "png[strip]" : "png[strip,interlace]"), code),
            "png", 0.4);
    }
}

static void any_size_gives_the_name_and_a_box_in_its_own_pixels(void **state)
{
    (void)state;
    static const struct {
        double zoom;
        const char *format;
    } sizes[] = {{0.625, "jpg"},         {11, "tif"}, {11, "pgm"}, {11, "png[compression=1]"},
                 {11, "webp[effort=0]"}, {26, "jpg"}};
    spf_box usual = assert_recognised(write_as(grey, "pgm"));
    for (size_t i = 0; i < SPF_COUNT(sizes); i++) {
        double zoom = sizes[i].zoom;
        VipsImage **sized = slot();
        assert_vips(zoom < 1 ? vips_resize(grey, sized, zoom, NULL)
                             : vips_zoom(grey, sized, (int)zoom, (int)zoom, NULL));
        spf_box box = assert_recognised(write_as(*sized, sizes[i].format));
        assert_that(fabs(box.x / zoom - usual.x) < 8 && fabs(box.y / zoom - usual.y) < 8);
        assert_that(fabs(box.width / zoom - usual.width) < 12);
    }
    spf_photo photo;
    assert_ok(spf_photo_load(&photo, test_scratch("photo"), NULL));
    assert_that(photo.width == 26 * WIDTH && photo.scale == 4 &&
                photo.image.width == 26 * WIDTH / 4);
    spf_photo_clear(&photo);
}

static GString *file_as(VipsImage *image, const char *suffix)
{
    size_t size;
    char *bytes = test_read_file(write_as(image, suffix), &size);
    GString *file = g_string_new_len(bytes, (gssize)size);
    free(bytes);
    return file;
}

static const char *saved(const GString *file)
{
    test_write_file(test_scratch("changed"), file->str, file->len);
    return test_scratch("changed");
}

static void assert_damaged(const GString *file, const char *words)
{
    spf_faces faces;
    assert_fails(spf_faces_decode(&faces, file->str, file->len, NULL), SPF_ERR_DAMAGED, words);
}

static void a_whole_jpeg_needs_no_end_marker(void **state)
{
    (void)state;
    static const char *const kinds[] = {"jpg", "jpg[interlace]"};
    for (size_t i = 0; i < SPF_COUNT(kinds); i++) {
        GString *file = file_as(colour, kinds[i]);
        assert_scene(saved(g_string_insert_len(file, (gssize)file->len - 2, (char[40]){0}, 40)),
                     "padding", 2.5);
        assert_scene(saved(g_string_truncate(file, file->len - 42)), "no end marker", 2.5);
        size_t whole = file->len;
        if (i == 0)
            assert_scene(saved(g_string_append(file, "what a phone appends\xffSEFT")), "trailer",
                         2.5);
        assert_damaged(g_string_truncate(file, whole - 20), "truncated");
        g_string_free(file, TRUE);
    }
}

static void a_progressive_jpeg_needs_all_its_scans(void **state)
{
    (void)state;
    GString *file = file_as(colour, "jpg[interlace]");
    size_t last_table = file->len - 2;
    while (memcmp(file->str + last_table, "\xff\xc4", 2) != 0)
        last_table--;
    assert_damaged(g_string_truncate(file, last_table), "truncated");
    g_string_free(file, TRUE);
}

/* With a piece of the scan there twice, the decoder has all its blocks before the data ends. */
static void corrupt_scan_data_is_damage(void **state)
{
    (void)state;
    GString *file = file_as(colour, "jpg[strip]");
    g_string_insert_len(file, (gssize)file->len / 2, file->str + file->len / 2, 200);
    assert_damaged(file, "extraneous bytes");
    g_string_free(file, TRUE);
}

static void a_bmps_size_field_does_not_matter(void **state)
{
    (void)state;
    GString *file = file_as(colour, "bmp");
    static const uint32_t sizes[] = {0, 54, 1078, UINT32_MAX};
    for (size_t i = 0; i < SPF_COUNT(sizes); i++) {
        memcpy(file->str + 2, &sizes[i], 4);
        assert_scene(saved(file), "bmp", 0.4);
    }
    g_string_free(file, TRUE);
}

/* No encoder here writes a phone's HDR item, so this file only has its type and fails to open. */
static void a_recent_phones_heic_names_the_library_it_needs(void **state)
{
    (void)state;
    GString *file = file_as(colour, "heic[strip]");
    char *type = memmem(file->str + 32, file->len - 32, "hvc1", 4);
    assert_that(type);
    memcpy(type, (char[]){'t', 'm', 'a', 'p'}, 4);
    uint32_t (*version)(void) =
        (uint32_t(*)(void))dlsym(dlopen("libheif.so.1", RTLD_LAZY), "heif_get_version_number");
    bool old = version() < 0x01120000;
    spf_photo photo;
    assert_fails(spf_photo_decode(&photo, file->str, file->len, NULL),
                 old ? SPF_ERR_FORMAT : SPF_ERR_DAMAGED, old ? "libheif 1.18" : "damaged");
    g_string_free(file, TRUE);
}

static void ordinary_files_decode(void **state)
{
    (void)state;
    spf_inputs inputs = {0};
    assert_ok(spf_inputs_add(&inputs, test_data("formats")));
    assert_that(inputs.count > 300);
    for (size_t i = 0; i < inputs.count; i++) {
        const char *path = inputs.items[i].path;
        spf_photo photo;
        spf_status status = spf_photo_load(&photo, path, NULL);
        bool rare = strstr(path, "jpegsuite") && (strstr(path, "x12_") || strstr(path, "_dnl"));
        if (rare && status != SPF_OK)
            assert_fails(status, SPF_ERR_FORMAT, "rare kind of JPEG");
        else
            assert_ok(status);
        assert_that(!strstr(path, "Portrait_") || photo.height > photo.width);
        assert_that(!strstr(path, "Landscape_") || photo.height < photo.width);
        spf_photo_clear(&photo);
    }
    spf_inputs_clear(&inputs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_name_and_notices_a_cut),
        cmocka_unit_test(deep_and_transparent_and_printers_pixels_do_too),
        cmocka_unit_test(transparent_parts_are_white),
        cmocka_unit_test(the_extension_does_not_matter),
        cmocka_unit_test(all_eight_orientations_come_upright),
        cmocka_unit_test(any_size_gives_the_name_and_a_box_in_its_own_pixels),
        cmocka_unit_test(a_whole_jpeg_needs_no_end_marker),
        cmocka_unit_test(a_progressive_jpeg_needs_all_its_scans),
        cmocka_unit_test(corrupt_scan_data_is_damage),
        cmocka_unit_test(a_bmps_size_field_does_not_matter),
        cmocka_unit_test(a_recent_phones_heic_names_the_library_it_needs),
        cmocka_unit_test(ordinary_files_decode),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
