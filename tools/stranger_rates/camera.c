#include "camera.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "face/align.h"

static size_t size_of(spf_canvas canvas)
{
    return (size_t)canvas.stride * (size_t)canvas.height;
}

/* Keeps as much around the face as a condition covers. */
static spf_status cut_portrait(portrait *out, spf_image photo, spf_pose pose)
{
    float reach = 1.2F * pose.size;
    int left = (int)fmaxf(pose.x - reach, 0), top = (int)fmaxf(pose.y - reach, 0);
    spf_image part = spf_image_part(
        photo, (spf_box){left, top, (int)fminf(pose.x + reach, (float)photo.width) - left,
                         (int)fminf(pose.y + reach, (float)photo.height) - top});
    ptrdiff_t stride = part.width * (part.format == SPF_PIXEL_GREY ? 1 : 3);
    *out = (portrait){{NULL, part.width, part.height, stride, part.format},
                      {pose.x - (float)left, pose.y - (float)top, pose.size, pose.roll}};
    if (!(out->canvas.pixels = malloc(size_of(out->canvas))))
        return SPF_FAIL_MEMORY();
    for (int y = 0; y < part.height; y++)
        memcpy(out->canvas.pixels + y * stride, spf_image_row(part, y), (size_t)stride);
    return SPF_OK;
}

/* The cascade's box is rough, so it is aligned before glasses are put on it. */
static spf_status find_portrait(portrait *out, spf_image photo, const spf_find_options *find)
{
    if (find->cropped)
        return cut_portrait(out, photo, spf_rect_pose(spf_image_rect(photo)));
    spf_detection where;
    size_t count;
    SPF_TRY(spf_detect(&where, &count, 1, &photo, find));
    if (count == 0)
        return SPF_OK;
    spf_pose pose = spf_detection_pose(&where);
    if (find->detector == SPF_DETECTOR_CASCADE)
        SPF_TRY(spf_align(&pose, photo, SPF_ISA_BEST));
    return cut_portrait(out, photo, pose);
}

spf_status camera_open(camera *out, const char *data_folder, const char *set, spf_detector detector,
                       uint64_t site)
{
    *out = (camera){.site = site};
    SPF_TRY(set_read(&out->set, data_folder, set));
    out->set.find.detector = detector;
    if (!(out->portraits = spf_zalloc(out->set.count, sizeof *out->portraits)))
        return SPF_FAIL_MEMORY();
    spf_load_options load = spf_load_defaults();
    load.colour = detector == SPF_DETECTOR_NETWORK;
    size_t largest = 0;
    for (size_t i = 0; i < out->set.count; i++) {
        spf_photo photo;
        SPF_TRY(spf_photo_load(&photo, out->set.samples[i].path, &load));
        spf_status status = find_portrait(&out->portraits[i], photo.image, &out->set.find);
        spf_photo_clear(&photo);
        SPF_TRY(status);
        largest = SPF_MAX(largest, size_of(out->portraits[i].canvas));
    }
    out->frame = spf_alloc(largest, 1);
    return out->frame ? SPF_OK : SPF_FAIL_MEMORY();
}

void camera_clear(camera *from)
{
    for (size_t i = 0; from->portraits && i < from->set.count; i++)
        free(from->portraits[i].canvas.pixels);
    free(from->portraits);
    free(from->frame);
    set_clear(&from->set);
}

spf_status camera_frame(spf_image *out, camera *from, size_t photo, uint64_t number)
{
    const portrait *source = &from->portraits[photo];
    spf_canvas canvas = source->canvas;
    canvas.pixels = memcpy(from->frame, canvas.pixels, size_of(canvas));
    *out = (spf_image){canvas.pixels, canvas.width, canvas.height, canvas.stride, canvas.format};
    if (from->kind == NO_CONDITION)
        return SPF_OK;
    return spf_condition_draw(canvas, from->kind, source->pose, from->site,
                              number * from->set.count + photo);
}

static spf_status find_face(camera *from, size_t photo)
{
    spf_image frame;
    spf_faces found = {0};
    spf_find_options find = from->set.find;
    find.min_size = (int)(0.6F * from->portraits[photo].pose.size); /* which saves time */
    SPF_TRY(camera_frame(&frame, from, photo, 0));
    SPF_TRY(spf_faces_find(&found, &frame, NULL, &find));
    from->set.samples[photo].face = found.count ? spf_face_retain(found.items[0]) : NULL;
    spf_faces_clear(&found);
    return SPF_OK;
}

spf_status camera_set_kind(camera *from, size_t kind)
{
    from->kind = kind;
    for (size_t i = 0; i < from->set.count; i++) {
        spf_face_free(from->set.samples[i].face);
        from->set.samples[i].face = NULL;
        if (from->portraits[i].canvas.pixels)
            SPF_TRY(find_face(from, i));
    }
    return SPF_OK;
}
