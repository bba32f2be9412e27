/* Photos are read in runs: all threads decode and detect, then the command deals with the run, in
 * library calls that use the same threads. */
#include "common/batch.h"

#include "common/command.h"
#include "common/console.h"
#include "common/files.h"

enum { RUN_FACES = 1024 };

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

void cli_photo_load(cli_photo *photo, const spf_find_options *find)
{
    spf_loaded_fill(photo, 1, 1, find, NULL);
}

static void clear_photos(cli_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++)
        spf_loaded_clear(&batch->photos[i]);
    g_clear_pointer(&batch->photos, g_free);
    g_clear_pointer(&batch->samples, g_free);
    g_clear_pointer(&batch->sample_paths, g_free);
}

/* Starts afresh, with a photo for each input. */
static void list_photos(cli_batch *batch)
{
    clear_photos(batch);
    batch->count = batch->inputs.count;
    batch->photos = g_new0(cli_photo, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        batch->photos[i].input = batch->inputs.items[i];
        cli_protect(batch->photos[i].input.path);
        cli_protect(batch->photos[i].input.mask);
    }
}

static spf_status open_batch(cli_batch **out, char *const *inputs, bool keep_failures)
{
    cli_batch *batch = *out = g_new0(cli_batch, 1);
    batch->run_faces = RUN_FACES;
    for (char *const *path = inputs; path && *path; path++) {
        cli_protect(*path);
        spf_status status = spf_inputs_add(&batch->inputs, *path);
        if (status != SPF_OK)
            CLI_TRY(keep_failures ? spf_inputs_add_failure(&batch->inputs, *path, status) : status);
    }
    list_photos(batch);
    return SPF_OK;
}

cli_batch *cli_batch_open(char *const *inputs)
{
    cli_batch *batch;
    open_batch(&batch, inputs, true);
    return batch;
}

spf_status cli_batch_open_whole(cli_batch **out, char *const *inputs)
{
    return open_batch(out, inputs, false);
}

void cli_batch_free(cli_batch *batch)
{
    if (!batch)
        return;
    clear_photos(batch);
    spf_inputs_clear(&batch->inputs);
    g_free(batch);
}

spf_detector cli_method_detector(const char *spec)
{
    spf_method_info method;
    return spf_method_check(&method, spec) == SPF_OK ? method.detector : SPF_DETECTOR_CASCADE;
}

spf_find_options cli_find_options(spf_detector detector, bool cropped, spf_face_choice usual)
{
    static const spf_face_choice choices[] = {[CLI_FACE_LARGEST] = SPF_FACE_LARGEST,
                                              [CLI_FACE_CENTER] = SPF_FACE_CENTER,
                                              [CLI_FACE_ALL] = SPF_FACE_ALL};
    spf_find_options find = spf_find_defaults();
    find.detector = detector;
    find.cropped = cropped;
    find.choice = cli_given.face == CLI_FACE_USUAL ? usual : choices[cli_given.face];
    find.min_size = (int)cli_given.min_size;
    find.isa = (spf_isa)cli_given.isa;
    return find;
}

/* Loads a run from photo `first` on, and gives its length. */
static spf_status load_run(size_t *count, cli_batch *batch, size_t first,
                           const spf_find_options *find)
{
    CLI_TRY(cli_may_continue());
    cli_progress(first);
    spf_runtime runtime = cli_runtime();
    *count = spf_loaded_fill(batch->photos + first, batch->count - first, batch->run_faces, find,
                             &runtime);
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
            spf_loaded_clear(&batch->photos[i]);
    }
    cli_progress_start(NULL, 0);
    return SPF_OK;
}

spf_status cli_batch_join(cli_batch *batch)
{
    if (batch->joined)
        return SPF_OK;
    CLI_TRY(spf_inputs_join(&batch->inputs));
    batch->joined = true;
    list_photos(batch);
    return SPF_OK;
}

static void need_names(cli_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        cli_photo *photo = &batch->photos[i];
        char spelling[SPF_NAME_SIZE];
        if (spf_name_normalise(spelling, photo->input.name) == SPF_OK)
            continue;
        spf_loaded_fail(photo, SPF_ERR_ARGUMENT,
                        photo->input.doubt ? photo->input.doubt : spf_last_error());
        photo->input.name = "";
    }
}

spf_status cli_batch_samples(spf_samples *out, cli_batch *batch, const spf_find_options *find,
                             bool named)
{
    if (named) {
        CLI_TRY(cli_batch_join(batch));
        need_names(batch);
    }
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
            photo->input.name, .face = photo->faces.count ? photo->faces.items[0] : NULL,
            .id = photo->input.id};
    }
    return SPF_OK;
}
