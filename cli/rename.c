/* spectroface rename: changes a name or an id, or merges two people. */
#include "common/command.h"
#include "common/gallery.h"
#include "common/person.h"
#include "common/rows.h"

static bool merge;
static const char *new_id;

static const cli_column columns[] = {{.key = "old_name"}, {.key = "name"}, {.key = "id"}, {0}};

/* Joins the person to whoever has the new id, or else the new name, and then stands for that one.
 */
static spf_status merge_with_holder(int64_t *person, spf_gallery *gallery, const char *name)
{
    g_autoptr(spf_person) holders = NULL;
    size_t count, others = 0;
    int64_t holder = 0;
    CLI_TRY(spf_gallery_people_with(&holders, &count, gallery, name, new_id));
    for (size_t i = 0; i < count; i++)
        if (holders[i].person != *person) {
            holder = holders[i].person;
            others++;
        }
    if (others > 1)
        return CLI_FAIL(SPF_ERR_AMBIGUOUS,
                        "%zu other people are called \"%s\"; choose one with --new-id", others,
                        name);
    if (others == 1) {
        CLI_TRY(spf_gallery_merge(gallery, *person, holder));
        *person = holder;
    }
    return SPF_OK;
}

/* An id comes first, since it allows a name that is taken. */
static spf_status set_name_and_id(spf_gallery *gallery, int64_t person, const char *name)
{
    if (new_id && *new_id)
        CLI_TRY(spf_gallery_set_id(gallery, person, new_id));
    if (name)
        CLI_TRY(spf_gallery_set_name(gallery, person, name));
    return new_id && !*new_id ? spf_gallery_set_id(gallery, person, NULL) : SPF_OK;
}

static spf_status run(char **operands)
{
    bool by_option = cli_person_option_count() > 0;
    char **rest = by_option || !operands[1] ? operands + 1 : operands + 2;
    const char *old_name = by_option ? NULL : operands[1], *name = rest[0];
    if ((!name && !new_id) || (name && rest[1]))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "rename needs GALLERY OLD NEW, or --id in place of OLD");
    CLI_TRY(name ? spf_name_normalise((char[SPF_NAME_SIZE]){0}, name) : SPF_OK);
    g_autoptr(spf_gallery) gallery = NULL;
    spf_person before, after;
    CLI_TRY(cli_gallery_open(&gallery, NULL, operands[0], SPF_OPEN_WRITE));
    CLI_TRY(cli_person_find(&before, gallery, old_name));
    int64_t person = before.person;
    if (merge)
        CLI_TRY(merge_with_holder(&person, gallery, name));
    spf_status status = set_name_and_id(gallery, person, name);
    if (status == SPF_ERR_EXISTS)
        return CLI_FAIL(status, "%s; if the two are one person, add --merge%s", spf_last_error(),
                        new_id ? "" : ", and if not, give this one an id with --new-id");
    CLI_TRY(status);
    CLI_TRY(spf_gallery_person(&after, gallery, person));

    g_autoptr(cli_rows) rows = cli_rows_open(columns);
    cli_rows_add(rows, CLI_ROW({"old_name", cli_json_text(before.name)},
                               {"name", cli_json_text(after.name)}, {"id", cli_json_id(after.id)}));
    return SPF_OK;
}

static const cli_option options[] = {
    {"merge", NULL, "If NEW or the new id is enrolled, give OLD's photos and visits to that person",
     CLI_FLAG, .target = &merge},
    {"new-id", "ID", "Give the person this id, or with \"\" none", CLI_TEXT, .target = &new_id},
    CLI_OPTIONS_PERSON,
    {0},
};

const cli_command cli_rename = {
    .name = "rename",
    .usage = "GALLERY OLD NEW\nGALLERY --id ID NEW\nGALLERY OLD [NEW] --new-id ID",
    .summary = "Change a person's name or id, or merge two people",
    .details =
        "An id that is taken is refused, and so is a name that is taken, for somebody who has "
        "no id; unless --merge says that the two are one person.",
    .examples = "spectroface rename people.db IMG_0042 \"Ann Lee\" --new-id 101\n"
                "spectroface rename people.db ann \"Ann Lee\" --merge",
    .options = options,
    .least = 1,
    .most = 3,
    .run = run,
};
