/* What the parts of an import share. */
#ifndef SPF_IO_IMPORT_JOB_H
#define SPF_IO_IMPORT_JOB_H

#include <glib.h>
#include <spectroface/import.h>

typedef struct spf_import_job {
    spf_gallery *gallery; /* NULL until options.create has been called */
    const spf_inputs *inputs;
    spf_import_options options;
    spf_import_totals totals;
    GHashTable *listed; /* the numbers of the people whom the inputs name */
    GHashTable *names;  /* those of the inputs, as written */
} spf_import_job;

/* Counts changes and hands them to the caller. */
static inline spf_status spf_import_report(spf_import_job *job, const spf_change *changes,
                                           size_t count)
{
    for (size_t i = 0; i < count; i++) {
        job->totals.outcomes[changes[i].outcome]++;
        job->totals.failed += changes[i].status != SPF_OK;
    }
    return job->options.report ? job->options.report(job->options.user, changes, count) : SPF_OK;
}

#endif
