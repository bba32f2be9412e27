/* Strangers' visits, through a gallery and a tracker. A visit is one photo held for two seconds,
 * while the condition shifts a little from frame to frame. */
#include <spectroface/track.h>

#include "core/error.h"
#include "measure.h"

enum { FRAMES = 10, FRAMES_A_SECOND = 5 };

/* Enrols the listed photos of the first people, as far as they can be. */
static spf_status open_gallery(spf_gallery **out, const photo_set *set, size_t people,
                               const char *method)
{
    spf_gallery_options options = {SPF_OPEN_CREATE, method, {.threads = 1}};
    SPF_TRY(spf_gallery_open(out, NULL, &options));
    for (size_t i = 0, count = 0; i < set->count && count < people; i++) {
        const sample *one = &set->samples[i];
        if (one->face && one->listed && one->person < gallery_size(set, GALLERIES - 1))
            count += spf_gallery_enroll(*out, set->inputs.items[i].name, one->face) == SPF_OK;
    }
    return SPF_OK;
}

typedef struct door {
    spf_gallery *gallery;
    spf_tracker *tracker;
    bool seen, named; /* in the current visit */
} door;

static void receive(void *user, const spf_event *event)
{
    door *at = user;
    at->seen = true;
    at->named |= event->verdict == SPF_MATCH;
}

static spf_status play_visit(door doors[GALLERIES], camera *from, size_t photo)
{
    spf_tracker_options options = spf_tracker_defaults();
    options.find = from->set.find;
    options.find.min_size = (int)(0.6F * from->portraits[photo].pose.size);
    options.skip_liveness = true;
    for (door *at = doors; at < doors + GALLERIES; at++)
        SPF_TRY(spf_tracker_create(&at->tracker, at->gallery, &options, receive, at));
    for (int number = 1; number <= FRAMES; number++) {
        spf_image frame;
        SPF_TRY(camera_frame(&frame, from, photo, (uint64_t)number));
        spf_moment moment = {.seconds = (double)number / FRAMES_A_SECOND};
        for (door *at = doors; at < doors + GALLERIES; at++)
            SPF_TRY(spf_tracker_feed(at->tracker, &frame, moment));
    }
    for (door *at = doors; at < doors + GALLERIES; at++)
        SPF_TRY(spf_tracker_finish(at->tracker));
    return SPF_OK;
}

static spf_status add_visit(visit_results *out, door doors[GALLERIES], camera *from, size_t photo)
{
    spf_status status = play_visit(doors, from, photo);
    for (int i = 0; i < GALLERIES; i++) {
        out->visits[i] += doors[i].seen;
        out->named[i] += doors[i].named;
        spf_tracker_free(doors[i].tracker);
        doors[i] = (door){.gallery = doors[i].gallery};
    }
    return status;
}

spf_status measure_visits(visit_results *out, camera *from, const char *method)
{
    const photo_set *set = &from->set;
    door doors[GALLERIES] = {0};
    spf_status status = SPF_OK;
    for (int i = 0; i < GALLERIES && status == SPF_OK; i++)
        status = open_gallery(&doors[i].gallery, set, gallery_size(set, i), method);
    for (size_t i = 0; i < set->count && status == SPF_OK; i++)
        if (set->samples[i].face && set->samples[i].person >= gallery_size(set, GALLERIES - 1))
            status = add_visit(out, doors, from, i);
    for (int i = 0; i < GALLERIES; i++)
        spf_gallery_close(doors[i].gallery);
    return status;
}
