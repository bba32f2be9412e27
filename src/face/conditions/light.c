/* Lamps, shadows and exposure. */
#include "face/conditions/effect.h"

/* 1 at the centre, and fading to 0 at a distance of 1. */
static float glow(float x, float y)
{
    float rest = 1 - x * x - y * y;
    return rest > 0 ? rest * rest : 0;
}

static void side_lamp(spf_point *point, const spf_scene *scene)
{
    float x = scene->choices[0] < 0.5F ? point->x : -point->x;
    float lit = ramp(x, chosen(scene, 1, 0.08F, 0.4F));
    expose(point, mix(chosen(scene, 2, 0.12F, 0.35F), 1.15F, lit), 0);
}

/* Shadows in the eye sockets and under the nose and lip. */
static void ceiling_lamp(spf_point *point, const spf_scene *scene)
{
    float shadow = glow((fabsf(point->x) - 0.19F) / 0.19F, (point->y - 0.41F) / 0.13F) +
                   glow(point->x / 0.14F, (point->y - 0.69F) / 0.08F) +
                   glow(point->x / 0.2F, (point->y - 0.9F) / 0.06F);
    expose(point, (1.2F - 0.35F * point->y) * (1 - chosen(scene, 0, 0.55F, 0.8F) * shadow), 0);
}

/* How far a typical head stands out towards the camera: an egg with a nose, eye sockets and lips.
 */
static float relief(float x, float y)
{
    float egg = 1 - x * x / 0.25F - (y - 0.45F) * (y - 0.45F) / 0.6F;
    float nose = glow(x / 0.14F, (y - 0.59F) / (y < 0.59F ? 0.34F : 0.1F));
    float sockets = glow((fabsf(x) - 0.18F) / 0.19F, (y - 0.4F) / 0.13F);
    float lips = glow(x / 0.22F, (y - 0.78F) / 0.09F);
    return 0.42F * sqrtf(fmaxf(egg, 0)) + 0.13F * nose - 0.05F * sockets + 0.025F * lips;
}

/* One lamp from any side, which shades that head and casts its shadows. */
static void hard_lamp(spf_point *point, const spf_scene *scene)
{
    const float step = 0.025F, rise = chosen(scene, 0, 0.2F, 1.2F); /* of the rays to the lamp */
    float height = relief(point->x, point->y), slope = 0, lit = 1;
    for (int i = 1; i <= 6; i++) {
        float reach = step * (float)i;
        float above = relief(point->x + reach * scene->cosine, point->y + reach * scene->sine);
        slope = i == 1 ? (above - height) / step : slope;
        lit = fminf(lit, ramp(height + rise * reach - above, 0.015F));
    }
    float facing = fmaxf(rise - slope, 0) / (radius(1, slope) * radius(1, rise));
    expose(point, chosen(scene, 1, 0.05F, 0.25F) + 1.1F * lit * facing, 0);
}

static void blinds(spf_point *point, const spf_scene *scene)
{
    float height = point->y + chosen(scene, 0, -0.4F, 0.4F) * point->x + 0.2F * point->x * point->x;
    float lit = ramp(wave(height, chosen(scene, 1, 0.1F, 0.25F)), 0.9F);
    expose(point, mix(chosen(scene, 2, 0.4F, 0.65F), 1.1F, lit), 0);
}

/* Sun through a tree. */
static void dappled(spf_point *point, const spf_scene *scene)
{
    float lit = ramp(clouds(scene->site, point, chosen(scene, 0, 0.1F, 0.2F)) - 0.5F, 0.25F);
    expose(point, mix(0.5F, 1.15F, lit), 0);
}

static void shadow_edge(spf_point *point, const spf_scene *scene)
{
    float lit = ramp(along(point, scene) - 0.55F * scene->sine, 0.025F);
    expose(point, mix(chosen(scene, 0, 0.3F, 0.5F), 1.1F, lit), 0);
}

/* A bright spot with a streak through it. */
static void glare(spf_point *point, const spf_scene *scene)
{
    spf_point from = {.x = point->x - chosen(scene, 0, -0.35F, 0.35F),
                      .y = point->y - chosen(scene, 1, 0.1F, 0.6F)};
    expose(point, 1,
           170 * glow(from.x / 0.4F, from.y / 0.4F) +
               90 * glow(along(&from, scene), across(&from, scene) / 0.04F));
}

static void backlight(spf_point *point, const spf_scene *scene)
{
    float behind = ramp(radius(point->x, 0.75F * (point->y - 0.45F)) - 0.48F, 0.14F);
    expose(point, chosen(scene, 0, 0.25F, 0.45F), 25 + 190 * behind);
}

static void colour_cast(spf_point *point, const spf_scene *scene)
{
    for (int i = 0; i < 3; i++)
        point->colour[i] *= chosen(scene, i, 0.35F, 1.35F);
}

static void dim(spf_point *point, const spf_scene *scene)
{
    expose(point, chosen(scene, 0, 0.22F, 0.35F),
           14 * speckle(scene->photo, point, scene->pixel) - 4);
}

static void overexposed(spf_point *point, const spf_scene *scene)
{
    expose(point, chosen(scene, 0, 1.5F, 1.9F), 10);
}

const spf_effect spf_light_effects[] = {
    {"side-lamp", .shade = side_lamp},
    {"ceiling-lamp", .shade = ceiling_lamp},
    {"hard-lamp", .shade = hard_lamp},
    {"blinds", .shade = blinds},
    {"dappled", .shade = dappled},
    {"shadow-edge", .shade = shadow_edge},
    {"glare", .shade = glare},
    {"backlight", .shade = backlight},
    {"colour-cast", .shade = colour_cast},
    {"dim", .shade = dim},
    {"overexposed", .shade = overexposed},
    {0},
};
