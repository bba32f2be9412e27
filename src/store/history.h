/* A gallery's settings, and what has changed since an earlier state of it. */
#ifndef SPF_STORE_HISTORY_H
#define SPF_STORE_HISTORY_H

#include "store/transaction.h"

/* Sets transaction->settings. */
spf_status spf_store_read_settings(spf_transaction *transaction);

/* Stores them under a new revision, with the people that the transaction touched. */
spf_status spf_store_record_change(spf_transaction *transaction);

/* Whether the gallery is known to be the one that had these settings, as it was or changed since.
 * It is not after the file has been replaced, or after a thousand changes. If it is and `touched`
 * is not NULL, that gains the people who have changed, ascending and each once. */
spf_status spf_store_follows(bool *out, spf_numbers *touched, spf_transaction *transaction,
                             const spf_settings *earlier);

spf_status spf_store_count(size_t *people, size_t *photos, spf_transaction *transaction);

/* The same, by counting the rows. */
spf_status spf_store_count_rows(size_t *people, size_t *photos, spf_transaction *transaction);

#endif
