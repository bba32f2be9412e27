/* One state of a gallery, loaded for searching. It never changes, and threads share it. */
#ifndef SPF_GALLERY_LOAD_H
#define SPF_GALLERY_LOAD_H

#include "gallery/details.h"
#include "gallery/entries.h"
#include "search/answer.h"

typedef struct spf_snapshot {
    atomic_uint holders;
    spf_gallery *gallery;
    spf_settings settings;
    int64_t lineage, next_photo; /* see spf_gallery_state */

    const spf_method *method;
    spf_roster roster; /* has removed people too, and nobody without a photo */
    size_t photos;     /* of those who are not removed */
    spf_labels labels;
    spf_correction for_searches, for_pairs; /* the site's, if they were fitted to this method */

    spf_entries *entries;
    uint64_t *removed;
    spf_detail_source details;
} spf_snapshot;

/* Loads the transaction's state. Of what `earlier` has, if not NULL, it reads only what changed. */
spf_status spf_snapshot_load(spf_snapshot **out, spf_gallery *gallery, spf_transaction *transaction,
                             const spf_snapshot *earlier);
void spf_snapshot_release(spf_snapshot *snapshot);

#endif
