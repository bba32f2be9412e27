/* spectroface explain: a picture of why a face got its answer. */
#include "common/answer.h"
#include "common/command.h"
#include "common/console.h"
#include "common/files.h"
#include "common/gallery.h"
#include "draw/explanation.h"

static const char *out_path;
static size_t top = 3;

static void clear_explained(cli_explained *subject)
{
    spf_answers_clear(&subject->why.answer, 1);
    for (size_t i = 0; i < CLI_MOST_EXPLAINED; i++)
        spf_face_free(subject->faces[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_explained, clear_explained)

static bool ends_in(const char *ending)
{
    const char *dot = strrchr(out_path, '.');
    return dot && g_ascii_strcasecmp(dot, ending) == 0;
}

static spf_status check_output(const char *photo)
{
    if (!out_path)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "explain needs --out PICTURE");
    if (!ends_in(".png") && !ends_in(".jpg") && !ends_in(".jpeg") && !ends_in(".svg"))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "%s: the name must end in .png, .jpg or .svg", out_path);
    cli_protect(photo);
    return cli_output_check(out_path);
}

/* Replaces the SVG by a file of its pixels. */
static spf_status rasterise(GString *picture, spf_encoding encoding)
{
    g_auto(spf_photo) pixels = {0};
    spf_bytes file;
    CLI_TRY(spf_svg_render(&pixels, picture->str));
    CLI_TRY(spf_image_encode(&file, &pixels.image, encoding));
    g_string_append_len(g_string_truncate(picture, 0), (const char *)file.data, (gssize)file.size);
    spf_bytes_clear(&file);
    return SPF_OK;
}

static spf_status write_picture(cli_explained *subject, spf_gallery *gallery)
{
    const spf_answer *answer = &subject->why.answer;
    for (size_t i = 0; i < answer->count; i++)
        CLI_TRY(spf_gallery_face(&subject->faces[i], gallery, answer->candidates[i].photo));
    g_autoptr(GString) picture = g_string_new(NULL);
    CLI_TRY(cli_draw_explanation(picture, subject));
    if (!ends_in(".svg"))
        CLI_TRY(rasterise(picture, ends_in(".png") ? SPF_ENCODE_PNG : SPF_ENCODE_JPEG));
    return cli_output_write(out_path, picture);
}

static spf_status run(char **operands)
{
    CLI_TRY(check_output(operands[1]));
    g_autoptr(spf_gallery) gallery = NULL;
    spf_gallery_info info;
    CLI_TRY(cli_gallery_open(&gallery, &info, operands[0], SPF_OPEN_READ));

    spf_find_options find =
        cli_find_options(info.detector, cli_gallery_cropped(&info), SPF_FACE_DOMINANT);
    g_auto(cli_photo) photo = {.input.path = operands[1]};
    cli_photo_load(&photo, &find);
    if (photo.error)
        return CLI_FAIL(photo.status, "%s", photo.error);
    if (photo.faces.count == 0)
        return CLI_FAIL(SPF_ERR_FACE, "%s: no face was found", photo.input.path);

    g_auto(cli_explained)
        subject = {photo.input.path, cli_gallery_method(&info), .probe = photo.faces.items[0]};
    spf_search_options options = {.top = top, .false_match = cli_given.false_match};
    CLI_TRY(spf_gallery_explain(&subject.why, gallery, subject.probe, &options));
    if (subject.why.answer.count == 0)
        return CLI_FAIL(SPF_ERR_NOT_FOUND, "nobody is enrolled in %s", spf_gallery_label(gallery));
    CLI_TRY(write_picture(&subject, gallery));
    g_autoptr(cli_rows) rows = cli_rows_open(cli_answer_columns);
    cli_rows_add(rows, cli_answer_row(photo.input.path, subject.probe, &subject.why.answer));
    return SPF_OK;
}

static const cli_option options[] = {
    {"out", "PICTURE", "The file to write: .png, .jpg or .svg", CLI_TEXT, .target = &out_path},
    {"top", "K", "Show the K most alike people (default: 3)", CLI_COUNT, &top, 1,
     CLI_MOST_EXPLAINED},
    CLI_OPTION_FALSE_MATCH("The threshold, as for identify"),
    CLI_OPTION_METHOD("Search with another method than the gallery's"),
    CLI_OPTION_ONE_FACE,
    CLI_OPTION_MIN_SIZE,
    CLI_OPTION_CROPPED,
    CLI_OPTION_UNCROPPED,
    {0},
};

const cli_command cli_explain = {
    .name = "explain",
    .usage = "GALLERY PHOTO --out PICTURE",
    .summary = "Draw why a face got its answer",
    .details = "Prints the line that identify would, and writes one picture: the face beside the "
               "people most like it, the parts of it that voted for each, and the best score "
               "against the threshold. The picture shows enrolled faces, so only its owner may "
               "read it.",
    .examples = "spectroface explain people.db new.jpg --out why.png\n"
                "spectroface explain people.db new.jpg --method vote --out why.svg",
    .options = options,
    .least = 2,
    .most = 2,
    .run = run,
};
