/* spectroface remove: erases people, or single photos. */
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/rows.h"

static size_t photo_number;

static cli_rows *open_rows(char **names)
{
    cli_column columns[] = {{.key = "name"}, {.key = "status"}, {.key = "photos"}, {0}};
    for (char **name = names; *name; name++)
        cli_column_fit(&columns[0], *name);
    return cli_rows_open(columns);
}

static void print_removed(cli_rows *rows, const char *name, size_t photos)
{
    cli_rows_add(rows, CLI_ROW({"name", cli_json_text(name)}, {"status", json_string("removed")},
                               {"photos", cli_json_count(photos)}));
    cli_rows_flush(rows);
}

static spf_status remove_person(cli_rows *rows, spf_gallery *gallery, const char *name)
{
    g_autoptr(spf_photo_info) photos = NULL;
    size_t count;
    CLI_TRY(spf_gallery_list(&photos, &count, gallery, name));
    CLI_TRY(spf_gallery_remove(gallery, name));
    print_removed(rows, count ? photos[0].name : name, count);
    return SPF_OK;
}

/* `name` is NULL, or the person whose photo it must be. */
static spf_status remove_photo(cli_rows *rows, spf_gallery *gallery, const char *name)
{
    g_autoptr(spf_photo_info) photos = NULL;
    size_t count;
    CLI_TRY(spf_gallery_list(&photos, &count, gallery, name));
    for (size_t i = 0; i < count; i++)
        if (photos[i].photo == (int64_t)photo_number) {
            CLI_TRY(spf_gallery_remove_photo(gallery, photos[i].photo));
            print_removed(rows, photos[i].name, 1);
            return SPF_OK;
        }
    return CLI_FAIL(SPF_ERR_NOT_FOUND,
                    "%s has no photo %zu; \"spectroface list --photos\" gives the numbers",
                    name ? name : "the gallery", photo_number);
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
        spf_status status = remove_person(rows, gallery, *name);
        if (status == SPF_ERR_NOT_FOUND || status == SPF_ERR_ARGUMENT || status == SPF_ERR_LIMIT)
            cli_error("%s", spf_last_error());
        else
            CLI_TRY(status);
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
