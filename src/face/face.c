/* The life of a face, and the frames that methods take from it. */
#include "face/face.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "image/resample.h"

spf_status spf_face_create(spf_face **out, int width, int height, bool masked)
{
    size_t plane = (size_t)width * (size_t)height;
    spf_face *face = *out = malloc(sizeof *face + (masked ? 2 : 1) * plane);
    if (!face)
        return SPF_FAIL_MEMORY();
    uint8_t *pixels = (uint8_t *)(face + 1);
    *face = (spf_face){
        .holders = 1,
        .crop = {pixels, width, height, width},
        .mask = {masked ? pixels + plane : NULL, width, height, width},
        .box = {0, 0, (float)width, (float)height},
    };
    return SPF_OK;
}

spf_face *spf_face_retain(const spf_face *face)
{
    spf_face *shared = (spf_face *)face;
    if (shared)
        shared->holders++;
    return shared;
}

void spf_face_free(spf_face *face)
{
    if (!face || --face->holders > 0)
        return;
    free(face->portrait);
    free(face);
}

spf_status spf_face_add_portrait(spf_face *face, spf_image photo, spf_pose pose, spf_isa isa)
{
    spf_planes portrait;
    SPF_TRY(spf_planes_create(&portrait, SPF_PORTRAIT_SIDE, SPF_PORTRAIT_SIDE));
    face->portrait = portrait.of[0].pixels;
    return spf_portrait_cut(portrait, photo, pose, isa);
}

void spf_faces_clear(spf_faces *faces)
{
    if (!faces)
        return;
    for (size_t i = 0; i < faces->count; i++)
        spf_face_free(faces->items[i]);
    free(faces->items);
    *faces = (spf_faces){0};
}

spf_box spf_face_box(const spf_face *face)
{
    return face ? face->photo_box : (spf_box){0};
}

spf_image spf_face_image(const spf_face *face)
{
    return face ? spf_grey_view(face->crop) : (spf_image){0};
}

spf_pose spf_pose_map(spf_pose pose, spf_affine map)
{
    return (spf_pose){map.xx * pose.x + map.xy * pose.y + map.x0,
                      map.yx * pose.x + map.yy * pose.y + map.y0,
                      pose.size * hypotf(map.xy, map.yy), pose.roll + atan2f(-map.xy, map.yy)};
}

spf_rect spf_face_area(const spf_face *face, spf_frame frame)
{
    spf_rect box = face->box;
    if (face->cropped)
        return box;
    return (spf_rect){box.x + box.width * (1 - frame.width) / 2,
                      box.y + box.height * (frame.centre - frame.height / 2),
                      box.width * frame.width, box.height * frame.height};
}

spf_status spf_face_frame(spf_grey dst, const spf_face *face, spf_frame frame, spf_isa isa)
{
    return spf_resample(dst, spf_grey_view(face->crop), spf_face_area(face, frame), isa);
}

static bool same_pixels(spf_grey a, spf_grey b)
{
    if (!a.pixels || !b.pixels)
        return a.pixels == b.pixels;
    return a.width == b.width && a.height == b.height &&
           memcmp(a.pixels, b.pixels, (size_t)a.width * (size_t)a.height) == 0;
}

bool spf_face_equal(const spf_face *a, const spf_face *b)
{
    return a->cropped == b->cropped && a->box.x == b->box.x && a->box.y == b->box.y &&
           a->box.width == b->box.width && same_pixels(a->crop, b->crop) &&
           same_pixels(a->mask, b->mask);
}

spf_find_options spf_find_defaults(void)
{
    return (spf_find_options){.second_try = true, .scale = 1};
}

spf_status spf_find_options_check(spf_find_options *out, const spf_find_options *options)
{
    *out = options ? *options : spf_find_defaults();
    if ((unsigned)out->choice > SPF_FACE_DOMINANT || out->min_size < 0 || out->max_size < 0 ||
        !(out->scale > 0 && out->scale <= SPF_MAX_SIDE) || !spf_isa_name(out->isa) ||
        (unsigned)out->detector > SPF_DETECTOR_NETWORK)
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "the options for finding faces are out of range; start from "
                        "spf_find_defaults()");
    return SPF_OK;
}
