/* A site's keys and settings. Changing them is no change for searches. */
#ifndef SPF_STORE_SITE_H
#define SPF_STORE_SITE_H

#include "store/transaction.h"

typedef struct spf_key_row {
    int64_t number; /* never reused */
    int64_t role, made;
    uint8_t hash[32];
    char label[SPF_NAME_SIZE];
} spf_key_row;

/* Sets its number. */
spf_status spf_store_add_key(spf_transaction *transaction, spf_key_row *key);

/* Gives them in order. A damaged one is left out, and so opens nothing. */
typedef spf_status spf_key_row_fn(void *context, const spf_key_row *key);
spf_status spf_store_keys(spf_transaction *transaction, spf_key_row_fn *receive, void *context);

/* SPF_ERR_NOT_FOUND: no such key. */
spf_status spf_store_delete_key(spf_transaction *transaction, int64_t number);

/* A setting that was never put reads as the empty text. SPF_ERR_LIMIT: it needs more than `size`.
 */
spf_status spf_store_get_text(char *out, size_t size, spf_transaction *transaction,
                              const char *name);
spf_status spf_store_put_text(spf_transaction *transaction, const char *name, const char *text);

#endif
