/* spectroface list: the enrolled people, or their photos. */
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/person.h"
#include "common/rows.h"

enum { PAGE = 4096 };

static bool each_photo;

static const cli_column person_columns[] = {{.key = "name"},   {.key = "photos"},  {.key = "id"},
                                            {.key = "person"}, {.key = "consent"}, {0}};
static const cli_column photo_columns[] = {{.key = "photo"}, {.key = "name"},   {.key = "source"},
                                           {.key = "id"},    {.key = "person"}, {0}};

/* Of one person, or with `person` 0 of everybody. */
static spf_status print_photos(spf_gallery *gallery, int64_t person)
{
    g_autoptr(spf_photo_info) photos = NULL;
    size_t count;
    CLI_TRY(person ? spf_gallery_photos(&photos, &count, gallery, person)
                   : spf_gallery_list(&photos, &count, gallery, NULL));
    g_autoptr(cli_rows) rows = cli_rows_open(photo_columns);
    for (size_t i = 0; i < count; i++)
        cli_rows_add(rows, CLI_ROW({"photo", json_integer(photos[i].photo)},
                                   {"name", cli_json_text(photos[i].name)},
                                   {"source", cli_json_text(photos[i].source)},
                                   {"id", cli_json_id(photos[i].id)},
                                   {"person", json_integer(photos[i].person)}));
    return SPF_OK;
}

static json_t *person_row(const spf_person *person)
{
    g_autoptr(GDateTime) time =
        person->consent ? g_date_time_new_from_unix_utc(person->consent / 1000) : NULL;
    g_autofree char *consent = time ? g_date_time_format_iso8601(time) : NULL;
    return CLI_ROW({"name", cli_json_text(person->name)},
                   {"photos", cli_json_count(person->photos)}, {"id", cli_json_id(person->id)},
                   {"person", json_integer(person->person)}, {"consent", cli_json_text(consent)});
}

static spf_status print_people(spf_gallery *gallery)
{
    g_autoptr(cli_rows) rows = NULL;
    size_t count = PAGE;
    for (int64_t after = 0; count == PAGE;) {
        g_autoptr(spf_person) people = NULL;
        CLI_TRY(cli_may_continue());
        CLI_TRY(spf_gallery_people(&people, &count, gallery, after, PAGE));
        rows = rows ? rows : cli_rows_open(person_columns);
        for (size_t i = 0; i < count; after = people[i++].person)
            cli_rows_add(rows, person_row(&people[i]));
    }
    return SPF_OK;
}

static spf_status run(char **operands)
{
    g_autoptr(spf_gallery) gallery = NULL;
    CLI_TRY(cli_gallery_open(&gallery, NULL, operands[0], SPF_OPEN_READ));
    if (!operands[1] && cli_person_option_count() == 0)
        return each_photo ? print_photos(gallery, 0) : print_people(gallery);
    spf_person person;
    CLI_TRY(cli_person_find(&person, gallery, operands[1]));
    if (each_photo)
        return print_photos(gallery, person.person);
    g_autoptr(cli_rows) rows = cli_rows_open(person_columns);
    cli_rows_add(rows, person_row(&person));
    return SPF_OK;
}

static const cli_option options[] = {
    {"photos", NULL, "List each photo, with the number that remove --photo takes", CLI_FLAG,
     .target = &each_photo},
    CLI_OPTIONS_PERSON,
    {0},
};

const cli_command cli_list = {
    .name = "list",
    .usage = "GALLERY [NAME]",
    .summary = "List the enrolled people",
    .details = "Prints each person, or only the named one, in order of enrolment: their name, how "
               "many photos they have, their id, their lasting number and when they consented.",
    .examples = "spectroface list people.db\n"
                "spectroface list people.db \"Ann Lee\" --photos",
    .options = options,
    .least = 1,
    .most = 2,
    .run = run,
};
