/* Photographing a synthetic head: pose, one lamp and some ambient light, a wall, sensor noise. */
#include "synth/synth.h"

#include <string.h>

#include "core/random.h"
#include "synth/head.h"

static const float radians = (float)(SPF_PI / 180);

/* Independent streams of numbers for each thing that a photo needs. */
enum purpose { SHOT, FRAMING };

static spf_random stream(uint64_t person, uint64_t photo, enum purpose purpose)
{
    spf_random random = {person};
    random.state = spf_random_next(&random) + 2 * photo + purpose;
    random.state = spf_random_next(&random);
    return random;
}

static float within(spf_random *random, float reach)
{
    return (float)spf_random_between(random, -reach, reach);
}

spf_shot spf_synth_shot(uint64_t person, uint64_t photo)
{
    spf_random random = stream(person, photo, SHOT);
    spf_shot shot = {.light_y = -0.35F, .exposure = 1, .noise = 2};
    shot.seed = spf_random_next(&random);
    if (photo == 0)
        return shot;
    shot.yaw = within(&random, 10);
    shot.pitch = within(&random, 5);
    shot.roll = within(&random, 4);
    shot.light_x = within(&random, 0.5F);
    shot.light_y += within(&random, 0.25F);
    shot.exposure += within(&random, 0.15F);
    shot.smile = 0.4F + within(&random, 0.4F);
    shot.noise += within(&random, 1);
    return shot;
}

/* Mean 0 and variance 1, and near enough to normal: the sum of three random bytes. */
static float sensor_noise(spf_random *random)
{
    uint64_t bits = spf_random_next(random);
    int sum = (int)(bits & 255) + (int)(bits >> 8 & 255) + (int)(bits >> 16 & 255);
    return ((float)sum - 382.5F) / 128;
}

static uint8_t to_byte(float level)
{
    return (uint8_t)(SPF_CLAMP(level, 0.0F, 255.0F) + 0.5F);
}

void spf_synth_wall(spf_grey canvas, uint64_t seed)
{
    spf_random random = {seed};
    float level = 135 + within(&random, 55);
    float across = within(&random, 40) / (float)canvas.width;
    float down = within(&random, 30) / (float)canvas.height;
    float door = within(&random, 45), rail = within(&random, 25);
    int door_edge = (int)spf_random_below(&random, (size_t)canvas.width);
    int rail_top = (int)spf_random_below(&random, (size_t)canvas.height);
    for (int y = 0; y < canvas.height; y++) {
        uint8_t *row = spf_grey_row(canvas, y);
        float start = level + down * (float)y;
        for (int x = 0; x < canvas.width; x++) {
            float fitting = x < door_edge ? door : y > rail_top ? rail : 0;
            row[x] = to_byte(start + across * (float)x + fitting + 1.5F * sensor_noise(&random));
        }
    }
}

static float brightness(spf_surface point, const spf_shot *shot)
{
    float lamp = 1 + shot->light_x * shot->light_x + shot->light_y * shot->light_y;
    float normal = point.nx * point.nx + point.ny * point.ny + point.nz * point.nz;
    float facing =
        (point.nx * shot->light_x + point.ny * shot->light_y + point.nz) / sqrtf(lamp * normal);
    return 255 * shot->exposure * point.tone * (0.35F + 0.7F * SPF_MAX(facing, 0));
}

void spf_synth_draw(spf_grey canvas, spf_box box, uint64_t person, spf_shot shot)
{
    spf_head head;
    spf_head_invent(&head, person);
    float size = (float)box.width;
    spf_view view = {shot.yaw * radians, shot.pitch * radians, shot.smile,
                     SPF_MIN(size * 0.7F, 200)};
    float c = cosf(shot.roll * radians) / size, s = sinf(shot.roll * radians) / size;
    spf_random random = {shot.seed};

    /* Nothing is further than this from the box's middle, in its sides. */
    const float shirt_hem = 1.5F;
    int reach = box.width * 7 / 5;
    int right = SPF_MIN(box.x + box.width + reach, canvas.width);
    int bottom = SPF_MIN(box.y + box.width + reach, canvas.height);
    for (int y = SPF_MAX(box.y - reach, 0); y < bottom; y++) {
        uint8_t *row = spf_grey_row(canvas, y);
        float dy = (float)(y - box.y) + (1 - size) / 2;
        for (int x = SPF_MAX(box.x - reach, 0); x < right; x++) {
            float dx = (float)(x - box.x) + (1 - size) / 2;
            float across = c * dx + s * dy, down = c * dy - s * dx;
            if (down < -0.85F || down > shirt_hem || fabsf(across) > (down > 0.5F ? 1.05F : 0.65F))
                continue;
            spf_surface point = spf_head_at(&head, &view, across, down);
            if (point.cover <= 0)
                continue;
            float level = brightness(point, &shot) + shot.noise * sensor_noise(&random);
            row[x] = to_byte((float)row[x] + (level - (float)row[x]) * point.cover);
        }
    }
}

/* A square of about `size` whose middle is up to `play` sides away from (x, y). */
static spf_box frame(spf_random *random, float x, float y, float size, float play)
{
    size *= 1 + within(random, play);
    x += size * (within(random, play) - 0.5F);
    y += size * (within(random, play) - 0.5F);
    int side = SPF_MAX((int)lrintf(size), 1);
    return (spf_box){(int)lrintf(x), (int)lrintf(y), side, side};
}

spf_box spf_synth_scene(spf_grey canvas, uint64_t person, uint64_t photo)
{
    spf_random random = stream(person, photo, FRAMING);
    float width = (float)canvas.width, height = (float)canvas.height;
    spf_box box = frame(&random, width / 2, height / 2, 0.45F * fminf(width, height), 0.12F);
    spf_synth_wall(canvas, spf_random_next(&random));
    spf_synth_draw(canvas, box, person, spf_synth_shot(person, photo));
    return box;
}

void spf_synth_crop(spf_grey canvas, uint64_t person, uint64_t photo)
{
    spf_random random = stream(person, photo, FRAMING);
    float width = (float)canvas.width, height = (float)canvas.height;
    spf_box box = frame(&random, width / 2, 0.55F * height, fminf(0.96F * width, 0.79F * height),
                        photo ? 0.025F : 0);
    for (int y = 0; y < canvas.height; y++)
        memset(spf_grey_row(canvas, y), 60, (size_t)canvas.width);
    spf_synth_draw(canvas, box, person, spf_synth_shot(person, photo));
}

spf_status spf_synth_face(spf_face **out, uint64_t person, uint64_t photo)
{
    uint8_t pixels[SPF_SYNTH_WIDTH * SPF_SYNTH_HEIGHT];
    spf_grey canvas = {pixels, SPF_SYNTH_WIDTH, SPF_SYNTH_HEIGHT, SPF_SYNTH_WIDTH};
    spf_synth_crop(canvas, person, photo);
    spf_image image = spf_grey_view(canvas);
    return spf_face_cut(out, &image, NULL, NULL, NULL);
}
