/* A thread takes a group of faces at a time, which then share one pass over the codes. */
#include "search/batch.h"

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"
#include "search/search.h"

/* Groups for each thread between two reports of progress. */
enum { GROUPS_A_ROUND = 8 };

typedef struct round {
    const spf_batch *batch;
    const spf_method *method;
    const spf_roster *roster;
    size_t start, end, group_size;
} search_round;

static spf_status prepare(spf_query *query, void *probe, const search_round *round, size_t index)
{
    spf_face *face = NULL;
    SPF_TRY(round->batch->ask(&face, query, round->batch->context, index));
    bool unfitted = round->method->class->fit && round->roster->people == 0;
    spf_status status = face && !unfitted ? spf_method_prepare(probe, round->method, face) : SPF_OK;
    spf_face_free(face);
    return status;
}

static spf_status search_group(void *context, size_t group)
{
    const search_round *round = context;
    size_t start = round->start + group * round->group_size;
    size_t count = SPF_MIN(round->group_size, round->end - start);
    size_t top = SPF_MAX(SPF_MIN(round->batch->top, round->roster->people), 1);
    size_t probe_size = round->method->probe_size, each = probe_size + round->method->extra_size;
    uint8_t *probes = spf_alloc(count, each);
    spf_hit *hits = spf_alloc(count * top, sizeof *hits);
    spf_query queries[SPF_QUERY_BATCH];

    spf_status status = probes && hits ? SPF_OK : SPF_FAIL_MEMORY();
    for (size_t i = 0; i < count && status == SPF_OK; i++) {
        uint8_t *probe = probes + i * each;
        queries[i] = (spf_query){.probe = probe,
                                 .ranking = {hits + i * top, .capacity = top},
                                 .extra = probe + probe_size};
        status = prepare(&queries[i], probe, round, start + i);
    }
    if (status == SPF_OK)
        status = spf_method_search(queries, count, round->method, round->roster);
    for (size_t i = 0; i < count && status == SPF_OK; i++)
        status = round->batch->tell(round->batch->context, start + i, &queries[i]);
    free(hits);
    free(probes);
    return status;
}

spf_status spf_batch_run(const spf_batch *batch, const spf_method *method, const spf_roster *roster,
                         const spf_runtime *runtime)
{
    size_t threads = spf_parallel_width(runtime);
    search_round round = {.batch = batch, .method = method, .roster = roster};
    for (; round.start < batch->count; round.start = round.end) {
        size_t count =
            SPF_MIN(batch->count - round.start, threads * GROUPS_A_ROUND * SPF_QUERY_BATCH);
        round.end = round.start + count;
        /* Every thread gets the same number of groups. */
        size_t groups = spf_round_up(spf_divide_up(count, SPF_QUERY_BATCH), threads);
        round.group_size = spf_divide_up(count, groups);
        SPF_TRY(spf_parallel_for(runtime, spf_divide_up(count, round.group_size), search_group,
                                 &round));
        SPF_TRY(spf_progress(runtime, round.end, batch->count));
    }
    return SPF_OK;
}
