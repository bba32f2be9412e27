/* Photos are read in runs: all threads decode and detect, then the command deals with the run, in
 * library calls that use the same threads. */
#include "common/batch.h"

#include <stdatomic.h>

#include "common/command.h"
#include "common/console.h"
#include "common/files.h"

/* A run is long enough to share a commit or a pass over the gallery, and short enough that results,
 * progress and Ctrl-C feel prompt. */
enum { RUN_PHOTOS = 1024, RUN_FACES = 1024, RUN_MICROSECONDS = 500000 };

typedef struct run {
    cli_photo *photos;
    const spf_find_options *find;
    size_t most_faces;
    gint64 deadline;
    atomic_size_t taken, faces;
} run;

typedef struct work {
    void (*task)(void *context, size_t index);
    void *context;
} work;

static spf_status run_task(void *context, size_t index)
{
    const work *job = context;
    job->task(job->context, index);
    return SPF_OK;
}

void cli_for_each(size_t count, void (*task)(void *context, size_t index), void *context)
{
    spf_runtime runtime = cli_runtime();
    spf_parallel_for(&runtime, count, run_task, &(work){task, context});
}

void cli_photo_fail(cli_photo *photo, spf_status status, const char *reason)
{
    const char *path = photo->input.path;
    bool names_file = g_str_has_prefix(reason, path) && reason[strlen(path)] == ':';
    g_free(photo->error);
    photo->error = names_file ? g_strdup(reason) : g_strconcat(path, ": ", reason, NULL);
    photo->status = status;
}

void cli_photo_load(cli_photo *photo, const spf_find_options *find)
{
    if (photo->status != SPF_OK || photo->faces.count > 0)
        return;
    spf_status status = spf_faces_load(&photo->faces, photo->input.path, photo->input.mask, find);
    if (status == SPF_ERR_FACE)
        spf_error_set("%s; choose one with --face largest or --face center", spf_last_error());
    if (status != SPF_OK)
        cli_photo_fail(photo, status, spf_last_error());
}

void cli_photo_clear(cli_photo *photo)
{
    spf_faces_clear(&photo->faces);
    g_clear_pointer(&photo->error, g_free);
}

/* Whether the photo is the INPUT itself, or lies directly in it. */
static bool is_at_top(const char *path, const char *input)
{
    if (!g_str_has_prefix(path, input))
        return false;
    const char *rest = path + strlen(input);
    return !strchr(rest + strspn(rest, "/"), '/');
}

cli_batch *cli_batch_open(char *const *inputs)
{
    cli_batch *batch = g_new0(cli_batch, 1);
    GArray *photos = g_array_new(false, false, sizeof(cli_photo));
    for (char *const *path = inputs; path && *path; path++) {
        cli_protect(*path);
        size_t first = batch->inputs.count;
        spf_status status = spf_inputs_add(&batch->inputs, *path);
        if (status != SPF_OK) {
            cli_photo failed = {.input = {.path = *path, .name = ""}};
            cli_photo_fail(&failed, status, spf_last_error());
            g_array_append_val(photos, failed);
        }
        for (size_t i = first; i < batch->inputs.count; i++) {
            cli_photo photo = {.input = batch->inputs.items[i]};
            photo.named_by_stem = is_at_top(photo.input.path, *path);
            cli_protect(photo.input.path);
            cli_protect(photo.input.mask);
            g_array_append_val(photos, photo);
        }
    }
    batch->count = photos->len;
    batch->photos = (cli_photo *)g_array_free(photos, false);
    batch->run_faces = RUN_FACES;
    return batch;
}

spf_status cli_batch_open_whole(cli_batch **out, char *const *inputs)
{
    const cli_batch *batch = *out = cli_batch_open(inputs);
    for (size_t i = 0; i < batch->count; i++)
        if (batch->photos[i].error)
            return CLI_FAIL(batch->photos[i].status, "%s", batch->photos[i].error);
    return SPF_OK;
}

