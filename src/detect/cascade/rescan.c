/* A second scan at a weak proposal.
 *
 * The cascade is not symmetric, and tolerates about 15 degrees of roll. A real face that it barely
 * accepts usually does better mirrored or turned one way, while clutter that it accepts by chance
 * does not. Each view is a small patch, so this costs far less than scanning the photo again. */
#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "detect/cascade/proposal.h"

enum {
    FACE = 40,    /* the face's side in the patches */
    VIEW = 64,    /* a view: room for the face at 1.4 times its size, a little off centre */
    UPRIGHT = 84, /* the patch that views are turned from */
};
static const float turn = (float)(15 * SPF_PI / 180);

/* With less support than this after its mirror image, a proposal is not turned as well. */
static const float hopeless = 1;

/* What one view shows, in the photo's coordinates; no weight if it shows nothing. */
static spf_status scan_view(spf_proposal *out, spf_image upright, spf_pose pose, float roll,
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

    spf_proposals seen = {0};
    spf_status status =
        spf_scan(&seen, spf_grey_view(view), (spf_scope){0.71F * FACE, 1.41F * FACE, 0, isa});
    *out = (spf_proposal){0};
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

spf_status spf_proposal_rescan(spf_proposal *proposal, spf_image photo, spf_isa isa)
{
    spf_pose pose = proposal->pose;
    float side = pose.size * UPRIGHT / FACE;
    uint8_t pixels[UPRIGHT * UPRIGHT];
    spf_grey patch = {pixels, UPRIGHT, UPRIGHT, UPRIGHT};
    SPF_TRY(spf_resample(patch, photo, (spf_rect){pose.x - side / 2, pose.y - side / 2, side, side},
                         isa));
    spf_image upright = spf_grey_view(patch);

    spf_proposal mirror, left, right;
    SPF_TRY(scan_view(&mirror, upright, pose, pose.roll, true, isa));
    spf_proposal_merge(proposal, mirror);
    if (proposal->support < hopeless)
        return SPF_OK;
    SPF_TRY(scan_view(&left, upright, pose, pose.roll - turn, false, isa));
    SPF_TRY(scan_view(&right, upright, pose, pose.roll + turn, true, isa));

    /* If a turned view is much the best, the face may lean further still. */
    spf_proposal best = left.support > right.support ? left : right, further = {0};
    if (best.support > 2 * fmaxf(proposal->support, 2))
        SPF_TRY(scan_view(&further, upright, pose, 2 * best.pose.roll - pose.roll, false, isa));
    spf_proposal_merge(proposal, left);
    spf_proposal_merge(proposal, right);
    spf_proposal_merge(proposal, further);
    return SPF_OK;
}
