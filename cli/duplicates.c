/* spectroface duplicates: people who seem to be enrolled under two names, or with two faces. */
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/rows.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_duplicate, spf_duplicates_free)

static const cli_column columns[] = {
    {.key = "first"},       {.key = "second"},
    {.key = "score"},       {.key = "stranger_rate"},
    {.key = "first_photo"}, {.key = "second_photo"},
    {.key = "first_id"},    {.key = "second_id"},
    {.key = "kind"},        {0},
};

static void print_pairs(cli_rows *rows, const spf_duplicate *pairs, size_t count, const char *kind)
{
    for (const spf_duplicate *pair = pairs; pair < pairs + count; pair++)
        cli_rows_add(rows, CLI_ROW({"first", cli_json_text(pair->first.name)},
                                   {"second", cli_json_text(pair->second.name)},
                                   {"score", cli_json_score(pair->first.score)},
                                   {"stranger_rate", cli_json_score(pair->stranger_rate)},
                                   {"first_photo", json_integer(pair->first.photo)},
                                   {"second_photo", json_integer(pair->second.photo)},
                                   {"first_id", cli_json_id(pair->first.id)},
                                   {"second_id", cli_json_id(pair->second.id)},
                                   {"kind", json_string(kind)}));
}

static spf_status run(char **operands)
{
    g_autoptr(spf_gallery) gallery = NULL;
    CLI_TRY(cli_gallery_open(&gallery, NULL, operands[0], SPF_OPEN_READ));
    g_autoptr(spf_duplicate) twice = NULL, mixed = NULL;
    size_t twice_count, mixed_count;
    cli_progress_start("Comparing people", 0);
    CLI_TRY(spf_gallery_duplicates(&twice, &twice_count, gallery, NULL, 0, cli_given.false_match));
    cli_progress_start("Comparing each person's photos", 0);
    CLI_TRY(spf_gallery_mismatches(&mixed, &mixed_count, gallery));
    cli_rows *rows = cli_rows_open(columns);
    print_pairs(rows, twice, twice_count, "same_face");
    print_pairs(rows, mixed, mixed_count, "different_faces");
    cli_rows_close(rows);
    if (twice_count + mixed_count == 0)
        cli_remark("Nobody seems to be enrolled twice, or with somebody else's photo.");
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
    .summary = "List people who seem to be enrolled twice, or with two faces",
    .details = "Searches for each enrolled photo among everybody else, and prints the pairs of "
               "people that match, the surest first, as same_face. Then it prints the photos that "
               "are unlike their person's earlier ones, as different_faces. It changes nothing: "
               "rename --merge joins a pair, and remove --photo erases a photo.",
    .examples = "spectroface duplicates people.db",
    .options = options,
    .least = 1,
    .most = 1,
    .run = run,
};
