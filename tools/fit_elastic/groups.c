/* The groups are five sets as they are, some of them as users crop them, and a part of each under
 * each fitted kind of condition. London, the webcam set and Yale B are in no group, though
 * allowances.c has limits that were tuned on them. */
#include "groups.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/error.h"
#include "methods/elastic/template.h"
#include "sites.h"

typedef struct source {
    const char *name;
    float member_cost;
    bool recropped, with_conditions;
} source;

/* The sets whose members lie nearest the threshold cost the most. */
static const source sources[] = {
    {"orl", 3, false, true},           {"yale", 3, true, true},
    {"caltech", 0.5F, true, true},     {"lfw487", 2, false, false},
    {"synthetic", 0.05F, false, true}, {"synthetic-cropped", 0.05F, false, false},
};

static const double zooms[] = {0, 0.7, 1.8};
static const float recropped_cost = 0.1F, condition_cost = 0.005F;

/* Of a set under a condition, only so many photos are taken, and about every other is enrolled. */
enum { CONDITION_PHOTOS = 80, MOST_ENROLLED = 160 };

static spf_describer describer;

static spf_status make_room(group *out, size_t rows, size_t columns)
{
    out->table.rows = spf_zalloc(rows, sizeof(sample));
    out->table.enrolled = spf_zalloc(columns, sizeof(size_t));
    out->table.scores = spf_zalloc(rows * columns, sizeof(spf_pair_score));
    out->pairs = spf_zalloc(rows * columns, sizeof(spf_elastic_pair));
    return out->table.rows && out->table.enrolled && out->table.scores && out->pairs
               ? SPF_OK
               : SPF_FAIL_MEMORY();
}

/* Takes the listed photos, and evenly from the rest. */
static spf_status take_photos(pair_table *out, const photo_set *set, const site *at, size_t most)
{
    size_t every = spf_divide_up(set->count - set->people, most - SPF_MIN(set->people, most - 1));
    for (size_t i = 0; i < set->count && out->row_count < most; i++) {
        const sample *one = &set->samples[i];
        if (!one->face || (!one->listed && i % every != 0))
            continue;
        sample *row = &out->rows[out->row_count++];
        *row = (sample){.person = one->person, .listed = one->listed};
        SPF_TRY(site_apply(&row->face, at, one->face, i, true));
        if ((one->listed || at->layer_count) && out->column_count < MOST_ENROLLED &&
            spf_face_check(NULL, row->face) == SPF_OK)
            out->enrolled[out->column_count++] = out->row_count - 1;
    }
    return SPF_OK;
}

static spf_status fit_pairs(group *out)
{
    static spf_elastic_detail details[MOST_ENROLLED];
    static spf_elastic_probe probe;
    const pair_table *table = &out->table;
    uint8_t code[SPF_CODE_SIZE];
    for (size_t column = 0; column < table->column_count; column++)
        SPF_TRY(spf_elastic_describe(code, &details[column], &describer,
                                     table->rows[table->enrolled[column]].face));
    for (size_t row = 0; row < table->row_count; row++) {
        SPF_TRY(spf_elastic_prepare(&probe, &describer, table->rows[row].face));
        for (size_t column = 0; column < table->column_count; column++) {
            spf_part_fits fits = spf_elastic_fit(&describer, &probe, &details[column]);
            out->pairs[row * table->column_count + column] =
                spf_elastic_pair_of(&fits, &probe.traits, &details[column].traits);
        }
    }
    return SPF_OK;
}

static spf_status add_group(groups *all, const source *from, const photo_set *set, site at)
{
    SPF_REQUIRE(all->count < MAX_GROUPS);
    group *next = &all->items[all->count++];
    next->plain = !at.layer_count && !at.cropped;
    next->member_cost = next->plain  ? from->member_cost
                        : at.cropped ? recropped_cost
                                     : condition_cost;
    if (at.cropped)
        snprintf(next->title, sizeof next->title, "%s, zoom %g", from->name, at.zoom);
    else
        snprintf(next->title, sizeof next->title, "%s, %s", from->name,
                 next->plain ? "plain" : spf_condition_name(at.layers[0].kind));
    size_t most = at.layer_count ? CONDITION_PHOTOS : set->count;
    SPF_TRY(make_room(next, most, SPF_MIN(most, MOST_ENROLLED)));
    spf_status status = take_photos(&next->table, set, &at, most);
    if (status == SPF_OK)
        status = fit_pairs(next);
    for (size_t row = 0; row < next->table.row_count; row++) {
        spf_face_free(next->table.rows[row].face);
        next->table.rows[row].face = NULL;
    }
    return status;
}

