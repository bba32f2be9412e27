/* Painting a head: an egg with bumps gives the relief, and soft-edged shapes give eyes, brows, lips
 * and hair. Turning moves each point sideways by its depth, which is right for small angles. */
#include "synth/head.h"

#include <math.h>

#include "core/util.h"

/* A point on the face, with the edge sharpness to paint it at. */
typedef struct spot {
    float u, v, side; /* `side` is u's distance from the middle line */
    float sharpness;
} spot;

static float square(float x)
{
    return x * x;
}

static float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* 0 well below zero, 1 well above, and a ramp of width 1 between. */
static float ramp(float x)
{
    return SPF_CLAMP(x + 0.5F, 0.0F, 1.0F);
}

/* The person's own pattern, which repeats every SPF_HEAD_GRAIN. */
static float grain_at(const spf_head *head, float x, float y)
{
    enum { LAST = SPF_HEAD_GRAIN - 1, ORIGIN = 8 * SPF_HEAD_GRAIN };
    int i = (int)(x + ORIGIN), j = (int)(y + ORIGIN);
    float right = x + ORIGIN - (float)i, down = y + ORIGIN - (float)j;
    const float *top = head->grain[j & LAST], *bottom = head->grain[(j + 1) & LAST];
    return mix(mix(top[i & LAST], top[(i + 1) & LAST], right),
               mix(bottom[i & LAST], bottom[(i + 1) & LAST], right), down);
}

static void add_bumps(spf_surface *surface, const spf_head *head, spot at)
{
    for (const spf_bump *bump = head->bumps; bump < head->bumps + SPF_HEAD_BUMPS; bump++) {
        float a = (at.side - bump->u) * bump->per_u, b = (at.v - bump->v) * bump->per_v;
        float inside = 1 - a * a - b * b;
        if (inside <= 0)
            continue;
        /* The height is bump->height * inside^2. */
        float slope = 4 * bump->height * inside;
        surface->nx += slope * a * (at.u < 0 ? -bump->per_u : bump->per_u);
        surface->ny += slope * b * bump->per_v;
        surface->tone *= 1 - bump->shade * inside * inside;
    }
}

static float paint_eye(float tone, const spf_head *head, spot at, float smile)
{
    float a = at.side - head->eye.u, b = at.v - head->eye.v - head->eye.slant * a;
    float opening = head->eye.height * (1 - 0.25F * smile) * (1 - square(a / head->eye.width));
    if (opening < -0.01F || fabsf(b) > 0.07F)
        return tone;
    float from_pupil = sqrtf(square(a) + square(b + 0.004F));
    float ball = mix(head->eye.iris, 0.62F, ramp((from_pupil - 0.037F) * at.sharpness));
    ball *= mix(0.3F, 1, ramp((from_pupil - 0.015F) * at.sharpness));
    tone = mix(tone, ball, ramp((0.8F * opening - fabsf(b + 0.2F * opening)) * at.sharpness));
    float lashes = ramp((0.009F - fabsf(b + opening)) * at.sharpness);
    float crease = ramp((0.004F - fabsf(b + opening + 0.026F)) * at.sharpness);
    return mix(tone, 0.08F, 0.85F * lashes) * (1 - 0.2F * crease);
}

static float paint_brow(float tone, const spf_head *head, spot at)
{
    float a = at.side - head->eye.u - 0.01F;
    float b = at.v - head->brow.v - head->brow.slant * a - head->brow.arch * a * a;
    float half = head->brow.thickness * (1 - square(square(a / head->brow.width))) * (1 - 2 * a);
    return tone * mix(1, head->brow.tone, ramp((half - fabsf(b)) * SPF_MIN(at.sharpness, 55)));
}

static float paint_glasses(float tone, const spf_head *head, spot at)
{
    float a = (at.side - head->eye.u) / (head->eye.u - 0.035F);
    float b = (at.v - head->eye.v - 0.012F) / head->glasses;
    float radius = sqrtf(sqrtf(square(a * a) + square(b * b)));
    float rim = fabsf(radius - 1) * 0.1F;
    if (radius > 1)
        rim = SPF_MIN(rim, fabsf(at.v - head->eye.v + 0.015F));
    return mix(tone, 0.1F, 0.7F * ramp((0.006F - rim) * at.sharpness));
}

static float paint_mouth(float tone, const spf_head *head, spot at, float smile)
{
    float span = 1 - square(at.side / (head->mouth.width * (1 + 0.15F * smile)));
    if (span < -0.2F)
        return tone;
    float b = at.v - head->mouth.v + (head->mouth.curve + smile) * square(at.side);
    float lip = head->mouth.lip * span * (b < 0 ? 0.8F : 1.15F);
    float lips = ramp((lip - fabsf(b)) * SPF_MIN(at.sharpness, 90));
    tone *= mix(1, head->mouth.tone * (b < 0 ? 0.85F : 1.08F), lips);
    return tone * (1 - 0.65F * ramp((0.007F - fabsf(b)) * at.sharpness) * ramp(5 * span + 0.5F));
}

