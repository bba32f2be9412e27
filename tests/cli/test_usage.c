/* Help, wrong usage, the man page and completion. */
#include "support/program.h"

static char **command_names(void)
{
    shell(0, "spectroface --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\).*/\\1/p' | xargs");
    return g_strsplit(g_strchomp(printed.out), " ", 0);
}

static void help_and_version_go_to_standard_output(void **state)
{
    (void)state;
    shell(0, "spectroface --version");
    assert_has(printed.out, "spectroface " SPF_VERSION);
    shell(0, "spectroface help identify");
    assert_has(printed.out, "--closed-set");
    assert_string_equal(printed.err, "");
    shell(2, "spectroface");
    assert_string_equal(printed.out, "");
    assert_has(printed.err, "Usage:");
}

static void each_option_is_in_help_man_page_completion_and_docs(void **state)
{
    (void)state;
    char **names = command_names();
    assert_that(g_strv_length(names) >= 13);
    for (char **name = names; *name; name++) {
        shell(0, "spectroface %s --help > help; grep -q '^  .*spectroface %s' help", *name, *name);
        shell(0,
              "sed -n 's/^  \\(--[a-z-]*\\).*/\\1/p' help > options; grep -qx -e --format options\n"
              ". '%s/spectroface.bash'\n"
              "COMP_WORDS=(spectroface %s --); COMP_CWORD=2; _spectroface || true\n"
              "printf '%%s\\n' \"${COMPREPLY[@]}\" | diff - options",
              SPF_BINARY_DIR, *name);
        shell(0,
              "tr -d '\\\\' < '%s/spectroface.1' > man; grep -qx '.SS %s' man\n"
              "cat '%s'/docs/{commands,serve,attendance}.md > manual\n"
              "while read -r option; do for page in man manual; do\n"
              "grep -qe \"$option\" \"$page\" || { echo \"$option is not in $page\"; exit 1; }\n"
              "done; done < options",
              SPF_BINARY_DIR, *name, SPF_SOURCE_DIR);
    }
    g_strfreev(names);
}

static void completion_offers_commands_choices_and_methods(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"ide", "identify\n"},          {"list --format j", "jsonl\n"},
        {"list --format = c", "csv\n"}, {"eval --method cov", "covariance covariance-lda\n"},
        {"identify peo", "\n"}, /* nothing, so that bash offers files */
    };
    for (size_t i = 0; i < SPF_COUNT(cases); i++) {
        shell(
            0,
            ". '%s/spectroface.bash'; COMP_WORDS=(spectroface %s)\n"
            "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _spectroface || true; echo \"${COMPREPLY[@]}\"",
            SPF_BINARY_DIR, cases[i][0]);
        assert_string_equal(printed.out, cases[i][1]);
    }
}

static void wrong_usage_exits_2_and_says_why(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"enrol g.db a.pgm", "did you mean enroll?"},
        {"--quiet list g.db", "the command comes first"},
        {"identify g.db", "needs GALLERY INPUT..."},
        {"info a b", "\"b\" is one argument too many"},
        {"list g.db --colour", "--colour"},
        {"list g.db --format xml", "table|csv|jsonl"},
        {"list g.db --threads -1", "whole number"},
        {"identify g.db a.pgm --top 0", "whole number"},
        {"identify g.db a.pgm --top", "--top"},
        {"identify g.db a.pgm --false-match 1%", "between 0 and 1"},
        {"identify g.db a.pgm --false-match nan", "between 0 and 1"},
        {"identify g.db a.pgm --cropped --uncropped", "exclude each other"},
        {"identify g.db a.pgm --closed-set --false-match 0.1", "--closed-set"},
        {"enroll g.db a.pgm --face all", "largest|center"},
        {"enroll g.db a.pgm --name a --name b", "only one value"},
        {"enroll g.db a.pgm --name ''", "--name: the name is empty"},
        {"enroll g.db a.pgm --method eigen", "no method \"eigen\""},
        {"remove g.db", "needs names"},
        {"calibrate g.db a.pgm --reset", "takes no photos"},
        {"eval --enroll a.pgm", "both --enroll and --probe"},
        {"eval --enroll a.pgm --probe a.pgm --per-person 2", "--per-person"},
        {"eval --enroll a.pgm --probe a.pgm --splits 2", "--people"},
        {"eval a.pgm --scores s --method pca --method lda", "one method"},
    };
    write_crop("a.pgm", 1, 0);
    for (size_t i = 0; i < SPF_COUNT(cases); i++) {
        shell(2, "spectroface %s", cases[i][0]);
        assert_string_equal(printed.out, "");
        if (!strstr(printed.err, cases[i][1]))
            test_fail(cases[i][0], printed.err, __FILE__, __LINE__);
    }
    shell(0, "ls");
    assert_string_equal(printed.out, "a.pgm\n");
}

static void methods_lists_each_method_with_its_options(void **state)
{
    (void)state;
    shell(0, "spectroface methods --format jsonl");
    size_t count = 0;
    for (spf_method_info method; spf_method_at(&method, count); count++)
        assert_row(count, "method", method.name);
    assert_rows(count);
    assert_that(json_is_true(row_field(0, "calibrated")));
    shell(0, "spectroface methods vote --format csv");
    assert_has(printed.out, "\nexperiment,1,1..3,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(help_and_version_go_to_standard_output),
        program_test(each_option_is_in_help_man_page_completion_and_docs),
        program_test(completion_offers_commands_choices_and_methods),
        program_test(wrong_usage_exits_2_and_says_why),
        program_test(methods_lists_each_method_with_its_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
