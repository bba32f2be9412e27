/* Finding synthetic faces through the public calls. */
#include "core/util.h"
#include "face/face.h"
#include "image/resample.h"
#include "support/test.h"
#include "synth/synth.h"

enum { MOST = 32 };

typedef struct found {
    spf_detection faces[MOST];
    size_t count;
} found;

static spf_grey room(int width, int height, const spf_box *faces, size_t count)
{
    spf_grey canvas;
    assert_ok(spf_grey_create(&canvas, width, height));
    spf_synth_wall(canvas, 1);
    for (size_t i = 0; i < count; i++)
        spf_synth_draw(canvas, faces[i], i, spf_synth_shot(i, 0));
    return canvas;
}

static found detect(spf_image photo, spf_find_options options)
{
    found out;
    assert_ok(spf_detect(out.faces, &out.count, MOST, &photo, &options));
    return out;
}

static found detect_all(spf_grey photo)
{
    return detect(spf_grey_view(photo), spf_find_defaults());
}

/* Centres within `share` of the size, and sizes within twice that. */
static bool is_near(spf_box a, spf_box b, double share)
{
    double limit = 2 * share * b.width;
    return abs(2 * (a.x - b.x) + a.width - b.width) <= limit &&
           abs(2 * (a.y - b.y) + a.height - b.height) <= limit && abs(a.width - b.width) <= limit;
}

static void assert_only(found got, spf_box face)
{
    assert_int_equal(got.count, 1);
    assert_that(is_near(got.faces[0].box, face, 0.15));
}

/* The cascade gives no landmarks, and the padding beside them may hold anything. */
static void assert_same_faces(const spf_detection *a, const spf_detection *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_memory_equal(&a[i], &b[i], offsetof(spf_detection, has_landmarks));
}

static void a_group_gives_each_face_once_largest_first(void **state)
{
    (void)state;
    spf_box faces[20];
    for (int i = 0; i < 20; i++)
        faces[i] = (spf_box){25 + i % 5 * 125, 25 + i / 5 * 150, 44 + 2 * i, 44 + 2 * i};
    spf_grey photo = room(660, 620, faces, 20);
    found got = detect_all(photo);
    assert_int_equal(got.count, 20);
    for (size_t i = 0; i < 20; i++) {
        int times = 0;
        for (size_t k = 0; k < 20; k++)
            times += is_near(got.faces[k].box, faces[i], 0.15);
        assert_int_equal(times, 1);
        assert_that(i == 0 || got.faces[i].box.width <= got.faces[i - 1].box.width);
    }

    spf_image view = spf_grey_view(photo);
    spf_detection two[2];
    size_t count;
    assert_ok(spf_detect(two, &count, 2, &view, NULL));
    assert_int_equal(count, 2);
    assert_same_faces(two, got.faces, 2);
    free(photo.pixels);
}

static void the_choice_and_the_sizes_pick_faces(void **state)
{
    (void)state;
    spf_box faces[] = {{30, 70, 130, 130}, {270, 100, 60, 60}, {430, 70, 115, 115}};
    spf_grey photo = room(600, 280, faces, 3);
    spf_image pair = spf_image_part(spf_grey_view(photo), (spf_box){0, 0, 400, 280});
    spf_find_options options = spf_find_defaults();
    options.choice = SPF_FACE_CENTER;
    assert_only(detect(spf_grey_view(photo), options), faces[1]);
    options.choice = SPF_FACE_LARGEST;
    assert_only(detect(pair, options), faces[0]);
    options.choice = SPF_FACE_DOMINANT;
    assert_only(detect(pair, options), faces[0]);

    spf_faces cut;
    spf_image all = spf_grey_view(photo);
    assert_fails(spf_faces_find(&cut, &all, NULL, &options), SPF_ERR_FACE, "3 faces");
    assert_int_equal(cut.count, 0);

    options = spf_find_defaults();
    options.min_size = 90;
    assert_only(detect(pair, options), faces[0]);
    options.min_size = 0;
    options.max_size = 80;
    assert_only(detect(pair, options), faces[1]);
    free(photo.pixels);
}

static void a_face_is_found_at_any_size_of_photo(void **state)
{
    (void)state;
    spf_box face = {140, 70, 120, 120};
    spf_grey photo = room(400, 300, &face, 1);
    for (int width = 100; width <= 6400; width *= 2) {
        spf_grey scaled;
        assert_ok(spf_grey_create(&scaled, width, width * 3 / 4));
        assert_ok(spf_resample(scaled, spf_grey_view(photo), (spf_rect){0, 0, 400, 300}, 0));
        assert_only(detect_all(scaled), (spf_box){face.x * width / 400, face.y * width / 400,
                                                  120 * width / 400, 120 * width / 400});
        free(scaled.pixels);
    }
    free(photo.pixels);
}

