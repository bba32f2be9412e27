/* Things between the camera and the face: meshes, lettering, reflections and dirt. */
#include "face/conditions/effect.h"

static float grid(const spf_scene *scene, float x, float y, float period, float width)
{
    float upright = on_line(scene, repeat(x, period), width);
    float level = on_line(scene, repeat(y, period), width);
    return SPF_MAX(upright, level);
}

static void wired_glass(spf_point *point, const spf_scene *scene)
{
    float period = chosen(scene, 0, 0.07F, 0.15F), width = chosen(scene, 1, 0.006F, 0.012F);
    paint(point, 30, 0.8F * grid(scene, point->x, point->y, period, width));
}

static void diamond_mesh(spf_point *point, const spf_scene *scene)
{
    float period = chosen(scene, 0, 0.12F, 0.24F), width = chosen(scene, 1, 0.012F, 0.024F);
    paint(point, chosen(scene, 2, 0, 90),
          0.8F * grid(scene, point->x + point->y, point->x - point->y, period, width));
}

static void lattice(spf_point *point, const spf_scene *scene)
{
    float period = chosen(scene, 0, 0.18F, 0.3F), width = chosen(scene, 1, 0.018F, 0.035F);
    paint(point, scene->choices[2] < 0.6F ? 25 : 230,
          grid(scene, point->x + scene->choices[3], point->y + scene->choices[4], period, width));
}

static void stripes(spf_point *point, const spf_scene *scene)
{
    float period = chosen(scene, 0, 0.06F, 0.16F);
    paint(point, 220,
          chosen(scene, 1, 0.2F, 0.4F) *
              on_line(scene, repeat(along(point, scene), period), 0.4F * period));
}

static void bars(spf_point *point, const spf_scene *scene)
{
    float period = chosen(scene, 0, 0.25F, 0.45F);
    paint(point, 35,
          on_line(scene, repeat(point->x + scene->choices[1], period),
                  chosen(scene, 2, 0.025F, 0.05F)));
}

static void dotted_film(spf_point *point, const spf_scene *scene)
{
    float period = chosen(scene, 0, 0.08F, 0.16F);
    float distance =
        radius(repeat(along(point, scene), period), repeat(across(point, scene), period));
    paint(point, 235, 0.6F * inside(scene, distance - 0.2F * period));
}

/* Lines of made-up letters, each 3 x 5 random dots. */
static void text(spf_point *point, const spf_scene *scene)
{
    float dot = chosen(scene, 0, 0.014F, 0.024F);
    int column = whole_below(point->x / dot) + 1000, row = whole_below(point->y / dot) + 1000;
    if (column % 4 < 3 && row % 13 < 5 && cell_noise(scene->site, column, row) < 0.6F)
        paint(point, scene->choices[1] < 0.5F ? 250 : 10, chosen(scene, 2, 0.4F, 0.7F));
}

/* A ring around a chequered emblem, over a part of the face. */
static void logo(spf_point *point, const spf_scene *scene)
{
    float size = chosen(scene, 0, 0.2F, 0.34F);
    float distance =
        radius(point->x - chosen(scene, 1, -0.25F, 0.25F), point->y - chosen(scene, 2, 0.3F, 0.8F));
    bool emblem = distance < 0.7F * size && speckle(scene->site, point, size / 4) < 0.5F;
    paint(point, 245, 0.5F * (emblem ? 1 : on_line(scene, distance - size, 0.035F)));
}

/* Windows and furniture, mirrored in a pane. */
static void reflection(spf_point *point, const spf_scene *scene)
{
    spf_point slanted = {.x = point->x + 0.2F * point->y, .y = 0.5F * point->y};
    float room = speckle(scene->site, &slanted, 0.21F) * clouds(scene->site + 1, point, 0.12F);
    expose(point, 0.75F, room * chosen(scene, 0, 80, 140));
}

static void dirt(spf_point *point, const spf_scene *scene)
{
    float size = chosen(scene, 0, 0.03F, 0.07F);
    float grime =
        0.7F * clouds(scene->site, point, size) + 0.3F * clouds(scene->site + 1, point, 0.3F);
    paint(point, 50, 0.7F * ramp(grime - 0.68F, 0.12F));
}

/* Anything that covers a part of the face: blots of any shape and texture, in half of the sites
 * alike on both sides. */
static void blots(spf_point *point, const spf_scene *scene)
{
    spf_point at = {.x = scene->site % 2 ? fabsf(point->x) : point->x + 0.5F, .y = point->y};
    float middle = 0.5F - radius(point->x, 0.8F * (point->y - 0.55F));
    float depth = clouds(scene->site, &at, chosen(scene, 0, 0.2F, 0.7F)) - 0.5F -
                  chosen(scene, 1, -0.2F, 1.5F) * middle;
    if (depth < -0.02F)
        return;
    float grain = chosen(scene, 2, 0.03F, 0.14F);
    float texture = scene->site % 3 ? ramp(clouds(scene->site + 1, &at, grain) - 0.5F, 0.3F) - 0.5F
                                    : wave(depth, 2 * grain) / 2;
    float contrast = scene->choices[3] * scene->choices[3] * 220;
    paint(point, chosen(scene, 4, 20, 235) + contrast * texture, ramp(depth, 0.04F));
}

static void cracks(spf_point *point, const spf_scene *scene)
{
    float height = clouds(scene->site, point, chosen(scene, 0, 0.2F, 0.35F));
    paint(point, 240, 0.7F * ramp(0.02F - fabsf(height - 0.5F), 0.03F));
}

static void raindrops(spf_point *point, const spf_scene *scene)
{
    float size = chosen(scene, 0, 0.09F, 0.15F);
    float x = repeat(point->x - size / 2, size), y = repeat(point->y - size / 2, size);
    if (radius(x, y) < size * (speckle(scene->site, point, size) - 0.5F)) {
        point->x -= 3 * x;
        point->y -= 3 * y;
    }
}

static void ribbed_glass(spf_point *point, const spf_scene *scene)
{
    point->x += chosen(scene, 1, 0.3F, 0.6F) * repeat(point->x, chosen(scene, 0, 0.06F, 0.12F));
}

const spf_effect spf_pattern_effects[] = {
    {"wired-glass", .shade = wired_glass},
    {"diamond-mesh", .shade = diamond_mesh},
    {"lattice", .shade = lattice},
    {"stripes", .shade = stripes},
    {"bars", .shade = bars},
    {"dotted-film", .shade = dotted_film},
    {"text", .shade = text},
    {"logo", .shade = logo},
    {"reflection", .shade = reflection},
    {"dirt", .shade = dirt},
    {"blots", .shade = blots},
    {"cracks", .shade = cracks},
    {"raindrops", .bend = raindrops},
    {"ribbed-glass", .bend = ribbed_glass},
    {0},
};
