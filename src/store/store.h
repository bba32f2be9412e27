/* Where a gallery is kept. Many threads may use one store; each transaction has a connection of its
 * own. schema.h describes the format. */
#ifndef SPF_STORE_STORE_H
#define SPF_STORE_STORE_H

#include "store/transaction.h"

typedef struct spf_store spf_store;

/* `path` is a file, a PostgreSQL URI, or NULL for a new gallery in memory. The runtime's callback
 * hears of waits for a lock. */
spf_status spf_store_open(spf_store **out, const char *path, spf_open_mode mode,
                          const spf_runtime *runtime);
void spf_store_close(spf_store *store);

/* The gallery's name, for messages. */
const char *spf_store_label(const spf_store *store);

/* Runs `work` on the gallery as the last finished change left it, without waiting for a writer. */
spf_status spf_store_read(spf_store *store, spf_work_fn *work, void *context);

/* The same for long work, which would often have to start again: it waits for a commit that is
 * under way, and in a file the next commit waits for it. */
spf_status spf_store_read_steadily(spf_store *store, spf_work_fn *work, void *context);

/* Runs `work` as the only writer, and commits if it gives SPF_OK. If it wrote anything, an older
 * format is upgraded in the same commit. */
spf_status spf_store_write(spf_store *store, spf_work_fn *work, void *context);

/* Makes a new gallery, whose first change is `fill`, if that is not NULL. It appears whole or not
 * at all. SPF_ERR_EXISTS: something is at `path`. */
spf_status spf_store_create(const char *path, const spf_runtime *runtime, spf_work_fn *fill,
                            void *context);

#endif