static spf_status add_sites(groups *all, const source *from, const photo_set *set)
{
    SPF_TRY(add_group(all, from, set, (site){0}));
    for (size_t i = 0; from->recropped && i < SPF_COUNT(zooms); i++)
        SPF_TRY(add_group(all, from, set, (site){.cropped = true, .zoom = zooms[i]}));
    for (size_t kind = 0; from->with_conditions && kind < spf_condition_count(); kind++)
        if (is_fitted_kind(kind))
            SPF_TRY(add_group(all, from, set, site_with(kind, 1000 + all->count)));
    return SPF_OK;
}

static spf_status make_groups(groups *out, const char *data_folder)
{
    spf_describer_init(&describer, &spf_elastic_fitted, SPF_ISA_BEST);
    for (const source *from = sources; from < sources + SPF_COUNT(sources); from++) {
        photo_set set;
        spf_status status = set_load(&set, data_folder, from->name);
        if (status == SPF_OK)
            status = add_sites(out, from, &set);
        set_clear(&set);
        SPF_TRY(status);
    }
    return SPF_OK;
}

static bool transfer(void *items, size_t size, size_t count, FILE *file, bool reading)
{
    return (reading ? fread(items, size, count, file) : fwrite(items, size, count, file)) == count;
}

/* The cache holds the structs as they are in memory, so it is for one build on one machine. */
static bool transfer_group(group *one, FILE *file, bool reading)
{
    group head = *one;
    if (!transfer(&head, sizeof head, 1, file, reading))
        return false;
    size_t rows = head.table.row_count, columns = head.table.column_count;
    if (reading) {
        *one = head;
        if (make_room(one, rows, columns) != SPF_OK)
            return false;
    }
    return transfer(one->table.rows, sizeof(sample), rows, file, reading) &&
           transfer(one->table.enrolled, sizeof(size_t), columns, file, reading) &&
           transfer(one->pairs, sizeof(spf_elastic_pair), rows * columns, file, reading);
}

static spf_status transfer_groups(groups *all, const char *cache, bool reading)
{
    FILE *file = fopen(cache, reading ? "rb" : "wb");
    size_t count = all->count;
    bool sound = file && transfer(&count, sizeof count, 1, file, reading) && count <= MAX_GROUPS;
    all->count = sound ? count : all->count;
    for (size_t i = 0; sound && i < count; i++)
        sound = transfer_group(&all->items[i], file, reading);
    sound &= file && fclose(file) == 0;
    return sound ? SPF_OK : SPF_FAIL(SPF_ERR_IO, "%s: cannot be used as a cache", cache);
}

spf_status groups_load(groups *out, const char *data_folder, const char *cache)
{
    memset(out, 0, sizeof *out);
    if (cache && access(cache, F_OK) == 0)
        return transfer_groups(out, cache, true);
    SPF_TRY(make_groups(out, data_folder));
    return cache ? transfer_groups(out, cache, false) : SPF_OK;
}

void groups_clear(groups *all)
{
    for (group *one = all->items; one < all->items + all->count; one++) {
        free(one->table.rows);
        free(one->table.enrolled);
        free(one->table.scores);
        free(one->pairs);
    }
}

void groups_score(groups *all, const spf_elastic_calibration *calibration)
{
    for (group *one = all->items; one < all->items + all->count; one++)
        for (size_t i = 0; i < one->table.row_count * one->table.column_count; i++)
            one->table.scores[i] = spf_elastic_score(&one->pairs[i], calibration);
}
