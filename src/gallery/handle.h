/* An open gallery, and the transactions in which it is read and changed. */
#ifndef SPF_GALLERY_HANDLE_H
#define SPF_GALLERY_HANDLE_H

#include <pthread.h>

#include "gallery/store.h"
#include "methods/method.h"

struct spf_gallery {
    pthread_mutex_t lock; /* held for each transaction; guards `store` and `latest` */
    spf_store *store;
    struct spf_snapshot *latest; /* what the last search saw, or NULL */
    bool writable;
    char method[SPF_SPEC_SIZE]; /* the caller's choice, or empty */
    spf_runtime runtime;
};

typedef struct spf_transaction {
    spf_gallery *gallery;
    spf_store *store;
    spf_settings settings;
    bool changed; /* the end then writes the settings back, with a new revision */
} spf_transaction;

/* After SPF_OK, and only then, call spf_transaction_end(), which commits if it is given SPF_OK. */
spf_status spf_transaction_begin(spf_transaction *out, spf_gallery *gallery, bool write);
spf_status spf_transaction_end(spf_transaction *transaction, spf_status status);

/* The gallery's own method: the stored one, else the caller's choice, else the default. */
spf_status spf_transaction_method(spf_method **out, const spf_transaction *transaction);

/* SPF_ERR_NOT_FOUND if there is no such photo. */
spf_status spf_transaction_photo(spf_photo_row *out, const spf_transaction *transaction,
                                 int64_t id);

/* The failure for a name that is not enrolled. */
spf_status spf_gallery_lacks(const spf_gallery *gallery, const char *name);

#endif
