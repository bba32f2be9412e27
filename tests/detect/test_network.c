/* The network detector, on real photos and on pictures made from them. */
#include <spectroface/io.h>

#include "detect/network/network.h"
#include "support/test.h"

enum { MOST = 64 };

static spf_find_options network_options(void)
{
    test_use_models();
    spf_find_options options = spf_find_defaults();
    options.detector = SPF_DETECTOR_NETWORK;
    return options;
}

static spf_photo load(const char *path)
{
    spf_photo photo;
    assert_ok(spf_photo_load(&photo, path, &(spf_load_options){.colour = true}));
    return photo;
}

/* The share of every `step`th photo in which a face is found. */
static double share_with_faces(const char *input, size_t step)
{
    spf_find_options options = network_options();
    spf_inputs inputs = {0};
    assert_ok(spf_inputs_add(&inputs, test_data("%s", input)));
    size_t tried = 0, with_faces = 0;
    for (size_t i = 0; i < inputs.count; i += step, tried++) {
        spf_faces faces;
        assert_ok(spf_faces_load(&faces, inputs.items[i].path, NULL, &options));
        with_faces += faces.count > 0;
        spf_faces_clear(&faces);
    }
    print_message("%s: a face in %zu of %zu\n", input, with_faces, tried);
    spf_inputs_clear(&inputs);
    return (double)with_faces / (double)tried;
}

static void people_are_found_and_empty_rooms_stay_empty(void **state)
{
    (void)state;
    assert_that(share_with_faces("webcam", 5) == 1);
    assert_that(share_with_faces("london", 3) == 1);
    assert_that(share_with_faces("rooms", 1) <= 0.01);
}

static void a_hazy_face_that_fills_the_photo_is_found(void **state)
{
    (void)state;
    spf_find_options options = network_options();
    spf_photo photo = load(test_data("caltech/s01/image_0001.jpg"));
    spf_detection face;
    size_t count;
    assert_ok(spf_detect(&face, &count, 1, &photo.image, &options));
    for (size_t i = 0; i < (size_t)(photo.image.stride * photo.height); i++)
        photo.pixels[i] = (uint8_t)(110 + photo.pixels[i] / 5);
    int side = face.box.width * 3 / 4;
    spf_image close = spf_image_part(
        photo.image, (spf_box){face.box.x + side / 8, face.box.y + side / 4, side, side});
    assert_ok(spf_detect(&face, &count, 1, &close, &options));
    assert_int_equal(count, 1);
    spf_photo_clear(&photo);
}

/* A grey canvas with `part` of the photo at each of these places. For free(). */
static spf_grey paste(int width, int height, spf_image photo, spf_rect part, const spf_box *places,
                      size_t count)
{
    spf_grey canvas;
    assert_ok(spf_grey_create(&canvas, width, height));
    memset(canvas.pixels, 90, (size_t)width * (size_t)height);
    for (const spf_box *at = places; at < places + count; at++) {
        spf_grey into = {spf_grey_row(canvas, at->y) + at->x, at->width, at->height, width};
        assert_ok(spf_resample(into, photo, part, SPF_ISA_BEST));
    }
    return canvas;
}

static void assert_one_in_each(const spf_detection *found, size_t count, const spf_box *places,
                               size_t expected)
{
    assert_int_equal(count, expected);
    for (const spf_box *at = places; at < places + expected; at++) {
        size_t inside = 0;
        for (size_t i = 0; i < count; i++) {
            const spf_landmarks *points = &found[i].landmarks;
            inside +=
                fabsf(points->x[2] - (float)at->x - (float)at->width / 2) < (float)at->width / 8 &&
                fabsf(points->y[2] - (float)at->y - (float)at->height / 2) <
                    (float)at->height / 5 &&
                points->x[0] < points->x[1] && points->y[0] < points->y[3];
        }
        assert_int_equal(inside, 1);
    }
}

/* Small faces on the seams of tiles, and one that only a coarser level can see. */
static const spf_box places[] = {{60, 60, 1500, 1500},
                                 {1620, 700, 90, 90},
                                 {2000, 1600, 90, 90},
                                 {2300, 100, 200, 200},
                                 {100, 1640, 90, 90}};

static spf_grey wide_canvas(void)
{
    spf_photo photo;
    assert_ok(spf_photo_load(&photo, test_data("lfw/Muhammad_Ali/Muhammad_Ali_0003.jpg"), NULL));
    spf_grey canvas =
        paste(2600, 1800, photo.image, (spf_rect){25, 25, 200, 200}, places, SPF_COUNT(places));
    spf_photo_clear(&photo);
    return canvas;
}

static void faces_of_any_size_are_found_once(void **state)
{
    (void)state;
    spf_find_options options = network_options();
    options.min_size = 28;
    spf_grey canvas = wide_canvas();
    spf_image image = spf_grey_view(canvas);
    spf_detection found[MOST];
    size_t count;
    assert_ok(spf_detect(found, &count, MOST, &image, &options));
    assert_one_in_each(found, count, places, SPF_COUNT(places));
    options.min_size = 70;
    options.max_size = 300;
    assert_ok(spf_detect(found, &count, MOST, &image, &options));
    assert_one_in_each(found, count, &places[3], 1);
    free(canvas.pixels);
}

