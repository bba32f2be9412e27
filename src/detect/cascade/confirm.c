/* Deciding which proposals are faces.
 *
 * Chance proposals grow in number with the windows scanned, so the support that a face needs grows
 * with the logarithm of how many times it fits in the photo. One that falls short gets a second
 * scan, which adds to its support. Proposals come best first, so a weak one is judged knowing the
 * sure faces around it. */
#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "detect/cascade/proposal.h"

/* The support needed is per_doubling * log2(fits) + offset, and at least `sure_support` or, for the
 * subject in the middle, `doubtful_support`. Chosen on LFW and Caltech, and on both upside down. */
static const float per_doubling = 3.3F, offset = -1.5F;
static const float sure_support = 22, doubtful_support = 6;

/* In a group, one more face of the others' size is likely, and needs only this share of that. */
static const float group_discount = 0.3F;

/* Small proposals of only near misses are many, and hardly ever faces. They get no second scan if
 * they fit in the photo more often than this, except in a group. */
static const float near_miss_fits = 40;

static bool overlaps_any(const spf_proposals *faces, spf_pose pose)
{
    for (size_t i = 0; i < faces->count; i++)
        if (spf_poses_overlap(pose, faces->items[i].pose))
            return true;
    return false;
}

spf_status spf_findings_keep(spf_findings *found, spf_proposal face)
{
    if (overlaps_any(&found->sure, face.pose))
        return SPF_OK;
    if (found->sure.count == SPF_MAX_FACES)
        return SPF_FAIL_TOO_MANY_FACES();
    return spf_proposals_add(&found->sure, face);
}

/* Whether at least two faces are of about this size. */
static bool is_in_group(const spf_proposals *faces, spf_pose pose)
{
    size_t alike = 0;
    for (size_t i = 0; i < faces->count; i++) {
        float size = faces->items[i].pose.size;
        alike += fabsf(size - pose.size) < 0.3F * SPF_MAX(size, pose.size);
    }
    return alike >= 2;
}

static bool covers_middle(spf_pose pose, spf_image photo)
{
    return fabsf(2 * pose.x - (float)photo.width) < pose.size &&
           fabsf(2 * pose.y - (float)photo.height) < pose.size;
}

static spf_status consider(spf_findings *found, spf_proposal seen, spf_image photo, spf_scope scope,
                           spf_thresholds thresholds)
{
    if (seen.support < thresholds.least || overlaps_any(&found->sure, seen.pose))
        return SPF_OK;
    float fits = (float)photo.width * (float)photo.height / (seen.pose.size * seen.pose.size);
    float by_size = per_doubling * log2f(fits) + offset;
    float sure = fmaxf(by_size, sure_support) + thresholds.extra;
    bool in_group = is_in_group(&found->sure, seen.pose);
    if (seen.support < 1 && fits > near_miss_fits && !in_group)
        return SPF_OK;
    if (seen.support < sure)
        SPF_TRY(spf_proposal_rescan(&seen, photo, scope.isa));
    if (in_group)
        sure *= group_discount;
    if (!spf_size_fits(seen.pose.size, scope.min_size, scope.max_size))
        return SPF_OK;

    if (seen.support >= sure)
        return spf_findings_keep(found, seen);
    if (seen.support >= fmaxf(by_size, doubtful_support) &&
        seen.support > found->doubtful.support && covers_middle(seen.pose, photo))
        found->doubtful = seen;
    return SPF_OK;
}

spf_status spf_findings_add(spf_findings *found, spf_image photo, spf_scope scope,
                            spf_thresholds thresholds)
{
    spf_proposals seen = {0};
    spf_status status = spf_scan(&seen, photo, scope);
    for (size_t i = 0; i < seen.count && status == SPF_OK; i++)
        status = consider(found, seen.items[i], photo, scope, thresholds);
    free(seen.items);
    return status;
}
