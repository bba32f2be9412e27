/* Searching a gallery as it is now. */
#ifndef SPF_GALLERY_SNAPSHOT_H
#define SPF_GALLERY_SNAPSHOT_H

#include "gallery/load.h"

/* Runs `work` on the gallery as it is now, holding no lock. If that fails with SPF_ERR_NOT_FOUND or
 * SPF_ERR_DAMAGED and the gallery has changed meanwhile, it is run again a few times, so it must
 * leave nothing behind when it fails. */
typedef spf_status spf_snapshot_fn(void *context, const spf_snapshot *snapshot);
spf_status spf_snapshot_use(spf_gallery *gallery, spf_snapshot_fn *work, void *context);

static inline size_t spf_snapshot_people(const spf_snapshot *snapshot)
{
    return snapshot->roster.people - snapshot->roster.removed_count;
}

/* The place in the roster of the person with this number. It looks through all. */
bool spf_snapshot_find_person(uint32_t *out, const spf_snapshot *snapshot, int64_t person);

/* The places of the photos of people who are not removed: [snapshot->photos], for free(). NULL if
 * memory runs out. */
uint32_t *spf_snapshot_photos(const spf_snapshot *snapshot);

/* Reads the face of the photo at that place. */
spf_status spf_snapshot_face(spf_face **out, const spf_snapshot *snapshot, uint32_t photo);

/* Writes that photo's probe, from its template if the method can. */
spf_status spf_snapshot_probe(void *out, const spf_snapshot *snapshot, uint32_t photo);

/* A roster of the person at one place alone. It points into itself, so it is not to be copied. */
typedef struct spf_person_roster {
    spf_roster roster;
    uint32_t bounds[2], *zeros;
} spf_person_roster;

spf_status spf_person_roster_open(spf_person_roster *out, const spf_snapshot *snapshot,
                                  uint32_t person);
void spf_person_roster_close(spf_person_roster *alone);

/* Makes a query leave out all the photos of the person at that place. */
static inline void spf_snapshot_skip_person(spf_query *query, const spf_snapshot *snapshot,
                                            uint32_t person)
{
    query->skip_from = snapshot->roster.first[person];
    query->skip_to = snapshot->roster.first[person + 1];
}

#endif
