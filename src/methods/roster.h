/* The enrolled templates as a search sees them, and the ranking that it makes of their people. */
#ifndef SPF_METHODS_ROSTER_H
#define SPF_METHODS_ROSTER_H

#include <spectroface/base.h>

enum { SPF_FETCH_BATCH = 16 };

/* People and photos are known by their place in it, and a person's photos lie together. There are
 * no names. A gallery's roster only grows: somebody who changes is marked as removed and added
 * anew. */
typedef struct spf_roster spf_roster;
struct spf_roster {
    size_t people, photos;
    const uint32_t *person; /* [photos] */
    const uint32_t *first;  /* [people + 1]: person p has photos first[p] to first[p + 1] - 1 */
    const uint8_t *codes;   /* [photos], each of the method's code_size */

    /* Points details[i] at the detail of photos[i], for at most SPF_FETCH_BATCH photos. What is not
     * in memory is read into `scratch`: aligned room for `count` details, which need not be touched
     * beforehand. That takes far longer than comparing codes. SPF_ERR_NOT_FOUND: one has been
     * removed since. */
    spf_status (*fetch)(const void **details, uint8_t *scratch, const spf_roster *roster,
                        const uint32_t *photos, size_t count);
    void *context;
    uint32_t offset; /* for fetch: photo 0's number in the context */
    void *reader;    /* for fetch: where details that are not in memory come from */

    const uint32_t *numbers; /* [people]: their lasting numbers; NULL if those ascend */
    const uint64_t *removed; /* a bit for each person; NULL for none */
    size_t removed_count;
};

static inline bool spf_roster_removed(const spf_roster *roster, size_t person)
{
    return roster->removed && roster->removed[person / 64] >> person % 64 & 1;
}

typedef struct spf_hit {
    uint32_t person, photo; /* the person's photo that fits best */
    float score;            /* finite; higher is more alike */
} spf_hit;

/* The best `capacity` hits offered so far, which is at least 1. Of equal scores the lower number
 * wins. Until it is sorted, hits[0] is the worst of those kept. */
typedef struct spf_ranking {
    spf_hit *hits;
    size_t count, capacity;
    const uint32_t *numbers; /* the roster's */
} spf_ranking;

void spf_ranking_offer(spf_ranking *ranking, spf_hit hit);

/* Puts the best first. Nothing is offered afterwards. */
void spf_ranking_sort(spf_ranking *ranking);

#endif
