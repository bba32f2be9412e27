/* Photos on paper, cards and screens. */
#include "face/conditions/effect.h"

static void halftone(spf_point *point, const spf_scene *scene)
{
    float period = fmaxf(3 * scene->pixel, chosen(scene, 0, 0.025F, 0.05F));
    float screen = wave(along(point, scene), period) + wave(across(point, scene), period);
    paint(point, 255 * ramp(brightness(point) - 128 + 60 * screen, 90), 0.7F);
}

static void moire(spf_point *point, const spf_scene *scene)
{
    float distance = radius(point->x - 1.2F * scene->cosine, point->y - 0.5F - 1.2F * scene->sine);
    float fringe = wave(distance * distance, chosen(scene, 0, 0.14F, 0.3F));
    expose(point, 0.95F + chosen(scene, 1, 0.12F, 0.25F) * fringe, 0);
}

/* Rainbow rings in a foil. */
static void hologram(spf_point *point, const spf_scene *scene)
{
    float period = chosen(scene, 0, 0.35F, 0.6F);
    float distance = radius(repeat(point->x + scene->choices[1], period), repeat(point->y, period));
    float foil = 0.45F * on_line(scene, repeat(distance, 0.08F), 0.025F);
    for (int i = 0; i < 3; i++)
        point->colour[i] =
            mix(point->colour[i], 200 + 55 * wave(along(point, scene) + (float)i / 3, 1), foil);
}

/* The wavy lines of security print. */
static void guilloche(spf_point *point, const spf_scene *scene)
{
    float swing = 0.05F * wave(point->x, chosen(scene, 0, 0.25F, 0.5F));
    float period = chosen(scene, 1, 0.07F, 0.13F);
    paint(point, 50, 0.5F * on_line(scene, repeat(point->y + swing, period), 0.009F));
    paint(point, 50, 0.5F * on_line(scene, repeat(point->y - swing, period), 0.009F));
}

/* An official's round stamp over a lower corner. */
static void stamp(spf_point *point, const spf_scene *scene)
{
    float distance =
        radius(point->x - (scene->choices[0] < 0.5F ? -0.4F : 0.4F), point->y - 0.95F) -
        chosen(scene, 1, 0.4F, 0.55F);
    bool letters = fabsf(distance + 0.07F) < 0.04F && speckle(scene->site, point, 0.025F) < 0.5F;
    paint(point, 40,
          0.7F * (letters ? 1 : on_line(scene, fabsf(distance + 0.07F) - 0.07F, 0.018F)));
}

static void photocopy(spf_point *point, const spf_scene *scene)
{
    float toner = brightness(point) + 40 * (speckle(scene->photo, point, 0.012F) - 0.5F);
    paint(point, 20 + 225 * ramp(toner - chosen(scene, 0, 95, 125), 110), 1);
}

const spf_effect spf_print_effects[] = {
    {"halftone", .shade = halftone},
    {"moire", .shade = moire},
    {"hologram", .shade = hologram},
    {"guilloche", .shade = guilloche},
    {"stamp", .shade = stamp},
    {"photocopy", .shade = photocopy},
    {0},
};
