/* Conditions that everybody at a site may share, such as wired glass or one model of glasses, drawn
 * onto photos. They make strangers look alike, so decisions are fitted and tested with them. */
#ifndef SPF_FACE_CONDITIONS_H
#define SPF_FACE_CONDITIONS_H

#include "face/face.h"

/* Like spf_image, but the pixels may be written. */
typedef struct spf_canvas {
    uint8_t *pixels;
    int width, height;
    ptrdiff_t stride;
    spf_pixel_format format;
} spf_canvas;

/* A kind of condition is a number from 0 up to this count. A family's kinds are adjacent. */
size_t spf_condition_count(void);

/* Such as "wired-glass". */
const char *spf_condition_name(size_t kind);

/* "patterns", "accessories", "light", "lens", "sensor", "print" or "combined". */
const char *spf_condition_family(size_t kind);

/* SPF_ERR_NOT_FOUND if no kind has this name. */
spf_status spf_condition_find(size_t *kind, const char *name);

/* The pose of an upright face that fills an area's width, such as a cropped photo's. */
static inline spf_pose spf_rect_pose(spf_rect area)
{
    return (spf_pose){area.x + area.width / 2, area.y + area.height / 2, area.width, 0};
}

/* Draws a condition in place, scaled to the face and out to 1.25 times its size from its centre.
 * `site` seeds what all photos share, such as the spacing of a mesh or the shape of the glasses.
 * `photo` seeds a small shift and the sensor's noise. Equal seeds give equal pixels. */
spf_status spf_condition_draw(spf_canvas canvas, size_t kind, spf_pose pose, uint64_t site,
                              uint64_t photo);

#endif
