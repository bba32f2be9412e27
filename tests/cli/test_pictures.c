/* The pictures of explain and identify --out. */
#include <spectroface/io.h>

#include "support/program.h"

static void make_gallery(void)
{
    write_scene("a.pgm", 1, 0);
    write_scene("b.pgm", 2, 0);
    write_scene("c.pgm", 3, 0);
    write_scene("probe.pgm", 1, 1);
    shell(0, "printf 'path,name\\na.pgm,Ann <b>&\\nb.pgm,Жанна\\xef\\xbf\\xbf\\nc.pgm,محمد\\n' > "
             "list.csv\n"
             "spectroface enroll g list.csv");
}

/* Pixels of a file, within a box, that are near a colour. */
static int count_colour(const char *path, spf_box box, int red, int green, int blue)
{
    spf_photo photo;
    assert_ok(spf_photo_load(&photo, path, &(spf_load_options){.colour = true}));
    int count = 0;
    for (int y = box.y; y < MIN(box.y + box.height, photo.height); y++)
        for (int x = box.x; x < MIN(box.x + box.width, photo.width); x++) {
            const uint8_t *pixel = photo.pixels + y * photo.image.stride + 3 * x;
            count += abs(pixel[0] - red) + abs(pixel[1] - green) + abs(pixel[2] - blue) < 60;
        }
    spf_photo_clear(&photo);
    return count;
}

static void explain_words_each_answer(void **state)
{
    (void)state;
    make_gallery();
    shell(0, "spectroface explain g probe.pgm --out why.svg --format jsonl; cat why.svg");
    assert_row(0, "status", "match");
    assert_has(printed.out, ">Match: Ann &lt;b&gt;&amp;<");
    assert_has(printed.out, " cells<");
    assert_has(printed.out, "threshold of 1 in 100<");
    shell(0, "spectroface explain g probe.pgm --out why.svg --method vote; cat why.svg");
    assert_has(printed.out, ">Nearest: Ann");
    assert_has(printed.out, " of 13 regions<");
    shell(0, "spectroface explain g probe.pgm --out why.svg --method pca; cat why.svg");
    assert_has(printed.out, "as a whole");
    assert_has(printed.out, "no threshold");
    write_scene("stranger.pgm", 11, 1);
    shell(0, "spectroface explain g stranger.pgm --out why.svg; cat why.svg");
    assert_has(printed.out, ">Unknown: nobody fits");
    shell(0, "spectroface enroll g a.pgm --name Twin --allow-lookalikes\n"
             "spectroface explain g probe.pgm --out why.svg --top 1; cat why.svg");
    assert_has(printed.out, " and Twin fit about equally<");
}

static void explain_draws_text_faces_and_votes(void **state)
{
    (void)state;
    make_gallery();
    shell(0, "spectroface explain g probe.pgm --out why.png");
    spf_box title = {16, 10, 200, 20}, probe = {16, 62, 160, 194}, votes = {190, 62, 160, 194};
    assert_that(count_colour("why.png", title, 27, 31, 39) > 100);
    assert_that(count_colour("why.png", probe, 128, 128, 128) > 1000);
    assert_int_equal(count_colour("why.png", probe, 50, 120, 165), 0);
    assert_that(count_colour("why.png", votes, 50, 120, 165) > 1000);
}

static void explain_refuses_what_it_cannot_draw(void **state)
{
    (void)state;
    make_gallery();
    write_blank("blank.png");
    shell(2, "spectroface explain g probe.pgm");
    assert_has(printed.err, "needs --out");
    shell(2, "spectroface explain g probe.pgm --out why.gif");
    assert_has(printed.err, "must end in");
    shell(2, "spectroface explain g blank.png --out blank.png");
    assert_has(printed.err, "refusing to overwrite");
    shell(2, "spectroface explain g blank.png --out why.png");
    assert_has(printed.err, "blank.png: no face");
    assert_false(g_file_test("why.png", G_FILE_TEST_EXISTS));
}

static spf_box under_face(size_t row)
{
    spf_box box;
    assert_that(
        json_unpack(row_field(row, "box"), "[iiii]", &box.x, &box.y, &box.width, &box.height) == 0);
    return (spf_box){box.x, box.y + box.height, box.width / 2, 14};
}

static void identify_copies_photos_with_names(void **state)
{
    (void)state;
    make_gallery();
    write_group("group.pgm", (int[]){2, 11}, (int[]){130, 100}, 2);
    write_blank("blank.pgm");
    shell(2,
          "spectroface identify g group.pgm blank.pgm missing.pgm --out copies --format jsonl; ");
    assert_that(count_colour("copies/group-named.jpg", under_face(0), 0, 122, 80) > 300);
    assert_that(count_colour("copies/group-named.jpg", under_face(0), 215, 245, 235) > 10);
    assert_that(count_colour("copies/group-named.jpg", under_face(1), 184, 74, 0) > 200);
    shell(0, "ls copies");
    assert_string_equal(printed.out, "blank-named.jpg\ngroup-named.jpg\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(explain_words_each_answer),
        program_test(explain_draws_text_faces_and_votes),
        program_test(explain_refuses_what_it_cannot_draw),
        program_test(identify_copies_photos_with_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
