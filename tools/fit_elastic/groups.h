/* The groups of photos that the decision is fitted to, with the terms of their pairs. */
#ifndef FIT_ELASTIC_GROUPS_H
#define FIT_ELASTIC_GROUPS_H

#include "methods/elastic/evidence.h"
#include "trials/draws.h"

/* One set at one site. */
typedef struct group {
    char title[64];
    bool plain;
    float member_cost; /* of refusing all its members, against other groups' */
    pair_table table;
    spf_elastic_pair *pairs; /* laid out as the table's scores */
} group;

enum { MAX_GROUPS = 200 };

typedef struct groups {
    group items[MAX_GROUPS];
    size_t count;
} groups;

/* `cache` is NULL, or a file that keeps the groups from one run to the next. Delete it when
 * anything before the decision changes. Release *out with groups_clear(), also after a failure. */
spf_status groups_load(groups *out, const char *data_folder, const char *cache);
void groups_clear(groups *all);

/* Fills the tables' scores. */
void groups_score(groups *all, const spf_elastic_calibration *calibration);

#endif
