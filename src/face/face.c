/* The life of a face, and the frames that methods take from it. */
#include "face/face.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "image/resample.h"

static spf_grey chroma_plane(uint8_t *pixels, int width, int height)
{
    int across = (width + SPF_CHROMA_STEP - 1) / SPF_CHROMA_STEP;
    return (spf_grey){pixels, across, (height + SPF_CHROMA_STEP - 1) / SPF_CHROMA_STEP, across};
}

static size_t area(spf_grey plane)
{
    return (size_t)plane.width * (size_t)plane.height;
}

size_t spf_face_bytes(int width, int height, unsigned planes)
{
    return (planes & SPF_WITH_MASK ? 2 : 1) * (size_t)width * (size_t)height +
           (planes & SPF_WITH_CHROMA ? 2 * area(chroma_plane(NULL, width, height)) : 0);
}

unsigned spf_face_planes(const spf_face *face)
{
    return (face->mask.pixels ? SPF_WITH_MASK : 0U) |
           (face->chroma[0].pixels ? SPF_WITH_CHROMA : 0U);
}

spf_status spf_face_create(spf_face **out, int width, int height, unsigned planes)
{
    spf_face *face = *out = malloc(sizeof *face + spf_face_bytes(width, height, planes));
    if (!face)
        return SPF_FAIL_MEMORY();
    spf_grey crop = {(uint8_t *)(face + 1), width, height, width};
    *face = (spf_face){
        .holders = 1,
        .crop = crop,
        .mask = {planes & SPF_WITH_MASK ? crop.pixels + area(crop) : NULL, width, height, width},
        .box = {0, 0, (float)width, (float)height},
    };
    uint8_t *next = crop.pixels + spf_face_bytes(width, height, planes & SPF_WITH_MASK);
    for (int i = 0; i < 2 && planes & SPF_WITH_CHROMA; next += area(face->chroma[i++]))
        face->chroma[i] = chroma_plane(next, width, height);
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
    if (face && --face->holders == 0)
        free(face);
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
    return spf_face_detection(face).box;
}

spf_detection spf_face_detection(const spf_face *face)
{
    return face ? face->found : (spf_detection){0};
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

spf_pose spf_face_pose(const spf_face *face)
{
    spf_rect box = face->box;
    return (spf_pose){box.x + box.width / 2, box.y + box.height / 2, box.width, 0};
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

bool spf_face_equal(const spf_face *a, const spf_face *b)
{
    int width = a->crop.width, height = a->crop.height;
    unsigned planes = spf_face_planes(a);
    return a->cropped == b->cropped && a->box.x == b->box.x && a->box.y == b->box.y &&
           a->box.width == b->box.width && width == b->crop.width && height == b->crop.height &&
           planes == spf_face_planes(b) &&
           memcmp(a->crop.pixels, b->crop.pixels, spf_face_bytes(width, height, planes)) == 0;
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
