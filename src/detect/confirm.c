/* Deciding which sightings are faces.
 *
 * Chance sightings grow in number with the windows scanned, so the support that a face needs grows
 * with the logarithm of how many times it fits in the photo. One that falls short gets a second
 * look. The cascade is not symmetric, and tolerates about 15 degrees of roll. A real face that it
 * barely accepts usually does better mirrored or turned one way, while clutter that it accepts by
 * chance does not. Each view is a small patch, so this costs far less than scanning the photo
 * again. */
#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "detect/sighting.h"

enum {
    FACE = 40,    /* the face's side in the patches */
    VIEW = 64,    /* a view: room for the face at 1.4 times its size, a little off centre */
    UPRIGHT = 84, /* the patch that views are turned from */
};
static const float turn = (float)(15 * SPF_PI / 180);

/* The support needed is per_doubling * log2(fits) + offset, and at least `sure_support` or, for the
 * subject in its middle, `doubtful_support`. Chosen on LFW and Caltech, and on both upside down. */
static const float per_doubling = 3.3F, offset = -1.5F;
static const float sure_support = 22, doubtful_support = 6;

/* In a group, one more face of the others' size is likely, and needs only this share of that. */
static const float group_discount = 0.3F;

/* How far a face may measure outside the sizes asked for: about one level of the pyramid. */
static const float size_tolerance = 1.15F;

/* A sighting is given up below the first support at once, and below the second after its mirror. */
static const float least_support = 2.0F / 64, hopeless = 1;

/* What one view shows, in the photo's coordinates; no weight if it shows nothing. */
static spf_status look(spf_sighting *out, spf_image upright, spf_pose pose, float roll,
                       bool mirrored, spf_isa isa)
{
    uint8_t pixels[VIEW * VIEW];
    spf_grey view = {pixels, VIEW, VIEW, VIEW};
    spf_affine map =
        spf_affine_similarity(VIEW / 2.0F, VIEW / 2.0F, UPRIGHT / 2.0F, UPRIGHT / 2.0F, 1, roll);
    if (mirrored)
        map = (spf_affine){-map.xx, map.xy, map.x0 + VIEW * map.xx,
                           -map.yx, map.yy, map.y0 + VIEW * map.yx};
    spf_warp(view, upright, map);

    spf_sightings seen = {0};
    spf_status status =
        spf_scan(&seen, spf_grey_view(view), (spf_scope){0.71F * FACE, 1.41F * FACE, 0, isa});
    *out = (spf_sighting){0};
    if (status == SPF_OK && seen.count > 0) {
        *out = seen.items[0];
        spf_pose in_patch = spf_pose_map(out->pose, map);
        float scale = pose.size / FACE;
        out->pose =
            (spf_pose){pose.x + (in_patch.x - UPRIGHT / 2.0F) * scale,
                       pose.y + (in_patch.y - UPRIGHT / 2.0F) * scale, in_patch.size * scale, roll};
    }
    free(seen.items);
    return status;
}

static spf_status look_again(spf_sighting *sighting, spf_image photo, spf_isa isa)
{
    spf_pose pose = sighting->pose;
    float side = pose.size * UPRIGHT / FACE;
    uint8_t pixels[UPRIGHT * UPRIGHT];
    spf_grey patch = {pixels, UPRIGHT, UPRIGHT, UPRIGHT};
    SPF_TRY(spf_resample(patch, photo, (spf_rect){pose.x - side / 2, pose.y - side / 2, side, side},
                         isa));
    spf_image upright = spf_grey_view(patch);

    spf_sighting mirror, left, right;
    SPF_TRY(look(&mirror, upright, pose, pose.roll, true, isa));
    spf_sighting_merge(sighting, mirror);
    if (sighting->support < hopeless)
        return SPF_OK;
    SPF_TRY(look(&left, upright, pose, pose.roll - turn, false, isa));
    SPF_TRY(look(&right, upright, pose, pose.roll + turn, true, isa));

    /* If a turned view is much the best, the face may lean further still. */
    spf_sighting best = left.support > right.support ? left : right, further = {0};
    if (best.support > 2 * fmaxf(sighting->support, 2))
        SPF_TRY(look(&further, upright, pose, 2 * best.pose.roll - pose.roll, false, isa));
    spf_sighting_merge(sighting, left);
    spf_sighting_merge(sighting, right);
    spf_sighting_merge(sighting, further);
    return SPF_OK;
}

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
        return SPF_FAIL(SPF_ERR_LIMIT, "the photo has more than %d faces", SPF_MAX_FACES);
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

static spf_status consider(spf_finds *finds, spf_sighting seen, spf_image photo, spf_scope scope)
{
    if (seen.support < least_support * (1 + finds->caution) ||
        overlaps_any(&finds->sure, seen.pose))
        return SPF_OK;
    float fits = (float)photo.width * (float)photo.height / (seen.pose.size * seen.pose.size);
    float by_size = per_doubling * log2f(fits) + offset;
    float sure = fmaxf(by_size, sure_support) + finds->caution;
    if (seen.support < sure)
        SPF_TRY(look_again(&seen, photo, scope.isa));
    if (has_company(&finds->sure, seen.pose))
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

spf_status spf_finds_add(spf_finds *finds, spf_image photo, spf_scope scope)
{
    spf_sightings seen = {0};
    spf_status status = spf_scan(&seen, photo, scope);
    for (size_t i = 0; i < seen.count && status == SPF_OK; i++)
        status = consider(finds, seen.items[i], photo, scope);
    free(seen.items);
    return status;
}
