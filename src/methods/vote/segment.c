/* The paper is given its face and hair masks. We find two borders, of the head and of the face,
 * each as an ellipse that is drawn towards the edges near it.
 *
 * Along each ray from the ellipse's centre, a step between grey levels a and b has the contrast
 * (a - b) / (a + b + 16), which the strength of the light hardly changes. Any contrast may end the
 * head, and only a darkening ends the face. After smoothing across rays, the border's radius is
 *
 *     the mean of r, weighted by prior(r) (contrast(r)^2 + faint^2)
 *
 * A mean moves smoothly with the picture, where the best edge would jump from one photo to the
 * next, and it rests on the ellipse where there is no edge. The masks fade out, since a hard edge
 * would put its own frequencies into every spectrum. What lies between the two borders counts as
 * hair, and also holds the ears and some of the neck. */
#include "methods/vote/segment.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "image/resample.h"

enum { GRID = SPF_SEGMENT_GRID, RAYS = SPF_SEGMENT_RAYS, STEPS = SPF_SEGMENT_STEPS };

/* An ellipse centred across the picture, in units of the picture's width and height. */
typedef struct shape {
    float centre, half_width, half_height;
    float margin, fade; /* in radii: how far outside the border the mask is half, and its ramp */
} shape;

static const shape shapes[SPF_BORDERS] = {[SPF_BORDER_HEAD] = {0.5F, 0.51F, 0.53F, 0.17F, 0.5F},
                                          [SPF_BORDER_FACE] = {0.56F, 0.4F, 0.43F, 0, 0.45F}};

static const float nearest = 0.7F, step = 0.6F / STEPS; /* where the rays look, in radii */
static const float prior_spread = 0.12F, faint = 0.05F;

static float step_radius(int i)
{
    return nearest + ((float)i + 0.5F) * step;
}

/* Rays are numbered clockwise from straight up. */
static struct spf_polar_place place_of(shape ellipse, int x, int y)
{
    double u = ((x + 0.5) / GRID - 0.5) / ellipse.half_width;
    double v = ((y + 0.5) / GRID - ellipse.centre) / ellipse.half_height;
    return (struct spf_polar_place){(float)hypot(u, v),
                                    (float)((atan2(-u, v) / SPF_PI + 1) * RAYS / 2)};
}

void spf_segmenter_init(spf_segmenter *segmenter)
{
    for (int ray = 0; ray < RAYS; ray++) {
        segmenter->sine[ray] = (float)sin(2 * SPF_PI * ray / RAYS);
        segmenter->cosine[ray] = (float)cos(2 * SPF_PI * ray / RAYS);
    }
    for (int i = 0; i < STEPS; i++)
        segmenter->prior[i] = (float)exp(-pow((step_radius(i) - 1) / prior_spread, 2) / 2);
    for (int border = 0; border < SPF_BORDERS; border++)
        for (int i = 0; i < GRID * GRID; i++)
            segmenter->places[border][i] = place_of(shapes[border], i % GRID, i / GRID);
}

static void follow_ray(float contrasts[STEPS], const spf_segmenter *segmenter, spf_image small,
                       spf_border border, int ray)
{
    shape ellipse = shapes[border];
    float dx = GRID * ellipse.half_width * segmenter->sine[ray];
    float dy = -GRID * ellipse.half_height * segmenter->cosine[ray];
    float start = nearest - step / 2;
    uint8_t grey[STEPS + 1];
    spf_warp((spf_grey){grey, STEPS + 1, 1, STEPS + 1}, small,
             (spf_affine){.xx = dx * step,
                          .x0 = GRID / 2.0F + dx * start,
                          .yx = dy * step,
                          .y0 = GRID * ellipse.centre + dy * start});
    for (int i = 0; i < STEPS; i++) {
        int darkening = grey[i] - grey[i + 1];
        int counted = border == SPF_BORDER_FACE ? SPF_MAX(darkening, 0) : abs(darkening);
        contrasts[i] = (float)counted / (float)(grey[i] + grey[i + 1] + 16);
    }
}

static void find_radii(float radii[RAYS], const spf_segmenter *segmenter, spf_image small,
                       spf_border border)
{
    static const float smoothing[] = {1 / 16.0F, 4 / 16.0F, 6 / 16.0F, 4 / 16.0F, 1 / 16.0F};
    float contrasts[RAYS][STEPS];
    for (int ray = 0; ray < RAYS; ray++)
        follow_ray(contrasts[ray], segmenter, small, border, ray);
    for (int ray = 0; ray < RAYS; ray++) {
        float smooth[STEPS] = {0}, sum = 0, total = 0;
        for (int k = 0; k < 5; k++)
            for (int i = 0; i < STEPS; i++)
                smooth[i] += smoothing[k] * contrasts[(ray + RAYS + k - 2) % RAYS][i];
        for (int i = 0; i < STEPS; i++) {
            float weight = segmenter->prior[i] * (smooth[i] * smooth[i] + faint * faint);
            sum += weight * step_radius(i);
            total += weight;
        }
        radii[ray] = sum / total;
    }
}

static void draw(uint8_t *mask, const struct spf_polar_place *places, const float radii[RAYS],
                 shape ellipse)
{
    float slope = 255 / ellipse.fade;
    for (int i = 0; i < GRID * GRID; i++) {
        unsigned ray = (unsigned)places[i].ray;
        float before = radii[ray % RAYS], after = radii[(ray + 1) % RAYS];
        float radius = before + (after - before) * (places[i].ray - (float)ray) + ellipse.margin;
        int level = (int)(128 + (radius - places[i].radius) * slope);
        mask[i] = (uint8_t)SPF_CLAMP(level, 0, 255);
    }
}

spf_status spf_segment(const spf_grey masks[SPF_BORDERS], const spf_segmenter *segmenter,
                       spf_image picture, spf_isa isa)
{
    uint8_t pixels[2][GRID * GRID];
    spf_grey small = {pixels[0], GRID, GRID, GRID}, mask = {pixels[1], GRID, GRID, GRID};
    SPF_TRY(spf_resample(small, picture, spf_image_rect(picture), isa));
    for (spf_border border = 0; border < SPF_BORDERS; border++) {
        float radii[RAYS];
        find_radii(radii, segmenter, spf_grey_view(small), border);
        draw(mask.pixels, segmenter->places[border], radii, shapes[border]);
        SPF_TRY(
            spf_resample(masks[border], spf_grey_view(mask), (spf_rect){0, 0, GRID, GRID}, isa));
    }
    return SPF_OK;
}
