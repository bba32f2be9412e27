#include "track/view.h"

#include "core/error.h"
#include "face/face.h"

/* Grey levels of a face's highlights. */
static const double ample_light = 110, dim_light = 72;

spf_status spf_input_frame_colour(spf_image *out, spf_input_frame *frame)
{
    *out = frame->colour;
    if (out->pixels)
        return SPF_OK;
    SPF_TRY(frame->convert(out, frame->user));
    SPF_TRY(spf_image_check(out));
    if (out->width != frame->grey.width || out->height != frame->grey.height)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "the colour frame is not the size of the grey one");
    frame->colour = *out;
    return SPF_OK;
}

spf_status spf_input_frame_for(spf_image *out, spf_input_frame *frame, const spf_find_options *find)
{
    *out = frame->grey;
    return find->detector == SPF_DETECTOR_NETWORK ? spf_input_frame_colour(out, frame) : SPF_OK;
}

spf_status spf_view_cut(spf_view *out, spf_image image, const spf_detection *where,
                        const spf_find_options *find)
{
    SPF_TRY(spf_face_cut(&out->face, &image, NULL, find->cropped ? NULL : where, find));
    spf_face_quality measured = {0};
    spf_status status = spf_face_measure(&measured, out->face);
    out->quality = measured.quality;
    out->clarity = measured.quality * fmin(measured.light / ample_light, 1);
    out->dim = measured.light < dim_light;
    out->fault = measured.fault;
    if (status == SPF_OK)
        status = spf_patch_take(&out->patch, spf_face_image(out->face), out->face->box, find->isa);
    if (status != SPF_OK)
        spf_view_clear(out);
    return status;
}

void spf_view_assign(spf_view *out, const spf_view *view)
{
    spf_face_retain(view->face);
    spf_face_free(out->face);
    *out = *view;
}

void spf_view_clear(spf_view *view)
{
    spf_face_free(view->face);
    view->face = NULL;
    view->quality = view->clarity = 0;
}

spf_status spf_view_similarity(float *out, const spf_view *view, const spf_patch *patch,
                               spf_isa isa)
{
    spf_patch_match match;
    SPF_TRY(spf_patch_find(&match, patch, spf_face_image(view->face), view->face->box, isa));
    *out = match.similarity;
    return SPF_OK;
}
