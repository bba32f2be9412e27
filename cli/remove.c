/* spectroface remove: erases people, or single photos. */
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/rows.h"

static size_t photo_number;

static cli_rows *open_rows(char **names)
{
    cli_column columns[] = {
        {.key = "name"},
        {"photo", .style = photo_number ? 0 : CLI_NOT_IN_TABLE},
        {.key = "status"},
        {0},
    };
    for (char **name = names; *name; name++)
        cli_column_fit(&columns[0], *name);
    return cli_rows_open(columns);
}

static void print_removed(cli_rows *rows, const char *name)
{
    cli_rows_add(rows, CLI_ROW({"name", cli_json_name(name)},
                               {"photo", photo_number ? cli_json_count(photo_number) : json_null()},
                               {"status", json_string("removed")}));
    cli_rows_flush(rows);
}

static spf_status check_owner(spf_gallery *gallery, const char *name)
{
    g_autoptr(spf_photo_info) photos = NULL;
    size_t count;
    CLI_TRY(spf_gallery_list(&photos, &count, gallery, name));
    for (size_t i = 0; i < count; i++)
        if (photos[i].photo == (int64_t)photo_number)
            return SPF_OK;
    return CLI_FAIL(SPF_ERR_NOT_FOUND,
                    "\"%s\" has no photo %zu; \"spectroface list --photos\" gives the numbers",
                    name, photo_number);
}

/* Without a name it reads nothing else, so it can take a damaged photo out of a gallery. */
static spf_status remove_photo(cli_rows *rows, spf_gallery *gallery, const char *name)
{
    if (name)
        CLI_TRY(check_owner(gallery, name));
    CLI_TRY(spf_gallery_remove_photo(gallery, (int64_t)photo_number));
    print_removed(rows, name);
    return SPF_OK;
}

static spf_status run(char **operands)
{
    char **names = operands + 1;
    if (photo_number ? g_strv_length(names) > 1 : !names[0])
        return CLI_FAIL(SPF_ERR_ARGUMENT, "remove needs names, or --photo and at most one name");
    g_autoptr(spf_gallery) gallery = NULL;
    CLI_TRY(cli_gallery_open(&gallery, NULL, operands[0], SPF_OPEN_WRITE));
    g_autoptr(cli_rows) rows = open_rows(names);
    if (photo_number)
        return remove_photo(rows, gallery, names[0]);
    for (char **name = names; *name; name++) {
        CLI_TRY(cli_may_continue());
        spf_status status = spf_gallery_remove(gallery, *name);
        if (status == SPF_OK)
            print_removed(rows, *name);
        else if (status == SPF_ERR_NOT_FOUND || status == SPF_ERR_ARGUMENT ||
                 status == SPF_ERR_LIMIT)
            cli_error("%s", spf_last_error());
        else
            return status;
    }
    return SPF_OK;
}

static const cli_option options[] = {
    {"photo", "NUMBER", "Remove only this photo (see list --photos)", CLI_COUNT, &photo_number, 1,
     G_MAXINT},
    {0},
};

const cli_command cli_remove = {
    .name = "remove",
    .usage = "GALLERY NAME...\nGALLERY [NAME] --photo NUMBER",
    .summary = "Erase people, or one photo, from a gallery",
    .details = "Nothing of a removed person stays in the file, and there is no undo. A person goes "
               "with their last photo. With both a name and --photo, the photo is removed only if "
               "it is that person's.",
    .examples = "spectroface remove people.db \"Ann Lee\" Bob\n"
                "spectroface remove people.db --photo 12",
    .options = options,
    .least = 1,
    .most = CLI_MANY,
    .run = run,
};
