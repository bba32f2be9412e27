/* The detector that needs no model: Viola and Jones's cascade of boosted trees on Haar features,
 * with Lienhart's weights (see NOTICE), in 16-bit vector arithmetic.
 *
 *     pyramid.c   the photo at every size, so that one 20-pixel window fits every face
 *     scan.c      runs the cascade on a sparse grid, and spreads from the windows that get far
 *     proposal.c  groups the windows around one face
 *     rescan.c    scans a weak proposal again, mirrored and turned
 *     confirm.c   decides which proposals are faces
 *     retry.c     looks for a dark, tilted or close face where none was found */
#include "core/util.h"
#include "detect/cascade/kernels.h"
#include "detect/cascade/proposal.h"

/* A window may reach a tenth of its side past the photo's edge. */
enum { BORDER = 2 };

/* The support that stands for a confidence of a half. Real faces seldom get less, and a plain oval
 * gets up to 15. */
static const float even_support = 17;

static spf_status confirm_all(spf_findings *found, spf_image photo, const spf_find_options *options)
{
    spf_scope scope = {(float)SPF_MAX(options->min_size, SPF_WINDOW), (float)options->max_size,
                       BORDER, options->isa};
    SPF_TRY(spf_findings_add(found, photo, scope, (spf_thresholds){.least = 2 * SPF_NEAR_SUPPORT}));
    if (found->sure.count == 0 && options->second_try)
        SPF_TRY(spf_findings_retry(found, photo, scope));
    bool wants_subject = found->sure.count == 0 || options->choice == SPF_FACE_CENTER;
    if (wants_subject && found->doubtful.support > 0)
        SPF_TRY(spf_findings_keep(found, found->doubtful));
    return SPF_OK;
}

static spf_status find(spf_detections *out, spf_image photo, const spf_find_options *options)
{
    spf_findings found = {0};
    spf_status status = confirm_all(&found, photo, options);
    for (size_t i = 0; i < found.sure.count && status == SPF_OK; i++) {
        spf_proposal face = found.sure.items[i];
        float confidence = face.support / (face.support + even_support);
        status = spf_detections_add(out, spf_detection_at(face.pose, confidence, photo));
    }
    free(found.sure.items);
    return status;
}

const spf_detector_class spf_cascade_detector = {.find = find};