static void a_box_follows_a_shifted_face(void **state)
{
    (void)state;
    spf_box face = {110, 70, 100, 100};
    spf_grey photo = room(320, 260, &face, 1);
    spf_box first = detect_all(photo).faces[0].box;
    for (int shift = 1; shift < 16; shift++) {
        spf_image part =
            spf_image_part(spf_grey_view(photo), (spf_box){shift, shift / 2, 300, 240});
        found got = detect(part, spf_find_defaults());
        spf_box moved = {first.x - shift, first.y - shift / 2, first.width, first.height};
        assert_that(got.count == 1 && is_near(got.faces[0].box, moved, 0.03));
    }
    free(photo.pixels);
}

static found only_on_the_second_try(spf_image photo)
{
    spf_find_options once = spf_find_defaults();
    once.second_try = false;
    assert_int_equal(detect(photo, once).count, 0);
    return detect(photo, spf_find_defaults());
}

static void darken(spf_grey photo)
{
    for (int i = 0; i < photo.width * photo.height; i++)
        photo.pixels[i] /= 10;
}

static void the_second_try_finds_dark_close_and_tilted_faces(void **state)
{
    (void)state;
    spf_box face = {150, 90, 110, 110};
    spf_grey photo = room(400, 300, &face, 1);
    spf_image close = spf_image_part(spf_grey_view(photo), (spf_box){174, 112, 62, 80});
    assert_int_equal(only_on_the_second_try(close).count, 1);
    darken(photo);
    assert_only(only_on_the_second_try(spf_grey_view(photo)), face);

    for (int side = -1; side <= 1; side += 2) {
        spf_shot shot = spf_synth_shot(0, 0);
        shot.roll = (float)side * 40;
        spf_synth_wall(photo, 1);
        spf_synth_draw(photo, face, 0, shot);
        found got = only_on_the_second_try(spf_grey_view(photo));
        assert_only(got, face);
        assert_that(fabsf(got.faces[0].roll - shot.roll) < 12);
    }
    free(photo.pixels);
}

static void walls_noise_and_slivers_have_no_face(void **state)
{
    (void)state;
    static const int sides[][2] = {{1, 1},   {19, 19},   {16, 16},   {20, 20},
                                   {3, 900}, {5000, 30}, {29, 3000}, {320, 240}};
    spf_random random = {1};
    for (size_t i = 0; i < SPF_COUNT(sides); i++) {
        spf_grey photo = room(sides[i][0], sides[i][1], NULL, 0);
        assert_int_equal(detect_all(photo).count, 0);
        for (int k = 0; k < photo.width * photo.height; k++)
            photo.pixels[k] = (uint8_t)spf_random_next(&random);
        assert_int_equal(detect_all(photo).count, 0);
        memset(photo.pixels, 255, (size_t)photo.width * (size_t)photo.height);
        assert_int_equal(detect_all(photo).count, 0);
        free(photo.pixels);
    }
}

static void every_target_and_pixel_layout_gives_the_same(void **state)
{
    (void)state;
    enum { WIDTH = 260, HEIGHT = 150, ROW = 3 * WIDTH };
    spf_box faces[] = {{20, 40, 70, 70}, {160, 50, 50, 50}};
    spf_grey photo = room(WIDTH, HEIGHT, faces, 2);
    found want = detect_all(photo);
    assert_int_equal(want.count, 2);

    static uint8_t colour[HEIGHT][ROW];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < ROW; x++)
            colour[HEIGHT - 1 - y][x] = spf_grey_row(photo, y)[x / 3];
    spf_image bottom_up = {(uint8_t *)colour + (HEIGHT - 1) * ROW, WIDTH, HEIGHT, -ROW,
                           SPF_PIXEL_BGR};
    spf_find_options options = spf_find_defaults();
    for (options.isa = SPF_ISA_SCALAR; options.isa < SPF_ISA_COUNT; options.isa++) {
        found got = detect(bottom_up, options);
        assert_int_equal(got.count, 2);
        assert_same_faces(got.faces, want.faces, 2);
    }
    free(photo.pixels);
}

