/* What a kind of condition is made of, and helpers for drawing one.
 *
 * Places are in units of the face's box: x runs from its middle to the right, and y down from its
 * top. The eyes are at (-0.19, 0.39) and (0.19, 0.39), the nose at (0, 0.6) and the mouth at
 * (0, 0.78). Colours run from 0 to 255. */
#ifndef SPF_FACE_CONDITIONS_EFFECT_H
#define SPF_FACE_CONDITIONS_EFFECT_H

#include <math.h>

#include "core/random.h"
#include "image/grey.h"

enum { SPF_SITE_CHOICES = 6 };

typedef struct spf_scene {
    uint64_t site, photo;            /* seeds */
    float choices[SPF_SITE_CHOICES]; /* the site's, each from 0 to 1 */
    float cosine, sine;              /* of a direction that the site chose */
    float pixel;                     /* a pixel's size, in boxes */
} spf_scene;

typedef struct spf_point {
    float x, y;
    float colour[3]; /* red, green and blue */
} spf_point;

/* One of the functions is set. A list of effects ends with one that has no name. */
typedef struct spf_effect {
    const char *name;
    void (*shade)(spf_point *point, const spf_scene *scene); /* changes its colour */
    void (*bend)(spf_point *point, const spf_scene *scene);  /* moves it to where it is read from */
    spf_status (*filter)(spf_grey channel, const spf_scene *scene);
} spf_effect;

extern const spf_effect spf_pattern_effects[], spf_accessory_effects[], spf_light_effects[],
    spf_lens_effects[], spf_sensor_effects[], spf_print_effects[];

static inline float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* The site's choice number `which`, between two limits. */
static inline float chosen(const spf_scene *scene, int which, float low, float high)
{
    return mix(low, high, scene->choices[which]);
}

/* 0 where `value` is negative and 1 where it is positive, with a slope of this width between. */
static inline float ramp(float value, float width)
{
    float share = 0.5F + value / width;
    return SPF_CLAMP(share, 0, 1);
}

/* How much of a pixel a shape covers, from the distance to its edge, which is negative inside. */
static inline float inside(const spf_scene *scene, float distance)
{
    return ramp(-distance, scene->pixel);
}

/* The same for a line of this width, from the distance to its middle. */
static inline float on_line(const spf_scene *scene, float distance, float width)
{
    return inside(scene, fabsf(distance) - width / 2) - inside(scene, fabsf(distance) + width / 2);
}

static inline int whole_below(float value)
{
    int whole = (int)value;
    return whole - (value < (float)whole);
}

/* The signed distance to the nearest multiple of the period. */
static inline float repeat(float value, float period)
{
    return value - period * (float)whole_below(value / period + 0.5F);
}

/* Close to a sine of this period. */
static inline float wave(float value, float period)
{
    float phase = repeat(value, period) / period;
    return 16 * phase * (0.5F - fabsf(phase));
}

static inline float radius(float x, float y)
{
    return sqrtf(x * x + y * y);
}

/* The distance to the edge of a rectangle around the origin, with rounded corners. */
static inline float rounded_box(float x, float y, float half_width, float half_height, float corner)
{
    float across = fabsf(x) - half_width + corner, down = fabsf(y) - half_height + corner;
    float outer = SPF_MAX(across, down);
    return radius(SPF_MAX(across, 0), SPF_MAX(down, 0)) + SPF_MIN(outer, 0) - corner;
}

/* A point's place along the site's direction, and across it. */
static inline float along(const spf_point *point, const spf_scene *scene)
{
    return point->x * scene->cosine + point->y * scene->sine;
}

static inline float across(const spf_point *point, const spf_scene *scene)
{
    return point->y * scene->cosine - point->x * scene->sine;
}

/* A random number from 0 to 1 for each cell of a grid. */
static inline float cell_noise(uint64_t seed, int column, int row)
{
    spf_random random = {seed ^ ((uint64_t)(uint32_t)column << 32 | (uint32_t)row)};
    return (float)(uint32_t)(spf_random_next(&random) >> 40) * 0x1p-24F;
}

/* That of the cell of this size which holds the point. */
static inline float speckle(uint64_t seed, const spf_point *point, float size)
{
    return cell_noise(seed, whole_below(point->x / size), whole_below(point->y / size));
}

/* The same, blended between the cells. */
static inline float clouds(uint64_t seed, const spf_point *point, float size)
{
    int column = whole_below(point->x / size), row = whole_below(point->y / size);
    float right = point->x / size - (float)column, down = point->y / size - (float)row, rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = mix(cell_noise(seed, column, row + i), cell_noise(seed, column + 1, row + i),
                      right * right * (3 - 2 * right));
    return mix(rows[0], rows[1], down * down * (3 - 2 * down));
}

static inline void paint(spf_point *point, float grey, float opacity)
{
    for (int i = 0; i < 3; i++)
        point->colour[i] = mix(point->colour[i], grey, opacity);
}

/* Multiplies the light by `gain`, then adds `offset`. */
static inline void expose(spf_point *point, float gain, float offset)
{
    for (int i = 0; i < 3; i++)
        point->colour[i] = point->colour[i] * gain + offset;
}

static inline float brightness(const spf_point *point)
{
    return 0.3F * point->colour[0] + 0.59F * point->colour[1] + 0.11F * point->colour[2];
}

#endif
