/* reproduce, on small synthetic databases laid out like the real ones. */
#include "support/program.h"

/* Takes s2's photo 3, which the voting paper enrols, from s1: so s2's probes must go wrong. */
static void write_orl(void)
{
    for (int person = 1; person <= 3; person++)
        for (int photo = 3; photo <= 9; photo++) {
            g_autofree char *path = g_strdup_printf("data/orl/s%d/%d.pgm", person, photo);
            write_crop(path, person == 2 && photo == 3 ? 1 : person, photo);
        }
}

static void write_yale(void)
{
    for (int person = 1; person <= 2; person++) {
        g_autofree char *stem = g_strdup_printf("data/yale/subject0%d", person);
        write_scene("data/yale/new.pgm", person, 0);
        shell(0, "mv data/yale/new.pgm %s.normal", stem);
        write_scene("data/yale/new.pgm", person, 1);
        shell(0, "mv data/yale/new.pgm %s.leftlight.gif", stem);
    }
}

static size_t find_row(const char *table, const char *row, const char *column)
{
    size_t i = 0;
    while (strcmp(row_text(i, "table"), table) != 0 || strcmp(row_text(i, "row"), row) != 0 ||
           strcmp(row_text(i, "column"), column) != 0)
        assert_that(++i < json_array_size(printed.rows));
    return i;
}

/* The file is well-formed and has this many pictures. */
static void assert_svg(const char *path, unsigned pictures)
{
    g_autofree char *text = test_read_file(path, NULL);
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    assert_that(g_markup_parse_context_parse(parser, text, -1, NULL));
    assert_that(g_markup_parse_context_end_parse(parser, NULL));
    g_auto(GStrv) parts = g_strsplit(text, "data:image/png", 0);
    assert_int_equal(g_strv_length(parts), pictures + 1);
}

static void the_voting_paper_runs_as_eval_does(void **state)
{
    (void)state;
    write_orl();
    write_yale();
    shell(0, "printf 'path,name\\ndata/orl/s1/5.pgm,s1\\ndata/orl/s2/3.pgm,s2\\n"
             "data/orl/s3/9.pgm,s3\\n' > enroll.csv && cp -r data/orl probe && "
             "rm probe/s1/5.pgm probe/s2/3.pgm probe/s3/9.pgm");
    shell(0, "spectroface eval --enroll enroll.csv --probe probe --cropped --features "
             "--method vote:experiment=2 --format jsonl");
    double whole = row_number(0, "rank1"), feature = row_number(0, "feature8");
    assert_that(whole < 1);

    shell(0, "spectroface reproduce data --paper voting --out figures --format jsonl");
    assert_has(printed.err, "where the papers have 400");
    size_t row = find_row("voting-2", "experiment 2", "ORL");
    assert_float_equal(row_number(row, "rank1"), whole, 1e-6);
    assert_float_equal(row_number(row, "paper"), 0.8528, 1e-6);
    assert_float_equal(row_number(find_row("voting-1", "8", "ORL"), "rank1"), feature, 1e-6);
    assert_float_equal(row_number(find_row("voting-2", "experiment 1", "Yale"), "rank1"), 1, 0);
    row = find_row("voting-3", "Spectroface and SVD (quoted)", "Yale");
    assert_that(json_is_null(row_field(row, "rank1")));
    assert_row(find_row("voting-sizes", "25", "ORL 256"), "method", "vote:size=256,window=25");
    assert_svg("figures/voting-5-regions.svg", 12);
    assert_svg("figures/voting-4-normalisation.svg", 2);
    assert_svg("figures/voting-sizes-yale.svg", 0);
}

static void the_spectral_face_paper_runs_as_eval_does(void **state)
{
    (void)state;
    write_orl();
    shell(0, "spectroface eval data/orl --cropped --per-person 5 --splits 2 --method algebraic "
             "--format jsonl");
    double mean = row_number(0, "rank1"), spread = row_number(0, "rank1_spread");
    shell(0, "spectroface reproduce data --paper spectral-face --splits 2 --out figures "
             "--format jsonl");
    size_t row = find_row("spectral-1", "algebraic", "ours");
    assert_float_equal(row_number(row, "rank1"), mean, 1e-6);
    assert_float_equal(row_number(row, "spread"), spread, 1e-6);
    assert_row(find_row("spectral-7-stacking", "120", "stacked 4 times"), "method",
               "covariance:stack=4,classifier=nfl,features=120");
    assert_svg("figures/spectral-1-covariance-bases.svg", 18);
    assert_svg("figures/spectral-2-covariance-reconstructions.svg", 5);
    assert_svg("figures/spectral-3-error-face.svg", 1);
    assert_svg("figures/spectral-5-stacking.svg", 2);
    assert_svg("figures/spectral-6-features.svg", 0);
}

static void notre_dame_takes_four_photos_of_anybody(void **state)
{
    (void)state;
    write_people("people", 3, 0, 4);
    shell(0, "mkdir data && echo broken > people/p1/9.pgm"); /* a fifth photo is never read */
    shell(0, "spectroface reproduce data --notre-dame people --cropped");
    assert_has(printed.err, "ORL is skipped");
    assert_has(printed.err, "Yale is skipped");
    assert_has(printed.out, "NOTRE DAME");
    assert_has(printed.out, "75.91%");
    assert_has(printed.out, "disagrees with itself");
    assert_null(strstr(printed.out, "Zhu"));
}

static void nothing_to_run_on_is_an_error(void **state)
{
    (void)state;
    shell(2, "spectroface reproduce data");
    assert_has(printed.err, "no such folder");
    shell(2, "mkdir data && spectroface reproduce data --out figures");
    assert_has(printed.err, "no database");
    write_people("data/orl", 2, 0, 2);
    shell(2, "spectroface reproduce data");
    assert_has(printed.err, "no photos to enrol");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(the_voting_paper_runs_as_eval_does),
        program_test(the_spectral_face_paper_runs_as_eval_does),
        program_test(notre_dame_takes_four_photos_of_anybody),
        program_test(nothing_to_run_on_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
