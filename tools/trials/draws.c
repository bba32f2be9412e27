#include "trials/draws.h"

#include "core/error.h"
#include "core/random.h"

enum { DRAWS = 100 }; /* for each session */

static size_t count_sessions(const pair_table *table)
{
    size_t count = 0;
    for (size_t column = 0; column < table->column_count; column++) {
        size_t session = table->rows[table->enrolled[column]].session, first = 0;
        while (table->rows[table->enrolled[first]].session != session)
            first++;
        count += first == column;
    }
    return count;
}

/* Shuffles the columns, and moves the first of each new person in one session to the front. */
static bool draw_gallery(size_t *columns, size_t people, const pair_table *table,
                         spf_random *random)
{
    for (size_t i = 0; i < table->column_count; i++) {
        size_t other = spf_random_below(random, i + 1);
        columns[i] = other < i ? columns[other] : i;
        columns[other] = i;
    }
    size_t count = 0;
    for (size_t i = 0; i < table->column_count && count < people; i++) {
        size_t row = table->enrolled[columns[i]];
        bool is_new = true;
        for (size_t j = 0; j < count && is_new; j++)
            is_new = can_pair(table, row, columns[j]) && !same_person(table, row, columns[j]);
        if (is_new)
            columns[count++] = columns[i];
    }
    return count == people;
}

/* False if the photo is enrolled, or of another session. */
static bool search(trial *out, const pair_table *table, size_t row, const size_t *columns,
                   size_t people)
{
    *out = (trial){spf_top_two_empty(), true, false};
    out->top.people = people;
    for (size_t i = 0; i < people; i++) {
        if (!can_pair(table, row, columns[i]))
            return false;
        spf_pair_score pair = table->scores[row * table->column_count + columns[i]];
        bool own = same_person(table, row, columns[i]);
        out->stranger &= !own;
        out->right = pair.score > out->top.best.score ? own : out->right;
        spf_top_two_offer(&out->top, pair);
    }
    return true;
}

static spf_status search_all(trials *out, size_t *capacity, const pair_table *table,
                             const size_t *columns, size_t people)
{
    for (size_t row = 0; row < table->row_count; row++) {
        trial *items = spf_grow(out->items, capacity, out->count, sizeof *items);
        if (!items)
            return SPF_FAIL_MEMORY();
        out->items = items;
        out->count += search(&items[out->count], table, row, columns, people);
    }
    return SPF_OK;
}

spf_status draw_trials(trials *out, const pair_table *table, size_t people)
{
    *out = (trials){0};
    size_t draws = people == 1 ? table->column_count : DRAWS * count_sessions(table), capacity = 0;
    size_t *columns = spf_alloc(table->column_count, sizeof *columns);
    spf_status status = columns ? SPF_OK : SPF_FAIL_MEMORY();
    spf_random random = {1};
    for (size_t draw = 0; draw < draws && status == SPF_OK; draw++)
        if (people == 1 || draw_gallery(columns, people, table, &random))
            status = search_all(out, &capacity, table, people == 1 ? &draw : columns, people);
    free(columns);
    if (status != SPF_OK)
        free(out->items);
    return status;
}

rates rates_of(trials drawn, const spf_rate_table *table, double false_match)
{
    double strangers = 0, named = 0, right = 0;
    for (size_t i = 0; i < drawn.count; i++) {
        const trial *one = &drawn.items[i];
        bool match = spf_top_two_rate(&one->top, table) <= false_match &&
                     !spf_top_two_contested(&one->top, table);
        strangers += one->stranger;
        named += match && one->stranger;
        right += match && one->right;
    }
    return (rates){100 * named / strangers, 100 * right / ((double)drawn.count - strangers)};
}