static void faces_are_cut_where_they_were_detected(void **state)
{
    (void)state;
    spf_box faces[] = {{20, 40, 70, 70}, {160, 50, 50, 50}};
    spf_grey photo = room(260, 150, faces, 2);
    spf_image view = spf_grey_view(photo);
    found want = detect_all(photo);
    spf_faces cut;
    assert_ok(spf_faces_find(&cut, &view, NULL, NULL));
    assert_int_equal(cut.count, 2);
    for (size_t i = 0; i < 2; i++) {
        spf_face *face;
        assert_ok(spf_face_cut(&face, &view, NULL, &want.faces[i], NULL));
        assert_that(spf_face_equal(face, cut.items[i]));
        spf_face_free(face);
    }
    spf_faces_clear(&cut);

    spf_find_options cropped = spf_find_defaults();
    cropped.cropped = true;
    assert_ok(spf_faces_find(&cut, &view, NULL, &cropped));
    assert_that(cut.count == 1 && cut.items[0]->cropped);
    assert_int_equal(detect(view, cropped).faces[0].box.width, 260);
    spf_faces_clear(&cut);
    free(photo.pixels);
}

static void a_thousand_faces_are_the_limit(void **state)
{
    (void)state;
    enum { TILE = 48, ACROSS = 40, DOWN = SPF_MAX_FACES / ACROSS };
    spf_grey tile = room(TILE, TILE, &(spf_box){8, 10, 32, 32}, 1), tiled;
    assert_ok(spf_grey_create(&tiled, ACROSS * TILE, (DOWN + 1) * TILE));
    for (int y = 0; y < tiled.height; y++)
        for (int x = 0; x < tiled.width; x += TILE)
            memcpy(spf_grey_row(tiled, y) + x, spf_grey_row(tile, y % TILE), TILE);

    static spf_detection faces[SPF_MAX_FACES + 1];
    size_t count;
    spf_find_options options = spf_find_defaults();
    options.min_size = 24;
    spf_image view = spf_grey_view(tiled);
    assert_fails(spf_detect(faces, &count, SPF_COUNT(faces), &view, &options), SPF_ERR_LIMIT,
                 "more than 1000 faces");
    view.height -= TILE;
    assert_ok(spf_detect(faces, &count, SPF_COUNT(faces), &view, &options));
    assert_int_equal(count, SPF_MAX_FACES);
    free(tile.pixels);
    free(tiled.pixels);
}

static void wrong_arguments_are_refused(void **state)
{
    (void)state;
    spf_image photo = {(const uint8_t *)"", 1, 1, 1, SPF_PIXEL_GREY};
    spf_detection face;
    spf_faces cut;
    size_t count;
    assert_fails(spf_detect(&face, NULL, 1, &photo, NULL), SPF_ERR_ARGUMENT, "count");
    assert_fails(spf_detect(NULL, &count, 1, &photo, NULL), SPF_ERR_ARGUMENT, "out");
    assert_fails(spf_detect(&face, &count, 1, NULL, NULL), SPF_ERR_ARGUMENT, "no pixels");
    assert_fails(spf_faces_find(NULL, &photo, NULL, NULL), SPF_ERR_ARGUMENT, "out");
    spf_find_options options = spf_find_defaults();
    options.min_size = 50;
    options.max_size = 40;
    assert_fails(spf_faces_find(&cut, &photo, NULL, &options), SPF_ERR_ARGUMENT, "largest face");
}

static spf_status find_one(void *photo)
{
    spf_faces cut;
    spf_status status = spf_faces_find(&cut, photo, NULL, NULL);
    assert_int_equal(cut.count, status == SPF_OK);
    spf_faces_clear(&cut);
    return status;
}

static void failed_allocations_are_survived(void **state)
{
    (void)state;
    spf_grey photo = room(80, 80, NULL, 0);
    spf_shot shot = spf_synth_shot(0, 0);
    shot.roll = 40;
    spf_synth_draw(photo, (spf_box){20, 20, 40, 40}, 0, shot);
    spf_image view = spf_grey_view(photo);
    test_each_allocation(find_one, &view);
    free(photo.pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_gives_each_face_once_largest_first),
        cmocka_unit_test(the_choice_and_the_sizes_pick_faces),
        cmocka_unit_test(a_face_is_found_at_any_size_of_photo),
        cmocka_unit_test(a_box_follows_a_shifted_face),
        cmocka_unit_test(the_second_try_finds_dark_close_and_tilted_faces),
        cmocka_unit_test(walls_noise_and_slivers_have_no_face),
        cmocka_unit_test(every_target_and_pixel_layout_gives_the_same),
        cmocka_unit_test(faces_are_cut_where_they_were_detected),
        cmocka_unit_test(a_thousand_faces_are_the_limit),
        cmocka_unit_test(wrong_arguments_are_refused),
        cmocka_unit_test(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
