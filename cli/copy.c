/* spectroface copy: a backup of a gallery, or the same gallery in another place. */
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/rows.h"

static const cli_column columns[] = {{.key = "file"}, {.key = "people"}, {.key = "photos"}, {0}};

static spf_status run(char **operands)
{
    g_autoptr(spf_gallery) from = NULL;
    g_autoptr(spf_gallery) to = NULL;
    spf_gallery_info info;
    if (!operands[1][0])
        return CLI_FAIL(SPF_ERR_ARGUMENT, "the copy's path is empty");
    CLI_TRY(cli_gallery_open(&from, NULL, operands[0], SPF_OPEN_READ));
    cli_progress_start("Copying", 0);
    CLI_TRY(spf_gallery_copy(from, operands[1]));
    CLI_TRY(cli_gallery_open(&to, &info, operands[1], SPF_OPEN_READ));
    cli_records_print(columns, CLI_ROW({"file", cli_json_text(spf_gallery_label(to))},
                                       {"people", cli_json_count(info.people)},
                                       {"photos", cli_json_count(info.photos)}));
    return SPF_OK;
}

const cli_command cli_copy = {
    .name = "copy",
    .usage = "FROM TO",
    .summary = "Back up a gallery, also while it is in use",
    .details = "Writes the gallery as it is at one moment, with its visits and keys, to a new one "
               "that only you may read. It never overwrites anything. Removing somebody later does "
               "not reach the copy.",
    .examples = "spectroface copy people.db backup.db",
    .least = 2,
    .most = 2,
    .run = run,
};
