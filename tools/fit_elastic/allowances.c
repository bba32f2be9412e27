/* The allowances are those with which one threshold on the evidence best parts strangers from
 * members in all groups at once. A member below it costs up to one error. A stranger's cost grows
 * exponentially towards it, which buys a margin wherever members have evidence to spare. */
#include <string.h>

#include "calibrate.h"
#include "core/error.h"
#include "core/random.h"

enum { UNKNOWNS = SPF_TERMS + 1, STEPS = 800 }; /* the last unknown is the threshold */

static const float plain_stranger_cost = 30, other_stranger_cost = 8;
static const float stranger_scale = 0.015F, member_scale = 0.02F;

/* The groups alone give allowances that fail in a studio, where everybody has one pose and a bare
 * skin that shows the faintest pattern, and that trust the network's estimate of a stranger's fit,
 * since it was trained on their kinds. These limits were tuned on London under many conditions and
 * on the members of all plain sets. Most of them bind. */
static const struct {
    float least, most;
} limits[SPF_TERMS] = {
    [SPF_TEXTURE] = {0, 1},
    [SPF_ODDNESS] = {0, 0.072F},
    [SPF_TIGHTNESS] = {0.04F, 1},
    [SPF_FACENESS] = {0.07F, 1},
    [SPF_SYMMETRY] = {-0.08F, 1},
    [SPF_COMMONNESS] = {0.29F, 1},
    [SPF_STRANGER_FIT] = {0.33F, 0.4F},
    [SPF_SHARED_SYMMETRY] = {0.365F, 1},
    [SPF_SHARED_OCCLUSION] = {0.35F, 1},
    [SPF_MIRROR_GAP] = {-0.85F, 1},
    [SPF_OCCLUDED_GAP] = {11, 20},
    [SPF_SHARED_LIGHT] = {0.02F, 1},
    [SPF_MIXED_SIDES] = {4, 5},
    [SPF_ONE_SIDED] = {1.3F, 5},
};

typedef struct point {
    float fit, terms[UNKNOWNS], cost;
    bool same;
} point;

typedef struct points {
    point *items;
    size_t count;
} points;

enum { PLAIN_DRAWS = 4000, OTHER_DRAWS = 1500 };

static size_t count_pairs(const pair_table *table, bool same)
{
    size_t count = 0;
    for (size_t row = 0; row < table->row_count; row++)
        for (size_t column = 0; column < table->column_count; column++)
            count += can_pair(table, row, column) && same_person(table, row, column) == same;
    return count;
}

/* Takes at most PLAIN_DRAWS pairs, each with the same chance. */
static void draw_points(points *into, const group *from, bool same, spf_random *random)
{
    const pair_table *table = &from->table;
    size_t left = count_pairs(table, same);
    size_t wanted = SPF_MIN(left, (size_t)(from->plain ? PLAIN_DRAWS : OTHER_DRAWS));
    float stranger_cost = from->plain ? plain_stranger_cost : other_stranger_cost;
    float cost = (same ? from->member_cost : stranger_cost) / (float)SPF_MAX(wanted, 1);
    for (size_t i = 0; wanted > 0; i++) {
        size_t row = i / table->column_count, column = i % table->column_count;
        if (!can_pair(table, row, column) || same_person(table, row, column) != same ||
            spf_random_below(random, left--) >= wanted)
            continue;
        point *one = &into->items[into->count++];
        *one = (point){from->pairs[i].fit, {[SPF_TERMS] = 1}, cost, same};
        memcpy(one->terms, from->pairs[i].terms, sizeof from->pairs[i].terms);
        wanted--;
    }
}

/* So that changing an allowance need not move the threshold, and one step suits all. */
static void standardise(float deviations[SPF_TERMS], points all)
{
    for (int k = 0; k < SPF_TERMS; k++) {
        double sum = 0, squares = 0, count = (double)all.count;
        for (size_t i = 0; i < all.count; i++) {
            sum += all.items[i].terms[k];
            squares += (double)all.items[i].terms[k] * all.items[i].terms[k];
        }
        deviations[k] = (float)sqrt(squares / count - sum * sum / count / count);
        for (size_t i = 0; i < all.count; i++)
            all.items[i].terms[k] = (all.items[i].terms[k] - (float)(sum / count)) / deviations[k];
    }
}

/* Of a point's cost, along how far it is past the threshold. */
static float slope_at(float past, bool same)
{
    if (!same)
        return past < -15 * stranger_scale ? 0
                                           : expf(fminf(past / stranger_scale, 3)) / stranger_scale;
    float refused = 1 / (1 + expf(past / member_scale));
    return -refused * (1 - refused) / member_scale;
}

static void find_gradient(double gradient[UNKNOWNS], const float line[UNKNOWNS], points all)
{
    for (const point *one = all.items; one < all.items + all.count; one++) {
        float past = one->fit;
        for (int k = 0; k < UNKNOWNS; k++)
            past -= line[k] * one->terms[k];
        float slope = one->cost * slope_at(past, one->same);
        for (int k = 0; k < UNKNOWNS; k++)
            gradient[k] -= slope * one->terms[k];
    }
}

/* By Adam, with a short memory of the gradient's size, since that falls steeply at first. */
static void descend(float line[UNKNOWNS], const float deviations[SPF_TERMS], points all)
{
    double momentum[UNKNOWNS] = {0}, energy[UNKNOWNS] = {0};
    for (int step = 0; step < STEPS; step++) {
        double gradient[UNKNOWNS] = {0}, rate = 0.003 * (1 - step / (double)STEPS);
        find_gradient(gradient, line, all);
        for (int k = 0; k < UNKNOWNS; k++) {
            momentum[k] = 0.9 * momentum[k] + 0.1 * gradient[k];
            energy[k] = 0.95 * energy[k] + 0.05 * gradient[k] * gradient[k];
            line[k] -= (float)(rate * momentum[k] / sqrt(energy[k] + 1e-12));
        }
        for (int k = 0; k < SPF_TERMS; k++)
            line[k] =
                SPF_CLAMP(line[k], limits[k].least * deviations[k], limits[k].most * deviations[k]);
    }
}

spf_status fit_allowances(float out[SPF_TERMS], const groups *all)
{
    points drawn = {spf_alloc(2 * all->count * PLAIN_DRAWS, sizeof(point)), 0};
    if (!drawn.items)
        return SPF_FAIL_MEMORY();
    spf_random random = {1};
    for (size_t i = 0; i < 2 * all->count; i++)
        draw_points(&drawn, &all->items[i / 2], i % 2, &random);
    float deviations[SPF_TERMS], line[UNKNOWNS] = {[SPF_TERMS] = 0.7F};
    standardise(deviations, drawn);
    descend(line, deviations, drawn);
    for (int k = 0; k < SPF_TERMS; k++)
        out[k] = line[k] / deviations[k];
    free(drawn.items);
    return SPF_OK;
}
