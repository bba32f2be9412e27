/* The decision is fitted in two steps.
 *
 * The allowances are those with which one threshold on the evidence best parts strangers from
 * members in all the crowds at once, by a smooth count of errors.
 *
 * The lead for a rate is then the least that lets through only `margin` of that rate in the worst
 * crowd, for every gallery size and either choice of enrolled photos. */
#include "calibrate.h"

#include <string.h>

#include "core/error.h"
#include "core/random.h"
#include "draws.h"

static const double margin = 0.8;

/* Few pairs reach the rarest rates, so no decade is taken to be shorter than this. */
static const float least_decade = 0.025F;

enum { PAIRS = 30000 }; /* of each kind, drawn from each crowd */

typedef struct pair {
    float fit, traits[SPF_TRAITS];
    float cost; /* of an error on it */
    bool same;
} pair;

typedef struct pairs {
    pair *items;
    size_t count;
} pairs;

static bool is_used(const crowd *one, const char *left_out)
{
    return strcmp(one->recipe->set, left_out) != 0;
}

/* What an error costs. Refusing the members of a hard crowd is the least harm. */
static const float plain_stranger = 30;
static const float hard_stranger = 8;
static const float plain_member = 1;
static const float hard_member = 0.05F;

static float cost_in(const crowd *from, bool same)
{
    if (from->recipe->hardship == PLAIN)
        return same ? plain_member : plain_stranger;
    return same ? hard_member : hard_stranger;
}

static void draw_pairs(pairs *into, const crowd *from, bool same, spf_random *random)
{
    if (same && from->recipe->hardship == ONE_LAMP)
        return; /* it has each person once under each lamp */
    for (size_t end = into->count + PAIRS; into->count < end;) {
        size_t i = spf_random_below(random, from->count), j = spf_random_below(random, from->count);
        const photo *probe = &from->photos[i], *enrolled = &from->photos[j];
        if (!can_pair(from, i, j) || (probe->person == enrolled->person) != same)
            continue;
        pair *one = &into->items[into->count++];
        *one = (pair){from->fits[i * from->count + j], {0}, cost_in(from, same), same};
        for (int k = 0; k < SPF_TRAITS; k++)
            one->traits[k] = (float)(probe->as_probe.of[k] + enrolled->as_template.of[k]) / SPF_ONE;
    }
}

/* So that changing an allowance need not move the threshold. */
static void centre_traits(pairs *all)
{
    for (int k = 0; k < SPF_TRAITS; k++) {
        double sum = 0;
        for (size_t i = 0; i < all->count; i++)
            sum += all->items[i].traits[k];
        for (size_t i = 0; i < all->count; i++)
            all->items[i].traits[k] -= (float)(sum / (double)all->count);
    }
}

/* `line` is the allowances, then the threshold. A stranger costs the more the further past it they
 * get, and a member no more than one error. */
static double errors_of(const float line[SPF_TRAITS + 1], const pairs *all)
{
    double sum = 0;
    for (const pair *one = all->items; one < all->items + all->count; one++) {
        float past = one->fit - line[SPF_TRAITS];
        for (int k = 0; k < SPF_TRAITS; k++)
            past -= line[k] * one->traits[k];
        if (one->same)
            sum += one->cost / (1 + expf(past / 0.02F));
        else if (past > -0.06F)
            sum += one->cost * log1p(exp(past / 0.006));
    }
    return sum;
}

/* Tries a step each way along each axis, and halves the step when none helps. */
static void descend(float line[SPF_TRAITS + 1], const pairs *all)
{
    double least = errors_of(line, all);
    for (float step = 0.2F; step > 0.002F;) {
        double before = least;
        for (int move = 0; move < 2 * (SPF_TRAITS + 1); move++) {
            float *value = &line[move / 2], kept = *value;
            *value += (move % 2 ? step : -step) * (move / 2 == SPF_TRAITS ? 0.05F : 1);
            double errors = errors_of(line, all);
            *value = errors < least ? *value : kept;
            least = fmin(least, errors);
        }
        step /= least < before ? 1 : 2;
    }
}

