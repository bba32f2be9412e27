/* A recogniser's search has two tiers. The codes of all photos pick a shortlist of people, in one
 * pass for the whole batch. Only those people's photos are then matched, and the best two decide.
 */
#include "search/search.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "search/rate.h"

enum { MOST_PHOTOS = 6 }; /* of one shortlisted person that are matched */

typedef struct search {
    const spf_method *method;
    const spf_roster *roster;
    uint8_t *scratch; /* for fetch */
} search;

/* The method's length holds up to 100 people, and as many again are added for each tenfold. */
static size_t shortlist_length(const search *work)
{
    size_t people = work->roster->people - work->roster->removed_count;
    double length = (double)work->method->shortlist * fmax(1, log10((double)people) - 1);
    return SPF_MIN((size_t)length, people);
}

/* Takes photos in the roster's order, and offers each person once, with their best. */
typedef struct shortlist {
    spf_ranking ranking;
    spf_hit held;
    bool holding;
} shortlist;

static void shortlist_flush(shortlist *list)
{
    if (list->holding)
        spf_ranking_offer(&list->ranking, list->held);
    list->holding = false;
}

static void shortlist_offer(shortlist *list, spf_hit hit)
{
    if (list->holding && list->held.person != hit.person)
        shortlist_flush(list);
    if (!list->holding || hit.score > list->held.score)
        list->held = hit;
    list->holding = true;
}

/* Offers the similarity of a run of codes, either by person or each photo as if it were one. */
static void scan(shortlist *list, const search *work, const spf_query *query, size_t from,
                 size_t to, bool by_person)
{
    const spf_method *method = work->method;
    const spf_roster *roster = work->roster;
    _Alignas(SPF_ALIGN) int32_t similarity[SPF_SCAN_BATCH];
    for (; from < to; from += SPF_SCAN_BATCH) {
        size_t count = SPF_MIN((size_t)SPF_SCAN_BATCH, to - from);
        method->class->scan(similarity, method, query->probe,
                            roster->codes + from * method->code_size, count);
        bool full = list->ranking.count == list->ranking.capacity;
        int32_t least = full ? (int32_t)list->ranking.hits[0].score : INT32_MIN;
        int kept = 0; /* counted first, which vectorises: most runs have none */
        for (size_t i = 0; i < count; i++)
            kept += similarity[i] >= least;
        for (size_t i = 0; kept > 0 && i < count; i++) {
            uint32_t photo = (uint32_t)(from + i);
            if (similarity[i] >= least && !spf_query_skips(query, roster, photo))
                shortlist_offer(list, (spf_hit){by_person ? roster->person[photo] : photo, photo,
                                                (float)similarity[i]});
        }
    }
}

/* The matching of one query: photos wait in a queue, so that their details are fetched together. */
typedef struct matching {
    const search *work;
    spf_query *query;
    uint32_t queue[SPF_FETCH_BATCH];
    size_t queued;
    bool holding; /* the best photo so far of the person being matched */
    uint32_t held_photo;
    spf_pair_score held;
    spf_top_two top;
} matching;

static size_t photos_of(const spf_roster *roster, const spf_query *query, size_t person)
{
    uint32_t from = roster->first[person], to = roster->first[person + 1];
    bool skips = query->skip_from >= from && query->skip_to <= to;
    return to - from - (skips ? query->skip_to - query->skip_from : 0);
}

static void finish_person(matching *job)
{
    const spf_roster *roster = job->work->roster;
    const spf_rate_table *table = job->work->method->calibration;
    uint32_t person = roster->person[job->held_photo];
    spf_pair_score best =
        table ? spf_score_of_person(job->held, photos_of(roster, job->query, person), table)
              : job->held;
    spf_ranking_offer(&job->query->ranking, (spf_hit){person, job->held_photo, best.score});
    spf_top_two_offer(&job->top, best);
    job->holding = false;
}

/* A photo that has been removed since the search began is dropped from the queue. */
static spf_status fetch_queue(const void **details, matching *job)
{
    const spf_roster *roster = job->work->roster;
    uint8_t *scratch = job->work->scratch;
    spf_status status = roster->fetch(details, scratch, roster, job->queue, job->queued);
    if (status != SPF_ERR_NOT_FOUND)
        return status;
    size_t kept = 0, size = job->work->method->detail_size;
    for (size_t i = 0; i < job->queued; i++) {
        status = roster->fetch(&details[kept], scratch + kept * size, roster, &job->queue[i], 1);
        if (status == SPF_OK)
            job->queue[kept++] = job->queue[i];
        else if (status != SPF_ERR_NOT_FOUND)
            return status;
    }
    job->queued = kept;
    return kept > 0 || job->holding ? SPF_OK : status;
}