/* Rewrites a named dimension as the number 640, in as many bytes. */
static void fix_dimension(char *model, size_t size, const char *name)
{
    size_t length = strlen(name), fixed = 0;
    for (char *at = model; at + 2 + length <= model + size; at++)
        if (at[0] == 0x12 && at[1] == (char)length && memcmp(at + 2, name, length) == 0) {
            memset(at, 0x80, length + 1);
            memcpy(at, (uint8_t[]){0x08, 0x80, 0x85}, 3);
            at[length + 1] = 0;
            fixed++;
        }
    assert_that(fixed > 0);
}

/* OpenCV's export of YuNet is of this kind. */
static void a_model_of_one_size_finds_the_same_faces(void **state)
{
    (void)state;
    spf_find_options options = network_options();
    size_t size;
    char *bytes = test_read_file(test_data("../models/yunet_s_dynamic.onnx"), &size);
    fix_dimension(bytes, size, "height");
    fix_dimension(bytes, size, "width");
    test_write_file(test_scratch("fixed.onnx"), bytes, size);
    free(bytes);
    const spf_model *model;
    assert_ok(spf_model_open_file(&model, test_scratch("fixed.onnx")));
    assert_that(model->width == 640 && model->height == 640);

    spf_grey canvas = wide_canvas();
    options.min_size = 28;
    options.max_size = 3600;
    spf_detections found = {0};
    assert_ok(spf_network_find(&found, model, spf_grey_view(canvas), &options));
    assert_one_in_each(found.items, found.count, places, SPF_COUNT(places));
    free(found.items);
    free(canvas.pixels);
}

static void every_pixel_format_gives_the_same_face_in_colour(void **state)
{
    (void)state;
    spf_find_options options = network_options();
    spf_photo photo = load(test_data("caltech/s01/image_0001.jpg"));
    size_t area = (size_t)photo.width * (size_t)photo.height;
    uint8_t *bgra = calloc(area, 4);
    assert_that(bgra);
    for (size_t i = 0; i < 3 * area; i++)
        bgra[i / 3 * 4 + 2 - i % 3] = photo.pixels[i];
    spf_image other = {bgra, photo.width, photo.height, 4 * photo.width, SPF_PIXEL_BGRA};
    spf_faces first, second;
    assert_ok(spf_faces_find(&first, &photo.image, NULL, &options));
    assert_ok(spf_faces_find(&second, &other, NULL, &options));
    assert_that(first.count == 1 && second.count == 1);
    assert_that(spf_face_equal(first.items[0], second.items[0]));

    uint8_t pixels[3][SPF_PORTRAIT_SIDE][SPF_PORTRAIT_SIDE];
    spf_planes portrait = spf_planes_over(pixels[0][0], SPF_PORTRAIT_SIDE, SPF_PORTRAIT_SIDE);
    assert_ok(
        spf_face_portrait(portrait, first.items[0], spf_face_pose(first.items[0]), SPF_ISA_BEST));
    assert_that(pixels[0][72][36] > pixels[2][72][36] + 15); /* a cheek is redder than blue */
    spf_faces_clear(&first);
    spf_faces_clear(&second);
    free(bgra);
    spf_photo_clear(&photo);
}

static void odd_images_and_landmarks_do_no_harm(void **state)
{
    (void)state;
    spf_find_options options = network_options();
    static uint8_t pixels[3 * 3000];
    const int sides[][2] = {{1, 1}, {3000, 1}, {1, 3000}, {2, 2}, {31, 33}};
    for (size_t i = 0; i < SPF_COUNT(sides); i++) {
        spf_image image = {pixels, sides[i][0], sides[i][1], 3 * sides[i][0], SPF_PIXEL_RGB};
        spf_faces faces;
        assert_ok(spf_faces_find(&faces, &image, NULL, &options));
        assert_int_equal(faces.count, 0);
        spf_faces_clear(&faces);
    }
    spf_image image = {pixels, 50, 50, 150, SPF_PIXEL_RGB};
    spf_detection where = {{5, 5, 40, 40}, .has_landmarks = true, .landmarks.x = {NAN}};
    spf_face *face;
    assert_fails(spf_face_cut(&face, &image, NULL, &where, &options), SPF_ERR_ARGUMENT,
                 "landmarks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_are_found_and_empty_rooms_stay_empty),
        cmocka_unit_test(a_hazy_face_that_fills_the_photo_is_found),
        cmocka_unit_test(faces_of_any_size_are_found_once),
        cmocka_unit_test(a_model_of_one_size_finds_the_same_faces),
        cmocka_unit_test(every_pixel_format_gives_the_same_face_in_colour),
        cmocka_unit_test(odd_images_and_landmarks_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
