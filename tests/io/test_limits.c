/* Input past a limit is refused under caps on memory and time that decoding it would break. */
#include <spectroface/io.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/test.h"
#include "synth/synth.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static int set_caps(void **state)
{
    (void)state;
    /* A sanitizer reserves terabytes, and slows everything. */
#ifdef SPF_SANITIZED
    return 0;
#else
    return setrlimit(RLIMIT_DATA, &(struct rlimit){200 << 20, 200 << 20}) |
           setrlimit(RLIMIT_CPU, &(struct rlimit){10, 10});
#endif
}

static void too_many_pixels(void **state)
{
    (void)state;
    /* Each header claims 16,383 x 16,383, the most that WebP can. */
    static const struct {
        const char *bytes;
        size_t size;
    } files[] = {
        {BYTES("P5 16383 16383 255 ")},
        {BYTES("\xff\xd8\xff\xc2\0\x0b\x08\x3f\xff\x3f\xff\1\1\x11\0\xff\xda\0\x08\1\1\0\0\0\0")},
        {BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x3f\xff\0\0\x3f\xff\x08\2\0\0\0\x54\xd3\xfd\xfc"
               "\0\0\0\1IDATx\0\0\0\0")},
        {BYTES("GIF89a\xff\x3f\xff\x3f\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\xff\x3f\xff\x3f\0\2\2\x44"
               "\1\0;")},
        {BYTES("BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\xff\x3f\0\0\x01\xc0\xff\xff\1\0\x18\0")},
        {BYTES("II*\0\x08\0\0\0\6\0"
               "\0\1\3\0\1\0\0\0\xff\x3f\0\0\1\1\3\0\1\0\0\0\xff\x3f\0\0"
               "\2\1\3\0\1\0\0\0\x08\0\0\0\6\1\3\0\1\0\0\0\1\0\0\0"
               "\x11\1\4\0\1\0\0\0\x08\0\0\0\x17\1\4\0\1\0\0\0\1\0\0\0\0\0\0\0")},
        {BYTES("RIFF\x18\0\0\0WEBPVP8L\x0c\0\0\0\x2f\xfe\xbf\xff\x0f")},
    };
    spf_photo photo;
    for (size_t i = 0; i < SPF_COUNT(files); i++)
        assert_fails(spf_photo_decode(&photo, files[i].bytes, files[i].size, NULL), SPF_ERR_LIMIT,
                     "pixels is past the limit of 210 megapixels");
    assert_fails(spf_photo_decode(&photo, BYTES("P5 32769 1 255 "), NULL), SPF_ERR_LIMIT, "a side");
    assert_fails(
        spf_photo_decode(
            &photo,
            BYTES(
                "GIF89a\0\x30\0\x30\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\0\x30\0\x30\0\2\2\x44\1\0;"),
            NULL),
        SPF_ERR_LIMIT, "limit of 64 megapixels");
}

static void too_many_scans(void **state)
{
    (void)state;
    /* A progressive JPEG of one block, whose first scan comes again and again. */
    static const char start[] = "\xff\xd8\xff\xc2\0\x0b\x08\0\x08\0\x08\1\1\x11\0"
                                "\xff\xc4\0\x14\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                                "\xff\xdb\0\x43\0";
    static const char scan[] = "\xff\xda\0\x08\1\1\0\0\0\0\x7f";
    char file[4096];
    memset(file, 1, sizeof file);
    memcpy(file, BYTES(start));
    size_t size = sizeof start - 1 + 64;
    for (int i = 0; i < 300; i++, size += sizeof scan - 1)
        memcpy(file + size, BYTES(scan));
    spf_photo photo;
    assert_fails(spf_photo_decode(&photo, file, size, NULL), SPF_ERR_LIMIT, "200 scans");
}

/* The file has a hole, so it takes no room. */
static const char *long_file(const char *start, off_t size)
{
    const char *path = test_scratch("long");
    test_write_file(path, start, strlen(start));
    assert_that(truncate(path, size) == 0);
    return path;
}

static void too_many_bytes(void **state)
{
    (void)state;
    spf_photo photo;
    spf_inputs inputs = {0};
    assert_fails(spf_photo_load(&photo, long_file("\xff\xd8\xff", SPF_MAX_PHOTO_BYTES + 1), NULL),
                 SPF_ERR_LIMIT, "limit of 512 MB");
    assert_fails(spf_photo_load(&photo, long_file("a video", SPF_MAX_PHOTO_BYTES), NULL),
                 SPF_ERR_FORMAT, "not a JPEG");
    assert_fails(spf_photo_load(&photo, "/dev/zero", NULL), SPF_ERR_FORMAT, "not a JPEG");
    const char *list = "path,name\nann.jpg,Ann\nbob.jpg,Bob\n";
    assert_fails(spf_inputs_add(&inputs, long_file(list, SPF_MAX_LIST_BYTES + 1)), SPF_ERR_LIMIT,
                 "limit of 64 MB");
}

static void too_many_columns_or_letters(void **state)
{
    (void)state;
    static char text[1 << 20];
    spf_inputs inputs = {0};
    memset(text, ',', sizeof text);
    memcpy(text, BYTES("path,name\na.jpg,"));
    test_write_file(test_scratch("wide.csv"), text, sizeof text);
    assert_fails(spf_inputs_add(&inputs, test_scratch("wide.csv")), SPF_ERR_LIMIT, "line 2");

    char name[SPF_NAME_SIZE];
    memset(text, 'a', sizeof text - 1);
    text[sizeof text - 1] = '\0';
    assert_fails(spf_name_normalise(name, text), SPF_ERR_LIMIT, "longer than 255 bytes");
    assert_ok(spf_name_normalise(name, text + sizeof text - SPF_NAME_SIZE));
}

static void too_many_rows(void **state)
{
    (void)state;
    FILE *file = fopen(test_scratch("tall.csv"), "w");
    assert_that(file && fputs("path,name\n", file) >= 0);
    for (int i = 0; i <= SPF_MAX_LIST_PHOTOS; i++)
        fputs("/a,b\n", file);
    assert_that(fclose(file) == 0);
    assert_fails(spf_inputs_add(&(spf_inputs){0}, test_scratch("tall.csv")), SPF_ERR_LIMIT,
                 "1000000 photos");
}

static void too_many_faces(void **state)
{
    (void)state;
    enum { TILE = 44, ACROSS = 33, SIDE = TILE * ACROSS };
    static uint8_t pixels[SIDE * SIDE];
    spf_synth_crop((spf_grey){pixels, TILE, TILE, SIDE}, 1, 0);
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = pixels[i / SIDE % TILE * SIDE + i % TILE];
    assert_ok(spf_image_save(test_scratch("tiled.pgm"), &(spf_image){pixels, SIDE, SIDE, SIDE, 0}));
    spf_find_options options = spf_find_defaults();
    options.min_size = 30;
    spf_faces faces;
    assert_fails(spf_faces_load(&faces, test_scratch("tiled.pgm"), NULL, &options), SPF_ERR_LIMIT,
                 "1000 faces");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_many_pixels), cmocka_unit_test(too_many_scans),
        cmocka_unit_test(too_many_bytes),  cmocka_unit_test(too_many_columns_or_letters),
        cmocka_unit_test(too_many_rows),   cmocka_unit_test(too_many_faces),
    };
    return cmocka_run_group_tests(tests, set_caps, NULL);
}
