/* Lists the kinds of condition, and runs their effects over an image. The effects are in
 * conditions/. Each photo shifts an effect only a little against the face, since a pattern that
 * lies alike on all faces misleads the most. */
#include "face/conditions.h"

#include <string.h>
#include <xxhash.h>

#include "core/error.h"
#include "face/conditions/effect.h"

/* Each names the effects that it draws, in their order. */
static const spf_effect combinations[] = {{.name = "thick-glasses+side-lamp"},
                                          {.name = "thick-glasses+mask"},
                                          {.name = "sunglasses+cap"},
                                          {.name = "mask+cap"},
                                          {.name = "hood+goggles"},
                                          {.name = "side-lamp+wired-glass"},
                                          {.name = "round-glasses+defocus"},
                                          {.name = "ceiling-lamp+low-resolution"},
                                          {.name = "backlight+reflection+dirt"},
                                          {.name = "dim+column-noise"},
                                          {.name = "guilloche+stamp+photocopy"},
                                          {0}};

typedef struct family {
    const char *name;
    const spf_effect *effects;
    bool worn; /* so it turns with the face, and shifts less */
} family;

static const family families[] = {
    {"patterns", spf_pattern_effects, false}, {"accessories", spf_accessory_effects, true},
    {"light", spf_light_effects, false},      {"lens", spf_lens_effects, false},
    {"sensor", spf_sensor_effects, false},    {"print", spf_print_effects, false},
    {"combined", combinations, false},
};

typedef struct entry {
    const family *family;
    const spf_effect *effect; /* NULL past the last kind */
} entry;

static entry entry_at(size_t kind)
{
    for (const family *group = families; group < families + SPF_COUNT(families); group++)
        for (const spf_effect *effect = group->effects; effect->name; effect++)
            if (kind-- == 0)
                return (entry){group, effect};
    return (entry){0};
}

size_t spf_condition_count(void)
{
    size_t count = 0;
    while (entry_at(count).effect)
        count++;
    return count;
}

const char *spf_condition_name(size_t kind)
{
    entry found = entry_at(kind);
    return found.effect ? found.effect->name : NULL;
}

const char *spf_condition_family(size_t kind)
{
    entry found = entry_at(kind);
    return found.effect ? found.family->name : NULL;
}

static spf_status find(size_t *kind, const char *name, size_t length)
{
    const char *known;
    for (*kind = 0; (known = spf_condition_name(*kind)); ++*kind)
        if (strlen(known) == length && memcmp(known, name, length) == 0)
            return SPF_OK;
    return SPF_FAIL(SPF_ERR_NOT_FOUND, "there is no condition called '%s'", name);
}

spf_status spf_condition_find(size_t *kind, const char *name)
{
    return find(kind, name, strlen(name));
}

/* One effect on the part of a canvas around a face. */
typedef struct drawing {
    spf_canvas canvas;
    int pixel_size, channels[3]; /* bytes, and the offsets of red, green and blue */
    const spf_effect *effect;
    spf_scene scene;
    float x, y;         /* the middle of the face's box */
    float cosine, sine; /* of its roll, over its size */
} drawing;

static uint8_t *pixel_at(const drawing *job, int x, int y)
{
    return job->canvas.pixels + y * job->canvas.stride + x * job->pixel_size;
}

static spf_point point_at(const drawing *job, int x, int y)
{
    float right = (float)x + 0.5F - job->x, down = (float)y + 0.5F - job->y;
    return (spf_point){.x = right * job->cosine + down * job->sine,
                       .y = down * job->cosine - right * job->sine + 0.5F};
}

static uint8_t to_level(float value)
{
    return (uint8_t)(SPF_CLAMP(value, 0, 255) + 0.5F);
}

static void shade(const drawing *job)
{
    for (int y = 0; y < job->canvas.height; y++)
        for (int x = 0; x < job->canvas.width; x++) {
            uint8_t *pixel = pixel_at(job, x, y);
            spf_point point = point_at(job, x, y);
            for (int i = 0; i < 3; i++)
                point.colour[i] = pixel[job->channels[i]];
            job->effect->shade(&point, &job->scene);
            if (job->pixel_size == 1)
                *pixel = to_level(brightness(&point));
            else
                for (int i = 0; i < 3; i++)
                    pixel[job->channels[i]] = to_level(point.colour[i]);
        }
}

/* The level of `source` that a bent ray to this pixel comes from, read bilinearly. */
static uint8_t bent_level(const drawing *job, spf_grey source, int x, int y)
{
    spf_point straight = point_at(job, x, y), bent = straight;
    job->effect->bend(&bent, &job->scene);
    float from_x = (float)x + (bent.x - straight.x) / job->scene.pixel;
    float from_y = (float)y + (bent.y - straight.y) / job->scene.pixel;
    from_x = SPF_CLAMP(from_x, 0, (float)source.width - 1);
    from_y = SPF_CLAMP(from_y, 0, (float)source.height - 1);
    int left = (int)from_x, top = (int)from_y, right = SPF_MIN(left + 1, source.width - 1);
    float rows[2];
    for (int i = 0; i < 2; i++) {
        const uint8_t *row = spf_grey_row(source, SPF_MIN(top + i, source.height - 1));
        rows[i] = mix(row[left], row[right], from_x - (float)left);
    }
    return to_level(mix(rows[0], rows[1], from_y - (float)top));
}

