/* Choosing features by Fisher's ratio: a feature's variance between the enrolled people over its
 * variance within them. Zhu and Sung call for a selection but name none. */
#include <string.h>

#include "core/error.h"
#include "methods/subspace/subspace.h"

/* A running mean and sum of squared deviations, by Welford's update. */
typedef struct moments {
    double weight, mean, squares;
} moments;

typedef struct candidate {
    size_t index;
    moments between, within;
} candidate;

static void add(moments *to, double value, double weight)
{
    double difference = value - to->mean;
    to->weight += weight;
    to->mean += difference * (weight / to->weight);
    to->squares += weight * difference * (value - to->mean);
}

static void measure(candidate *candidates, float *features, spf_fitting *fitting,
                    const spf_basis *basis)
{
    for (size_t photo = 0; spf_fitting_read(fitting, photo); photo++) {
        spf_basis_project(features, basis, &fitting->subspace->layout, fitting->face);
        for (size_t k = 0; k < basis->features; k++) {
            moments *within = &candidates[k].within;
            add(within, features[k], 1);
            if (spf_fitting_ends_person(fitting, photo)) {
                add(&candidates[k].between, within->mean, within->weight);
                *within = (moments){.squares = within->squares};
            }
        }
    }
}

/* The share of the variance that lies between people. It rises with the ratio, and is defined
 * where no person's photos differ. */
static double separation(const candidate *feature)
{
    double between = feature->between.squares;
    return between > 0 ? between / (between + feature->within.squares) : 0;
}

/* With one photo each all features tie, and the one that varies most comes first. */
static int better_first(const void *left, const void *right)
{
    const candidate *a = left, *b = right;
    int order = SPF_ORDER(separation(b), separation(a));
    if (order == 0)
        order = SPF_ORDER(b->between.squares, a->between.squares);
    return order ? order : SPF_ORDER(a->index, b->index);
}

spf_matrix spf_fitting_select(spf_fitting *fitting, const spf_basis *basis, spf_matrix vectors,
                              size_t count)
{
    spf_matrix chosen =
        spf_matrix_create(&fitting->algebra, SPF_MIN(count, vectors.rows), vectors.columns);
    candidate *candidates = spf_zalloc(vectors.rows, sizeof *candidates);
    float *features = spf_alloc(vectors.rows, sizeof *features);
    if (candidates && features) {
        for (size_t k = 0; k < vectors.rows; k++)
            candidates[k].index = k;
        measure(candidates, features, fitting, basis);
        qsort(candidates, vectors.rows, sizeof *candidates, better_first);
        for (size_t k = 0; k < chosen.rows; k++)
            memcpy(spf_matrix_row(chosen, k), spf_matrix_row(vectors, candidates[k].index),
                   vectors.columns * sizeof *vectors.at);
    } else {
        fitting->algebra.status = SPF_FAIL_MEMORY();
    }
    free(candidates);
    free(features);
    return chosen;
}
