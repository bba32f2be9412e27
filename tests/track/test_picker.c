/* Picking the frames of a video to enrol. A face's box tells which actor it was. */
#include "support/film.h"

static spf_picker *picker;
static double seconds;

static int open_picker(void **state)
{
    (void)state;
    return spf_picker_create(&picker, NULL) != SPF_OK;
}

static int free_picker(void **state)
{
    (void)state;
    spf_picker_free(picker);
    return 0;
}

static void show(spf_image frame, int copies)
{
    for (int i = 0; i < copies; i++)
        assert_ok(spf_picker_feed(picker, &frame, seconds += 0.2));
}

static void takes_the_best_of_varied_frames(void **state)
{
    (void)state;
    show(FRAME({1, .size = 44}), 2);
    for (int photo = 0; photo < 12; photo++)
        show(FRAME({1, .photo = photo, .size = 90}), 2);
    spf_faces faces;
    assert_ok(spf_picker_choose(&faces, picker));
    assert_in_range(faces.count, 3, SPF_MAX_PORTRAITS);
    double quality, better = 1;
    for (size_t i = 0; i < faces.count; i++, better = quality) {
        assert_ok(spf_face_check(&quality, faces.items[i]));
        assert_that(quality < better && spf_face_box(faces.items[i]).width > 70);
    }
    spf_faces_clear(&faces);
}

static void a_still_picture_gives_one(void **state)
{
    (void)state;
    show(FRAME({1, .x = 0}), 10);
    spf_faces faces;
    assert_ok(spf_picker_choose(&faces, picker));
    assert_int_equal(faces.count, 1);
    spf_faces_clear(&faces);
}

/* They come first, and their frames are the better ones. */
static void others_stay_out(void **state)
{
    (void)state;
    for (int photo = 0; photo < 12; photo++) {
        if (photo % 3 == 0)
            show(FRAME({2 + (size_t)photo / 3, 150, .size = 100}), 1);
        show(FRAME({1, .photo = photo}), 1);
    }
    spf_faces faces;
    assert_ok(spf_picker_choose(&faces, picker));
    assert_that(faces.count > 1);
    for (size_t i = 0; i < faces.count; i++)
        assert_that(spf_face_box(faces.items[i]).x < 100);
    spf_faces_clear(&faces);
}

static void a_video_without_one_subject_is_refused(void **state)
{
    (void)state;
    spf_faces faces;
    show(FRAME({0}), 2);
    assert_fails(spf_picker_choose(&faces, picker), SPF_ERR_FACE, "no face");
    show(FRAME({1, .x = 0}, {2, .x = 150}), 2);
    assert_fails(spf_picker_choose(&faces, picker), SPF_ERR_FACE, "2 faces");
    show(FRAME({1, .x = 0}), 4);
    show(FRAME({2, .x = 0}), 3);
    assert_fails(spf_picker_choose(&faces, picker), SPF_ERR_FACE, "several people");
    assert_int_equal(faces.count, 0);
    spf_image frame = FRAME({0});
    assert_fails(spf_picker_feed(picker, &frame, -1), SPF_ERR_ARGUMENT, "seconds");
}

static spf_status pick(void *frame)
{
    spf_picker *own;
    spf_faces faces = {0};
    spf_status status = spf_picker_create(&own, NULL);
    for (int i = 0; i < 2 && status == SPF_OK; i++)
        status = spf_picker_feed(own, frame, i);
    if (status == SPF_OK)
        status = spf_picker_choose(&faces, own);
    spf_faces_clear(&faces);
    spf_picker_free(own);
    return status;
}

static void a_failed_allocation_is_survived(void **state)
{
    (void)state;
    spf_image frame = FRAME({1, -20, .size = 48});
    frame.width = 90;
    test_each_allocation(pick, &frame);
}

#define picker_test(test) cmocka_unit_test_setup_teardown(test, open_picker, free_picker)

int main(void)
{
    const struct CMUnitTest tests[] = {
        picker_test(takes_the_best_of_varied_frames),
        picker_test(a_still_picture_gives_one),
        picker_test(others_stay_out),
        picker_test(a_video_without_one_subject_is_refused),
        cmocka_unit_test(a_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
