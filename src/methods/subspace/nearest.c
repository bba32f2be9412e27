/* The two classifiers. A score is minus the Euclidean distance from the probe x to the person's
 * nearest photo, or to the nearest unbounded line through two of their photos a and b:
 *
 *     distance^2 = |x - a|^2 - ((x - a) . (b - a))^2 / |b - a|^2
 *
 * That is from Li and Lu, "Face Recognition Using the Nearest Feature Line Method", 1999. One
 * photo, or two equal ones, is a point. So is every photo when there is only one feature, since any
 * line would then pass through the probe. */
#include "methods/subspace/nearest.h"

#include <float.h>
#include <math.h>

#include "core/util.h"
#include "methods/subspace/kernels.h"

_Static_assert(SPF_ALIGN % (SPF_PARTIALS * sizeof(float)) == 0, "codes are padded for dot_from");

typedef struct search {
    const spf_subspace_kernels *kernels;
    const spf_roster *roster;
    const float *codes;
    size_t length; /* of a code */
    bool lines;
} search;

/* How much of the squared distance to `photo` the best line to a photo before `end` takes off. */
static float best_line_gain(const search *in, const spf_query *query, uint32_t photo, uint32_t end)
{
    const float *a = in->codes + photo * in->length;
    float best = 0;
    for (uint32_t other = photo + 1; other < end; other++) {
        if (spf_query_skips(query, in->roster, other))
            continue;
        const float *b = in->codes + other * in->length;
        float span = in->kernels->dot_from(a, b, b, in->length);
        float along = in->kernels->dot_from(a, query->probe, b, in->length);
        if (span > 0 && along / span * along > best)
            best = along / span * along;
    }
    return best;
}

/* The hit names the nearest photo, also when a line gives the score. Codes that are not finite
 * lose every comparison, and leave the lowest score. */
static void offer_person(const search *in, spf_query *query, const spf_roster *roster,
                         uint32_t person)
{
    spf_hit hit = {.person = person, .photo = UINT32_MAX};
    float to_photo = FLT_MAX, to_person = FLT_MAX;
    uint32_t end = roster->first[person + 1];
    for (uint32_t photo = roster->first[person]; photo < end; photo++) {
        if (spf_query_skips(query, in->roster, photo))
            continue;
        const float *code = in->codes + photo * in->length;
        float squared = in->kernels->dot_from(code, query->probe, query->probe, in->length);
        if (squared < to_photo || hit.photo == UINT32_MAX) {
            to_photo = squared;
            hit.photo = photo;
        }
        if (in->lines)
            squared -= best_line_gain(in, query, photo, end);
        if (squared < to_person && isfinite(squared))
            to_person = squared;
    }
    hit.score = to_person > 0 ? -sqrtf(to_person) : 0;
    if (hit.photo != UINT32_MAX)
        spf_ranking_offer(&query->ranking, hit);
}

void spf_nearest_search(spf_query *queries, size_t count, const spf_method *method,
                        const spf_roster *roster, size_t features, bool lines)
{
    search in = {.kernels = spf_subspace_kernels_for(method->isa),
                 .roster = roster,
                 .codes = (const float *)roster->codes,
                 .length = method->code_size / sizeof(float),
                 .lines = lines && features > 1};
    for (uint32_t person = 0; person < roster->people; person++)
        for (size_t i = 0; i < count; i++)
            offer_person(&in, &queries[i], roster, person);
}
