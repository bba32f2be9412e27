/* The paper's tables II and III, by the program, on the real databases. */
#include "support/program.h"

/* `least` is for the three experiments and then the spectroface alone. */
static void assert_rank1(const char *set, const char *flags, const double least[4])
{
    shell(0,
          "spectroface eval --enroll '%s' --probe '%s' %s --no-pairs --format jsonl --method vote "
          "--method vote:experiment=2 --method vote:experiment=3 --method spectroface",
          test_data("protocols/%s-enroll.csv", set), test_data("protocols/%s-probe.csv", set),
          flags);
    assert_rows(4);
    for (size_t i = 0; i < 4; i++)
        assert_in_range(lrint(1e4 * row_number(i, "rank1")), lrint(100 * least[i]), 10000);
}

static void orl_reaches_the_papers_figures(void **state)
{
    (void)state;
    assert_rank1("orl", "--cropped", (double[]){83.06, 85.28, 76.11, 81.94});
}

static void yale_reaches_the_papers_figures(void **state)
{
    (void)state;
    assert_rank1("yale", "", (double[]){97.33, 97.33, 98.67, 91.33});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(orl_reaches_the_papers_figures),
        program_test(yale_reaches_the_papers_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
