/* A crop may hold anything from the inner face to the head and shoulders, in light that no detector
 * copes with. So the classifier judges a few usual framings and whatever the cascade proposes, each
 * as it is and aligned, until one is sure. */
#include "detect/crop.h"

#include "core/util.h"
#include "detect/cascade/proposal.h"
#include "face/classifier.h"

/* The face's square over the crop's shorter side: a head, an inner face, and a looser crop. */
static const float framings[] = {0.86F, 1.2F, 0.62F};

enum { MOST_PROPOSALS = 3, BORDER = 5 };

typedef struct best {
    spf_pose pose;
    float odds;
} best;

static spf_status try_as_is(best *found, spf_image grey, spf_pose pose)
{
    float odds;
    SPF_TRY(spf_classify(&odds, grey, pose));
    if (odds > found->odds)
        *found = (best){pose, odds};
    return SPF_OK;
}

static spf_status try_pose(best *found, spf_image grey, spf_pose pose)
{
    if (found->odds < SPF_ODDS_SURE)
        SPF_TRY(try_as_is(found, grey, pose));
    if (found->odds >= SPF_ODDS_SURE)
        return SPF_OK;
    SPF_TRY(spf_align(&pose, grey, SPF_ISA_BEST));
    return try_as_is(found, grey, pose);
}

static spf_status search(best *found, spf_image grey)
{
    float width = (float)grey.width, height = (float)grey.height, side = fminf(width, height);
    for (size_t i = 0; i < SPF_COUNT(framings); i++)
        SPF_TRY(try_pose(found, grey, (spf_pose){width / 2, height / 2, framings[i] * side, 0}));
    if (found->odds >= SPF_ODDS_SURE)
        return SPF_OK;
    spf_proposals seen = {0};
    spf_scope scope = {fmaxf(0.3F * side, 20), 2 * side, BORDER, SPF_ISA_BEST};
    spf_status status = spf_scan(&seen, grey, scope);
    for (size_t i = 0; i < SPF_MIN(seen.count, MOST_PROPOSALS) && status == SPF_OK; i++)
        status = try_pose(found, grey, seen.items[i].pose);
    free(seen.items);
    return status;
}

spf_status spf_crop_locate(spf_pose *pose, float *odds, spf_image crop)
{
    spf_image grey;
    uint8_t *owned;
    SPF_TRY(spf_image_to_grey(&grey, &owned, &crop));
    best found = {.odds = -INFINITY};
    spf_status status = search(&found, grey);
    free(owned);
    *pose = found.pose;
    *odds = found.odds;
    return status;
}
