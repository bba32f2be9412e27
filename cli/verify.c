/* spectroface verify: is this photo of the named person? */
#include "common/answer.h"
#include "common/command.h"
#include "common/gallery.h"
#include "common/person.h"

static spf_status run(char **operands)
{
    const char *name = operands[2] ? operands[1] : NULL;
    if (!name && cli_person_option_count() == 0)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "verify needs GALLERY NAME PHOTO, or --id for the name");
    g_autoptr(spf_gallery) gallery = NULL;
    spf_gallery_info info;
    CLI_TRY(cli_gallery_open(&gallery, &info, operands[0], SPF_OPEN_READ));
    spf_person person;
    CLI_TRY(cli_person_find(&person, gallery, name));

    spf_find_options find =
        cli_find_options(info.detector, cli_gallery_cropped(&info), SPF_FACE_DOMINANT);
    g_auto(cli_photo) photo = {.input.path = operands[name ? 2 : 1]};
    cli_photo_load(&photo, &find);
    g_autoptr(cli_rows) rows = cli_rows_open(cli_answer_columns);
    if (photo.faces.count == 0) {
        cli_explain_faceless(&photo);
        cli_rows_add(rows, cli_faceless_row(&photo));
        return SPF_OK;
    }
    spf_search_options options = spf_search_defaults();
    options.false_match = cli_given.false_match;
    spf_answer answer;
    CLI_TRY(
        spf_gallery_verify_person(&answer, gallery, person.person, photo.faces.items[0], &options));
    cli_rows_add(rows, cli_answer_row(photo.input.path, photo.faces.items[0], &answer));
    cli_decide(&answer);
    spf_answers_clear(&answer, 1);
    return SPF_OK;
}

static const cli_option options[] = {
    CLI_OPTION_PAIR_FALSE_MATCH,
    CLI_OPTION_METHOD("Use another method than the gallery's"),
    CLI_OPTION_ONE_FACE,
    CLI_OPTION_CROPPED,
    CLI_OPTION_UNCROPPED,
    CLI_OPTIONS_PERSON,
    {0},
};

const cli_command cli_verify = {
    .name = "verify",
    .usage = "GALLERY NAME PHOTO\nGALLERY --id ID PHOTO",
    .summary = "Check that a photo shows the named person",
    .details =
        "Exits 0 only for a calibrated match. It exits 1 for somebody else, for no face, for "
        "several faces of like size and for a method that is not calibrated, and 2 for an "
        "error. There is no liveness check: a printed photo passes.",
    .examples = "spectroface verify people.db \"Ann Lee\" door.jpg && echo welcome",
    .options = options,
    .least = 2,
    .most = 3,
    .asks = true,
    .run = run,
};
