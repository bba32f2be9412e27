/* Things that are worn, all of one model. These turn with the face. */
#include "face/conditions/effect.h"

static const float eye_x = 0.2F, eye_y = 0.39F;

typedef struct frames {
    float half_height, corner, rim, tint;
} frames;

static void draw_glasses(spf_point *point, const spf_scene *scene, frames model)
{
    float x = fabsf(point->x), y = point->y - eye_y;
    float lens = rounded_box(x - eye_x, y, 0.155F, model.half_height, model.corner);
    paint(point, 12, model.tint * inside(scene, lens));
    float arms = lens > 0 && x < 0.47F ? on_line(scene, y + 0.03F, 0.7F * model.rim) : 0;
    paint(point, 18, fmaxf(arms, on_line(scene, lens, model.rim)));
}

static void thick_glasses(spf_point *point, const spf_scene *scene)
{
    draw_glasses(point, scene,
                 (frames){chosen(scene, 0, 0.085F, 0.12F), chosen(scene, 1, 0, 0.05F),
                          chosen(scene, 2, 0.028F, 0.045F), 0});
}

static void round_glasses(spf_point *point, const spf_scene *scene)
{
    float half_height = chosen(scene, 0, 0.12F, 0.15F);
    draw_glasses(point, scene,
                 (frames){half_height, half_height, chosen(scene, 1, 0.014F, 0.03F), 0.1F});
}

static void sunglasses(spf_point *point, const spf_scene *scene)
{
    draw_glasses(point, scene,
                 (frames){chosen(scene, 0, 0.1F, 0.13F), chosen(scene, 1, 0.04F, 0.1F), 0.025F,
                          chosen(scene, 2, 0.85F, 1)});
}

static void goggles(spf_point *point, const spf_scene *scene)
{
    float y = point->y - eye_y;
    float pane = rounded_box(point->x, y, 0.42F, chosen(scene, 0, 0.12F, 0.16F), 0.09F);
    pane = fmaxf(pane, 0.1F - radius(point->x, y - 0.16F)); /* a notch for the nose */
    paint(point, 210, 0.2F * inside(scene, pane));
    paint(point, scene->choices[1] < 0.5F ? 30 : 225, on_line(scene, pane, 0.035F));
}

/* The distance to the edge of a mask over the nose and chin. */
static float mask_edge(const spf_point *point, const spf_scene *scene)
{
    float top = chosen(scene, 0, 0.48F, 0.55F) + 0.2F * fabsf(point->x);
    return fmaxf(top - point->y, rounded_box(point->x, point->y - 0.6F, 0.42F, 0.48F, 0.36F));
}

static void mask(spf_point *point, const spf_scene *scene)
{
    static const float blue[3] = {165, 200, 225};
    float cover = inside(scene, mask_edge(point, scene));
    float pleats = 1 + chosen(scene, 1, 0, 0.1F) * wave(point->y, 0.11F);
    for (int i = 0; i < 3; i++)
        point->colour[i] = mix(point->colour[i], blue[i] * pleats, cover);
}

static void printed_mask(spf_point *point, const spf_scene *scene)
{
    float cover = inside(scene, mask_edge(point, scene));
    if (cover > 0)
        paint(point, 30 + 170 * ramp(clouds(scene->site, point, 0.07F) - 0.6F, 0.1F), cover);
}

/* With a badge, and the peak's shadow. */
static void cap(spf_point *point, const spf_scene *scene)
{
    float peak = chosen(scene, 0, 0.22F, 0.3F) - 0.4F * point->x * point->x;
    float head = inside(scene, rounded_box(point->x, point->y - 0.3F, 0.53F, 0.65F, 0.45F));
    float cover = head * inside(scene, point->y - peak);
    expose(point, 1 - 0.45F * head * ramp(peak + 0.13F - point->y, 0.12F), 0);
    paint(point, chosen(scene, 1, 25, 90), cover);
    paint(point, 220, on_line(scene, rounded_box(point->x, point->y, 0.12F, 0.06F, 0.03F), 0.025F));
}

static void scarf(spf_point *point, const spf_scene *scene)
{
    float top = chosen(scene, 0, 0.68F, 0.85F) - 0.35F * point->x * point->x;
    float cover = inside(scene, fmaxf(top - point->y, fabsf(point->x) - 0.55F));
    float check = wave(along(point, scene), 0.16F) + wave(across(point, scene), 0.16F);
    paint(point, 100 + chosen(scene, 1, 10, 40) * check, cover);
}

/* A hood or a headscarf, which gives every face the same outline. */
static void hood(spf_point *point, const spf_scene *scene)
{
    float opening = radius(point->x, 0.8F * (point->y - 0.58F)) - chosen(scene, 0, 0.33F, 0.39F);
    float cover = inside(scene, fmaxf(-opening, opening - 0.35F));
    paint(point, (scene->choices[1] < 0.5F ? 35 : 215) + 12 * wave(opening, 0.09F), cover);
}

static void headset(spf_point *point, const spf_scene *scene)
{
    float cups = rounded_box(fabsf(point->x) - 0.47F, point->y - 0.5F, 0.08F, 0.16F, 0.07F);
    float boom = point->x > 0.1F && point->y > 0.5F
                     ? fabsf(radius(point->x - 0.1F, point->y - 0.45F) - 0.37F) - 0.015F
                     : 1;
    float microphone = radius(point->x - 0.1F, point->y - 0.82F) - chosen(scene, 0, 0.04F, 0.06F);
    paint(point, 20, inside(scene, fminf(cups, fminf(boom, microphone))));
}

const spf_effect spf_accessory_effects[] = {
    {"thick-glasses", .shade = thick_glasses},
    {"round-glasses", .shade = round_glasses},
    {"sunglasses", .shade = sunglasses},
    {"goggles", .shade = goggles},
    {"mask", .shade = mask},
    {"printed-mask", .shade = printed_mask},
    {"cap", .shade = cap},
    {"scarf", .shade = scarf},
    {"hood", .shade = hood},
    {"headset", .shade = headset},
    {0},
};
