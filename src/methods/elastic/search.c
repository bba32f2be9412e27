/* A search has two tiers. The compact codes of all photos pick a shortlist of people, in one pass
 * for the whole batch. Only those people's details are fetched and matched. */
#include "methods/elastic/search.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "methods/elastic/rate.h"

enum {
    BLOCK = 64,     /* codes that stay in the first-level cache while each query reads them */
    MOST_PHOTOS = 6 /* of one shortlisted person that are matched */
};

typedef struct search {
    const spf_elastic *method;
    const spf_roster *roster;
    uint8_t *scratch; /* for fetch */
} search;

static size_t photos_of(const spf_roster *roster, const spf_query *query, size_t person)
{
    uint32_t from = roster->first[person], to = roster->first[person + 1];
    bool skips = query->skip_from >= from && query->skip_to <= to;
    return to - from - (skips ? query->skip_to - query->skip_from : 0);
}

/* The option holds up to 100 people, and as many again are added for each tenfold. */
static size_t shortlist_length(const search *work)
{
    double people = (double)work->roster->people;
    return (size_t)(work->method->shortlist * fmax(1, log10(people) - 1));
}

/* Takes photos in the roster's order, and offers each person once, with their best. */
typedef struct chooser {
    spf_ranking ranking;
    spf_hit held;
    bool holding;
} chooser;

static void choose_flush(chooser *from)
{
    if (from->holding)
        spf_ranking_offer(&from->ranking, from->held);
    from->holding = false;
}

static void choose(chooser *among, spf_hit hit)
{
    if (among->holding && among->held.person != hit.person)
        choose_flush(among);
    if (!among->holding || hit.score > among->held.score)
        among->held = hit;
    among->holding = true;
}

/* Offers the likeness of a run of codes, either by person or each photo as if it were one. */
static void scan(chooser *list, const search *work, const spf_query *query, size_t from, size_t to,
                 bool by_person)
{
    const spf_elastic_probe *probe = query->probe;
    int32_t dots[BLOCK];
    for (; from < to; from += BLOCK) {
        size_t count = SPF_MIN((size_t)BLOCK, to - from);
        work->method->describer.bank.kernels->dots(dots, work->roster->codes + from * SPF_CODE_SIZE,
                                                   count, probe->code, SPF_CODE_SIZE);
        bool full = list->ranking.count == list->ranking.capacity;
        int32_t least = full ? (int32_t)list->ranking.hits[0].score : INT32_MIN;
        int above = 0; /* counted first, which vectorises: most blocks have none */
        for (size_t i = 0; i < count; i++)
            above += dots[i] > least;
        for (size_t i = 0; above > 0 && i < count; i++) {
            uint32_t photo = (uint32_t)(from + i);
            if (dots[i] > least && !spf_query_skips(query, photo))
                choose(list, (spf_hit){by_person ? work->roster->person[photo] : photo, photo,
                                       (float)dots[i]}); /* below 2^24, so exact */
        }
    }
}

/* The matching of one query: photos wait in a queue, so that they are fetched together. */
typedef struct matching {
    const search *work;
    spf_query *query;
    uint32_t queue[SPF_FETCH_BATCH];
    size_t queued;
    bool holding; /* the best photo so far of the person being matched */
    uint32_t held_photo;
    spf_likeness held;
    spf_standing standing;
} matching;

static void finish_person(matching *job)
{
    const spf_roster *roster = job->work->roster;
    uint32_t person = roster->person[job->held_photo];
    spf_likeness likeness = spf_likeness_among(job->held, photos_of(roster, job->query, person));
    spf_ranking_offer(&job->query->ranking, (spf_hit){person, job->held_photo, likeness.score});
    spf_standing_offer(&job->standing, likeness);
    job->holding = false;
}

static spf_status match_queue(matching *job)
{
    const spf_roster *roster = job->work->roster;
    const spf_elastic_probe *probe = job->query->probe;
    const void *details[SPF_FETCH_BATCH];
    SPF_TRY(roster->fetch(details, job->work->scratch, roster, job->queue, job->queued));
    for (size_t i = 0; i < job->queued; i++) {
        const spf_elastic_detail *detail = details[i];
        float fit = spf_elastic_fit(NULL, &job->work->method->describer, probe, detail);
        spf_likeness likeness =
            spf_likeness_of(fit, &probe->traits, &detail->traits, &spf_elastic_calibrated);
        if (job->holding && roster->person[job->held_photo] != roster->person[job->queue[i]])
            finish_person(job);
        if (!job->holding || likeness.score > job->held.score) {
            job->held = likeness;
            job->held_photo = job->queue[i];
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

/* Matches the person's photos, or of more than `most` those with the likest codes. */
static spf_status match_person(matching *job, size_t person, size_t most)
{
    uint32_t from = job->work->roster->first[person], to = job->work->roster->first[person + 1];
    if (to - from <= most) {
        for (uint32_t photo = from; photo < to; photo++)
            if (!spf_query_skips(job->query, photo))
                SPF_TRY(match_photo(job, photo));
        return SPF_OK;
    }
    spf_hit hits[MOST_PHOTOS];
    chooser photos = {.ranking = {hits, 0, MOST_PHOTOS}};
    scan(&photos, job->work, job->query, from, to, false);
    choose_flush(&photos);
    for (size_t i = 0; i < photos.ranking.count; i++)
        SPF_TRY(match_photo(job, hits[i].photo));
    return SPF_OK;
}

/* With no shortlist, everybody is matched. */
static spf_status match_query(const search *work, spf_query *query, const spf_ranking *shortlist)
{
    matching job = {.work = work, .query = query, .standing = spf_standing_empty()};
    for (size_t i = 0; i < (shortlist ? shortlist->count : work->roster->people); i++)
        SPF_TRY(shortlist ? match_person(&job, shortlist->hits[i].person, MOST_PHOTOS)
                          : match_person(&job, i, SIZE_MAX));
    SPF_TRY(match_queue(&job));
    finish_person(&job);
    query->stranger_rate = spf_standing_rate(&job.standing, &spf_elastic_calibrated);
    query->contested = spf_standing_contested(&job.standing, &spf_elastic_calibrated);
    return SPF_OK;
}

static spf_status run(const search *work, spf_query *queries, size_t count, spf_hit *hits,
                      size_t length)
{
    chooser lists[SPF_QUERY_BATCH];
    for (size_t i = 0; i < count; i++)
        lists[i] = (chooser){.ranking = {hits + i * length, 0, queries[i].exhaustive ? 0 : length}};
    size_t photos = work->roster->photos;
    for (size_t from = 0; from < photos; from += BLOCK)
        for (size_t i = 0; i < count; i++)
            if (lists[i].ranking.capacity)
                scan(&lists[i], work, &queries[i], from, SPF_MIN(from + BLOCK, photos), true);
    for (size_t i = 0; i < count; i++) {
        choose_flush(&lists[i]);
        SPF_TRY(
            match_query(work, &queries[i], lists[i].ranking.capacity ? &lists[i].ranking : NULL));
    }
    return SPF_OK;
}

spf_status spf_elastic_search(spf_query *queries, size_t count, const spf_method *method,
                              const spf_roster *roster)
{
    search work = {method->state, roster, spf_alloc(SPF_FETCH_BATCH, method->detail_size)};
    size_t length = SPF_MIN(shortlist_length(&work), roster->people);
    spf_hit *hits = spf_alloc(count * length, sizeof *hits);
    spf_status status =
        work.scratch && hits ? run(&work, queries, count, hits, length) : SPF_FAIL_MEMORY();
    free(hits);
    free(work.scratch);
    return status;
}