static spf_status match_queue(matching *job)
{
    const spf_method *method = job->work->method;
    const spf_roster *roster = job->work->roster;
    const void *details[SPF_FETCH_BATCH] = {0};
    if (method->detail_size)
        SPF_TRY(fetch_queue(details, job));
    for (size_t i = 0; i < job->queued; i++) {
        uint32_t photo = job->queue[i];
        spf_pair_score pair = method->class->match(
            method, job->query->probe, roster->codes + photo * method->code_size, details[i]);
        if (job->holding && roster->person[job->held_photo] != roster->person[photo])
            finish_person(job);
        if (!job->holding || pair.score > job->held.score) {
            job->held = pair;
            job->held_photo = photo;
        }
        job->holding = true;
    }
    job->queued = 0;
    return SPF_OK;
}

static spf_status match_photo(matching *job, uint32_t photo)
{
    if (job->queued == SPF_FETCH_BATCH)
        SPF_TRY(match_queue(job));
    job->queue[job->queued++] = photo;
    return SPF_OK;
}

/* Matches the person's photos, or of more than `most` those with the most similar codes. */
static spf_status match_person(matching *job, size_t person, size_t most)
{
    const spf_roster *roster = job->work->roster;
    uint32_t from = roster->first[person], to = roster->first[person + 1];
    if (to - from <= most) {
        for (uint32_t photo = from; photo < to; photo++)
            if (!spf_query_skips(job->query, roster, photo))
                SPF_TRY(match_photo(job, photo));
        return SPF_OK;
    }
    spf_hit hits[MOST_PHOTOS];
    shortlist photos = {.ranking = {.hits = hits, .capacity = MOST_PHOTOS}};
    scan(&photos, job->work, job->query, from, to, false);
    shortlist_flush(&photos);
    for (size_t i = 0; i < photos.ranking.count; i++)
        SPF_TRY(match_photo(job, hits[i].photo));
    return SPF_OK;
}

/* With `chosen` NULL, everybody is matched. */
static spf_status match_query(const search *work, spf_query *query, const spf_ranking *chosen)
{
    matching job = {.work = work, .query = query, .top = spf_top_two_empty()};
    job.top.people = work->roster->people - work->roster->removed_count;
    for (size_t i = 0; i < (chosen ? chosen->count : work->roster->people); i++)
        SPF_TRY(chosen ? match_person(&job, chosen->hits[i].person, MOST_PHOTOS)
                       : match_person(&job, i, SIZE_MAX));
    SPF_TRY(match_queue(&job));
    if (job.holding)
        finish_person(&job);
    const spf_rate_table *table = work->method->calibration;
    query->best = job.top.best;
    query->rival = job.top.rival;
    if (table) {
        query->stranger_rate = spf_top_two_rate(&job.top, table);
        query->contested = spf_top_two_contested(&job.top, table);
    }
    return SPF_OK;
}

static spf_status scan_and_match(const search *work, spf_query *queries, size_t count,
                                 spf_hit *hits, size_t length)
{
    shortlist lists[SPF_QUERY_BATCH];
    for (size_t i = 0; i < count; i++)
        lists[i] = (shortlist){.ranking = {.hits = hits + i * length,
                                           .capacity = queries[i].exhaustive ? 0 : length,
                                           .numbers = work->roster->numbers}};
    size_t photos = work->roster->photos;
    for (size_t from = 0; from < photos; from += SPF_SCAN_BATCH)
        for (size_t i = 0; i < count; i++)
            if (lists[i].ranking.capacity)
                scan(&lists[i], work, &queries[i], from, SPF_MIN(from + SPF_SCAN_BATCH, photos),
                     true);
    for (size_t i = 0; i < count; i++) {
        shortlist_flush(&lists[i]);
        SPF_TRY(
            match_query(work, &queries[i], lists[i].ranking.capacity ? &lists[i].ranking : NULL));
    }
    return SPF_OK;
}

static spf_status search_in_tiers(spf_query *queries, size_t count, const spf_method *method,
                                  const spf_roster *roster)
{
    search work = {method, roster, spf_alloc(SPF_FETCH_BATCH, method->detail_size)};
    size_t length = shortlist_length(&work);
    spf_hit *hits = spf_alloc(count * length, sizeof *hits);
    spf_status status = work.scratch && hits ? scan_and_match(&work, queries, count, hits, length)
                                             : SPF_FAIL_MEMORY();
    free(hits);
    free(work.scratch);
    return status;
}

spf_status spf_method_search(spf_query *queries, size_t count, const spf_method *method,
                             const spf_roster *roster)
{
    for (spf_query *query = queries; query < queries + count; query++) {
        query->ranking.count = 0;
        query->ranking.numbers = roster->numbers;
        query->stranger_rate = 1;
        query->contested = false;
        query->best = query->rival = (spf_pair_score){0};
    }
    if (roster->people > roster->removed_count)
        SPF_TRY(method->class->search ? method->class->search(queries, count, method, roster)
                                      : search_in_tiers(queries, count, method, roster));
    for (size_t i = 0; i < count; i++)
        spf_ranking_sort(&queries[i].ranking);
    return SPF_OK;
}
