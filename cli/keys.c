/* spectroface keys: who may use the server. */
#include "common/keys.h"
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"

static int role = -1;
static const char *label;

static const cli_column listed_columns[] = {
    {.key = "number"}, {.key = "role"}, {.key = "label"}, {.key = "created"}, {0}};
static const cli_column added_columns[] = {
    {.key = "number"}, {.key = "role"}, {.key = "label"}, {.key = "key"}, {0}};
static const cli_column revoked_columns[] = {{.key = "number"}, {.key = "status"}, {0}};

static void print_row(const cli_column *columns, json_t *row)
{
    g_autoptr(cli_rows) rows = cli_rows_open(columns);
    cli_rows_add(rows, row);
}

static spf_status add(const char *path)
{
    if (role < 0)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "keys add needs --role " CLI_ROLES);
    g_autoptr(spf_gallery) gallery = NULL;
    CLI_TRY(cli_gallery_open(&gallery, NULL, path, SPF_OPEN_CREATE));
    json_t *row;
    CLI_TRY(cli_key_add(&row, gallery, (spf_role)role, label));
    print_row(added_columns, row);
    cli_remark("The key is shown only now. Requests carry it in the header x-api-key.");
    return SPF_OK;
}

static spf_status list(const char *path)
{
    g_autoptr(spf_gallery) gallery = NULL;
    g_autoptr(json_t) keys = NULL;
    CLI_TRY(cli_gallery_open(&gallery, NULL, path, SPF_OPEN_READ));
    CLI_TRY(cli_key_list(&keys, gallery));
    g_autoptr(cli_rows) rows = cli_rows_open(listed_columns);
    for (size_t i = 0; i < json_array_size(keys); i++)
        cli_rows_add(rows, json_incref(json_array_get(keys, i)));
    return SPF_OK;
}

static spf_status revoke_key(const char *path, const char *text)
{
    gint64 number;
    if (!g_ascii_string_to_signed(text, 10, 1, G_MAXINT64, &number, NULL))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "revoke takes a key's number, which \"keys list\" shows");
    g_autoptr(spf_gallery) gallery = NULL;
    CLI_TRY(cli_gallery_open(&gallery, NULL, path, SPF_OPEN_WRITE));
    CLI_TRY(spf_gallery_revoke_key(gallery, number));
    print_row(revoked_columns,
              CLI_ROW({"number", json_integer(number)}, {"status", json_string("revoked")}));
    return SPF_OK;
}

static spf_status run(char **operands)
{
    const char *path = operands[0], *action = operands[1], *number = operands[2];
    if (g_str_equal(action, "add") && !number)
        return add(path);
    if (role >= 0 || label)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--role and --label go with \"keys GALLERY add\" only");
    if (g_str_equal(action, "list") && !number)
        return list(path);
    if (g_str_equal(action, "revoke") && number)
        return revoke_key(path, number);
    return CLI_FAIL(SPF_ERR_ARGUMENT, "after the gallery, keys needs add, list or revoke NUMBER");
}

static const cli_option options[] = {
    {"role", CLI_ROLES, "What the new key may do", CLI_CHOICE, .target = &role},
    {"label", "TEXT", "What the new key is for; a kiosk's is its door", CLI_TEXT, .target = &label},
    {0},
};

const cli_command cli_keys = {
    .name = "keys",
    .usage = "GALLERY add --role ROLE\n"
             "GALLERY list\n"
             "GALLERY revoke NUMBER",
    .summary = "Add, list and revoke the server's keys",
    .details =
        "A kiosk's key can only send frames. A client's can also recognise, change people and "
        "read reports. An admin's can do everything.\n"
        "A key is printed once, and the gallery keeps its hash. Revoking it holds at once on "
        "every server.",
    .examples = "spectroface keys people.db add --role client --label \"Double Take\"\n"
                "spectroface keys people.db revoke 3",
    .options = options,
    .least = 2,
    .most = 3,
    .run = run,
};
