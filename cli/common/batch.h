/* The photos that a command was given, and the finding of their faces on all cores. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "common/base.h"

typedef spf_loaded cli_photo;

typedef struct cli_batch {
    cli_photo *photos;
    size_t count;
    size_t run_faces; /* a run ends once it has this many faces; a command may lower it */
    spf_inputs inputs;
    bool joined;
    spf_sample *samples;       /* see cli_batch_samples() */
    const char **sample_paths; /* of each of those */
} cli_batch;

/* Lists the photos of INPUT arguments, which end with NULL, and protects them from being
 * overwritten. An INPUT that cannot be listed stays in its place, as a photo that has failed. */
cli_batch *cli_batch_open(char *const *inputs);

/* The same for measurements, where a mistyped INPUT would leave figures that mean something else:
 * it is a failure. *out needs releasing even then. */
spf_status cli_batch_open_whole(cli_batch **out, char *const *inputs);

void cli_batch_free(cli_batch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cli_batch, cli_batch_free)

/* Settles the photos' names and ids with spf_inputs_join(), the first time that it is called. */
spf_status cli_batch_join(cli_batch *batch);

/* The detector that suits a method. NULL is the default method. */
spf_detector cli_method_detector(const char *spec);

/* From --face, --min-size and --isa. `usual` is the choice without --face. */
spf_find_options cli_find_options(spf_detector detector, bool cropped, spf_face_choice usual);

/* Receives the next run of photos, and reports those that failed. Their faces are then released.
 * Where a run ends depends on timing, so the output must not. */
typedef spf_status cli_run_fn(void *user, cli_photo *photos, size_t count);

/* Finds the faces and hands them over in input order, with a progress bar, in bounded memory. */
spf_status cli_batch_run(cli_batch *batch, const spf_find_options *find, const char *label,
                         cli_run_fn *receive, void *user);

/* Finds and keeps one face for each photo, and reports the photos that fail. With `named`, the
 * inputs are joined, and one that cannot be read stays as a sample without a face; otherwise it is
 * left out. The samples last as long as the batch. */
spf_status cli_batch_samples(spf_samples *out, cli_batch *batch, const spf_find_options *find,
                             bool named);

/* Finds the faces in photo->input, unless it has failed. May run on many threads. */
void cli_photo_load(cli_photo *photo, const spf_find_options *find);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_photo, spf_loaded_clear)

/* Calls `task` for each index below `count`, on the threads that --threads allows. */
void cli_for_each(size_t count, void (*task)(void *context, size_t index), void *context);

#endif
