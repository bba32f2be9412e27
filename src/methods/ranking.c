/* Keeps the best hits in a binary heap with the worst on top, so most offers cost one comparison.
 */
#include "methods/roster.h"

static bool worse(spf_hit a, spf_hit b)
{
    return a.score < b.score || (a.score == b.score && a.person > b.person);
}

/* Replaces the top of the heap. */
static void sink(spf_hit *hits, size_t count, spf_hit hit)
{
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && worse(hits[child + 1], hits[child]);
        if (!worse(hits[child], hit))
            break;
        hits[at] = hits[child];
    }
    hits[at] = hit;
}

void spf_ranking_offer(spf_ranking *ranking, spf_hit hit)
{
    spf_hit *hits = ranking->hits;
    if (ranking->count < ranking->capacity) {
        size_t at = ranking->count++;
        for (; at > 0 && worse(hit, hits[(at - 1) / 2]); at = (at - 1) / 2)
            hits[at] = hits[(at - 1) / 2];
        hits[at] = hit;
    } else if (worse(hits[0], hit)) {
        sink(hits, ranking->count, hit);
    }
}

void spf_ranking_sort(spf_ranking *ranking)
{
    spf_hit *hits = ranking->hits;
    for (size_t left = ranking->count; left > 1; left--) {
        spf_hit worst = hits[0];
        sink(hits, left - 1, hits[left - 1]);
        hits[left - 1] = worst;
    }
}
