/* spectroface info: what a gallery holds, and whether it is sound. */
#include <sys/stat.h>

#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/rows.h"

static bool check;

static const cli_column columns[] = {
    {.key = "file"},
    {.key = "people"},
    {.key = "photos"},
    {.key = "method"},
    {.key = "cropped"},
    {.key = "calibration"},
    {.key = "format"},
    {.key = "bytes"},
    {.key = "check"},
    {.key = "model"},
    {0},
};

static const char *calibration_of(const spf_gallery_info *info)
{
    if (!cli_method_is_calibrated(info->method))
        return "none";
    return info->site_calibrated ? "site" : "shipped";
}

static spf_status run(char **operands)
{
    const char *path = operands[0];
    g_autoptr(spf_gallery) gallery = NULL;
    spf_gallery_info info;
    CLI_TRY(cli_gallery_open(&gallery, &info, path, SPF_OPEN_READ));
    cli_progress_start("Checking", 0);
    if (check)
        CLI_TRY(spf_gallery_check(gallery));
    struct stat file;
    cli_records_print(
        columns,
        CLI_ROW({"file", cli_json_text(spf_gallery_label(gallery))},
                {"people", cli_json_count(info.people)}, {"photos", cli_json_count(info.photos)},
                {"method", cli_json_text(info.method)}, {"cropped", json_boolean(info.cropped)},
                {"calibration", json_string(calibration_of(&info))},
                {"format", json_integer(info.format)},
                {"bytes", stat(path, &file) == 0 ? json_integer(file.st_size) : json_null()},
                {"check", cli_json_text(check ? "ok" : NULL)},
                {"model", cli_json_text(*info.model ? info.model : NULL)}));
    return SPF_OK;
}

static const cli_option options[] = {
    {"check", NULL, "Verify the whole file, and exit 2 if it is damaged", CLI_FLAG,
     .target = &check},
    {0},
};

const cli_command cli_info = {
    .name = "info",
    .usage = "GALLERY",
    .summary = "Describe a gallery, or check it for damage",
    .details = "Prints the numbers of people and photos, the method, whether images are taken as "
               "already cropped, whose threshold is in force (shipped, site or none), and the "
               "file's format version and size, and the hash of the method's model.",
    .examples = "spectroface info people.db --check",
    .options = options,
    .least = 1,
    .most = 1,
    .run = run,
};
