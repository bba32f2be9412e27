/* Fitting a site's correction (search/decision.c). Every photo plays a stranger, by being searched
 * for with its own person left out. A photo of somebody who has another one enrolled also plays a
 * member, which shows what the new threshold costs. */
#include <spectroface/eval.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "gallery/snapshot.h"
#include "search/batch.h"

enum {
    FEWEST_STRANGERS = 10,
    FEWEST_PEOPLE_TO_LOOSEN = 20, /* one person's photos are not independent trials */
    MOST_ENROLLED_PHOTOS = 10000
};

/* A threshold this much stricter would refuse nearly everybody. */
static const double strictest_factor = 1000;

#define NONE UINT32_MAX

typedef struct trial {
    const spf_sample *sample; /* or NULL for an enrolled photo */
    uint32_t photo, person;   /* or NONE */
    bool member;
    spf_hit best;
    double rate; /* as shipped; 1 if it could never give the name that it is counted for */
} trial;

typedef struct fitting {
    spf_calibration *out;
    spf_samples samples;
    double false_match;
    char method[SPF_SPEC_SIZE];
    uint64_t stamp;

    const spf_snapshot *snapshot;
    trial *trials;
    size_t count;
} fitting;

static spf_status ask(spf_face **face, spf_query *query, void *context, size_t index)
{
    const fitting *job = context;
    const trial *one = &job->trials[index];
    if (!one->member && one->person != NONE)
        spf_snapshot_skip_person(query, job->snapshot, one->person);
    if (one->sample) {
        *face = spf_face_retain(one->sample->face);
        return SPF_OK;
    }
    if (one->member) {
        query->skip_from = one->photo;
        query->skip_to = one->photo + 1;
    }
    return spf_snapshot_face(face, job->snapshot, one->photo);
}

static spf_status tell(void *context, size_t index, const spf_query *query)
{
    trial *one = &((fitting *)context)->trials[index];
    one->best = query->ranking.hits[0];
    bool counts = !query->contested && (!one->member || one->best.person == one->person);
    one->rate = counts ? query->stranger_rate : 1;
    return SPF_OK;
}

static void add_trials(fitting *job, trial one, bool member)
{
    if (one.person == NONE || spf_snapshot_people(job->snapshot) > 1)
        job->trials[job->count++] = one;
    one.member = true;
    if (member)
        job->trials[job->count++] = one;
}

static spf_status is_enrolled(bool *out, const spf_snapshot *snapshot, uint32_t person,
                              const spf_face *face)
{
    const uint32_t *first = snapshot->roster.first;
    for (uint32_t photo = first[person]; photo < first[person + 1] && !*out; photo++) {
        spf_face *stored;
        SPF_TRY(spf_snapshot_face(&stored, snapshot, photo));
        *out = spf_face_equal(stored, face);
        spf_face_free(stored);
    }
    return SPF_OK;
}

static spf_status add_sample(fitting *job, const spf_sample *sample)
{
    spf_person *people;
    size_t count;
    uint32_t person;
    bool enrolled = false;
    SPF_TRY(
        spf_gallery_people_with(&people, &count, job->snapshot->gallery, sample->name, sample->id));
    bool known = count == 1 && spf_snapshot_find_person(&person, job->snapshot, people->person);
    spf_people_free(people);
    if (count > 1) /* which gives the error */
        SPF_TRY(spf_gallery_find(&(spf_person){0}, job->snapshot->gallery, sample->name, NULL));
    if (known)
        SPF_TRY(is_enrolled(&enrolled, job->snapshot, person, sample->face));
    if (!enrolled)
        add_trials(job, (trial){sample, NONE, .person = known ? person : NONE}, known);
    return SPF_OK;
}

static spf_status line_up(fitting *job)
{
    const spf_roster *roster = &job->snapshot->roster;
    size_t photos = job->snapshot->photos, count = SPF_MIN(photos, MOST_ENROLLED_PHOTOS);
    uint32_t *places = spf_snapshot_photos(job->snapshot);
    if (!places)
        return SPF_FAIL_MEMORY();
    job->count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t photo = places[(uint64_t)i * photos / count], person = roster->person[photo];
        add_trials(job, (trial){NULL, photo, .person = person},
                   roster->first[person + 1] - roster->first[person] > 1);
    }
    free(places);
    for (size_t i = 0; i < job->samples.count && count > 0; i++)
        if (job->samples.items[i].face)
            SPF_TRY(add_sample(job, &job->samples.items[i]));
    return SPF_OK;
}

