/* spectroface reproduce: both papers' tables and figures, from the real pipeline. */
#include "common/command.h"
#include "common/files.h"
#include "reproduce/study.h"

enum { VOTING, SPECTRAL_FACE, BOTH };

static struct {
    const char *out, *notre_dame;
    size_t splits;
    int paper;
} given = {.splits = 100, .paper = BOTH};

static spf_status load(study *work, const char *data)
{
    if (given.notre_dame && given.paper == SPECTRAL_FACE)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--notre-dame belongs to the voting paper");
    CLI_TRY(study_load(work, data, given.paper != SPECTRAL_FACE));
    if (given.notre_dame)
        return study_load_notre_dame(work, given.notre_dame);
    if (work->databases[STUDY_ORL].all.count + work->databases[STUDY_YALE].all.count == 0)
        return CLI_FAIL(SPF_ERR_NOT_FOUND, "%s: there is no database to run on", data);
    return SPF_OK;
}

static spf_status run(char **operands)
{
    g_auto(study) work = {.splits = given.splits, .folder = given.out};
    CLI_TRY(load(&work, operands[0]));
    if (given.out)
        CLI_TRY(cli_output_folder(given.out));
    if (cli_given.format != CLI_TABLE)
        work.rows = cli_rows_open(table_columns);
    if (given.paper != SPECTRAL_FACE)
        CLI_TRY(study_voting_paper(&work));
    return given.paper == VOTING ? SPF_OK : study_spectral_face_paper(&work);
}

static const cli_option options[] = {
    {"out", "FOLDER", "Write the papers' figures there, as SVG", CLI_TEXT, .target = &given.out},
    {"paper", "voting|spectral-face|both", "Which paper to reproduce (default: both)", CLI_CHOICE,
     .target = &given.paper},
    {"splits", "R", "Average Zhu and Sung's tables over R random splits (default: 100)", CLI_COUNT,
     &given.splits, 1, 10000},
    {"notre-dame", "INPUT",
     "Run the Notre Dame protocol on these people: the first photo is enrolled, and the next three "
     "are searched for",
     CLI_TEXT, .target = &given.notre_dame},
    {"cropped", NULL, "Each --notre-dame image is already one face", CLI_FLAG,
     .target = &cli_given.cropped},
    CLI_OPTION_ONE_FACE,
    {0},
};

const cli_command cli_reproduce = {
    .name = "reproduce",
    .usage = "DATA_FOLDER [--out FOLDER]",
    .summary = "Run both papers' experiments and draw their figures",
    .details = "Prints our figures beside those of the voting paper and of Zhu and Sung's paper on "
               "spectral faces. It takes a few minutes.\n"
               "DATA_FOLDER holds orl/, with s1/1.pgm and so on, and yale/, with subject01.normal "
               "and so on. A missing database is reported and skipped. In the source tree, "
               "\"make data\" fetches ORL.",
    .examples = "spectroface reproduce data/ --out figures/\n"
                "spectroface reproduce data/ --paper voting --notre-dame people/",
    .options = options,
    .least = 1,
    .most = 1,
    .run = run,
};
