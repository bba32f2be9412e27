/* Segmentation, a user's masks, and the twelve regions. */
#include "methods/vote/regions.h"
#include "support/test.h"
#include "synth/synth.h"

enum { SIDE = 128 };

typedef struct canvas {
    uint8_t pixels[SIDE][SIDE];
} canvas;

static spf_grey grey(canvas *picture)
{
    return (spf_grey){(uint8_t *)picture->pixels, SIDE, SIDE, SIDE};
}

static void fill_ellipse(canvas *picture, int middle, int half_width, int half_height,
                         uint8_t level)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (hypot((x - 63.5) / half_width, (y - middle + 0.5) / half_height) < 1)
                picture->pixels[y][x] = level;
}

/* Release the result with spf_regions_clear(). `mask` may be NULL. */
static spf_regions prepare(canvas picture, canvas *mask, bool normalise, int fill)
{
    static spf_region_options options = {.head = {.size = 2, .window = 17}, .segment = true};
    options.head.normalise = normalise;
    options.fill = fill;
    spf_segmenter_init(&options.segmenter);
    spf_image photo = spf_grey_view(grey(&picture));
    spf_image labels = spf_grey_view(grey(mask ? mask : &picture));
    spf_face *face;
    assert_ok(spf_face_cut(&face, &photo, mask ? &labels : NULL, NULL, NULL));
    spf_regions regions;
    assert_ok(spf_regions_prepare(&regions, &options, face, SPF_ISA_BEST));
    spf_face_free(face);
    return regions;
}

static int at(const spf_regions *regions, spf_plane plane, int x, int y)
{
    return spf_grey_row(regions->planes[plane], y)[x];
}

static spf_regions drawn_head(int half_width, int hairline)
{
    canvas picture;
    memset(&picture, 230, sizeof picture);
    fill_ellipse(&picture, 64, half_width, 68, 30);
    fill_ellipse(&picture, 72, 48, 72 - hairline, 170);
    return prepare(picture, NULL, true, 0);
}

static void the_borders_follow_the_hair(void **state)
{
    (void)state;
    for (int hairline = 12; hairline <= 26; hairline += 7) {
        spf_regions regions = drawn_head(62, hairline);
        int found = 0;
        while (at(&regions, SPF_PLANE_FACE, 64, found) < 128)
            found++;
        assert_in_range(found, hairline - 4, hairline + 4);
        assert_that(at(&regions, SPF_PLANE_HAIR, 64, hairline / 4) > 128);
        assert_int_equal(at(&regions, SPF_PLANE_HAIR, 64, 64), 0);
        assert_int_equal(at(&regions, SPF_PLANE_HEAD, 64, 64), 255);
        assert_that(at(&regions, SPF_PLANE_HEAD, 0, 0) < 64);
        spf_regions_clear(&regions);
    }
    spf_regions narrow = drawn_head(55, 19), wide = drawn_head(68, 19);
    assert_that(at(&narrow, SPF_PLANE_HEAD, 4, 30) + 30 < at(&wide, SPF_PLANE_HEAD, 4, 30));
    spf_regions_clear(&narrow);
    spf_regions_clear(&wide);
}

static canvas synthetic(void)
{
    canvas picture;
    spf_synth_crop(grey(&picture), 1, 0);
    return picture;
}

static void a_users_mask_is_obeyed(void **state)
{
    (void)state;
    canvas mask = {0}, picture = synthetic(), cluttered = picture;
    fill_ellipse(&mask, 64, 50, 60, SPF_MASK_HAIR);
    fill_ellipse(&mask, 80, 30, 40, SPF_MASK_FACE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            cluttered.pixels[y][x] = mask.pixels[y][x] ? picture.pixels[y][x] : (uint8_t)(x * y);
    spf_regions plain = prepare(picture, &mask, true, 0),
                other = prepare(cluttered, &mask, true, 0);
    for (int region = 0; region < SPF_REGIONS; region++)
        assert_memory_equal(spf_region_draw(&plain, region).pixels,
                            spf_region_draw(&other, region).pixels, sizeof(canvas));
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            assert_int_equal(at(&plain, SPF_PLANE_FACE, x, y),
                             255 * (mask.pixels[y][x] == SPF_MASK_FACE));
            assert_int_equal(at(&plain, SPF_PLANE_HAIR, x, y),
                             255 * (mask.pixels[y][x] == SPF_MASK_HAIR));
        }
    spf_regions_clear(&plain);
    spf_regions_clear(&other);
}

static void a_mask_of_the_whole_head_is_split_automatically(void **state)
{
    (void)state;
    canvas mask = {0};
    fill_ellipse(&mask, 64, 40, 64, SPF_MASK_FACE);
    spf_regions regions = prepare(synthetic(), &mask, true, 0);
    assert_that(at(&regions, SPF_PLANE_HAIR, 64, 3) > 128);
    assert_int_equal(at(&regions, SPF_PLANE_FACE, 64, 70), 255);
    assert_int_equal(at(&regions, SPF_PLANE_FACE, 20, 70), 0);
    spf_regions_clear(&regions);
}

static bool blank(spf_image region, spf_box part)
{
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            if (spf_image_row(region, part.y + y)[part.x + x])
                return false;
    return true;
}

static void regions_keep_their_own_parts(void **state)
{
    (void)state;
    const spf_box left = {0, 0, 64, 128}, right = {64, 0, 64, 128};
    const spf_box top = {0, 0, 128, 64}, bottom = {0, 64, 128, 64};
    const spf_box dropped[] = {top, bottom, right, left, bottom, {0, 72, 128, 56}, top};
    spf_regions regions = prepare(synthetic(), NULL, true, 255);
    for (int i = 0; i < 7; i++) {
        spf_image region = spf_region_draw(&regions, 5 + i);
        assert_that(blank(region, dropped[i]) && !blank(region, (spf_box){0, 0, SIDE, SIDE}));
    }
    assert_int_equal(spf_region_draw(&regions, 1).pixels[0], 255);
    assert_that(blank(spf_region_draw(&regions, 2), (spf_box){48, 56, 32, 32}));
    spf_regions_clear(&regions);
}

static void only_the_contours_are_never_normalised(void **state)
{
    (void)state;
    spf_regions with = prepare(synthetic(), NULL, true, 0),
                without = prepare(synthetic(), NULL, false, 0);
    for (int region = 0; region < SPF_REGIONS; region++) {
        bool same = memcmp(spf_region_draw(&with, region).pixels,
                           spf_region_draw(&without, region).pixels, sizeof(canvas)) == 0;
        assert_that(same == (region == 3 || region == 4));
    }
    spf_regions_clear(&with);
    spf_regions_clear(&without);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_borders_follow_the_hair),
        cmocka_unit_test(a_users_mask_is_obeyed),
        cmocka_unit_test(a_mask_of_the_whole_head_is_split_automatically),
        cmocka_unit_test(regions_keep_their_own_parts),
        cmocka_unit_test(only_the_contours_are_never_normalised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