void cli_batch_free(cli_batch *batch)
{
    if (!batch)
        return;
    for (size_t i = 0; i < batch->count; i++)
        cli_photo_clear(&batch->photos[i]);
    spf_inputs_clear(&batch->inputs);
    g_free(batch->photos);
    g_free(batch->samples);
    g_free(batch->sample_paths);
    g_free(batch);
}

spf_find_options cli_find_options(bool cropped, spf_face_choice usual)
{
    static const spf_face_choice choices[] = {[CLI_FACE_LARGEST] = SPF_FACE_LARGEST,
                                              [CLI_FACE_CENTER] = SPF_FACE_CENTER,
                                              [CLI_FACE_ALL] = SPF_FACE_ALL};
    spf_find_options find = spf_find_defaults();
    find.cropped = cropped;
    find.choice = cli_given.face == CLI_FACE_USUAL ? usual : choices[cli_given.face];
    find.min_size = (int)cli_given.min_size;
    find.isa = (spf_isa)cli_given.isa;
    return find;
}

/* Takes the next photo rather than the index, so that those taken have no gaps. */
static spf_status load_next(void *context, size_t index)
{
    (void)index;
    run *run = context;
    bool full = run->faces >= run->most_faces || g_get_monotonic_time() > run->deadline;
    if (cli_interrupted() || (full && run->taken > 0))
        return SPF_OK;
    cli_photo *photo = &run->photos[run->taken++];
    cli_photo_load(photo, run->find);
    run->faces += photo->faces.count;
    return SPF_OK;
}

/* Loads a run from photo `first` on, and gives its length. */
static spf_status load_run(size_t *count, cli_batch *batch, size_t first,
                           const spf_find_options *find)
{
    CLI_TRY(cli_may_continue());
    cli_progress(first);
    run run = {.photos = batch->photos + first,
               .find = find,
               .most_faces = batch->run_faces,
               .deadline = g_get_monotonic_time() + RUN_MICROSECONDS};
    spf_runtime runtime = cli_runtime();
    CLI_TRY(spf_parallel_for(&runtime, MIN(batch->count - first, RUN_PHOTOS), load_next, &run));
    *count = run.taken;
    return cli_may_continue();
}

spf_status cli_batch_run(cli_batch *batch, const spf_find_options *find, const char *label,
                         cli_run_fn *receive, void *user)
{
    cli_progress_start(label, batch->count);
    for (size_t first = 0, count; first < batch->count; first += count) {
        CLI_TRY(load_run(&count, batch, first, find));
        CLI_TRY(receive(user, batch->photos + first, count));
        for (size_t i = first; i < first + count; i++)
            cli_photo_clear(&batch->photos[i]);
    }
    cli_progress_start(NULL, 0);
    return SPF_OK;
}

spf_status cli_batch_samples(spf_samples *out, cli_batch *batch, const spf_find_options *find,
                             bool named)
{
    if (named)
        cli_batch_need_names(batch, NULL);
    cli_progress_start("Reading", batch->count);
    for (size_t first = 0, count; first < batch->count; first += count)
        CLI_TRY(load_run(&count, batch, first, find));
    cli_progress_start(NULL, 0);

    batch->samples = g_new(spf_sample, batch->count);
    batch->sample_paths = g_new(const char *, batch->count);
    *out = (spf_samples){batch->samples, 0};
    for (size_t i = 0; i < batch->count; i++) {
        const cli_photo *photo = &batch->photos[i];
        if (photo->error)
            cli_error("%s", photo->error);
        if (named ? !photo->input.name[0] : photo->error != NULL)
            continue;
        batch->sample_paths[out->count] = photo->input.path;
        batch->samples[out->count++] = (spf_sample){
            photo->input.name, .face = photo->faces.count ? photo->faces.items[0] : NULL};
    }
    return SPF_OK;
}