static int strangers_first_by_rate(const void *a, const void *b)
{
    const trial *x = a, *y = b;
    return x->member != y->member ? SPF_ORDER(x->member, y->member) : SPF_ORDER(x->rate, y->rate);
}

static void count_outcomes(fitting *job, spf_correction site)
{
    spf_calibration *out = job->out;
    for (const trial *one = job->trials; one < job->trials + job->count; one++) {
        bool before =
            spf_correction_apply(job->snapshot->for_searches, one->rate) <= site.false_match;
        bool after = spf_correction_apply(site, one->rate) <= site.false_match;
        out->named_before += !one->member && before;
        out->named_after += !one->member && after;
        out->refused_before += one->member && !before;
        out->refused_after += one->member && !after;
    }
}

static spf_status fit(fitting *job, double *rates, double false_match)
{
    const spf_snapshot *snapshot = job->snapshot;
    const char *label = spf_store_label(snapshot->gallery->store);
    qsort(job->trials, job->count, sizeof *job->trials, strangers_first_by_rate);
    size_t strangers = 0;
    for (; strangers < job->count && !job->trials[strangers].member; strangers++)
        rates[strangers] = job->trials[strangers].rate;
    if (strangers < FEWEST_STRANGERS)
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "%s: calibration needs at least %d photos that can play a stranger to "
                        "somebody enrolled, and there are %zu",
                        label, FEWEST_STRANGERS, strangers);

    spf_correction site = spf_correction_fit(
        rates, strangers, false_match, spf_snapshot_people(snapshot) >= FEWEST_PEOPLE_TO_LOOSEN);
    const trial *worst = job->trials;
    if (!(site.factor <= strictest_factor))
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "%s: \"%s\" and \"%s\" look like one person; merge or remove one first",
                        label,
                        worst->sample ? worst->sample->name : snapshot->labels.names[worst->person],
                        snapshot->labels.names[worst->best.person]);
    *job->out = (spf_calibration){false_match, site.factor, strangers,
                                  spf_correction_trials_needed(false_match),
                                  .members = job->count - strangers};
    count_outcomes(job, site);
    return SPF_OK;
}

static spf_status fit_to(void *context, const spf_snapshot *snapshot)
{
    fitting *job = context;
    spf_rule rule;
    SPF_TRY(spf_rule_make_calibrated(&rule, snapshot->method, job->false_match,
                                     SPF_IDENTIFY_FALSE_MATCH));
    memcpy(job->method, snapshot->method->spec, sizeof job->method);
    job->stamp = spf_method_stamp(snapshot->method);
    job->snapshot = snapshot;

    size_t photos = SPF_MIN(snapshot->photos, MOST_ENROLLED_PHOTOS) + job->samples.count;
    job->trials = spf_alloc(photos, 2 * sizeof *job->trials);
    double *rates = spf_alloc(photos, sizeof *rates);
    spf_status status = job->trials && rates ? line_up(job) : SPF_FAIL_MEMORY();
    if (status == SPF_OK)
        status = spf_batch_run(&(spf_batch){job->count, 1, ask, tell, job}, snapshot->method,
                               &snapshot->roster, &snapshot->gallery->runtime);
    if (status == SPF_OK)
        status = fit(job, rates, rule.false_match);
    free(rates);
    free(job->trials);
    return status;
}

typedef struct correction_change {
    const char *spec; /* the method that the correction is for; NULL to take it away */
    uint64_t stamp;
    spf_correction for_searches, for_pairs;
} correction_change;

static spf_status store_correction(spf_transaction *transaction, void *context)
{
    const correction_change *change = context;
    spf_settings *settings = &transaction->settings;
    if (change->spec && strcmp(change->spec, settings->method) != 0)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s uses %s, so it cannot be calibrated for %s",
                        transaction->label, settings->method, change->spec);
    settings->calibrated = change->stamp;
    settings->for_searches = change->for_searches;
    settings->for_pairs = change->for_pairs;
    return SPF_OK;
}

spf_status spf_gallery_calibrate(spf_calibration *out, spf_gallery *gallery,
                                 const spf_sample *samples, size_t count, double false_match)
{
    SPF_REQUIRE(out && gallery && (samples || count == 0));
    fitting job = {out, {samples, count}, .false_match = false_match};
    SPF_TRY(spf_snapshot_use(gallery, fit_to, &job));
    spf_correction site = {out->factor, out->false_match};
    return spf_gallery_write(gallery, store_correction,
                             &(correction_change){job.method, job.stamp, site, site});
}

spf_status spf_gallery_uncalibrate(spf_gallery *gallery)
{
    SPF_REQUIRE(gallery);
    return spf_gallery_write(gallery, store_correction, &(correction_change){0});
}
