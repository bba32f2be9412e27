/* The subspace methods from the command line: accuracy, galleries and OpenBLAS. */
#include "support/program.h"

static void each_method_is_within_reach_of_the_paper(void **state)
{
    (void)state;
    static const struct {
        const char *method;
        double paper;
    } claims[] = {{"pca", 94},           {"lda", 95.69},     {"algebraic", 68.5},
                  {"covariance", 84.44}, {"error-face", 90}, {"covariance-lda", 90.5}};
    for (size_t i = 0; i < G_N_ELEMENTS(claims); i++) {
        shell(0,
              "spectroface eval '%s' --cropped --per-person 5 --splits 20 --no-pairs "
              "--method %s --format jsonl",
              test_data("orl"), claims[i].method);
        assert_that(100 * row_number(0, "rank1") >= claims[i].paper - 1.5);
    }
}

static void a_gallery_is_refitted_as_people_come_and_go(void **state)
{
    (void)state;
    static const char *const methods[] = {"pca", "covariance-lda:classifier=nfl"};
    write_people("known", 4, 0, 2);
    write_people("later", 4, 2, 1);
    write_crop("gone/p9/0.pgm", 9, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        shell(0, "rm -f *.db && spectroface enroll fresh.db known --cropped --method %s",
              methods[i]);
        shell(0, "spectroface enroll grown.db gone --cropped --method %s", methods[i]);
        shell(0, "for p in p1 p2 p3 p4; do spectroface enroll grown.db known/$p --name $p; done");
        shell(0, "spectroface remove grown.db p9");
        shell(0, "spectroface identify fresh.db later --format jsonl");
        assert_rows(4);
        g_autofree char *fresh = g_strdup(printed.out);
        shell(0, "spectroface identify grown.db later --format jsonl");
        assert_string_equal(printed.out, fresh);
    }
}

static void scores_do_not_depend_on_threads(void **state)
{
    (void)state;
    write_people("all", 20, 0, 6);
    for (int threads = 1; threads <= 2; threads++)
        shell(0,
              "OPENBLAS_NUM_THREADS=%d spectroface eval all --cropped --per-person 5 --splits 4 "
              "--method lda --threads %d --scores %d.txt",
              threads, threads, threads);
    shell(0, "test -s 1.txt && cmp 1.txt 2.txt");
}

/* OpenBLAS itself would retry for ever. */
static void too_little_address_space_is_an_error(void **state)
{
    (void)state;
#ifdef SPF_SANITIZED
    skip(); /* sanitizers reserve terabytes */
#endif
    write_people("all", 2, 0, 2);
    shell(2, "ulimit -v 200000 && timeout 20 spectroface eval all --cropped --method pca "
             "--threads 1");
    assert_has(printed.err, "OpenBLAS needs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(each_method_is_within_reach_of_the_paper),
        program_test(a_gallery_is_refitted_as_people_come_and_go),
        program_test(scores_do_not_depend_on_threads),
        program_test(too_little_address_space_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
