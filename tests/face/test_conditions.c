/* The generator of shared conditions. */
#include "face/conditions.h"
#include "support/test.h"
#include "synth/synth.h"

enum { SIDE = 200, PIXELS = SIDE * SIDE };

static const spf_pose pose = {100, 100, 72, 0.1F};

static void draw(uint8_t pixels[PIXELS], size_t kind, uint64_t site, uint64_t photo)
{
    spf_grey grey = {pixels, SIDE, SIDE, SIDE};
    spf_synth_wall(grey, 1);
    spf_synth_draw(grey, (spf_box){64, 64, 72, 72}, 1, spf_synth_shot(1, 0));
    if (kind < spf_condition_count())
        assert_ok(spf_condition_draw((spf_canvas){pixels, SIDE, SIDE, SIDE, SPF_PIXEL_GREY}, kind,
                                     pose, site, photo));
}

static void each_kind_follows_its_seeds_and_stays_near_the_face(void **state)
{
    (void)state;
    uint8_t plain[PIXELS], first[PIXELS], second[PIXELS];
    draw(plain, SIZE_MAX, 0, 0);
    for (size_t kind = 0; kind < spf_condition_count(); kind++) {
        draw(first, kind, 1, 1);
        assert_memory_not_equal(first, plain, PIXELS);
        assert_memory_equal(first, plain, 10 * SIDE);
        draw(second, kind, 1, 1);
        assert_memory_equal(first, second, PIXELS);
        bool varies = false;
        for (uint64_t site = 2; site < 10 && !varies; site++) {
            draw(second, kind, site, 1);
            varies = memcmp(first, second, PIXELS) != 0;
        }
        assert_that(varies);
    }
}

static void the_order_of_channels_does_not_matter(void **state)
{
    (void)state;
    static uint8_t rgb[PIXELS][3], bgra[PIXELS][4];
    spf_random random = {1};
    for (size_t kind = 0; kind < spf_condition_count(); kind++) {
        for (int i = 0; i < 3 * PIXELS; i++)
            rgb[i / 3][i % 3] = bgra[i / 3][2 - i % 3] = (uint8_t)spf_random_next(&random);
        spf_pose edge = {(float)spf_random_between(&random, -70, 270), 5, 50, 0};
        assert_ok(spf_condition_draw(
            (spf_canvas){(uint8_t *)rgb, SIDE, SIDE, 3 * SIDE, SPF_PIXEL_RGB}, kind, edge, 1, 2));
        assert_ok(spf_condition_draw(
            (spf_canvas){(uint8_t *)bgra, SIDE, SIDE, 4 * SIDE, SPF_PIXEL_BGRA}, kind, edge, 1, 2));
        for (int i = 0; i < 3 * PIXELS; i++)
            assert_that(rgb[i / 3][i % 3] == bgra[i / 3][2 - i % 3] && bgra[i / 3][3] == 0);
    }
}

static void kinds_are_found_by_name(void **state)
{
    (void)state;
    size_t found;
    for (size_t kind = 0; kind < spf_condition_count(); kind++) {
        assert_ok(spf_condition_find(&found, spf_condition_name(kind)));
        assert_int_equal(found, kind);
    }
    assert_ok(spf_condition_find(&found, "mask"));
    assert_string_equal(spf_condition_family(found), "accessories");
    assert_fails(spf_condition_find(&found, "mas"), SPF_ERR_NOT_FOUND, "'mas'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_follows_its_seeds_and_stays_near_the_face),
        cmocka_unit_test(the_order_of_channels_does_not_matter),
        cmocka_unit_test(kinds_are_found_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
