/* Searching one roster for many faces, on all threads. */
#ifndef SPF_SEARCH_BATCH_H
#define SPF_SEARCH_BATCH_H

#include "methods/method.h"

/* The callbacks run on any thread, once for each index. */
typedef struct spf_batch {
    size_t count;
    size_t top; /* hits to keep */
    /* Gives a face, which the batch frees, or else writes the query's probe itself. It may set the
     * query's skip and exhaustive fields. */
    spf_status (*ask)(spf_face **face, spf_query *query, void *context, size_t index);
    spf_status (*tell)(void *context, size_t index, const spf_query *query);
    void *context;
} spf_batch;

spf_status spf_batch_run(const spf_batch *batch, const spf_method *method, const spf_roster *roster,
                         const spf_runtime *runtime);

#endif
