/* Turning decoded frames into upright images with square pixels. */
#ifndef SPF_IO_VIDEO_CONVERT_H
#define SPF_IO_VIDEO_CONVERT_H

#include "io/video/libav.h"

/* What a conversion starts from. Its buffers last while this stays the same. */
typedef struct spf_frame_shape {
    int width, height, format, range, space; /* the frame's */
    int square_width;                        /* its width in square pixels */
    int turns;                               /* quarters clockwise */
} spf_frame_shape;

/* Starts as all zero but for `format`, which is SPF_PIXEL_GREY or SPF_PIXEL_BGR. */
typedef struct spf_converter {
    spf_pixel_format format;
    spf_frame_shape shape;
    struct SwsContext *scaler;
    uint8_t *converted, *turned;
} spf_converter;

spf_frame_shape spf_frame_shape_of(const AVFrame *frame, double pixel_aspect, int turns);
bool spf_frame_has_colour(const AVFrame *frame);

/* *out is on loan until the next call, and may point into the frame. */
spf_status spf_converter_run(spf_image *out, spf_converter *converter, const AVFrame *frame,
                             spf_frame_shape shape);
void spf_converter_clear(spf_converter *converter);

#endif
