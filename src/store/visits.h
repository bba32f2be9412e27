/* The stored visits and corrections. Changing them is no change for searches. */
#ifndef SPF_STORE_VISITS_H
#define SPF_STORE_VISITS_H

#include "store/transaction.h"

typedef struct spf_visit_row {
    int64_t number; /* 0 for one that is not stored yet */
    int64_t person;
    int64_t first, last, made;
    int32_t kind, day;
    char door[SPF_NAME_SIZE], note[SPF_NAME_SIZE];
} spf_visit_row;

/* Stores a new visit and sets its number, or replaces the one that has it.
 * SPF_ERR_NOT_FOUND: no such person. */
spf_status spf_store_put_visit(spf_transaction *transaction, spf_visit_row *visit);
spf_status spf_store_delete_visit(spf_transaction *transaction, int64_t number);

/* Gives those with from <= first < to, by `first`: one person's, or with `person` 0 everybody's. */
typedef spf_status spf_visit_row_fn(void *context, const spf_visit_row *visit);
spf_status spf_store_visits(spf_transaction *transaction, int64_t person, int64_t from, int64_t to,
                            spf_visit_row_fn *receive, void *context);

/* Erases those whose `first` and `last` are both before `time`. */
spf_status spf_store_expire_visits(spf_transaction *transaction, int64_t time);

/* Gives a person's visits to `into`, or with `into` 0 erases them. */
spf_status spf_store_move_visits(spf_transaction *transaction, int64_t person, int64_t into);
spf_status spf_store_has_visits(bool *out, spf_transaction *transaction, int64_t person);

#endif
