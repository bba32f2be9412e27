/* spectroface remove: erases people, or single photos. */
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/person.h"
#include "common/rows.h"

static size_t photo_number;

static cli_rows *open_rows(char **names)
{
    cli_column columns[] = {
        {.key = "name"},
        {"photo", .style = photo_number ? 0 : CLI_NOT_IN_TABLE},
        {.key = "status"},
        {.key = "id"},
        {0},
    };
    for (char **name = names; *name; name++)
        cli_column_fit(&columns[0], *name);
    return cli_rows_open(columns);
}

static void print_removed(cli_rows *rows, const char *name, const char *id)
{
    cli_rows_add(rows, CLI_ROW({"name", cli_json_text(*name ? name : NULL)},
                               {"photo", photo_number ? cli_json_count(photo_number) : json_null()},
                               {"status", json_string("removed")}, {"id", cli_json_id(id)}));
    cli_rows_flush(rows);
}

static spf_status check_owner(spf_gallery *gallery, const spf_photo_info *photo, const char *name)
{
    spf_person person;
    CLI_TRY(cli_person_find(&person, gallery, name));
    if (photo->person == person.person)
        return SPF_OK;
    return CLI_FAIL(SPF_ERR_NOT_FOUND,
                    "\"%s\" has no photo %zu; \"spectroface list --photos\" gives the numbers",
                    person.name, photo_number);
}

/* It goes on if the photo's person cannot be read, so it can take a damaged one out of a gallery.
 */
static spf_status remove_photo(cli_rows *rows, spf_gallery *gallery, const char *name)
{
    spf_photo_info photo;
    spf_person left;
    spf_gallery_photo(&photo, gallery, (int64_t)photo_number);
    if (name || cli_person_option_count() > 0)
        CLI_TRY(check_owner(gallery, &photo, name));
    CLI_TRY(spf_gallery_remove_photo(gallery, (int64_t)photo_number));
    print_removed(rows, photo.name, photo.id);
    if (spf_gallery_person(&left, gallery, photo.person) == SPF_OK && left.photos == 0)
        cli_warn("\"%s\" has no photo left, but stays for their visits", left.name);
    return SPF_OK;
}

/* By name, by id, or with neither by --person. A wrong one does not stop the others. */
static spf_status remove_person(cli_rows *rows, spf_gallery *gallery, const char *name,
                                const char *id)
{
    CLI_TRY(cli_may_continue());
    int64_t number = (int64_t)cli_person_given.number;
    spf_person person;
    spf_status status = name || id ? cli_person_find_by(&person, gallery, name, id)
                                   : spf_gallery_person(&person, gallery, number);
    if (!name && !id && status == SPF_ERR_DAMAGED) {
        person = (spf_person){.person = number};
        status = SPF_OK;
    }
    if (status == SPF_OK)
        status = spf_gallery_remove_person(gallery, person.person);
    if (status == SPF_OK)
        print_removed(rows, person.name, person.id);
    else if (status == SPF_ERR_NOT_FOUND || status == SPF_ERR_AMBIGUOUS ||
             status == SPF_ERR_ARGUMENT || status == SPF_ERR_LIMIT)
        cli_error("%s", spf_last_error());
    else
        return status;
    return SPF_OK;
}

static spf_status run(char **operands)
{
    char **names = operands + 1;
    size_t people = g_strv_length(names) + cli_person_option_count();
    if (photo_number ? people > 1 : people == 0)
        return CLI_FAIL(SPF_ERR_ARGUMENT,
                        "remove needs names or ids, or --photo and at most one name or id");
    g_autoptr(spf_gallery) gallery = NULL;
    CLI_TRY(cli_gallery_open(&gallery, NULL, operands[0], SPF_OPEN_WRITE));
    g_autoptr(cli_rows) rows = open_rows(names);
    if (photo_number)
        return remove_photo(rows, gallery, names[0]);
    for (char **name = names; *name; name++)
        CLI_TRY(remove_person(rows, gallery, *name, NULL));
    for (char **id = cli_person_given.ids; id && *id; id++)
        CLI_TRY(remove_person(rows, gallery, NULL, *id));
    return cli_person_given.number ? remove_person(rows, gallery, NULL, NULL) : SPF_OK;
}

static const cli_option options[] = {
    {"photo", "NUMBER", "Remove only this photo (see list --photos)", CLI_COUNT, &photo_number, 1,
     G_MAXINT},
    CLI_OPTIONS_PERSON,
    {0},
};

const cli_command cli_remove = {
    .name = "remove",
    .usage = "GALLERY NAME...\nGALLERY --id ID\nGALLERY [NAME] --photo NUMBER",
    .summary = "Erase people, or one photo, from a gallery",
    .details = "Nothing of a removed person stays in the file, and there is no undo. A person goes "
               "with their last photo, unless they have visits. With both a name and --photo, the "
               "photo is removed only if "
               "it is that person's.",
    .examples = "spectroface remove people.db \"Ann Lee\" Bob\n"
                "spectroface remove people.db --photo 12",
    .options = options,
    .least = 1,
    .most = CLI_MANY,
    .run = run,
};
