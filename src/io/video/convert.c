/* libswscale converts, except that the grey of an 8-bit planar frame is its first plane. That is
 * used in place, or stretched to the full range if the stream says that it is limited. */
#include "io/video/convert.h"

#include "core/error.h"
#include "core/util.h"

/* Pixels nearer to square than the first are left alone, and a claim past the second is ignored. */
static const double least_stretch = 1.1, most_stretch = 4;

spf_frame_shape spf_frame_shape_of(const AVFrame *frame, double pixel_aspect, int turns)
{
    double stretch = fmax(pixel_aspect, 1 / pixel_aspect);
    bool oblong = stretch > least_stretch && stretch <= most_stretch;
    return (spf_frame_shape){frame->width,
                             frame->height,
                             frame->format,
                             (int)frame->color_range,
                             (int)frame->colorspace,
                             oblong ? (int)ceil(frame->width * pixel_aspect) : frame->width,
                             turns};
}

bool spf_frame_has_colour(const AVFrame *frame)
{
    const AVPixFmtDescriptor *layout = spf_av.av_pix_fmt_desc_get(frame->format);
    return layout->nb_components >= 3 || (layout->flags & AV_PIX_FMT_FLAG_PAL);
}

static bool starts_with_grey_plane(spf_frame_shape shape)
{
    const AVPixFmtDescriptor *layout = spf_av.av_pix_fmt_desc_get(shape.format);
    return !(layout->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) &&
           layout->comp[0].depth == 8 && layout->comp[0].step == 1 &&
           shape.square_width == shape.width;
}

/* Takes 16..235 to 0..255. 255 / 219 is 149 / 128 to three digits, which fits 16-bit lanes. */
static void stretch_row(uint8_t *restrict to, const uint8_t *from, int width)
{
    for (int x = 0; x < width; x++) {
        uint8_t level = SPF_MIN(from[x], 235);
        level = (uint8_t)(SPF_MAX(level, 16) - 16);
        to[x] = (uint8_t)((uint16_t)(level * 149 + 64) >> 7);
    }
}

static int bytes_of(spf_pixel_format format)
{
    return format == SPF_PIXEL_GREY ? 1 : 3;
}

static spf_status make_scaler(spf_converter *converter)
{
    spf_frame_shape shape = converter->shape;
    bool grey = converter->format == SPF_PIXEL_GREY;
    converter->scaler = spf_av.sws_getContext(
        shape.width, shape.height, shape.format, shape.square_width, shape.height,
        grey ? AV_PIX_FMT_GRAY8 : AV_PIX_FMT_BGR24, SWS_BILINEAR, NULL, NULL, NULL);
    if (!converter->scaler)
        return SPF_FAIL(SPF_ERR_FORMAT, "frames in the pixel format %s cannot be converted",
                        spf_av.av_pix_fmt_desc_get(shape.format)->name);
    /* Where the stream does not state its range, the pixel format's usual one holds. */
    const int *matrix = spf_av.sws_getCoefficients(shape.space);
    if (shape.range != AVCOL_RANGE_UNSPECIFIED)
        spf_av.sws_setColorspaceDetails(converter->scaler, matrix, shape.range == AVCOL_RANGE_JPEG,
                                        matrix, 1, 0, 1 << 16, 1 << 16);
    return SPF_OK;
}

static spf_status convert(spf_image *out, spf_converter *converter, const AVFrame *frame)
{
    spf_frame_shape shape = converter->shape;
    bool planar = converter->format == SPF_PIXEL_GREY && starts_with_grey_plane(shape);
    *out = (spf_image){frame->data[0], shape.square_width, shape.height, frame->linesize[0],
                       converter->format};
    if (planar && shape.range != AVCOL_RANGE_MPEG)
        return SPF_OK;
    /* libswscale writes whole vectors, so rows are padded and one is spare. */
    int stride = (int)spf_round_up((size_t)out->width, SPF_ALIGN) * bytes_of(out->format);
    if (!converter->converted &&
        !(converter->converted = spf_alloc((size_t)stride, (size_t)shape.height + 1)))
        return SPF_FAIL_MEMORY();
    if (planar) {
        for (ptrdiff_t y = 0; y < shape.height; y++)
            stretch_row(converter->converted + y * stride, out->pixels + y * out->stride,
                        shape.width);
    } else {
        SPF_TRY(converter->scaler ? SPF_OK : make_scaler(converter));
        spf_av.sws_scale(converter->scaler, (const uint8_t *const *)frame->data, frame->linesize, 0,
                         shape.height, (uint8_t *[4]){converter->converted}, (int[4]){stride});
    }
    out->pixels = converter->converted;
    out->stride = stride;
    return SPF_OK;
}

static spf_status turn(spf_image *image, spf_converter *converter)
{
    int turns = converter->shape.turns, bytes = bytes_of(image->format);
    int width = turns == 2 ? image->width : image->height;
    int height = turns == 2 ? image->height : image->width;
    if (!converter->turned &&
        !(converter->turned = spf_alloc((size_t)width * (size_t)bytes, (size_t)height)))
        return SPF_FAIL_MEMORY();
    /* The source's corner that becomes the top left, and its steps for one pixel right and down. */
    const uint8_t *corner = image->pixels + (turns != 3) * (image->height - 1) * image->stride +
                            (ptrdiff_t)(turns != 1) * (image->width - 1) * bytes;
    ptrdiff_t steps[] = {bytes, -image->stride, -bytes, image->stride};
    ptrdiff_t right = steps[turns], down = steps[turns - 1];
    uint8_t *to = converter->turned;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int channel = 0; channel < bytes; channel++)
                *to++ = corner[y * down + x * right + channel];
    *image = (spf_image){converter->turned, width, height, (ptrdiff_t)width * bytes, image->format};
    return SPF_OK;
}

spf_status spf_converter_run(spf_image *out, spf_converter *converter, const AVFrame *frame,
                             spf_frame_shape shape)
{
    if (memcmp(&shape, &converter->shape, sizeof shape) != 0) {
        spf_converter_clear(converter);
        converter->shape = shape;
    }
    SPF_TRY(convert(out, converter, frame));
    return shape.turns ? turn(out, converter) : SPF_OK;
}

void spf_converter_clear(spf_converter *converter)
{
    if (converter->scaler)
        spf_av.sws_freeContext(converter->scaler);
    free(converter->converted);
    free(converter->turned);
    converter->scaler = NULL;
    converter->converted = converter->turned = NULL;
    converter->shape = (spf_frame_shape){0};
}
