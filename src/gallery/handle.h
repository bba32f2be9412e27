/* An open gallery, and the transactions in which it is read and changed. */
#ifndef SPF_GALLERY_HANDLE_H
#define SPF_GALLERY_HANDLE_H

#include <pthread.h>

#include "methods/method.h"
#include "store/store.h"

struct spf_gallery {
    spf_store *store;
    bool writable;
    char method[SPF_SPEC_SIZE]; /* the caller's choice, or empty */
    spf_runtime runtime;

    pthread_mutex_t updating; /* held by whoever makes the next snapshot; never for a change */
    pthread_mutex_t lock;     /* guards the rest, and is held for no longer than that takes */
    struct spf_snapshot *latest;
    _Atomic uint64_t snapshots_made;
    spf_method *loaded[2]; /* the caller's choice, and the gallery's own; NULL until needed */
};

/* See spf_store_read() and spf_store_write(). */
spf_status spf_gallery_read(spf_gallery *gallery, spf_work_fn *work, void *context);
spf_status spf_gallery_write(spf_gallery *gallery, spf_work_fn *work, void *context);

/* The gallery's own method: the stored one, else the caller's choice, else the default. */
const char *spf_gallery_own_spec(const spf_gallery *gallery, const spf_settings *settings);

/* The caller's choice, else the gallery's own. */
const char *spf_gallery_chosen_spec(const spf_gallery *gallery, const spf_settings *settings);

/* One of those two methods, for spf_method_free(). It is shared, unless it has to be fitted.
 * SPF_ERR_FORMAT: the gallery's templates were made with another model. */
spf_status spf_gallery_method(spf_method **out, spf_gallery *gallery, const spf_settings *settings,
                              const char *spec);

/* What can be known of the gallery's own method without loading it. */
typedef struct spf_method_facts {
    bool known; /* to this release; else the rest is zero */
    bool fitted;
    uint64_t stamp;
} spf_method_facts;

spf_status spf_gallery_method_facts(spf_method_facts *out, const spf_settings *settings);

#endif
