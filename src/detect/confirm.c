/* Deciding which sightings are faces.
 *
 * Chance sightings grow in number with the windows scanned, so the support that a face needs grows
 * with the logarithm of how many times it fits in the photo. One that falls short gets a second
 * look, which adds to its support. Sightings come best first, so a weak one is judged knowing the
 * sure faces around it. */
#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "detect/sighting.h"

/* The support needed is per_doubling * log2(fits) + offset, and at least `sure_support` or, for the
 * subject in the middle, `doubtful_support`. Chosen on LFW and Caltech, and on both upside down. */
static const float per_doubling = 3.3F, offset = -1.5F;
static const float sure_support = 22, doubtful_support = 6;

/* In a group, one more face of the others' size is likely, and needs only this share of that. */
static const float group_discount = 0.3F;

/* Small sightings of only near misses are many, and hardly ever faces. They get no second look if
 * they fit in the photo more often than this, except in a group. */
static const float near_miss_fits = 40;

/* How far a face may measure outside the sizes asked for: about one level of the pyramid. */
static const float size_tolerance = 1.15F;

/* Two faces cannot lie this close: the smaller one's centre is inside the larger one. */
static bool overlaps_any(const spf_sightings *faces, spf_pose pose)
{
    for (size_t i = 0; i < faces->count; i++) {
        spf_pose other = faces->items[i].pose;
        float limit = 0.55F * SPF_MAX(pose.size, other.size);
        if (fabsf(pose.x - other.x) < limit && fabsf(pose.y - other.y) < limit)
            return true;
    }
    return false;
}

spf_status spf_finds_keep(spf_finds *finds, spf_sighting face)
{
    if (overlaps_any(&finds->sure, face.pose))
        return SPF_OK;
    if (finds->sure.count == SPF_MAX_FACES)
        return SPF_FAIL_CROWD();
    return spf_sightings_add(&finds->sure, face);
}

/* Whether at least two faces are of about this size. */
static bool has_company(const spf_sightings *faces, spf_pose pose)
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

static spf_status consider(spf_finds *finds, spf_sighting seen, spf_image photo, spf_scope scope,
                           spf_bar bar)
{
    if (seen.support < bar.least || overlaps_any(&finds->sure, seen.pose))
        return SPF_OK;
    float fits = (float)photo.width * (float)photo.height / (seen.pose.size * seen.pose.size);
    float by_size = per_doubling * log2f(fits) + offset;
    float sure = fmaxf(by_size, sure_support) + bar.extra;
    bool in_group = has_company(&finds->sure, seen.pose);
    if (seen.support < 1 && fits > near_miss_fits && !in_group)
        return SPF_OK;
    if (seen.support < sure)
        SPF_TRY(spf_look_again(&seen, photo, scope.isa));
    if (in_group)
        sure *= group_discount;
    if (seen.pose.size * size_tolerance < scope.min_size ||
        seen.pose.size > scope.max_size * size_tolerance)
        return SPF_OK;

    if (seen.support >= sure)
        return spf_finds_keep(finds, seen);
    if (seen.support >= fmaxf(by_size, doubtful_support) &&
        seen.support > finds->doubtful.support && covers_middle(seen.pose, photo))
        finds->doubtful = seen;
    return SPF_OK;
}

spf_status spf_finds_add(spf_finds *finds, spf_image photo, spf_scope scope, spf_bar bar)
{
    spf_sightings seen = {0};
    spf_status status = spf_scan(&seen, photo, scope);
    for (size_t i = 0; i < seen.count && status == SPF_OK; i++)
        status = consider(finds, seen.items[i], photo, scope, bar);
    free(seen.items);
    return status;
}
