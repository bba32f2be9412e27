/* spectroface rebuild: derives a gallery's templates anew. */
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/rows.h"

static const char *new_method;

static const cli_column columns[] = {{.key = "method"}, {.key = "people"}, {.key = "photos"}, {0}};

static spf_status run(char **operands)
{
    g_autoptr(spf_gallery) gallery = NULL;
    spf_gallery_info before, after;
    CLI_TRY(cli_gallery_open(&gallery, &before, operands[0], SPF_OPEN_WRITE));
    cli_progress_start("Rebuilding", 0);
    CLI_TRY(spf_gallery_rebuild(gallery, new_method));
    CLI_TRY(spf_gallery_describe(&after, gallery));
    cli_records_print(columns, CLI_ROW({"method", cli_json_text(after.method)},
                                       {"people", cli_json_count(after.people)},
                                       {"photos", cli_json_count(after.photos)}));
    if (before.site_calibrated && !after.site_calibrated)
        cli_warn("the site's calibration was for %s, and no longer applies", before.method);
    return SPF_OK;
}

static const cli_option options[] = {
    {"method", "SPEC", "Make this the gallery's method", CLI_TEXT, .target = &new_method},
    {0},
};

const cli_command cli_rebuild = {
    .name = "rebuild",
    .usage = "GALLERY",
    .summary = "Change a gallery's method, or renew its templates",
    .details = "Derives all templates from the stored faces, so it needs no photos. That repairs "
               "damaged templates, and after an upgrade spares each search from deriving them in "
               "memory.",
    .examples = "spectroface rebuild people.db\n"
                "spectroface rebuild study.db --method pca:features=40",
    .options = options,
    .least = 1,
    .most = 1,
    .run = run,
};
