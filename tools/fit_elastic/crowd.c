/* The crowds that the decision is fitted to: four data sets as they are, and nine harder ones. */
#include "crowd.h"

#include <spectroface/io.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "fit.h"
#include "image/resample.h"
#include "methods/elastic/template.h"
#include "synth/synth.h"

static const recipe recipes[CROWDS] = {
    {"ORL", "orl", true, PLAIN},
    {"Yale", "yale", false, PLAIN},
    {"Yale B", "yaleb", true, PLAIN},
    {"Caltech", "caltech", false, PLAIN},
    {"ORL, blurred", "orl", true, BLURRED},
    {"ORL, in a black oval", "orl", true, OVAL},
    {"Yale, loosely cropped", "yale", false, LOOSE},
    {"Yale, tightly cropped", "yale", false, TIGHT},
    {"Yale B, all under one lamp", "yaleb", true, ONE_LAMP},
    {"Caltech, blurred", "caltech", false, BLURRED},
    {"Caltech, tightly cropped", "caltech", false, TIGHT},
    {"Synthetic, cropped", "synthetic", true, DRAWN},
    {"Synthetic, detected", "synthetic", false, DRAWN_SCENES},
};

enum { DRAWN_PEOPLE = 60, DRAWN_PHOTOS = 5, ABOUT_ENROLLABLE = 200 };

/* Scales the crop down until the box is 20 pixels wide, and up again. */
static spf_status blur(spf_face *face)
{
    uint8_t pixels[SPF_CROP_PIXELS];
    float keep = SPF_MIN(1, 20 / face->box.width);
    int width = (int)((float)face->crop.width * keep);
    spf_grey small = {pixels, width, (int)((float)face->crop.height * keep), width};
    spf_image crop = spf_grey_view(face->crop), shrunk = spf_grey_view(small);
    SPF_TRY(spf_resample(small, crop, spf_image_rect(crop), SPF_ISA_BEST));
    return spf_resample(face->crop, shrunk, spf_image_rect(shrunk), SPF_ISA_BEST);
}

static void put_in_oval(spf_grey crop)
{
    for (int y = 0; y < crop.height; y++)
        for (int x = 0; x < crop.width; x++) {
            double across = (x + 0.5) / crop.width - 0.5, down = (y + 0.5) / crop.height - 0.53;
            if (across * across + down * down > 0.43 * 0.43)
                spf_grey_row(crop, y)[x] = 0;
        }
}

static spf_status impose(hardship how, spf_face *face)
{
    if (how == OVAL)
        put_in_oval(face->crop);
    if (how == LOOSE || how == TIGHT) {
        face->box = how == LOOSE ? spf_image_rect(spf_grey_view(face->crop))
                                 : spf_face_area(face, view_at(0).frame);
        face->cropped = true;
    }
    return how == BLURRED ? blur(face) : SPF_OK;
}

/* Takes the first of the faces, if any. */
static void add_photo(crowd *into, spf_faces *found, photo label)
{
    if (found->count > 0) {
        label.face = spf_face_retain(found->items[0]);
        into->photos[into->count++] = label;
        into->people = SPF_MAX(into->people, label.person + 1);
    }
    spf_faces_clear(found);
}

static spf_find_options options_for(const recipe *how)
{
    spf_find_options options = spf_find_defaults();
    options.cropped = how->cropped;
    options.choice = SPF_FACE_LARGEST;
    return options;
}

static spf_status add_drawn(crowd *into)
{
    enum { SIDE = 240 };
    into->photos = spf_alloc((size_t)DRAWN_PEOPLE * DRAWN_PHOTOS, sizeof *into->photos);
    if (!into->photos)
        return SPF_FAIL_MEMORY();
    spf_find_options options = options_for(into->recipe);
    for (size_t i = 0; i < (size_t)DRAWN_PEOPLE * DRAWN_PHOTOS; i++) {
        size_t person = i / DRAWN_PHOTOS, number = i % DRAWN_PHOTOS;
        uint8_t pixels[SIDE * SIDE];
        spf_grey canvas = {pixels, SIDE, SIDE, SIDE};
        if (options.cropped) {
            canvas = (spf_grey){pixels, SPF_SYNTH_WIDTH, SPF_SYNTH_HEIGHT, SIDE};
            spf_synth_crop(canvas, person, number);
        } else {
            spf_synth_scene(canvas, person, number);
        }
        spf_image image = spf_grey_view(canvas);
        spf_faces found = {0};
        SPF_TRY(spf_faces_find(&found, &image, NULL, &options));
        add_photo(into, &found, (photo){.person = person, .listed = number == 0});
    }
    return SPF_OK;
}

