/* spectroface enroll: spf_import() with a table, remarks and a question. */
#include <spectroface/import.h>
#include <spectroface/models.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/batch.h"
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/rows.h"
#include "common/text.h"
#include "enroll/inputs.h"

static struct {
    spf_input_options inputs;
    char **columns;
    bool sync, dry_run, yes, allow_lookalikes;
} given;

typedef struct enrol_job {
    const char *path;     /* once the gallery is open its label, which has no password */
    spf_gallery *gallery; /* NULL while there is no file: the first good photo creates it */
    spf_gallery_info info;
    spf_inputs inputs;
    cli_rows *rows;
} enrol_job;

static void clear_job(enrol_job *job)
{
    cli_rows_close(job->rows);
    spf_inputs_clear(&job->inputs);
    spf_gallery_close(job->gallery);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(enrol_job, clear_job)

static spf_status open_gallery(enrol_job *job, spf_open_mode mode)
{
    CLI_TRY(cli_gallery_open(&job->gallery, &job->info, job->path, mode));
    job->path = spf_gallery_label(job->gallery);
    if (!cli_given.method || job->info.photos == 0)
        return SPF_OK;
    char spec[SPF_SPEC_SIZE];
    CLI_TRY(spf_method_normalise(spec, cli_given.method));
    if (g_str_equal(spec, job->info.method))
        return SPF_OK;
    return CLI_FAIL(SPF_ERR_ARGUMENT,
                    "%s: its method is %s, not %s. Leave out --method, or first change it with "
                    "\"spectroface rebuild %s --method %s\"",
                    job->path, job->info.method, spec, job->path, spec);
}

/* An empty file comes from mktemp, or from another enrolment that is just starting. */
static spf_status open_if_made(enrol_job *job)
{
    struct stat file;
    if (stat(job->path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size == 0)
        return SPF_OK;
    spf_status status = open_gallery(job, given.dry_run ? SPF_OPEN_READ : SPF_OPEN_WRITE);
    return status == SPF_ERR_NOT_FOUND && !job->gallery ? SPF_OK : status;
}

/* A dry run makes do with a gallery in memory. */
static spf_status create_gallery(spf_gallery **out, void *user)
{
    enrol_job *job = user;
    spf_gallery_options in_memory = {SPF_OPEN_CREATE, cli_given.method, cli_runtime()};
    CLI_TRY(given.dry_run ? spf_gallery_open(&job->gallery, NULL, &in_memory)
                          : open_gallery(job, SPF_OPEN_CREATE));
    *out = job->gallery;
    return SPF_OK;
}

static json_t *json_number_or_null(int64_t number)
{
    return number ? json_integer(number) : json_null();
}

static void print_change(cli_rows *rows, const spf_change *change)
{
    const char *path = change->input ? change->input->path : NULL;
    if (change->error)
        cli_error("%s", change->error);
    if (change->warning)
        cli_warn("%s: %s", path, change->warning);
    cli_rows_add(rows,
                 CLI_ROW({"file", cli_json_text(path)},
                         {"status", json_string(spf_outcome_name(change->outcome))},
                         {"name", cli_json_text(change->name)},
                         {"photo", json_number_or_null(change->photo)},
                         {"error", cli_json_text(change->error)}, {"id", cli_json_text(change->id)},
                         {"old_name", cli_json_text(change->old_name)}));
}

/* The table is printed run by run, so its columns are measured beforehand. */
static cli_rows *open_rows(const spf_inputs *inputs, bool may_rename)
{
    enum { FILE_COLUMN = 0, NAME_COLUMN = 2, ID_COLUMN = 5, OLD_NAME_COLUMN };
    cli_column columns[] = {
        {.key = "file"},
        {"status", .width = sizeof "unchanged" - 1},
        {.key = "name"},
        {.key = "photo"},
        {"error", .style = CLI_NOT_IN_TABLE},
        {"id", .style = CLI_NOT_IN_TABLE},
        {"old_name", .style = CLI_NOT_IN_TABLE},
        {0},
    };
    for (size_t i = 0; i < inputs->count && cli_given.format == CLI_TABLE; i++) {
        const spf_input *input = &inputs->items[i];
        cli_column_fit(&columns[FILE_COLUMN], input->path);
        cli_column_fit(&columns[NAME_COLUMN], input->name);
        if (!input->id)
            continue;
        cli_column_fit(&columns[ID_COLUMN], input->id);
        columns[ID_COLUMN].style = 0;
        columns[OLD_NAME_COLUMN].style = may_rename ? 0 : CLI_NOT_IN_TABLE;
    }
    return cli_rows_open(columns);
}

static spf_status print_changes(void *user, const spf_change *changes, size_t count)
{
    enrol_job *job = user;
    if (!job->rows)
        job->rows = open_rows(&job->inputs, job->info.people > 0);
    for (size_t i = 0; i < count; i++)
        print_change(job->rows, &changes[i]);
    cli_rows_flush(job->rows);
    return cli_may_continue();
}

static bool confirm_removals(void *user, size_t removals, size_t people)
{
    const enrol_job *job = user;
    if (given.dry_run && !given.yes)
        cli_remark("Removing %zu of %zu people will need a yes, or --yes.", removals, people);
    if (given.yes || given.dry_run)
        return true;
    if (!isatty(STDIN_FILENO))
        return false;
    g_autofree char *path = cli_text_printable(job->path);
    cli_progress_clear();
    fprintf(stderr, "Erase %zu of the %zu people in %s, with their attendance? [y/N] ", removals,
            people, path);
    char answer[8];
    return fgets(answer, sizeof answer, stdin) && g_ascii_tolower(answer[0]) == 'y';
}

static bool show_progress(void *user, size_t done, size_t total)
{
    (void)user, (void)total;
    cli_progress(done);
    return !cli_interrupted();
}

static void report_spared(const spf_import_totals *totals)
{
    if (totals->spared > 0 && totals->failed > 0)
        cli_error("nobody was removed, since some inputs failed");
    else if (totals->spared > 0)
        cli_error(
            "nobody was removed, since the list leaves out %zu %s and may be cut off; see who "
            "with --dry-run, and add --yes if it is right",
            totals->spared, totals->spared == 1 ? "person" : "people");
}

static spf_status summarise(enrol_job *job, const spf_import_totals *totals)
{
    report_spared(totals);
    if (!job->gallery) {
        cli_remark("Nothing could be enrolled, so the gallery was not created.");
        return SPF_OK;
    }
    const size_t *counts = totals->outcomes;
    g_autoptr(GString) text = g_string_new(given.dry_run ? "Would enrol" : "Enrolled");
    g_string_append_printf(text, " %zu photo%s (%zu already there, %zu failed",
                           counts[SPF_OUTCOME_ENROLLED], cli_plural(counts[SPF_OUTCOME_ENROLLED]),
                           counts[SPF_OUTCOME_UNCHANGED], totals->failed);
    for (spf_outcome outcome = SPF_OUTCOME_RENAMED; outcome <= SPF_OUTCOME_REMOVED; outcome++)
        if (counts[outcome] > 0)
            g_string_append_printf(text, ", %zu %s", counts[outcome], spf_outcome_name(outcome));
    if (given.dry_run) {
        cli_remark("%s). Nothing was changed.", text->str);
        return SPF_OK;
    }
    bool was_new = job->info.photos == 0;
    CLI_TRY(spf_gallery_describe(&job->info, job->gallery));
    cli_remark("%s). %s now has %zu photo%s of %zu %s.", text->str, job->path, job->info.photos,
               cli_plural(job->info.photos), job->info.people,
               job->info.people == 1 ? "person" : "people");
    if (was_new && job->info.photos > 0 && !cli_given.method && !spf_network_ready())
        cli_remark("It uses elastic and not the more accurate network, because %s.",
                   spf_last_error());
    return SPF_OK;
}

static spf_status check_arguments(void)
{
    char name[SPF_NAME_SIZE], id[SPF_ID_SIZE];
    if (given.inputs.name && spf_name_normalise(name, given.inputs.name) != SPF_OK)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--name: %s", spf_last_error());
    if (spf_id_normalise(id, given.inputs.id) != SPF_OK)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--id: %s", spf_last_error());
    if (given.inputs.id && !*id)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--id: the id is empty");
    if (given.sync && (given.inputs.name || given.inputs.id))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--sync with --name or --id would remove everybody else");
    CLI_TRY(enroll_read_columns(&given.inputs, given.columns));
    return spf_method_check(NULL, cli_given.method);
}

static spf_import_options import_options(enrol_job *job)
{
    spf_detector detector =
        job->info.photos > 0 ? job->info.detector : cli_method_detector(cli_given.method);
    spf_import_options options = {
        cli_find_options(detector, cli_gallery_cropped(&job->info), SPF_FACE_DOMINANT),
        given.dry_run,
        given.sync,
        given.allow_lookalikes,
        cli_runtime(),
        print_changes,
        confirm_removals,
        create_gallery,
        job,
        cli_given.method,
    };
    options.find.upright = true;
    options.runtime.progress = show_progress;
    return options;
}

static spf_status run(char **operands)
{
    CLI_TRY(check_arguments());
    g_auto(enrol_job) job = {.path = operands[0], .inputs.options = given.inputs};
    CLI_TRY(open_if_made(&job));
    spf_import_options options = import_options(&job);
    CLI_TRY(enroll_read_inputs(&job.inputs, operands + 1, &options.find));
    cli_progress_start(given.dry_run ? "Checking" : "Enrolling", job.inputs.count);
    spf_import_totals totals;
    CLI_TRY(spf_import(&totals, job.gallery, &job.inputs, &options));
    return summarise(&job, &totals);
}

static const cli_option options[] = {
    {"name", "NAME", "All the photos are of this person", CLI_TEXT, .target = &given.inputs.name},
    {"id", "ID", "All the photos are of the person with this id, new or known", CLI_TEXT,
     .target = &given.inputs.id},
    {"numbered", NULL, "The last number in a file's name counts a person's photos", CLI_FLAG,
     .target = &given.inputs.numbered},
    {"column", "WHAT=HEADING",
     "Take a list's id, name, first, middle, last, photo or mask from the column with this heading "
     "or number, or from none; may be repeated",
     CLI_TEXTS, .target = &given.columns},
    {"encoding", "NAME", "Of a list that is not Unicode, such as windows-1252", CLI_TEXT,
     .target = &given.inputs.encoding},
    {"sync", NULL, "Also erase the people who are not listed, if no input fails", CLI_FLAG,
     .target = &given.sync},
    {"yes", NULL, "Let --sync erase many people without asking", CLI_FLAG, .target = &given.yes},
    {"dry-run", NULL, "Show every change and make none", CLI_FLAG, .target = &given.dry_run},
    {"allow-lookalikes", NULL, "Enrol a face that is already somebody else's, as for twins",
     CLI_FLAG, .target = &given.allow_lookalikes},
    CLI_OPTION_METHOD("The method of a new gallery (see \"spectroface methods\")"),
    CLI_OPTION_CROPPED,
    CLI_OPTION_UNCROPPED,
    CLI_OPTION_ONE_FACE,
    CLI_OPTION_MIN_SIZE,
    {0},
};

const cli_command cli_enroll = {
    .name = "enroll",
    .usage = "GALLERY INPUT...",
    .summary = "Add people or photos to a gallery, and create it if need be",
    .details = "An INPUT is a photo or a flat folder, where each file's stem is the name; a folder "
               "with one subfolder for each person; or a CSV roster with names and any ids and "
               "photos. A roster with no photo column takes them from the other INPUTs, by id or "
               "name. With --name or --id an INPUT may also be a video, of which up to five good "
               "frames are enrolled. An INPUT of - is standard input.\n"
               "A photo must show one face, or one that is clearly the largest. That face must not "
               "be too small, dark or blurred, nor somebody else's in the gallery.\n"
               "Enrolling a photo again adds nothing, and a known id with a new name is a rename, "
               "so enrol a roster again to update. A gallery remembers --method and --cropped from "
               "its first enrolment.",
    .examples = "spectroface enroll people.db photos/\n"
                "spectroface enroll people.db IMG_0042.jpg --name \"Ann Lee\"\n"
                "spectroface enroll people.db staff.csv photos/ --sync --dry-run\n"
                "spectroface enroll study.db faces.csv --cropped --method vote",
    .options = options,
    .least = 2,
    .most = CLI_MANY,
    .run = run,
};
