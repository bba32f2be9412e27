/* spectroface identify: who each face in some photos is. */
#include "common/answer.h"
#include "common/command.h"
#include "common/console.h"
#include "common/files.h"
#include "common/gallery.h"
#include "draw/boxes.h"

/* A search cannot be interrupted, so runs start short and double while their search is quick. They
 * also stay short where --top asks for very many candidates. */
enum { FIRST_RUN_FACES = 64, QUICK_MICROSECONDS = 500000, RUN_CANDIDATES = 200000 };

static size_t top = 3;
static bool closed_set;
static const char *out_folder;

typedef struct search {
    spf_gallery *gallery;
    spf_search_options options;
    cli_rows *rows;
    cli_batch *batch;
    size_t most_faces; /* in a run */
} search;

static void print_photo(cli_rows *rows, const cli_photo *photo, spf_answer *answers)
{
    if (photo->error)
        cli_error("%s", photo->error);
    if (photo->faces.count == 0) {
        cli_rows_add(rows, cli_faceless_row(photo));
        return;
    }
    spf_answers_exclude_twins(answers, photo->faces.count);
    for (size_t i = 0; i < photo->faces.count; i++)
        cli_rows_add(rows, cli_answer_row(photo->input.path, photo->faces.items[i], &answers[i]));
}

static spf_status identify_run(void *user, cli_photo *photos, size_t count)
{
    const search *s = user;
    g_autoptr(GPtrArray) faces = g_ptr_array_sized_new((unsigned)count);
    for (const cli_photo *photo = photos; photo < photos + count; photo++)
        for (size_t i = 0; i < photo->faces.count; i++)
            g_ptr_array_add(faces, photo->faces.items[i]);

    spf_answer *answers = g_new0(spf_answer, faces->len + 1);
    gint64 started = g_get_monotonic_time();
    spf_status status = spf_gallery_identify(answers, s->gallery, (spf_face **)faces->pdata,
                                             faces->len, &s->options);
    if (g_get_monotonic_time() - started < QUICK_MICROSECONDS)
        s->batch->run_faces = MIN(2 * s->batch->run_faces, s->most_faces);
    for (size_t i = 0, first = 0; i < count && status == SPF_OK; first += photos[i++].faces.count)
        print_photo(s->rows, &photos[i], answers + first);
    if (status == SPF_OK && out_folder)
        cli_save_with_boxes(out_folder, photos, count, answers);
    spf_answers_clear(answers, faces->len);
    g_free(answers);
    return status;
}

static spf_status run(char **operands)
{
    if (closed_set && cli_given.false_match > 0)
        return CLI_FAIL(SPF_ERR_ARGUMENT,
                        "--closed-set refuses nobody, so it takes no --false-match");
    g_autoptr(spf_gallery) gallery = NULL;
    spf_gallery_info info;
    CLI_TRY(cli_gallery_open_to_search(&gallery, &info, operands[0]));

    g_autoptr(cli_batch) batch = cli_batch_open(operands + 1);
    CLI_TRY(out_folder ? cli_output_folder(out_folder) : SPF_OK);
    size_t candidates = CLAMP(info.people, 1, top);
    size_t most_faces = CLAMP(RUN_CANDIDATES / candidates, 1, batch->run_faces);
    batch->run_faces = MIN(most_faces, FIRST_RUN_FACES);
    spf_find_options find =
        cli_find_options(info.detector, cli_gallery_cropped(&info), SPF_FACE_ALL);
    g_autoptr(cli_rows) rows = cli_rows_open(cli_answer_columns);
    search s = {gallery, spf_search_defaults(), rows, batch, most_faces};
    s.options.top = top;
    s.options.closed_set = closed_set;
    s.options.false_match = cli_given.false_match;
    return cli_batch_run(batch, &find, "Identifying", identify_run, &s);
}

static const cli_option options[] = {
    {"top", "K", "List the K most alike people (default: 3)", CLI_COUNT, &top, 1, G_MAXINT},
    {"closed-set", NULL, "Everybody is enrolled, so always name the nearest person", CLI_FLAG,
     .target = &closed_set},
    {"out", "FOLDER", "Save each photo there with boxes and names, as STEM-named.jpg", CLI_TEXT,
     .target = &out_folder},
    CLI_OPTION_FALSE_MATCH(
        "The share of strangers' photos that may get a name (default: " G_STRINGIFY(
            SPF_IDENTIFY_FALSE_MATCH) ")"),
    CLI_OPTION_METHOD("Search with another method than the gallery's"),
    CLI_OPTION_FACE,
    CLI_OPTION_MIN_SIZE,
    CLI_OPTION_CROPPED,
    CLI_OPTION_UNCROPPED,
    {0},
};

const cli_command cli_identify = {
    .name = "identify",
    .usage = "GALLERY INPUT...",
    .summary = "Say who is in photos",
    .details = "Prints one line for each face, in input order and largest face first. An INPUT is "
               "a photo, a folder or a list.\n"
               "The status match is a calibrated claim; unknown means that nobody fits well "
               "enough, or that two people fit about equally; nearest names the closest person "
               "and claims nothing. A photo without faces gets one line with no_face or error. A "
               "higher score is more alike, and the stranger rate is how often a stranger would "
               "score that high.",
    .examples = "spectroface identify people.db new.jpg\n"
                "spectroface identify people.db party/ --format jsonl\n"
                "spectroface identify people.db door.jpg --face largest --false-match 0.001",
    .options = options,
    .least = 2,
    .most = CLI_MANY,
    .run = run,
};
