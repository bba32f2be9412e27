/* The lead for a rate is the least that lets through only that share of the strangers in the worst
 * group, at any size of gallery, and then a margin for conditions that no group has. */
#include "calibrate.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"

/* As wide as it can be while the plain sets' members are named as their tests ask. */
static const float margin = 0.0078F;

/* Few pairs reach the rarest rates, and a shared pattern lengthens the strangers' tail, so no
 * decade is taken to be shorter than this. */
static const float least_decades[SPF_DECADES] = {0.048F, 0.048F, 0.048F, 0.035F};

static int descending(const void *a, const void *b)
{
    return SPF_ORDER(*(const float *)b, *(const float *)a);
}

/* Raises levels[k] to the lead that 10^-k of the strangers exceed, if that is more. The rarest
 * rates are taken only from a group that has ten pairs to show them. */
static spf_status raise_levels(float levels[SPF_DECADES + 1], const group *from, size_t people,
                               const spf_rate_table *table)
{
    trials drawn;
    SPF_TRY(draw_trials(&drawn, &from->table, people));
    float *leads = spf_zalloc(drawn.count, sizeof *leads);
    size_t strangers = 0;
    for (size_t i = 0; leads && i < drawn.count; i++)
        if (drawn.items[i].stranger)
            leads[strangers++] = spf_top_two_lead(&drawn.items[i].top, table);
    free(drawn.items);
    if (!leads)
        return SPF_FAIL_MEMORY();
    qsort(leads, strangers, sizeof *leads, descending);
    size_t pairs = from->table.row_count * from->table.column_count / people;
    for (size_t k = 0, one_in = 1; k <= SPF_DECADES && strangers && pairs >= 10 * one_in;
         k++, one_in *= 10)
        levels[k] = fmaxf(levels[k], leads[(strangers - 1) / (k ? one_in : 2)]);
    free(leads);
    return SPF_OK;
}

/* With `plain`, of the plain groups and galleries of one, where a lead is the evidence. */
static spf_status worst_levels(float levels[SPF_DECADES + 1], const groups *all, bool plain,
                               const spf_rate_table *table)
{
    static const size_t sizes[] = {1, 5, 20};
    for (int k = 0; k <= SPF_DECADES; k++)
        levels[k] = -INFINITY;
    for (const group *one = all->items; one < all->items + all->count; one++)
        for (size_t i = 0; i < (plain ? one->plain : SPF_COUNT(sizes)); i++)
            SPF_TRY(raise_levels(levels, one, sizes[i], table));
    return SPF_OK;
}

spf_status calibrate(spf_elastic_calibration *out, groups *all)
{
    *out = (spf_elastic_calibration){.table = {.rival_share = 0.7F,
                                               .close_margin = 0.06F,
                                               .photo_bias = 0.015F,
                                               .size_credit = 0.0045F}};
    SPF_TRY(fit_allowances(out->allowances, all));
    groups_score(all, out);
    spf_rate_table *table = &out->table;
    table->leads[SPF_DECADES] = INFINITY; /* every rival counts */
    float levels[SPF_DECADES + 1];
    SPF_TRY(worst_levels(levels, all, true, table));
    table->usual_rival = (levels[0] + levels[1]) / 2; /* about one stranger in four */
    SPF_TRY(worst_levels(levels, all, false, table));
    for (int k = 0; k <= SPF_DECADES; k++)
        table->leads[k] =
            fmaxf(levels[k] + margin, k ? table->leads[k - 1] + least_decades[k - 1] : -INFINITY);
    return SPF_OK;
}
