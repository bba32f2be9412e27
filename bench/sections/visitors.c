#include "visitors.h"

#include <spectroface/video.h>

const char *const *bench_recognisers(void)
{
    static const char *const both[] = {"network", "elastic", NULL};
    return spf_network_ready() ? both : both + 1;
}

static spf_photo *add_frame(bench_reel *reel)
{
    reel->frames = spf_grow(reel->frames, &reel->capacity, reel->count, sizeof *reel->frames);
    BENCH_SYSTEM(reel->frames);
    return &reel->frames[reel->count++];
}

void bench_reel_add_photo(bench_reel *reel, const char *path)
{
    BENCH_OK(spf_photo_load(add_frame(reel), path, &(spf_load_options){.colour = true}));
}

double bench_reel_add_video(bench_reel *reel, const char *path)
{
    spf_video *video;
    BENCH_OK(spf_video_open(&video, path, NULL, NULL));
    for (spf_video_frame frame;;) {
        BENCH_OK(spf_video_read(&frame, video));
        if (!frame.image.pixels)
            break;
        spf_photo *copy = add_frame(reel);
        BENCH_OK(spf_video_colour(&copy->image, video));
        size_t size = (size_t)copy->image.stride * (size_t)copy->image.height;
        BENCH_SYSTEM(copy->pixels = malloc(size));
        copy->image.pixels = memcpy(copy->pixels, copy->image.pixels, size);
    }
    double rate = spf_video_describe(video).rate;
    spf_video_close(video);
    return rate;
}

void bench_reel_clear(bench_reel *reel)
{
    for (size_t i = 0; i < reel->count; i++)
        free(reel->frames[i].pixels);
    free(reel->frames);
    *reel = (bench_reel){0};
}

spf_face *bench_find_face(spf_image frame, const char *method)
{
    spf_method_info info;
    BENCH_OK(spf_method_check(&info, method));
    spf_find_options find = spf_find_defaults();
    find.choice = SPF_FACE_LARGEST;
    find.detector = info.detector;
    spf_faces faces;
    BENCH_OK(spf_faces_find(&faces, &frame, NULL, &find));
    spf_face *face = faces.count ? spf_face_retain(faces.items[0]) : NULL;
    spf_faces_clear(&faces);
    return face;
}

bool bench_enroll_frame(spf_gallery *gallery, const char *name, spf_image frame, const char *method)
{
    spf_face *face = bench_find_face(frame, method);
    bool enrolled = face && spf_gallery_enroll(gallery, name, face) == SPF_OK;
    spf_face_free(face);
    return enrolled;
}

static void count_arrival(void *user, const spf_event *event)
{
    bench_door *door = user;
    if (event->kind != SPF_ARRIVE)
        return;
    door->arrivals++;
    door->spoofs += event->live == SPF_LIVE_NO;
    bool right = door->truth && strcmp(event->person.name, door->truth) == 0;
    if (event->verdict == SPF_MATCH)
        ++*(right ? &door->named : &door->misnamed);
}

void bench_door_open(bench_door *door, spf_gallery *gallery, const spf_tracker_options *options)
{
    *door = (bench_door){0};
    BENCH_OK(spf_tracker_create(&door->tracker, gallery, options, count_arrival, door));
}

void bench_door_expect(bench_door *door, const char *name)
{
    *door = (bench_door){.tracker = door->tracker, .seconds = door->seconds, .truth = name};
}

void bench_door_show(bench_door *door, spf_image frame, double seconds)
{
    BENCH_OK(spf_tracker_feed(door->tracker, &frame, (spf_moment){.seconds = door->seconds}));
    door->seconds += seconds;
}

void bench_door_visit(bench_door *door, const bench_reel *reel, size_t first, size_t count)
{
    bench_door_expect(door, reel->name);
    for (size_t i = 0; i < 2 * count; i++)
        bench_door_show(door, reel->frames[(first + i / 2) % reel->count].image, 0.2);
    BENCH_OK(spf_tracker_finish(door->tracker));
}
