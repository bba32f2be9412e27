/* Keeps the best hits in a binary heap with the worst on top, so most offers cost one comparison.
 */
#include "methods/roster.h"

static bool worse(const spf_ranking *ranking, spf_hit a, spf_hit b)
{
    if (a.score != b.score)
        return a.score < b.score;
    const uint32_t *numbers = ranking->numbers;
    return numbers ? numbers[a.person] > numbers[b.person] : a.person > b.person;
}

/* Replaces the top of the heap. */
static void sink(const spf_ranking *ranking, size_t count, spf_hit hit)
{
    spf_hit *hits = ranking->hits;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && worse(ranking, hits[child + 1], hits[child]);
        if (!worse(ranking, hits[child], hit))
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
        for (; at > 0 && worse(ranking, hit, hits[(at - 1) / 2]); at = (at - 1) / 2)
            hits[at] = hits[(at - 1) / 2];
        hits[at] = hit;
    } else if (worse(ranking, hits[0], hit)) {
        sink(ranking, ranking->count, hit);
    }
}

void spf_ranking_sort(spf_ranking *ranking)
{
    spf_hit *hits = ranking->hits;
    for (size_t left = ranking->count; left > 1; left--) {
        spf_hit worst = hits[0];
        sink(ranking, left - 1, hits[left - 1]);
        hits[left - 1] = worst;
    }
}