static float paint_whiskers(float tone, const spf_head *head, spot at, float strands)
{
    float beard = ramp((at.v - head->mouth.v - 0.09F + 2 * square(at.side)) * 12);
    float above = head->mouth.v - 0.062F + 1.2F * square(at.side);
    float moustache =
        ramp((0.03F - fabsf(at.v - above)) * 50) * ramp((head->mouth.width + 0.02F - at.side) * 25);
    return tone *
           (1 - SPF_MAX(beard * head->beard, moustache * head->moustache) * (1 + 0.25F * strands));
}

static void paint_face(spf_surface *surface, const spf_head *head, spot at, float smile)
{
    add_bumps(surface, head, at);
    float fine = grain_at(head, at.u * 34, at.v * 34);
    float tone =
        surface->tone * (1 + head->mottle * (grain_at(head, at.u * 11, at.v * 11) + 0.5F * fine));
    tone = head->moustache > 0 ? paint_whiskers(tone, head, at, fine) : tone;
    if (at.v < head->nose.v) {
        tone = paint_brow(paint_eye(tone, head, at, smile), head, at);
        tone = head->glasses > 0 ? paint_glasses(tone, head, at) : tone;
    } else {
        tone = paint_mouth(tone, head, at, smile);
    }
    surface->tone = tone;
}

static void lay_over(spf_surface *under, spf_surface over)
{
    if (over.cover <= 0)
        return;
    float cover = over.cover + under->cover * (1 - over.cover), share = over.cover / cover;
    *under =
        (spf_surface){cover, mix(under->tone, over.tone, share), mix(under->nx, over.nx, share),
                      mix(under->ny, over.ny, share), mix(under->nz, over.nz, share)};
}

static spf_surface body_at(const spf_head *head, float x, float y, float sharpness)
{
    float side = fabsf(x), neck = 0.68F * head->width, below = y - head->chin;
    spf_surface body = {ramp((neck - side) * sharpness),
                        head->skin * mix(0.45F, 0.8F, ramp((below + x * x * 2 - 0.1F) * 6)), 2 * x,
                        0, 1};
    float shoulder = below + 0.02F - 0.2F * side - 0.25F * square(x * x);
    float collar = below - 0.24F + 3 * x * x;
    float cover = ramp(SPF_MIN(shoulder, collar) * sharpness) * ramp((1 - side) * sharpness);
    lay_over(&body, (spf_surface){cover, head->shirt, 0.6F * x, -0.2F, 1});
    return body;
}

/* The hair's whole outline, of which the face hides the middle. */
static spf_surface hair_at(const spf_head *head, float x, float y, float sharpness)
{
    float a = x / (head->width + head->hair.volume);
    float b = SPF_MIN(y + 0.15F, 0) / (head->hair.volume - head->crown - 0.15F);
    if (a * a + b * b > 1.2F || y > head->hair.length + 0.1F)
        return (spf_surface){0};
    float across = (x - head->hair.parting) / (1.1F + y - head->crown);
    float strands = grain_at(head, across * 70, y * 6);
    float inside = SPF_MIN((1 - a * a - b * b) * 0.25F, head->hair.length - y + 0.04F * strands);
    return (spf_surface){ramp(inside * SPF_MIN(sharpness, 80)),
                         head->hair.tone * (1 + 0.35F * strands), a, b, 0.9F};
}

spf_surface spf_head_at(const spf_head *head, const spf_view *view, float x, float y)
{
    float sharpness = view->sharpness;
    spf_surface hair = hair_at(head, x, y, sharpness), surface = hair;
    if (y > 0.2F)
        lay_over(&surface, body_at(head, x, y, sharpness));
    float ear = square((fabsf(x + 0.1F * view->yaw) - head->width) * 22) + square(y * 9);
    if (ear < 1 && head->hair.length < 0)
        lay_over(&surface, (spf_surface){ramp((1 - ear) * 0.03F * sharpness - 0.5F),
                                         head->skin * (0.5F + 0.4F * ear), x, 0, 1});

    /* The egg: an ellipse above the eyes, and below them something between that and a box. */
    float a = x / head->width,
          b = (y + 0.08F) / ((y < -0.08F ? -head->crown - 0.08F : head->chin + 0.08F));
    float inside = 1 - a * a - b * b + (b > 0 ? 0.5F * head->jaw * square(a * b) : 0);
    float cover = fabsf(a) < 1.1F && b < 1.1F ? ramp(inside * 0.22F * sharpness) : 0;
    if (cover <= 0)
        return surface;
    float bulge = sqrtf(SPF_MAX(inside, 0));
    float nose = SPF_MAX(1 - square((x - 0.5F * view->yaw) * 5) - square((y - 0.07F) * 5), 0);
    float depth = 0.42F * bulge + 0.09F * nose * nose;
    float u = x - view->yaw * depth;
    spot at = {u, y - view->pitch * depth + head->lopsided * u, fabsf(u), sharpness};

    float steep = 1 / (bulge + 0.25F);
    spf_surface face = {cover, head->skin, a * steep, 0.6F * b * fabsf(b) * steep, 1};
    paint_face(&face, head, at, view->smile);
    float line = head->hair.line + head->hair.sweep * fabsf(u - head->hair.parting) +
                 0.35F * square(square(square(a / head->hair.temples)));
    hair.cover *= ramp((line - at.v + 0.25F * (head->hair.tone - hair.tone)) * 35);
    lay_over(&surface, face);
    lay_over(&surface, hair);
    return surface;
}
