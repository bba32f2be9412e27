#include "trials/sets.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "synth/synth.h"

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static photo_set empty_set(const char *name)
{
    photo_set set = {.find = spf_find_defaults()};
    set.find.cropped =
        starts_with(name, "orl") || starts_with(name, "yaleb") || strstr(name, "-cropped");
    bool from_lfw = starts_with(name, "lfw") || starts_with(name, "strangers");
    set.find.choice = from_lfw ? SPF_FACE_CENTER : SPF_FACE_LARGEST;
    return set;
}

static spf_status add_list(photo_set *set, const char *data_folder, const char *name,
                           const char *part)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/protocols/%s%s.csv", data_folder, name, part);
    return spf_inputs_add(&set->inputs, path);
}

/* The end of a Yale B file's name gives the lamp's place. */
static const char *lamp_of(const spf_input *input)
{
    const char *lamp = strrchr(input->path, '_');
    return lamp ? lamp : "";
}

/* People and lamps are numbered by their first photos. */
static spf_status label(photo_set *set, size_t listed, bool by_lamp)
{
    const spf_input *items = set->inputs.items;
    set->samples = spf_alloc(set->inputs.count, sizeof *set->samples);
    if (!set->samples)
        return SPF_FAIL_MEMORY();
    for (size_t i = 0; i < set->inputs.count; i++) {
        sample one = {.path = items[i].path, .listed = by_lamp || i < listed};
        while (strcmp(items[one.person].name, items[i].name) != 0)
            one.person++;
        while (by_lamp && strcmp(lamp_of(&items[one.session]), lamp_of(&items[i])) != 0)
            one.session++;
        set->people = SPF_MAX(set->people, one.person + 1);
        set->samples[set->count++] = one;
    }
    return SPF_OK;
}

spf_status set_read(photo_set *out, const char *data_folder, const char *name)
{
    *out = empty_set(name);
    bool by_lamp = strcmp(name, "yaleb-lamps") == 0, one_list = strcmp(name, "strangers") == 0;
    const char *protocol = by_lamp ? "yaleb" : name;
    SPF_TRY(add_list(out, data_folder, protocol, one_list ? "" : "-enroll"));
    size_t listed = out->inputs.count;
    SPF_TRY(one_list ? SPF_OK : add_list(out, data_folder, protocol, "-probe"));
    return label(out, listed, by_lamp);
}

enum { DRAWN_PEOPLE = 60, DRAWN_PHOTOS = 5, SCENE_SIDE = 240 };

static spf_status label_synthetic(photo_set *out, const char *name)
{
    *out = empty_set(name);
    out->samples = spf_alloc((size_t)DRAWN_PEOPLE * DRAWN_PHOTOS, sizeof *out->samples);
    if (!out->samples)
        return SPF_FAIL_MEMORY();
    out->people = DRAWN_PEOPLE;
    for (size_t i = 0; i < (size_t)DRAWN_PEOPLE * DRAWN_PHOTOS; i++)
        out->samples[out->count++] =
            (sample){.person = i % DRAWN_PEOPLE, .listed = i < DRAWN_PEOPLE};
    return SPF_OK;
}

static spf_status find_synthetic(spf_faces *found, const photo_set *set, size_t index)
{
    uint8_t pixels[SCENE_SIDE * SCENE_SIDE];
    spf_grey canvas = {pixels, SCENE_SIDE, SCENE_SIDE, SCENE_SIDE};
    if (set->find.cropped) {
        canvas = (spf_grey){pixels, SPF_SYNTH_WIDTH, SPF_SYNTH_HEIGHT, SCENE_SIDE};
        spf_synth_crop(canvas, index % DRAWN_PEOPLE, index / DRAWN_PEOPLE);
    } else {
        spf_synth_scene(canvas, index % DRAWN_PEOPLE, index / DRAWN_PEOPLE);
    }
    spf_image image = spf_grey_view(canvas);
    return spf_faces_find(found, &image, NULL, &set->find);
}

spf_status set_load(photo_set *out, const char *data_folder, const char *name)
{
    SPF_TRY(starts_with(name, "synthetic") ? label_synthetic(out, name)
                                           : set_read(out, data_folder, name));
    for (size_t i = 0; i < out->count; i++) {
        sample *one = &out->samples[i];
        spf_faces found = {0};
        SPF_TRY(one->path ? spf_faces_load(&found, one->path, NULL, &out->find)
                          : find_synthetic(&found, out, i));
        one->face = found.count ? spf_face_retain(found.items[0]) : NULL;
        spf_faces_clear(&found);
    }
    return SPF_OK;
}

void set_clear(photo_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        spf_face_free(set->samples[i].face);
    free(set->samples);
    spf_inputs_clear(&set->inputs);
    *set = (photo_set){0};
}
