/* A face is fit to enrol if its quality is, and if a second opinion agrees that it is a face: the
 * cascade takes some posters and walls for one, and nothing has yet looked at a cropped image. */
#include "detect/check.h"

#include "core/error.h"
#include "detect/crop.h"
#include "face/classifier.h"
#include "face/quality.h"

/* The network detector gives this to nearly all faces, and to hardly any that are upside down. */
static const float sure_confidence = 0.87F;

/* The least log odds. A crop is tried at many poses, so it needs more. */
static const float least_detected = -1, least_cropped = 0.5F;

spf_status spf_face_odds(float *out, const spf_face *face)
{
    spf_image crop = spf_grey_view(face->crop);
    spf_pose pose = spf_face_pose(face);
    SPF_TRY(face->cropped ? spf_crop_locate(&pose, out, crop) : spf_classify(out, crop, pose));
    if (face->found.has_landmarks && face->found.confidence >= sure_confidence)
        *out = fmaxf(*out, SPF_ODDS_LIKELY);
    return SPF_OK;
}

spf_status spf_face_check(double *quality, const spf_face *face)
{
    if (quality)
        *quality = 0;
    SPF_REQUIRE(face);
    spf_face_quality found;
    SPF_TRY(spf_face_measure(&found, face));
    if (found.fault != SPF_FAULT_NONE)
        return SPF_ERR_FACE;
    float odds;
    SPF_TRY(spf_face_odds(&odds, face));
    if (odds < (face->cropped ? least_cropped : least_detected))
        return SPF_FAIL(SPF_ERR_FACE,
                        "it does not look like a face, upright and turned to the camera");
    if (quality)
        *quality = found.quality;
    return SPF_OK;
}
