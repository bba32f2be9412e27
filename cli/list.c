/* spectroface list: the enrolled people, or their photos. */
#include "common/command.h"
#include "common/gallery.h"
#include "common/rows.h"

static bool each_photo;

static const cli_column person_columns[] = {{.key = "name"}, {.key = "photos"}, {0}};
static const cli_column photo_columns[] = {
    {.key = "photo"}, {.key = "name"}, {.key = "source"}, {0}};

static void print_photos(const spf_photo_info *photos, size_t count)
{
    cli_rows *rows = cli_rows_open(photo_columns);
    for (size_t i = 0; i < count; i++)
        cli_rows_add(rows, CLI_ROW({"photo", json_integer(photos[i].photo)},
                                   {"name", cli_json_text(photos[i].name)},
                                   {"source", cli_json_text(photos[i].source)}));
    cli_rows_close(rows);
}

static void print_people(const spf_photo_info *photos, size_t count)
{
    cli_rows *rows = cli_rows_open(person_columns);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && g_str_equal(photos[end].name, photos[first].name))
            end++;
        cli_rows_add(rows, CLI_ROW({"name", cli_json_text(photos[first].name)},
                                   {"photos", cli_json_count(end - first)}));
    }
    cli_rows_close(rows);
}

static spf_status run(char **operands)
{
    g_autoptr(spf_gallery) gallery = NULL;
    CLI_TRY(cli_gallery_open(&gallery, NULL, operands[0], SPF_OPEN_READ));
    spf_photo_info *photos;
    size_t count;
    CLI_TRY(spf_gallery_list(&photos, &count, gallery, operands[1]));
    (each_photo ? print_photos : print_people)(photos, count);
    spf_photo_list_free(photos);
    return SPF_OK;
}

static const cli_option options[] = {
    {"photos", NULL, "List each photo, with the number that remove --photo takes", CLI_FLAG,
     .target = &each_photo},
    {0},
};

const cli_command cli_list = {
    .name = "list",
    .usage = "GALLERY [NAME]",
    .summary = "List the enrolled people",
    .details =
        "Prints each person, or only the named one, with their number of photos, in order of "
        "enrolment.",
    .examples = "spectroface list people.db\n"
                "spectroface list people.db \"Ann Lee\" --photos",
    .options = options,
    .least = 1,
    .most = 2,
    .run = run,
};
