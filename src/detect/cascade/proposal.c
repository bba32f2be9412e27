/* Grouping the windows that fire around one face.
 *
 * Windows first join the nearest group in one pass from top to bottom. That depends on their order,
 * so each group then moves to the mode of its windows by mean shift (Comaniciu and Meer, PAMI
 * 2002). The kernel falls smoothly to zero, so a window that comes or goes at its rim does not move
 * a box. */
#include "detect/cascade/proposal.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"

/* A window belongs to a face up to this far from its centre, in units of its size, and up to this
 * relative difference in size. */
static const float reach = 0.3F, size_reach = 0.9F;
enum { SHIFTS = 3 };

spf_status spf_proposals_add(spf_proposals *list, spf_proposal proposal)
{
    spf_proposal *items = spf_grow(list->items, &list->capacity, list->count, sizeof *items);
    if (!items)
        return SPF_FAIL_MEMORY();
    list->items = items;
    list->items[list->count++] = proposal;
    return SPF_OK;
}

void spf_proposal_merge(spf_proposal *mean, spf_proposal other)
{
    if (other.weight <= 0)
        return;
    mean->support += other.support;
    mean->weight += other.weight;
    float share = other.weight / mean->weight;
    mean->pose.x += share * (other.pose.x - mean->pose.x);
    mean->pose.y += share * (other.pose.y - mean->pose.y);
    mean->pose.size += share * (other.pose.size - mean->pose.size);
    mean->pose.roll += share * (other.pose.roll - mean->pose.roll);
}

static int by_place(const void *left, const void *right)
{
    spf_pose a = ((const spf_proposal *)left)->pose, b = ((const spf_proposal *)right)->pose;
    return 4 * SPF_ORDER(a.y, b.y) + 2 * SPF_ORDER(a.x, b.x) + SPF_ORDER(a.size, b.size);
}

static int by_support(const void *left, const void *right)
{
    const spf_proposal *a = left, *b = right;
    return a->support != b->support ? SPF_ORDER(b->support, a->support) : by_place(a, b);
}

/* 0 for the same pose, and 1 at the rim. */
static float distance_squared(spf_pose face, spf_pose window)
{
    float dx = window.x - face.x, dy = window.y - face.y, radius = reach * face.size;
    float growth = 2 * (window.size - face.size) / (size_reach * (window.size + face.size));
    return (dx * dx + dy * dy) / (radius * radius) + growth * growth;
}

/* Groups before *first lie too far above for this window or any later one. */
static spf_status join_group(spf_proposals *groups, size_t *first, spf_proposal window)
{
    for (size_t i = *first; i < groups->count; i++) {
        spf_proposal group = groups->items[i];
        if (distance_squared(group.pose, window.pose) < 1) {
            spf_proposal_merge(&groups->items[i], window);
            return SPF_OK;
        }
        if (window.pose.y - group.pose.y > reach * group.pose.size) {
            groups->items[i] = groups->items[*first];
            groups->items[(*first)++] = group;
        }
    }
    return spf_proposals_add(groups, window);
}

static size_t first_below(const spf_proposals *windows, float y)
{
    size_t low = 0, high = windows->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (windows->items[middle].pose.y < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static spf_proposal shift_to_mean(spf_pose from, const spf_proposals *windows)
{
    spf_proposal mean = {.pose = from};
    size_t end = first_below(windows, from.y + reach * from.size);
    for (size_t i = first_below(windows, from.y - reach * from.size); i < end; i++) {
        spf_proposal window = windows->items[i];
        window.weight *= 1 - distance_squared(from, window.pose);
        spf_proposal_merge(&mean, window);
    }
    return mean;
}

spf_status spf_proposals_group(spf_proposals *out, spf_proposals *windows)
{
    if (windows->count == 0)
        return SPF_OK;
    qsort(windows->items, windows->count, sizeof *windows->items, by_place);
    size_t first = 0;
    for (size_t i = 0; i < windows->count; i++)
        SPF_TRY(join_group(out, &first, windows->items[i]));
    for (size_t i = 0; i < out->count; i++)
        for (int shift = 0; shift < SHIFTS; shift++)
            out->items[i] = shift_to_mean(out->items[i].pose, windows);
    qsort(out->items, out->count, sizeof *out->items, by_support);
    return SPF_OK;
}
