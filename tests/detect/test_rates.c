/* How often the detector finds the subject of real photos. It prints the figures in the manual. */
#include <spectroface/io.h>

#include "core/util.h"
#include "image/resample.h"
#include "support/test.h"

typedef struct rates {
    size_t photos, found, with_others;
} rates;

/* Alters a photo before it is searched. */
typedef void change_fn(spf_grey changed, spf_image photo);

/* A set's subject is its one large face; in LFW that also has to be the one in the middle. */
static bool is_subject(spf_box box, spf_image photo, bool centred)
{
    int off_x = abs(2 * box.x + box.width - photo.width);
    int off_y = abs(2 * box.y + box.height - photo.height);
    return box.width > 0.28 * photo.height && (!centred || SPF_MAX(off_x, off_y) < photo.width / 4);
}

static void count_photo(rates *total, spf_image photo, bool centred)
{
    spf_detection faces[16];
    size_t count, subjects = 0;
    assert_ok(spf_detect(faces, &count, SPF_COUNT(faces), &photo, NULL));
    for (size_t i = 0; i < count; i++)
        subjects |= is_subject(faces[i].box, photo, centred);
    total->photos++;
    total->found += subjects;
    total->with_others += count > subjects;
}

static rates measure(const char *set, const char *changed_how, change_fn *change)
{
    spf_inputs inputs = {0};
    assert_ok(spf_inputs_add(&inputs, test_data("protocols/%s-enroll.csv", set)));
    assert_ok(spf_inputs_add(&inputs, test_data("protocols/%s-probe.csv", set)));
    bool lfw = strcmp(set, "lfw487") == 0;
    if (lfw)
        assert_ok(spf_inputs_add(&inputs, test_data("protocols/strangers.csv")));

    rates total = {0};
    for (size_t i = 0; i < inputs.count; i++) {
        spf_photo photo;
        spf_grey changed = {0};
        assert_ok(spf_photo_load(&photo, inputs.items[i].path, NULL));
        if (change) {
            assert_ok(spf_grey_create(&changed, photo.image.width, photo.image.height));
            change(changed, photo.image);
        }
        count_photo(&total, change ? spf_grey_view(changed) : photo.image, lfw);
        free(changed.pixels);
        spf_photo_clear(&photo);
    }
    spf_inputs_clear(&inputs);
    print_message("%s%s: subject found in %zu of %zu photos, another face in %zu\n", set,
                  changed_how, total.found, total.photos, total.with_others);
    return total;
}

static void every_yale_and_orl_face_is_found(void **state)
{
    (void)state;
    rates yale = measure("yale", "", NULL), orl = measure("orl", "", NULL);
    assert_that(yale.found == 165 && yale.with_others == 0);
    assert_that(orl.found == 400 && orl.with_others == 0);
}

static void caltech_faces_are_found_with_few_false_ones(void **state)
{
    (void)state;
    rates got = measure("caltech", "", NULL);
    assert_that(100 * got.found >= 99 * got.photos && 100 * got.with_others <= 3 * got.photos);
}

static void lfw_faces_are_found(void **state)
{
    (void)state;
    rates got = measure("lfw487", " and strangers", NULL);
    assert_that(100 * got.found >= 99 * got.photos);
}

static void darken(spf_grey changed, spf_image photo)
{
    for (int y = 0; y < photo.height; y++)
        for (int x = 0; x < photo.width; x++)
            spf_grey_row(changed, y)[x] = spf_image_row(photo, y)[x] / 10;
}

static void tilt(spf_grey changed, spf_image photo)
{
    float x = (float)photo.width / 2, y = (float)photo.height / 2;
    spf_warp(changed, photo, spf_affine_similarity(x, y, x, y, 1, (float)(35 * SPF_PI / 180)));
}

static void dark_and_tilted_faces_are_found(void **state)
{
    (void)state;
    rates dark = measure("caltech", " at a tenth of its brightness", darken);
    rates tilted = measure("caltech", " turned by 35 degrees", tilt);
    assert_that(100 * dark.found >= 95 * dark.photos && 100 * tilted.found >= 95 * tilted.photos);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_yale_and_orl_face_is_found),
        cmocka_unit_test(caltech_faces_are_found_with_few_false_ones),
        cmocka_unit_test(lfw_faces_are_found),
        cmocka_unit_test(dark_and_tilted_faces_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
