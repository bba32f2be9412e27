/* Framing the head, and choosing between the user's mask and our own segmentation. */
#include "methods/vote/head.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "image/resample.h"

/* From the hair to the chin and from ear to ear, much as the ORL images are cropped. A wider frame
 * lets in the room and the head's shadow on the wall. */
static const spf_frame frame = {0.89F, 1.27F, 0.44F};

spf_status spf_head_options_check(const spf_head_options *options)
{
    if (options->window % 2 == 0)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "window takes an odd number, not %d", options->window);
    return SPF_OK;
}

spf_rect spf_head_area(const spf_face *face)
{
    return spf_face_area(face, frame);
}

/* Fills dst with the head's frame of the pixels whose label is `least` or more, and with black for
 * the others. If `pixels` is NULL they are white. */
static spf_status frame_labelled(spf_grey dst, const spf_face *face, const uint8_t *pixels,
                                 uint8_t least, spf_isa isa)
{
    spf_grey kept;
    SPF_TRY(spf_grey_create(&kept, face->mask.width, face->mask.height));
    for (int i = 0; i < kept.width * kept.height; i++)
        kept.pixels[i] = face->mask.pixels[i] < least ? 0 : pixels ? pixels[i] : 255;
    spf_status status = spf_resample(dst, spf_grey_view(kept), spf_head_area(face), isa);
    free(kept.pixels);
    return status;
}

spf_status spf_head_picture(spf_grey dst, const spf_face *face, spf_isa isa)
{
    return face->mask.pixels ? frame_labelled(dst, face, face->crop.pixels, SPF_MASK_HAIR, isa)
                             : spf_face_frame(dst, face, frame, isa);
}

static bool marks(const spf_face *face, uint8_t label)
{
    return memchr(face->mask.pixels, label, (size_t)face->mask.width * (size_t)face->mask.height);
}

spf_status spf_head_masks(const spf_grey masks[SPF_BORDERS], const spf_segmenter *segmenter,
                          const spf_face *face, spf_image picture, spf_isa isa)
{
    if (!face->mask.pixels)
        return spf_segment(masks, segmenter, picture, isa);
    spf_grey head = masks[SPF_BORDER_HEAD], skin = masks[SPF_BORDER_FACE];
    bool divided = marks(face, SPF_MASK_HAIR) && marks(face, SPF_MASK_FACE);
    SPF_TRY(divided ? frame_labelled(skin, face, NULL, SPF_MASK_FACE, isa)
                    : spf_segment(masks, segmenter, picture, isa));
    SPF_TRY(frame_labelled(head, face, NULL, SPF_MASK_HAIR, isa));
    if (!divided)
        spf_apply_mask(skin, spf_grey_view(skin), spf_grey_view(head), 0, isa);
    return SPF_OK;
}
