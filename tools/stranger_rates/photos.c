/* Scores every pair once, with the method's own calls, and then decides as a search with no
 * shortlist does. A gallery for each draw would describe each face thousands of times. */
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "measure.h"

static void choose_photos(pair_table *out, const photo_set *set)
{
    for (const sample *one = set->samples; one < set->samples + set->count; one++) {
        if (one->face && one->listed && spf_face_check(NULL, one->face) == SPF_OK)
            out->enrolled[out->column_count++] = out->row_count;
        if (one->face)
            out->rows[out->row_count++] = *one;
    }
}

/* Each of `templates` is a code and then its detail. */
static spf_status score_pairs(pair_table *table, uint8_t *templates, void *probe,
                              const spf_method *method)
{
    size_t size = method->code_size + method->detail_size;
    memset(templates, 0, table->column_count * size);
    for (size_t i = 0; i < table->column_count; i++)
        SPF_TRY(spf_method_describe(templates + i * size, templates + i * size + method->code_size,
                                    method, table->rows[table->enrolled[i]].face));
    for (size_t row = 0; row < table->row_count; row++) {
        SPF_TRY(spf_method_prepare(probe, method, table->rows[row].face));
        for (size_t i = 0; i < table->column_count; i++)
            if (row == table->enrolled[i] || can_pair(table, row, i))
                table->scores[row * table->column_count + i] = method->class->match(
                    method, probe, templates + i * size, templates + i * size + method->code_size);
    }
    return SPF_OK;
}

static bool matches_itself(const pair_table *table, size_t column,
                           const spf_rate_table *calibration)
{
    spf_top_two own = spf_top_two_empty();
    spf_top_two_offer(&own, table->scores[table->enrolled[column] * table->column_count + column]);
    return spf_top_two_rate(&own, calibration) <= SPF_VERIFY_FALSE_MATCH;
}

/* Enrolment refuses a photo that does not match itself. */
static void drop_unmatched(pair_table *table, const spf_rate_table *calibration)
{
    for (size_t column = table->column_count; column-- > 0;) {
        if (matches_itself(table, column, calibration))
            continue;
        for (size_t from = 0, to = 0; from < table->row_count * table->column_count; from++)
            if (from % table->column_count != column)
                table->scores[to++] = table->scores[from];
        table->column_count--;
        memmove(table->enrolled + column, table->enrolled + column + 1,
                (table->column_count - column) * sizeof *table->enrolled);
    }
}

static spf_status count_answers(photo_results *out, pair_table *table, const photo_set *set,
                                const spf_rate_table *calibration)
{
    drop_unmatched(table, calibration);
    *out = (photo_results){.faces = table->row_count, .enrolled = table->column_count};
    for (int i = 0; i < GALLERIES; i++) {
        trials drawn;
        SPF_TRY(draw_trials(&drawn, table, gallery_size(set, i)));
        out->identify[i] = rates_of(drawn, calibration, SPF_IDENTIFY_FALSE_MATCH);
        if (i == 0)
            out->verify = rates_of(drawn, calibration, SPF_VERIFY_FALSE_MATCH);
        free(drawn.items);
    }
    return SPF_OK;
}

spf_status measure_photos(photo_results *out, const photo_set *set, const spf_method *method)
{
    pair_table table = {.rows = spf_alloc(set->count, sizeof(sample)),
                        .enrolled = spf_alloc(set->count, sizeof(size_t))};
    if (table.rows && table.enrolled)
        choose_photos(&table, set);
    table.scores = spf_alloc(table.row_count * table.column_count, sizeof *table.scores);
    uint8_t *templates = spf_alloc(table.column_count, method->code_size + method->detail_size);
    void *probe = spf_alloc(1, SPF_MAX(method->probe_size, method->code_size));
    spf_status status = table.rows && table.enrolled && table.scores && templates && probe
                            ? score_pairs(&table, templates, probe, method)
                            : SPF_FAIL_MEMORY();
    if (status == SPF_OK)
        status = count_answers(out, &table, set, method->calibration);
    free(probe);
    free(templates);
    free(table.scores);
    free(table.enrolled);
    free(table.rows);
    return status;
}
