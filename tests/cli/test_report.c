/* eval --report. */
#include "support/program.h"

#define NAME "<img src=x onerror='alert(1)'>&"

/* One probe of p1 is really of p2, and has markup for a file name; p2's name is markup too. */
static void write_sets(void)
{
    write_people("known", 4, 0, 1);
    write_people("later", 4, 1, 4);
    write_crop("later/p1/<script>.pgm", 2, 0);
    shell(0, "mv known/p2 \"known/" NAME "\" && mv later/p2 \"later/" NAME "\"");
    for (int person = 10; person < 16; person++) {
        g_autofree char *path = g_strdup_printf("strangers/%d.pgm", person);
        write_crop(path, person, 1);
    }
}

#define EVAL "spectroface eval --enroll known --probe later --cropped "

static void the_page_is_whole_and_names_stay_text(void **state)
{
    (void)state;
    write_sets();
    shell(0, EVAL
          "--strangers strangers --method elastic --method pca --report r.html --format jsonl");
    g_autofree char *page = test_read_file("r.html", NULL);
    for (size_t i = 0; i < 2; i++) {
        g_autofree char *cell = g_strdup_printf(">%.2f%%<small>", 100 * row_number(i, "rank1"));
        assert_non_null(strstr(page, cell));
    }
    assert_has(page, "Cumulative match");
    assert_has(page, "Verification (ROC)");
    assert_has(page, "Open-set identification");
    assert_has(page, "% false accepts");
    assert_has(page, "threshold, 1%");
    assert_has(page, "Strangers named");
    assert_has(page, "Given somebody else's name");
    assert_has(page, "Wrong person first");
    assert_has(page, "src='data:image/jpeg;base64,/9j/");
    assert_has(page, "&lt;img src=x onerror=&apos;alert(1)&apos;&gt;&amp;");
    assert_has(page, "&lt;script&gt;.pgm");
    assert_false(g_regex_match_simple(
        "<script|<img src=x|(src|href)='(?!data:)|[ ,'](-?nan|inf)\\b", page, 0, 0));
    shell(0, "stat -c %%a r.html");
    assert_string_equal(printed.out, "600\n");
}

static void the_smallest_evaluation_still_gives_a_page(void **state)
{
    (void)state;
    write_people("known", 1, 0, 1);
    write_people("later", 1, 0, 1);
    shell(0, EVAL "--method pca --no-pairs --report r.html");
    g_autofree char *page = test_read_file("r.html", NULL);
    assert_has(page, "0 of 1 search");
    assert_null(strstr(page, "(ROC)"));
    assert_false(g_regex_match_simple("[ ,'](-?nan|inf)\\b", page, 0, 0));
}

static void the_page_never_replaces_an_input(void **state)
{
    (void)state;
    write_people("known", 2, 0, 1);
    write_people("later", 2, 1, 1);
    shell(2, EVAL "--report later/p1/1.pgm");
    assert_has(printed.err, "refusing to overwrite");
    shell(2, EVAL "--report nowhere/r.html");
    assert_string_equal(printed.out, "");
    shell(2, EVAL "--report /dev/full");
    assert_has(printed.err, "No space");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(the_page_is_whole_and_names_stay_text),
        program_test(the_smallest_evaluation_still_gives_a_page),
        program_test(the_page_never_replaces_an_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
