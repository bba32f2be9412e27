/* Our cascade against OpenCV's, window by window on the same pixels. Ours rounds to 16 bits, so a
 * window that is on a stage's threshold may go either way; nothing else may differ. */
#include <spectroface/io.h>

#include "detect/cascade/kernels.h"
#include "detect/cascade/pyramid.h"
#include "peer.h"
#include "support/test.h"
#include "synth/synth.h"

enum { MOST_ROWS = 128 };

typedef struct tally {
    size_t windows, both, ours_alone, theirs_alone;
} tally;

static void compare_strip(tally *total, spf_image strip)
{
    size_t rows = (size_t)(strip.height - SPF_WINDOW) / 2 + 1;
    assert_that(rows <= MOST_ROWS);
    spf_window windows[MOST_ROWS];
    for (size_t i = 0; i < rows; i++)
        windows[i] = (spf_window){spf_image_row(strip, 2 * (int)i), (size_t)strip.stride};
    uint8_t depth[MOST_ROWS];
    bool theirs[MOST_ROWS];
    spf_cascade_kernels_for(SPF_ISA_BEST)->judge(depth, windows, rows, 0, SPF_CASCADE_STAGES);
    peer_judge_strip(theirs, strip);
    for (size_t i = 0; i < rows; i++) {
        bool ours = depth[i] == SPF_CASCADE_STAGES;
        total->windows++;
        total->both += ours && theirs[i];
        total->ours_alone += ours && !theirs[i];
        total->theirs_alone += theirs[i] && !ours;
    }
}

static void compare_photo(tally *total, spf_image photo)
{
    spf_pyramid pyramid;
    float side = (float)photo.height;
    assert_ok(spf_pyramid_build(&pyramid, photo, (spf_scope){side / 4, side, 0, SPF_ISA_BEST}));
    for (int i = 0; i < pyramid.count; i++) {
        spf_image level = spf_grey_view(pyramid.levels[i].image);
        /* OpenCV leaves out the last row of windows unless the height is odd. */
        int height = level.height - (level.height > SPF_WINDOW && level.height % 2 == 0);
        for (int x = 0; x + SPF_WINDOW <= level.width; x++)
            compare_strip(total, spf_image_part(level, (spf_box){x, 0, SPF_WINDOW, height}));
    }
    free(pyramid.pixels);
}

static void assert_agreement(const char *photos, tally total)
{
    print_message("%s: of %zu windows both accept %zu, only we %zu, only OpenCV %zu\n", photos,
                  total.windows, total.both, total.ours_alone, total.theirs_alone);
    assert_that(total.both > 300);
    assert_that(200 * (total.ours_alone + total.theirs_alone) <= total.both);
}

static void verdicts_agree_on_synthetic_faces(void **state)
{
    (void)state;
    spf_grey photo;
    assert_ok(spf_grey_create(&photo, 200, 160));
    tally total = {0};
    for (uint64_t person = 0; person < 30; person++) {
        spf_synth_scene(photo, person, person % 3);
        compare_photo(&total, spf_grey_view(photo));
    }
    free(photo.pixels);
    assert_agreement("synthetic", total);
}

static void verdicts_agree_on_real_photos(void **state)
{
    (void)state;
    spf_inputs inputs = {0};
    assert_ok(spf_inputs_add(&inputs, test_data("protocols/caltech-enroll.csv")));
    assert_ok(spf_inputs_add(&inputs, test_data("protocols/yale-enroll.csv")));
    assert_ok(spf_inputs_add(&inputs, test_data("protocols/lfw487-enroll.csv")));
    tally total = {0};
    for (size_t i = 0; i < 80; i++) {
        spf_photo photo;
        assert_ok(spf_photo_load(&photo, inputs.items[i].path, NULL));
        compare_photo(&total, photo.image);
        spf_photo_clear(&photo);
    }
    spf_inputs_clear(&inputs);
    assert_agreement("real", total);
}

int main(void)
{
    peer_start();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_agree_on_synthetic_faces),
        cmocka_unit_test(verdicts_agree_on_real_photos),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