/* Filters or bends one channel, by way of `copy`. */
static spf_status redraw_channel(const drawing *job, int channel, spf_grey copy)
{
    for (int y = 0; y < copy.height; y++)
        for (int x = 0; x < copy.width; x++)
            spf_grey_row(copy, y)[x] = pixel_at(job, x, y)[channel];
    if (job->effect->filter)
        SPF_TRY(job->effect->filter(copy, &job->scene));
    for (int y = 0; y < copy.height; y++)
        for (int x = 0; x < copy.width; x++)
            pixel_at(job, x, y)[channel] =
                job->effect->bend ? bent_level(job, copy, x, y) : spf_grey_row(copy, y)[x];
    return SPF_OK;
}

static spf_status redraw(const drawing *job)
{
    spf_grey copy;
    SPF_TRY(spf_grey_create(&copy, job->canvas.width, job->canvas.height));
    spf_status status = SPF_OK;
    for (int channel = 0; channel < SPF_MIN(job->pixel_size, 3) && status == SPF_OK; channel++)
        status = redraw_channel(job, channel, copy);
    free(copy.pixels);
    return status;
}

static drawing drawing_on(spf_canvas canvas)
{
    if (canvas.format == SPF_PIXEL_GREY)
        return (drawing){.canvas = canvas, .pixel_size = 1};
    int red = canvas.format == SPF_PIXEL_RGB || canvas.format == SPF_PIXEL_RGBA ? 0 : 2;
    int pixel_size = canvas.format == SPF_PIXEL_RGB || canvas.format == SPF_PIXEL_BGR ? 3 : 4;
    return (drawing){.canvas = canvas, .pixel_size = pixel_size, .channels = {red, 1, 2 - red}};
}

/* Narrows the canvas to the face's surroundings. False if nothing is left. */
static bool narrow(drawing *job, spf_pose pose)
{
    float reach = 1.25F * pose.size;
    int left = (int)fmaxf(pose.x - reach, 0), top = (int)fmaxf(pose.y - reach, 0);
    job->canvas.width = (int)fminf(pose.x + reach, (float)job->canvas.width) - left;
    job->canvas.height = (int)fminf(pose.y + reach, (float)job->canvas.height) - top;
    if (job->canvas.width < 1 || job->canvas.height < 1)
        return false;
    job->canvas.pixels = pixel_at(job, left, top);
    job->x = pose.x - (float)left;
    job->y = pose.y - (float)top;
    return true;
}

/* The seeds are mixed with the effect's name, so that adding a kind changes no other. */
static spf_scene choose_scene(const char *name, uint64_t site, uint64_t photo)
{
    spf_random random = {XXH3_64bits_withSeed(name, strlen(name), site)};
    spf_scene scene = {.site = spf_random_next(&random)};
    scene.photo = XXH3_64bits_withSeed(name, strlen(name), scene.site + photo);
    for (int i = 0; i < SPF_SITE_CHOICES; i++)
        scene.choices[i] = (float)spf_random_between(&random, 0, 1);
    float direction = (float)spf_random_between(&random, 0, 2 * SPF_PI);
    scene.cosine = cosf(direction);
    scene.sine = sinf(direction);
    return scene;
}

static void place(drawing *job, spf_pose pose, bool worn)
{
    spf_random random = {job->scene.photo};
    double shift = (worn ? 0.012 : 0.03) * pose.size;
    job->x += (float)spf_random_between(&random, -shift, shift);
    job->y += (float)spf_random_between(&random, -shift, shift);
    job->scene.pixel = (float)spf_random_between(&random, 0.98, 1.02) / pose.size;
    job->cosine = cosf(worn ? pose.roll : 0) * job->scene.pixel;
    job->sine = sinf(worn ? pose.roll : 0) * job->scene.pixel;
}

static spf_status draw_effect(spf_canvas canvas, entry kind, spf_pose pose, uint64_t site,
                              uint64_t photo)
{
    drawing job = drawing_on(canvas);
    if (!narrow(&job, pose))
        return SPF_OK;
    job.effect = kind.effect;
    job.scene = choose_scene(kind.effect->name, site, photo);
    place(&job, pose, kind.family->worn);
    if (!kind.effect->shade)
        return redraw(&job);
    shade(&job);
    return SPF_OK;
}

spf_status spf_condition_draw(spf_canvas canvas, size_t kind, spf_pose pose, uint64_t site,
                              uint64_t photo)
{
    const char *names = spf_condition_name(kind);
    SPF_REQUIRE(names && pose.size >= 1);
    while (*names) {
        size_t length = strcspn(names, "+"), part;
        SPF_TRY(find(&part, names, length));
        SPF_TRY(draw_effect(canvas, entry_at(part), pose, site, photo));
        names += length + (names[length] == '+');
    }
    return SPF_OK;
}
