/* One revision of a gallery, loaded for searching and shared by the threads that search it. */
#ifndef SPF_GALLERY_SNAPSHOT_H
#define SPF_GALLERY_SNAPSHOT_H

#include "gallery/census.h"
#include "gallery/handle.h"
#include "search/answer.h"
#include "search/index.h"

typedef struct spf_snapshot {
    atomic_uint holders;
    spf_gallery *gallery;
    int64_t revision;
    spf_census census;
    spf_index index;
    spf_correction site;
} spf_snapshot;

/* Runs `work` on the gallery as it is now, holding no lock. If that fails for want of a photo that
 * has been removed meanwhile, it is run again, so it must leave nothing behind when it fails. */
typedef spf_status spf_snapshot_fn(void *context, const spf_snapshot *snapshot);
spf_status spf_snapshot_use(spf_gallery *gallery, spf_snapshot_fn *work, void *context);

void spf_snapshot_release(spf_snapshot *snapshot);

static inline spf_legend spf_snapshot_legend(const spf_snapshot *snapshot)
{
    return (spf_legend){snapshot->census.names, snapshot->census.photo_id};
}

/* Makes a query leave out all the photos of a person. */
static inline void spf_snapshot_skip_person(spf_query *query, const spf_snapshot *snapshot,
                                            uint32_t person)
{
    query->skip_from = snapshot->index.first[person];
    query->skip_to = snapshot->index.first[person + 1];
}

#endif
