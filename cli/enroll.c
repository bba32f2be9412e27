/* spectroface enroll: adds photos to a gallery, one commit for each run of the batch. */
#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "common/answer.h"
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/text.h"
#include "common/video.h"

/* Looking for a new face among all the others grows with the gallery, which enrolling must not. */
enum { DUPLICATE_CHECK_PHOTOS = 3000 };

static const char *given_name;

typedef struct enrol_job {
    const char *path;
    spf_gallery *gallery; /* NULL while there is no file: the first good photo creates it */
    spf_gallery_info info;
    cli_batch *batch;
    cli_rows *rows;
    GArray *newcomers; /* of int64_t: the photos to look for among everybody else */
    size_t added, known, failed;
} enrol_job;

static void clear_job(enrol_job *job)
{
    cli_rows_close(job->rows);
    cli_batch_free(job->batch);
    spf_gallery_close(job->gallery);
    g_array_unref(job->newcomers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(enrol_job, clear_job)

static spf_status open_gallery(enrol_job *job)
{
    CLI_TRY(cli_gallery_open(&job->gallery, &job->info, job->path, SPF_OPEN_CREATE));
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
static bool is_yet_to_be_made(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 ? S_ISREG(file.st_mode) && file.st_size == 0 : errno == ENOENT;
}

/* Creates the gallery for the first face that it would accept. */
static spf_status admit(enrol_job *job, cli_photo *photo)
{
    if (photo->error || photo->faces.count == 0 || job->gallery)
        return SPF_OK;
    spf_status status = spf_face_check(NULL, photo->faces.items[0]);
    if (status == SPF_OK)
        return open_gallery(job);
    cli_photo_fail(photo, status, spf_last_error());
    return SPF_OK;
}

static bool is_usable(const cli_photo *photo)
{
    return !photo->error && photo->faces.count > 0;
}

static void print_row(enrol_job *job, const cli_photo *photo, const char *status,
                      const spf_enrolment *done)
{
    cli_rows_add(job->rows, CLI_ROW({"file", cli_json_text(photo->input.path)},
                                    {"status", json_string(status)},
                                    {"name", cli_json_name(done ? done->name : NULL)},
                                    {"photo", done ? json_integer(done->photo) : json_null()},
                                    {"error", cli_json_text(photo->error)}));
}

static void report_failure(enrol_job *job, cli_photo *photo)
{
    const char *status = photo->status == SPF_ERR_FACE ? "refused" : cli_faceless_status(photo);
    if (!photo->error)
        cli_photo_fail(photo, SPF_ERR_FACE,
                       "no face was found; if the image is a face and nothing else, use --cropped");
    cli_error("%s", photo->error);
    print_row(job, photo, status, NULL);
    job->failed++;
}

/* `entry` is NULL for a photo that never reached the gallery. */
static void report(enrol_job *job, cli_photo *photo, const spf_enrolment *entry)
{
    if (entry && entry->status != SPF_OK)
        cli_photo_fail(photo, entry->status, entry->reason);
    if (!entry || entry->status != SPF_OK) {
        report_failure(job, photo);
        return;
    }
    print_row(job, photo, entry->added ? "enrolled" : "unchanged", entry);
    ++*(entry->added ? &job->added : &job->known);
    /* Checking every photo of a new gallery would take several times as long as enrolling it. */
    if (entry->new_person || (entry->added && job->info.photos > 0))
        g_array_append_vals(job->newcomers, &entry->photo, 1);
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static spf_status enrol_run(void *user, cli_photo *photos, size_t count)
{
    enrol_job *job = user;
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(spf_enrolment));
    for (cli_photo *photo = photos; photo < photos + count; photo++) {
        CLI_TRY(admit(job, photo));
        if (is_usable(photo))
            g_array_append_vals(entries,
                                &(spf_enrolment){.name = photo->input.name,
                                                 .face = photo->faces.items[0],
                                                 .source = file_name(photo->input.path)},
                                1);
    }
    spf_enrolment *entry = (spf_enrolment *)entries->data;
    bool more = photos + count < job->batch->photos + job->batch->count;
    if (job->gallery)
        CLI_TRY(spf_gallery_enroll_batch(job->gallery, entry, entries->len, more));
    for (cli_photo *photo = photos; photo < photos + count; photo++)
        report(job, photo, is_usable(photo) ? entry++ : NULL);
    cli_rows_flush(job->rows);
    return SPF_OK;
}

static spf_status point_out_duplicates(enrol_job *job)
{
    if (job->newcomers->len == 0 || job->info.people < 2 ||
        !cli_method_is_calibrated(job->info.method))
        return SPF_OK;
    if (job->info.photos > DUPLICATE_CHECK_PHOTOS) {
        cli_remark("In a gallery this large, new faces are not checked against the others; "
                   "\"spectroface duplicates\" does that.");
        return SPF_OK;
    }
    spf_duplicate *pairs;
    size_t count;
    cli_progress_start("Looking for duplicates", 0);
    CLI_TRY(spf_gallery_duplicates(&pairs, &count, job->gallery, (int64_t *)job->newcomers->data,
                                   job->newcomers->len, 0));
    for (size_t i = 0; i < count; i++)
        cli_warn("\"%s\" has a face that matches \"%s\"; if they are one person, merge them with "
                 "\"spectroface rename --merge\", and if photo %" PRId64 " or %" PRId64
                 " is under the wrong name, erase it with \"spectroface remove --photo\"",
                 pairs[i].second.name, pairs[i].first.name, pairs[i].second.photo,
                 pairs[i].first.photo);
    spf_duplicates_free(pairs);
    return SPF_OK;
}

static spf_status summarise(enrol_job *job)
{
    if (!job->gallery) {
        cli_remark("Nothing could be enrolled, so %s was not created.", job->path);
        return SPF_OK;
    }
    CLI_TRY(spf_gallery_describe(&job->info, job->gallery));
    cli_remark("Enrolled %zu photo%s (%zu already there, %zu failed). %s now has %zu photo%s of "
               "%zu %s.",
               job->added, cli_plural(job->added), job->known, job->failed, job->path,
               job->info.photos, cli_plural(job->info.photos), job->info.people,
               job->info.people == 1 ? "person" : "people");
    return point_out_duplicates(job);
}

/* The table is printed run by run, so its columns are measured beforehand. */
static cli_rows *open_rows(const cli_batch *batch)
{
    cli_column columns[] = {
        {.key = "file"},  {"status", .width = sizeof "unchanged" - 1}, {.key = "name"},
        {.key = "photo"}, {"error", .style = CLI_NOT_IN_TABLE},        {0},
    };
    for (size_t i = 0; i < batch->count && cli_given.format == CLI_TABLE; i++) {
        cli_column_fit(&columns[0], batch->photos[i].input.path);
        cli_column_fit(&columns[2], batch->photos[i].input.name);
    }
    return cli_rows_open(columns);
}

static spf_status check_arguments(void)
{
    char name[SPF_NAME_SIZE];
    spf_status status = given_name ? spf_name_normalise(name, given_name) : SPF_OK;
    if (status != SPF_OK)
        return CLI_FAIL(status, "--name: %s", spf_last_error());
    return spf_method_check(NULL, cli_given.method);
}

/* `label` is the path without a camera's password. */
static spf_status add_input(spf_inputs *inputs, const char *path, const char *label,
                            const spf_find_options *find)
{
    if (!spf_is_video(path))
        return spf_inputs_add(inputs, path);
    if (!given_name)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "%s: say with --name whom the video shows", label);
    spf_faces picked = {0};
    spf_status status = cli_video_pick(&picked, path, *find);
    for (size_t i = 0; status == SPF_OK && i < picked.count; i++)
        status = spf_inputs_add_face(inputs, label, picked.items[i]);
    spf_faces_clear(&picked);
    return status;
}

static spf_status run(char **operands)
{
    CLI_TRY(check_arguments());
    g_auto(enrol_job)
        job = {.path = operands[0], .newcomers = g_array_new(false, false, sizeof(int64_t))};
    if (!is_yet_to_be_made(job.path))
        CLI_TRY(open_gallery(&job));

    spf_detector detector =
        job.info.photos > 0 ? job.info.detector : cli_method_detector(cli_given.method);
    spf_find_options find =
        cli_find_options(detector, cli_gallery_cropped(&job.info), SPF_FACE_DOMINANT);
    find.upright = true;
    job.batch = cli_batch_open(NULL);
    job.batch->inputs.options.name = given_name;
    for (char **path = operands + 1; *path; path++) {
        char label[SPF_VIDEO_LABEL_SIZE];
        spf_video_label(label, *path);
        spf_status status = add_input(&job.batch->inputs, *path, label, &find);
        if (status != SPF_OK)
            spf_inputs_add_failure(&job.batch->inputs, label, status);
    }
    CLI_TRY(cli_batch_join(job.batch));
    for (cli_photo *photo = job.batch->photos; photo < job.batch->photos + job.batch->count;
         photo++)
        if (photo->input.doubt && !photo->input.error)
            cli_photo_fail(photo, SPF_ERR_ARGUMENT, photo->input.doubt);
    job.rows = open_rows(job.batch);
    CLI_TRY(cli_batch_run(job.batch, &find, "Enrolling", enrol_run, &job));
    return summarise(&job);
}

static const cli_option options[] = {
    {"name", "NAME", "All the photos are of this person", CLI_TEXT, .target = &given_name},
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
    .details =
        "An INPUT is a photo or a flat folder, where each file's stem is the name; a folder "
        "with one subfolder for each person; or a CSV list with path,name columns. A photo "
        "must show one face, or one that is clearly the largest, and that face must not be "
        "too small, dark or blurred.\n"
        "With --name, an INPUT may also be a video or a camera, or - for a video on standard "
        "input. Up to five good, varied frames of its one person are enrolled.\n"
        "A photo is printed as enrolled once it is on disk. Enrolling it again adds "
        "nothing, so an interrupted command can be repeated. A gallery remembers --method "
        "and --cropped from its first enrolment.",
    .examples = "spectroface enroll people.db photos/\n"
                "spectroface enroll people.db IMG_0042.jpg --name \"Ann Lee\"\n"
                "spectroface enroll study.db faces.csv --cropped --method vote",
    .options = options,
    .least = 2,
    .most = CLI_MANY,
    .run = run,
};
