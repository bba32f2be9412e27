/* spectroface detect: where the faces are, and pictures of them. */
#include "common/answer.h"
#include "common/command.h"
#include "common/console.h"
#include "common/files.h"

static const char *out_folder;
static int detector = -1;

typedef struct finding {
    const spf_face *face;
    char *problem; /* why enroll would refuse it */
    char *path;    /* of its picture */
    char *error;   /* why that was not written */
} finding;

static void clear_finding(void *item)
{
    finding *found = item;
    g_free(found->problem);
    g_free(found->path);
    g_free(found->error);
}

static void add_findings(GArray *findings, const cli_photo *photo)
{
    for (size_t i = 0; i < photo->faces.count; i++) {
        finding found = {.face = photo->faces.items[i]};
        char ending[32];
        snprintf(ending, sizeof ending, "-face%zu.png", i + 1);
        if (out_folder && cli_output_path(&found.path, out_folder, &photo->input, ending) != SPF_OK)
            found.error = g_strdup(spf_last_error());
        g_array_append_val(findings, found);
    }
}

static void check_and_save(void *findings, size_t index)
{
    finding *found = (finding *)findings + index;
    if (spf_face_check(NULL, found->face) != SPF_OK)
        found->problem = g_strdup(spf_last_error());
    spf_image picture = spf_face_image(found->face);
    if (found->path && spf_image_save(found->path, &picture) != SPF_OK)
        found->error = g_strdup(spf_last_error());
}

/* `found` has no face for a photo without any. */
static void print_finding(cli_rows *rows, const cli_photo *photo, const finding *found)
{
    if (found->error)
        cli_error("%s", found->error);
    const char *status = found->face ? "found" : cli_faceless_status(photo);
    json_t *box = found->face ? cli_json_box(spf_face_box(found->face)) : json_null();
    cli_rows_add(rows, CLI_ROW({"file", cli_json_text(photo->input.path)},
                               {"status", json_string(status)}, {"box", box},
                               {"problem", cli_json_text(found->problem)},
                               {"saved", cli_json_text(found->error ? NULL : found->path)},
                               {"error", cli_json_text(found->error)}));
}

static spf_status print_run(void *rows, cli_photo *photos, size_t count)
{
    g_autoptr(GArray) findings = g_array_new(false, false, sizeof(finding));
    g_array_set_clear_func(findings, clear_finding);
    for (size_t i = 0; i < count; i++)
        add_findings(findings, &photos[i]);
    cli_for_each(findings->len, check_and_save, findings->data);

    const finding *next = (const finding *)findings->data;
    for (const cli_photo *photo = photos; photo < photos + count; photo++) {
        if (photo->faces.count == 0)
            print_finding(rows, photo, &(finding){.error = photo->error});
        for (size_t i = 0; i < photo->faces.count; i++)
            print_finding(rows, photo, next++);
    }
    return SPF_OK;
}

static spf_detector chosen_detector(void)
{
    if (detector >= 0)
        return (spf_detector)detector;
    return spf_model_find(NULL, SPF_MODEL_DETECTOR) ? SPF_DETECTOR_NETWORK : SPF_DETECTOR_CASCADE;
}

static spf_status run(char **inputs)
{
    g_autoptr(cli_batch) batch = cli_batch_open(inputs);
    if (out_folder)
        CLI_TRY(cli_output_folder(out_folder));
    spf_find_options find = cli_find_options(chosen_detector(), false, SPF_FACE_ALL);
    const cli_column columns[] = {
        {.key = "file"},
        {.key = "status"},
        {"box", .style = CLI_BOX},
        {.key = "problem"},
        {"saved", .style = out_folder ? 0 : CLI_NOT_IN_TABLE},
        {"error", .style = CLI_NOT_IN_TABLE},
        {0},
    };
    g_autoptr(cli_rows) rows = cli_rows_open(columns);
    return cli_batch_run(batch, &find, "Detecting", print_run, rows);
}

static const cli_option options[] = {
    {"out", "FOLDER", "Save each face there, as STEM-face1.png and so on", CLI_TEXT,
     .target = &out_folder},
    {"detector", "cascade|network", "Which to use (default: network, if its model is installed)",
     CLI_CHOICE, .target = &detector},
    CLI_OPTION_FACE,
    CLI_OPTION_MIN_SIZE,
    {0},
};

const cli_command cli_detect = {
    .name = "detect",
    .usage = "INPUT...",
    .summary = "Find the faces in photos",
    .details = "Prints one line for each face, largest first, with its box in the pixels of the "
               "upright photo and any problem for which enroll would refuse it. A photo without "
               "faces gets one line with the status no_face or error.",
    .examples = "spectroface detect party.jpg\n"
                "spectroface detect photos/ --out faces/",
    .options = options,
    .least = 1,
    .most = CLI_MANY,
    .run = run,
};
