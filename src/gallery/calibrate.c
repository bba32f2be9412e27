/* Fitting a site's two corrections (search/decision.c) to trials on its own photos (trials.c).
 *
 * Single comparisons need their own. In a search, whatever makes all people alike raises the
 * runner-up too and is thereby taken off, but a comparison has no runner-up. */
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "gallery/trials.h"

enum {
    FEWEST_STRANGERS = 10,
    FEWEST_PEOPLE_TO_LOOSEN = 20 /* one person's photos are not independent trials */
};

/* Unless all people look alike, a threshold this much stricter means one is enrolled twice. */
static const double strictest_factor = 1000;

typedef struct fitting {
    spf_calibration *out;
    spf_samples samples;
    double false_match;
    char method[SPF_SPEC_SIZE];
    uint64_t stamp;
} fitting;

/* A correction, and the trials that are wrong with the former one and with it. */
typedef struct result {
    spf_correction site;
    size_t strangers, members, named[2], refused[2];
} result;

static int strangers_first_by_rate(const void *a, const void *b)
{
    const spf_outcome *x = a, *y = b;
    return x->member != y->member ? SPF_ORDER(x->member, y->member) : SPF_ORDER(x->rate, y->rate);
}

static void count_errors(result *out, spf_outcomes all, spf_correction former)
{
    for (const spf_outcome *one = all.items; one < all.items + all.count; one++)
        for (int after = 0; after < 2; after++) {
            double rate = spf_correction_apply(after ? out->site : former, one->rate);
            bool match = rate <= out->site.false_match;
            out->named[after] += !one->member && match;
            out->refused[after] += one->member && !match;
        }
}

/* Sorts the outcomes. */
static spf_status fit(result *out, spf_outcomes all, double false_match, bool may_loosen)
{
    qsort(all.items, all.count, sizeof *all.items, strangers_first_by_rate);
    double *rates = spf_alloc(all.count, sizeof *rates);
    if (!rates)
        return SPF_FAIL_MEMORY();
    size_t strangers = 0;
    for (; strangers < all.count && !all.items[strangers].member; strangers++)
        rates[strangers] = all.items[strangers].rate;
    *out = (result){{1, false_match}, strangers, .members = all.count - strangers};
    if (strangers > 0)
        out->site = spf_correction_fit(rates, strangers, false_match, may_loosen);
    free(rates);
    return SPF_OK;
}

/* Whether over a tenth of the strangers' pairs reach a rate of a tenth. Among 6 people or more, one
 * who is enrolled twice does not account for that. */
static bool all_look_alike(const result *fitted, spf_outcomes sorted, size_t people)
{
    return people >= 6 && fitted->strangers > 0 && sorted.items[fitted->strangers / 10].rate <= 0.1;
}

static spf_status check_factor(const result *fitted, spf_outcomes sorted, const char *label)
{
    if (fitted->site.factor <= strictest_factor)
        return SPF_OK;
    return SPF_FAIL(SPF_ERR_ARGUMENT,
                    "%s: \"%s\" and \"%s\" look like one person; merge or remove one first", label,
                    sorted.items[0].name, sorted.items[0].best);
}

/* Among few pairs the strongest stranger is a common one, so a threshold just past it is too low. A
 * site that needs a correction gets a stricter one by as much as it lacks pairs. */
static void allow_for_few_pairs(result *pairs)
{
    double needed = (double)spf_correction_trials_needed(pairs->site.false_match);
    if (pairs->site.factor > 1)
        pairs->site.factor *= fmax(1, needed / (double)pairs->strangers);
}

static spf_calibration report(const result *searches, const result *pairs)
{
    return (spf_calibration){
        .false_match = searches->site.false_match,
        .factor = searches->site.factor,
        .strangers = searches->strangers,
        .needed = spf_correction_trials_needed(searches->site.false_match),
        .named_before = searches->named[0],
        .named_after = searches->named[1],
        .members = searches->members,
        .refused_before = searches->refused[0],
        .refused_after = searches->refused[1],
        .verify_factor = pairs->site.factor,
        .verify_strangers = pairs->strangers,
        .verify_named_before = pairs->named[0],
        .verify_named_after = pairs->named[1],
        .verify_members = pairs->members,
        .verify_refused_before = pairs->refused[0],
        .verify_refused_after = pairs->refused[1],
    };
}

/* Pairs share their photos, so they are no independent trials and never loosen a threshold. */
static spf_status fit_both(spf_calibration *out, spf_outcomes searches, spf_outcomes pairs,
                           const spf_snapshot *snapshot, double false_match)
{
    const char *label = spf_store_label(snapshot->gallery->store);
    size_t people = spf_snapshot_people(snapshot);
    result for_searches, for_pairs;
    SPF_TRY(fit(&for_searches, searches, false_match, people >= FEWEST_PEOPLE_TO_LOOSEN));
    SPF_TRY(fit(&for_pairs, pairs, SPF_VERIFY_FALSE_MATCH, false));
    if (for_searches.strangers < FEWEST_STRANGERS)
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "%s: calibration needs at least %d photos that can play a stranger to "
                        "somebody enrolled, and there are %zu",
                        label, FEWEST_STRANGERS, for_searches.strangers);
    if (!all_look_alike(&for_pairs, pairs, people)) {
        SPF_TRY(check_factor(&for_searches, searches, label));
        SPF_TRY(check_factor(&for_pairs, pairs, label));
    }
    allow_for_few_pairs(&for_pairs);
    count_errors(&for_searches, searches, snapshot->for_searches);
    count_errors(&for_pairs, pairs, snapshot->for_pairs);
    *out = report(&for_searches, &for_pairs);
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
    spf_outcomes searches, pairs;
    spf_status status = spf_trials_run(&searches, &pairs, snapshot, job->samples);
    if (status == SPF_OK)
        status = fit_both(job->out, searches, pairs, snapshot, rule.false_match);
    free(pairs.items);
    free(searches.items);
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
    correction_change change = {job.method,
                                job.stamp,
                                {out->factor, out->false_match},
                                {out->verify_factor, SPF_VERIFY_FALSE_MATCH}};
    return spf_gallery_write(gallery, store_correction, &change);
}

spf_status spf_gallery_uncalibrate(spf_gallery *gallery)
{
    SPF_REQUIRE(gallery);
    return spf_gallery_write(gallery, store_correction, &(correction_change){0});
}
