/* spectroface rename: changes a name, or merges two people. */
#include "common/command.h"
#include "common/gallery.h"
#include "common/rows.h"

static bool merge;

static const cli_column columns[] = {{.key = "old_name"}, {.key = "name"}, {0}};

static spf_status run(char **operands)
{
    const char *old_name = operands[1], *name = operands[2];
    g_autoptr(spf_gallery) gallery = NULL;
    CLI_TRY(cli_gallery_open(&gallery, NULL, operands[0], SPF_OPEN_WRITE));
    spf_status status = spf_gallery_rename(gallery, old_name, name, merge);
    if (status == SPF_ERR_EXISTS)
        return CLI_FAIL(status, "%s; if the two are one person, add --merge", spf_last_error());
    CLI_TRY(status);

    cli_rows *rows = cli_rows_open(columns);
    cli_rows_add(rows,
                 CLI_ROW({"old_name", cli_json_name(old_name)}, {"name", cli_json_name(name)}));
    cli_rows_close(rows);
    return SPF_OK;
}

static const cli_option options[] = {
    {"merge", NULL, "If NEW is enrolled already, give OLD's photos to that person", CLI_FLAG,
     .target = &merge},
    {0},
};

const cli_command cli_rename = {
    .name = "rename",
    .usage = "GALLERY OLD NEW",
    .summary = "Change a person's name, or merge two people",
    .details = "A name that is taken is refused, unless --merge says that the two are one person.",
    .examples = "spectroface rename people.db IMG_0042 \"Ann Lee\"\n"
                "spectroface rename people.db ann \"Ann Lee\" --merge",
    .options = options,
    .least = 3,
    .most = 3,
    .run = run,
};