static spf_status fit_allowances(spf_elastic_calibration *out, const crowd crowds[CROWDS],
                                 const char *left_out)
{
    pairs all = {.items = spf_alloc((size_t)2 * CROWDS * PAIRS, sizeof(pair))};
    if (!all.items)
        return SPF_FAIL_MEMORY();
    spf_random random = {1};
    for (int i = 0; i < 2 * CROWDS; i++)
        if (is_used(&crowds[i / 2], left_out))
            draw_pairs(&all, &crowds[i / 2], i % 2, &random);
    centre_traits(&all);
    float line[SPF_TRAITS + 1] = {[SPF_TRAITS] = 0.5F};
    descend(line, &all);
    memcpy(out->allowances, line, sizeof out->allowances);
    free(all.items);
    return SPF_OK;
}

static int descending(const void *a, const void *b)
{
    return SPF_ORDER(*(const float *)b, *(const float *)a);
}

/* Raises each level to the lead that its share of the strangers exceed, if that is more. */
static spf_status raise_levels(float *levels, const double *shares, int count, trials drawn,
                               const spf_elastic_calibration *calibration)
{
    float *leads = spf_zalloc(drawn.count, sizeof *leads);
    if (!leads)
        return SPF_FAIL_MEMORY();
    size_t strangers = 0;
    for (size_t i = 0; i < drawn.count; i++)
        if (drawn.items[i].stranger)
            leads[strangers++] = spf_top_two_lead(&drawn.items[i].standing, &calibration->table);
    qsort(leads, strangers, sizeof *leads, descending);
    for (int i = 0; i < count; i++)
        levels[i] = fmaxf(levels[i], leads[(size_t)(shares[i] * (double)strangers)]);
    free(leads);
    return SPF_OK;
}

static spf_status raise_for(float *levels, const double *shares, int count, const crowd *one,
                            gallery_size size, const spf_elastic_calibration *calibration)
{
    for (int any_photo = 0; any_photo < 2; any_photo++) {
        trials drawn;
        SPF_TRY(draw_trials(&drawn, one, size, any_photo, calibration));
        spf_status status = raise_levels(levels, shares, count, drawn, calibration);
        free(drawn.items);
        SPF_TRY(status);
    }
    return SPF_OK;
}

spf_status calibrate(spf_elastic_calibration *out, const crowd crowds[CROWDS], const char *left_out)
{
    spf_elastic_calibration fitted = {
        .table = {.rival_share = 0.7F, .close_margin = 0.06F, .photo_bias = 0.015F}};
    fitted.table.leads[SPF_DECADES] = INFINITY; /* every rival counts */
    SPF_TRY(fit_allowances(&fitted, crowds, left_out));

    /* With one person enrolled there is no rival, and a lead is the evidence. */
    const double tenth = 0.1;
    float usual = -INFINITY;
    for (const crowd *one = crowds; one < crowds + CROWDS; one++)
        if (is_used(one, left_out) && one->recipe->hardship == PLAIN)
            SPF_TRY(raise_for(&usual, &tenth, 1, one, ONE_PERSON, &fitted));
    fitted.table.usual_rival = usual;

    *out = fitted;
    double shares[SPF_DECADES + 1];
    for (int decade = 0; decade <= SPF_DECADES; decade++) {
        shares[decade] = margin * pow(10, -decade);
        out->table.leads[decade] = -INFINITY;
    }
    for (const crowd *one = crowds; one < crowds + CROWDS; one++)
        for (gallery_size size = 0; size < GALLERY_SIZES && is_used(one, left_out); size++)
            SPF_TRY(raise_for(out->table.leads, shares, SPF_DECADES + 1, one, size, &fitted));
    for (int decade = 1; decade <= SPF_DECADES; decade++)
        out->table.leads[decade] =
            fmaxf(out->table.leads[decade], out->table.leads[decade - 1] + least_decade);
    return SPF_OK;
}
