/* Bringing a gallery in line with rosters, folders and photos. It is in spectroface_io.
 *
 *     spf_inputs inputs = {0};
 *     spf_inputs_add(&inputs, "staff.csv");
 *     spf_inputs_add(&inputs, "photos");
 *     spf_inputs_join(&inputs);
 *     spf_import(&totals, gallery, &inputs, &options);
 *
 * For a preview, call it first with `dry_run`. */
#ifndef SPECTROFACE_IMPORT_H
#define SPECTROFACE_IMPORT_H

#include <spectroface/gallery.h>
#include <spectroface/io.h>

typedef enum spf_outcome {
    SPF_OUTCOME_ENROLLED,
    SPF_OUTCOME_UNCHANGED,
    SPF_OUTCOME_RENAMED, /* the id was known under another name; any new photo is enrolled too */
    SPF_OUTCOME_REMOVED,
    SPF_OUTCOME_REFUSED, /* several faces, a poor one, or somebody else's */
    SPF_OUTCOME_NO_FACE,
    SPF_OUTCOME_ERROR,
    SPF_OUTCOME_COUNT
} spf_outcome;

/* "enrolled", "unchanged", "renamed", "removed", "refused", "no_face" or "error"; else NULL. */
SPF_API const char *spf_outcome_name(spf_outcome outcome);

/* What became of one input, or of somebody who is no longer listed. Texts may be NULL. */
typedef struct spf_change {
    spf_outcome outcome;
    const spf_input *input; /* NULL for a removal */
    const char *name, *id;
    const char *old_name;  /* before a rename */
    int64_t person, photo; /* their numbers; 0 for none, as for what a dry run would add */
    spf_status status;     /* SPF_OK unless the input failed */
    const char *error;     /* why the input failed; starts with its path */
    const char *warning;   /* something to check about a photo that was enrolled */
} spf_change;

typedef struct spf_import_options {
    spf_find_options find; /* default: the dominant face, turned upright. The detector is always
                              the one that suits the gallery's method. */
    bool dry_run;          /* report every change and make none; default false */
    bool sync;             /* also remove who is not listed, if no input failed; default false */
    bool allow_lookalikes; /* as in spf_enrolment; default false */
    spf_runtime runtime;   /* its progress counts inputs */

    /* The callbacks may be NULL, and run on the calling thread. */
    /* Receives changes in the inputs' order, on loan, once they are on disk. */
    spf_status (*report)(void *user, const spf_change *changes, size_t count);
    /* May `sync` remove this many people? Asked if they are more than half of the gallery, or
     * more than two and a tenth, or if a list may stop within a line. Without the callback the
     * answer is no. */
    bool (*confirm)(void *user, size_t removals, size_t people);
    /* For a NULL gallery: opens one, which stays the caller's, once a face is good enough. */
    spf_status (*create)(spf_gallery **out, void *user);
    void *user;

    const char *method; /* that a gallery with no photos is opened with; NULL for its own */
} spf_import_options;

SPF_API spf_import_options spf_import_defaults(void);

typedef struct spf_import_totals {
    size_t outcomes[SPF_OUTCOME_COUNT];
    size_t failed; /* refused, with no face, or in error */
    size_t spared; /* not listed, yet kept: an input failed, or `confirm` said no */
} spf_import_totals;

/* Enrols inputs that were joined, or whose `items` and `count` the caller has set alone. A known id
 * with a new name is a rename. An input that fails does not stop the others, and a call that was
 * interrupted can be repeated. SPF_ERR_ARGUMENT, with nothing changed: the faces show that the
 * files' names were misread. */
SPF_API spf_status spf_import(spf_import_totals *out, spf_gallery *gallery,
                              const spf_inputs *inputs, const spf_import_options *options);

#endif
