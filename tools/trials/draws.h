/* Searches in galleries drawn at random from a set, once all its pairs have been scored. */
#ifndef TRIALS_DRAWS_H
#define TRIALS_DRAWS_H

#include "search/rate.h"
#include "trials/sets.h"

/* Rows are probes, and columns the photos that may be enrolled. */
typedef struct pair_table {
    sample *rows;     /* only their labels are read */
    size_t *enrolled; /* for each column, its row */
    size_t row_count, column_count;
    spf_pair_score *scores; /* [row][column], where can_pair() */
} pair_table;

static inline bool can_pair(const pair_table *table, size_t row, size_t column)
{
    size_t enrolled = table->enrolled[column];
    return row != enrolled && table->rows[row].session == table->rows[enrolled].session;
}

static inline bool same_person(const pair_table *table, size_t row, size_t column)
{
    return table->rows[row].person == table->rows[table->enrolled[column]].person;
}

typedef struct trial {
    spf_top_two top;
    bool stranger, right; /* right: the best person is the probe's */
} trial;

typedef struct trials {
    trial *items; /* for free() */
    size_t count;
} trials;

/* Searches galleries of so many people, with one photo each, for all other photos. A gallery of one
 * is every column in turn. There are no trials if the table has too few people. */
spf_status draw_trials(trials *out, const pair_table *table, size_t people);

/* In percent, and NAN without such searches. */
typedef struct rates {
    double strangers_named, members_named;
} rates;

rates rates_of(trials drawn, const spf_rate_table *table, double false_match);

#endif
