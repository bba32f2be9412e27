/* spectroface compare: are two photos of one person? */
#include <math.h>

#include "common/answer.h"
#include "common/command.h"

static const cli_column columns[] = {
    {.key = "file"},
    {.key = "other"},
    {.key = "status"},
    {.key = "score"},
    {.key = "stranger_rate"},
    {"error", .style = CLI_NOT_IN_TABLE},
    {"reason", .style = CLI_NOT_IN_TABLE},
    {0},
};

static void print_row(char **paths, const char *status, const spf_answer *answer, const char *error)
{
    cli_rows *rows = cli_rows_open(columns);
    cli_rows_add(rows,
                 CLI_ROW({"file", cli_json_text(paths[0])}, {"other", cli_json_text(paths[1])},
                         {"status", json_string(status)},
                         {"score", cli_json_score(answer ? answer->candidates[0].score : NAN)},
                         {"stranger_rate", cli_json_score(answer ? answer->stranger_rate : NAN)},
                         {"error", cli_json_text(error)},
                         {"reason", cli_json_reason(answer ? answer->reason : SPF_REASON_NONE)}));
    cli_rows_close(rows);
}

static spf_status run(char **paths)
{
    CLI_TRY(spf_method_check(NULL, cli_given.method));
    spf_find_options find = cli_find_options(cli_method_detector(cli_given.method),
                                             cli_given.cropped, SPF_FACE_DOMINANT);
    g_auto(cli_photo) first = {.input.path = paths[0]};
    g_auto(cli_photo) second = {.input.path = paths[1]};
    cli_photo_load(&first, &find);
    cli_photo_load(&second, &find);
    if (first.faces.count == 0 || second.faces.count == 0) {
        cli_explain_faceless(&first);
        cli_explain_faceless(&second);
        const cli_photo *worse = first.error ? &first : &second;
        print_row(paths, cli_faceless_status(worse), NULL, worse->error);
        return SPF_OK;
    }
    spf_search_options options = spf_search_defaults();
    options.false_match = cli_given.false_match;
    spf_answer answer;
    CLI_TRY(spf_compare(&answer, cli_given.method, first.faces.items[0], second.faces.items[0],
                        &options));
    print_row(paths, spf_verdict_name(answer.verdict), &answer, NULL);
    cli_decide(&answer);
    spf_answers_clear(&answer, 1);
    return SPF_OK;
}

static const cli_option options[] = {
    CLI_OPTION_PAIR_FALSE_MATCH,
    CLI_OPTION_METHOD("Use another method than the default"),
    CLI_OPTION_ONE_FACE,
    CLI_OPTION_CROPPED,
    {0},
};

const cli_command cli_compare = {
    .name = "compare",
    .usage = "PHOTO PHOTO",
    .summary = "Check that two photos show the same person",
    .details = "Exits 0 only for a calibrated match. It exits 1 for different people, for no face, "
               "for several faces of like size and for a method that is not calibrated, and 2 for "
               "an error.",
    .examples = "spectroface compare passport.jpg selfie.jpg",
    .options = options,
    .least = 2,
    .most = 2,
    .asks = true,
    .run = run,
};