/* The end of a Yale B file's name gives the lamp's place. */
static const char *lamp_of(const spf_input *input)
{
    const char *lamp = strrchr(input->path, '_');
    return lamp ? lamp : "";
}

/* People and lamps are numbered by their first photos. The protocol enrols each person once. */
static spf_status add_inputs(crowd *into, const spf_inputs *inputs, size_t listed)
{
    into->photos = spf_alloc(inputs->count, sizeof *into->photos);
    if (!into->photos)
        return SPF_FAIL_MEMORY();
    spf_find_options options = options_for(into->recipe);
    const spf_input *items = inputs->items;
    for (size_t i = 0; i < inputs->count; i++) {
        photo label = {.listed = i < listed};
        while (strcmp(items[label.person].name, items[i].name) != 0)
            label.person++;
        while (into->recipe->hardship == ONE_LAMP &&
               strcmp(lamp_of(&items[label.session]), lamp_of(&items[i])) != 0)
            label.session++;
        spf_faces found = {0};
        SPF_TRY(spf_faces_load(&found, items[i].path, NULL, &options));
        add_photo(into, &found, label);
    }
    return SPF_OK;
}

static spf_status add_protocol(crowd *into, const char *data_folder)
{
    spf_inputs inputs = {0};
    spf_status status = SPF_OK;
    size_t listed = 0;
    for (int part = 0; part < 2 && status == SPF_OK; part++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/protocols/%s-%s.csv", data_folder, into->recipe->set,
                 part ? "probe" : "enroll");
        listed = inputs.count;
        status = spf_inputs_add(&inputs, path);
    }
    if (status == SPF_OK)
        status = add_inputs(into, &inputs, listed);
    spf_inputs_clear(&inputs);
    return status;
}

/* To save time, only some photos of a large crowd are ever enrolled. */
static spf_status describe_all(crowd *into, spf_elastic_detail *details,
                               const spf_describer *describer)
{
    hardship how = into->recipe->hardship;
    size_t every = how == ONE_LAMP ? 1 : (into->count / ABOUT_ENROLLABLE) | 1;
    for (size_t i = 0; i < into->count; i++) {
        photo *one = &into->photos[i];
        uint8_t code[SPF_CODE_SIZE];
        one->enrollable =
            one->listed || (i % every == 0 && spf_face_check(NULL, one->face) == SPF_OK);
        SPF_TRY(impose(how, one->face));
        SPF_TRY(spf_elastic_describe(code, &details[i], describer, one->face));
        one->as_template = details[i].traits;
    }
    return SPF_OK;
}

static spf_status fit_all(crowd *into, const spf_elastic_detail *details,
                          const spf_describer *describer)
{
    static _Alignas(SPF_ALIGN) spf_elastic_probe probe;
    for (size_t i = 0; i < into->count; i++) {
        SPF_TRY(spf_elastic_prepare(&probe, describer, into->photos[i].face));
        into->photos[i].as_probe = probe.traits;
        for (size_t j = 0; j < into->count; j++)
            if (can_pair(into, i, j))
                into->fits[i * into->count + j] =
                    spf_elastic_fit(NULL, describer, &probe, &details[j]);
    }
    return SPF_OK;
}

static spf_status load(crowd *into, const char *data_folder, const spf_describer *describer)
{
    hardship how = into->recipe->hardship;
    SPF_TRY(how == DRAWN || how == DRAWN_SCENES ? add_drawn(into)
                                                : add_protocol(into, data_folder));
    into->fits = spf_alloc(into->count * into->count, sizeof *into->fits);
    spf_elastic_detail *details = spf_alloc(into->count, sizeof *details);
    spf_status status =
        into->fits && details ? describe_all(into, details, describer) : SPF_FAIL_MEMORY();
    if (status == SPF_OK)
        status = fit_all(into, details, describer);
    free(details);
    return status;
}

spf_status crowds_load(crowd crowds[CROWDS], const char *data_folder)
{
    spf_describer describer;
    spf_describer_init(&describer, &spf_elastic_fitted, SPF_ISA_BEST);
    for (int i = 0; i < CROWDS; i++)
        crowds[i] = (crowd){.recipe = &recipes[i]};
    for (int i = 0; i < CROWDS; i++)
        SPF_TRY(load(&crowds[i], data_folder, &describer));
    return SPF_OK;
}

void crowds_clear(crowd crowds[CROWDS])
{
    for (crowd *one = crowds; one < crowds + CROWDS; one++) {
        for (size_t i = 0; i < one->count; i++)
            spf_face_free(one->photos[i].face);
        free(one->photos);
        free(one->fits);
    }
}
