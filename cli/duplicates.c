/* spectroface duplicates: people who seem to be enrolled under two names. */
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/rows.h"

static const cli_column columns[] = {
    {.key = "first"},
    {.key = "second"},
    {.key = "score"},
    {.key = "stranger_rate"},
    {.key = "first_photo"},
    {.key = "second_photo"},
    {0},
};

static spf_status run(char **operands)
{
    g_autoptr(spf_gallery) gallery = NULL;
    CLI_TRY(cli_gallery_open(&gallery, NULL, operands[0], SPF_OPEN_READ));
    spf_duplicate *pairs;
    size_t count;
    cli_progress_start("Comparing", 0);
    CLI_TRY(spf_gallery_duplicates(&pairs, &count, gallery, NULL, 0, cli_given.false_match));
    cli_rows *rows = cli_rows_open(columns);
    for (size_t i = 0; i < count; i++)
        cli_rows_add(rows, CLI_ROW({"first", cli_json_text(pairs[i].first.name)},
                                   {"second", cli_json_text(pairs[i].second.name)},
                                   {"score", cli_json_score(pairs[i].first.score)},
                                   {"stranger_rate", cli_json_score(pairs[i].stranger_rate)},
                                   {"first_photo", json_integer(pairs[i].first.photo)},
                                   {"second_photo", json_integer(pairs[i].second.photo)}));
    cli_rows_close(rows);
    spf_duplicates_free(pairs);
    if (count == 0)
        cli_remark("Nobody seems to be enrolled twice.");
    return SPF_OK;
}

static const cli_option options[] = {
    CLI_OPTION_FALSE_MATCH("The share of photos that may be paired wrongly (default: from 0.01 in "
                           "a small gallery to 0.001 in a large one)"),
    CLI_OPTION_METHOD("Use another method than the gallery's; it must be calibrated"),
    {0},
};

const cli_command cli_duplicates = {
    .name = "duplicates",
    .usage = "GALLERY",
    .summary = "List people who seem to be enrolled twice",
    .details = "Searches for each enrolled photo among everybody else, and prints the pairs of "
               "people that match, the surest first. It changes nothing: rename --merge joins a "
               "pair.",
    .examples = "spectroface duplicates people.db",
    .options = options,
    .least = 1,
    .most = 1,
    .run = run,
};
