/* Copying a gallery, within one kind of database or between two. */
#ifndef SPF_STORE_COPY_H
#define SPF_STORE_COPY_H

#include "store/store.h"

/* See spf_gallery_copy(). */
spf_status spf_store_copy(spf_store *store, const char *path, const spf_runtime *runtime);

#endif
