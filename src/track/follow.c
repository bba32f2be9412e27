/* Three searches, each about ten times as costly as the one before and so used more sparingly:
 *
 *   1. in every frame, each face's patch is looked for near its last place;
 *   2. where that fails or shows change, the detector runs on the face's surroundings;
 *   3. when a face is lost or the rest of the picture changes, it runs on the whole frame.
 *
 * Place alone never continues a track: a detection that does not look like it starts a new one. */
#include "track/follow.h"

#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "image/resample.h"

/* Seconds between two runs of the detector around a face that changes, by the track's priority, and
 * on anything that does not change. */
static const double near_periods[] = {
    [SPF_PRIORITY_USUAL] = 0.15, [SPF_PRIORITY_LOW] = 0.45, [SPF_PRIORITY_HIGH] = 0.15};
static const double quiet_period = 1;

/* Between two runs on a whole frame that changes. While they find nobody new, as when it is only a
 * hand or a tree that moves, that doubles up to a limit, which is longer with a face in view. */
static const double shortest_scan_period = 0.15, longest_when_empty = 0.23,
                    longest_scan_period = 0.45;

/* And between two that may take the second try, which costs as much again. */
static const double retry_period = 0.4;

/* Below this similarity a patch is renewed at once, while the face can still be told by it. */
static const float slipping = 0.85F;

/* So is one whose contrast has grown this much, lest flicker show the detector only dark frames. */
static const float brightening = 1.8F;

/* This similarity is enough for a face in the spot where one was at most `moment` seconds ago,
 * since a quick turn or a blink is far likelier than another person. */
static const float moving = 0.6F;
static const double moment = 0.13;

/* Seconds for which a lost face's patch is still looked for in every frame. */
static const double search_time = 0.5;

/* A face's surroundings reach this many of its sides past it, and it may grow or shrink so much. */
static const float margin = 0.5F, growth = 1.35F;

/* Grey levels by which a cell of the scene must change. Averaging leaves far less noise. */
enum { CHANGE = 8 };

/* Given many frames, the detector accepts some clutter once. Clutter's mean confidence stays below
 * `sure_confidence`, and its quality is poor. */
static const float sure_confidence = 0.6F, fair_confidence = 0.5F;
static const double fair_quality = 0.25;
enum { STEADY_DETECTIONS = 3, REMEMBERED_DETECTIONS = 8 };

bool spf_track_is_sure(const spf_track *track, const spf_follower *follower)
{
    return follower->find.cropped || track->confidence >= sure_confidence ||
           (track->detections >= STEADY_DETECTIONS && track->confidence >= fair_confidence &&
            track->view.quality >= fair_quality);
}

static void note_detection(spf_track *track, float confidence, double now)
{
    track->detections = SPF_MIN(track->detections + 1, REMEMBERED_DETECTIONS);
    track->confidence += (confidence - track->confidence) / (float)track->detections;
    track->detected_at = now;
}

bool spf_same_spot(spf_rect a, spf_rect b)
{
    return fabsf(2 * (a.x - b.x) + a.width - b.width) < fmaxf(a.width, b.width) &&
           fabsf(2 * (a.y - b.y) + a.height - b.height) < fmaxf(a.height, b.height);
}

static spf_track *seen_near(spf_follower *follower, spf_rect box)
{
    for (spf_track *track = follower->tracks; track < follower->tracks + follower->count; track++)
        if (track->seen && spf_same_spot(track->box, box))
            return track;
    return NULL;
}

/* The track, of those not seen, that the view at this box is most like; NULL if it is like none. */
static spf_status find_lost(spf_track **out, spf_follower *follower, const spf_view *view,
                            spf_rect box, double now)
{
    float best = 0;
    for (spf_track *track = follower->tracks; track < follower->tracks + follower->count; track++) {
        float similarity = 0;
        if (!track->seen)
            SPF_TRY(spf_view_similarity(&similarity, view, &track->view.patch, follower->find.isa));
        bool unbroken = now - track->seen_at <= moment && spf_same_spot(track->box, box);
        if (similarity > best && similarity >= (unbroken ? moving : SPF_PATCH_SAME)) {
            best = similarity;
            *out = track;
        }
    }
    return SPF_OK;
}

/* If need be it takes the place of the track that has been lost longest. NULL if all are seen. */
static spf_track *start_track(spf_follower *follower)
{
    spf_track *place = NULL, *end = follower->tracks + follower->count;
    if (follower->count < SPF_MAX_TRACKS) {
        place = end;
        place->view.face = NULL;
        follower->count++;
    } else {
        for (spf_track *track = follower->tracks; track < end; track++)
            if (!track->seen && (!place || track->seen_at < place->seen_at))
                place = track;
    }
    if (place) {
        spf_view_clear(&place->view);
        *place = (spf_track){.id = ++follower->last_id};
    }
    return place;
}

/* Gives a detected face to the track that is seen there, to a lost one, or to a new one. */
static spf_status take_detection(spf_follower *follower, spf_input_frame *frame,
                                 const spf_detection *where, double now)
{
    spf_rect box = spf_box_rect(where->box);
    spf_track *track = seen_near(follower, box);
    spf_patch in_frame;
    SPF_TRY(spf_patch_take(&in_frame, frame->grey, box, follower->find.isa));
    spf_image image;
    SPF_TRY(spf_input_frame_for(&image, frame, &follower->find));
    spf_view view;
    SPF_TRY(spf_view_cut(&view, image, where, &follower->find));
    spf_status status = track ? SPF_OK : find_lost(&track, follower, &view, box, now);
    /* With nothing detected, the check is all that tells a cropped face from an empty frame. */
    bool is_face = !follower->find.cropped || view.quality > 0;
    if (status == SPF_OK && is_face && (track || (track = start_track(follower)))) {
        spf_view_assign(&track->view, &view);
        track->box = box;
        track->in_frame = in_frame;
        track->seen = track->renewed = true;
        note_detection(track, where->confidence, now);
    }
    spf_view_clear(&view);
    return status;
}

static spf_status search_near(spf_follower *follower, spf_input_frame *frame, spf_track *track,
                              double now)
{
    spf_image image;
    SPF_TRY(spf_input_frame_for(&image, frame, &follower->find));
    if (follower->find.cropped) {
        spf_detection whole = {.box = {0, 0, image.width, image.height}};
        return take_detection(follower, frame, &whole, now);
    }
    spf_rect box = track->box;
    float reach = margin * box.width;
    int left = (int)fmaxf(box.x - reach, 0), top = (int)fmaxf(box.y - reach, 0);
    int right = SPF_MIN((int)(box.x + box.width + reach), image.width);
    int bottom = SPF_MIN((int)(box.y + box.height + reach), image.height);
    spf_find_options find = follower->find;
    find.choice = SPF_FACE_CENTER;
    find.min_size = SPF_MAX((int)(box.width / growth), find.min_size);
    find.max_size = SPF_MIN((int)(box.width * growth), find.max_size ? find.max_size : INT32_MAX);
    if (right <= left || bottom <= top || find.max_size < find.min_size)
        return SPF_OK;

    spf_image part = spf_image_part(image, (spf_box){left, top, right - left, bottom - top});
    spf_detection found;
    size_t count;
    SPF_TRY(spf_detect(&found, &count, 1, &part, &find));
    if (count == 0)
        return SPF_OK;
    found.box.x += left;
    found.box.y += top;
    for (int i = 0; i < SPF_LANDMARKS; i++) {
        found.landmarks.x[i] += (float)left;
        found.landmarks.y[i] += (float)top;
    }
    return take_detection(follower, frame, &found, now);
}

static bool needs_detector(const spf_track *track, spf_patch_match match, double now)
{
    if (!track->seen || match.similarity < slipping || match.gain > brightening)
        return true;
    bool busy = track->priority == SPF_PRIORITY_HIGH || match.similarity < SPF_PATCH_STILL ||
                track->detections < STEADY_DETECTIONS;
    return now - track->detected_at >= (busy ? near_periods[track->priority] : quiet_period);
}

/* Runs the first two searches for recent tracks, and tells whether any has just been lost. */
static spf_status follow_tracks(bool *lost, spf_follower *follower, spf_input_frame *frame,
                                double now)
{
    spf_track *followed[SPF_MAX_TRACKS];
    bool was_seen[SPF_MAX_TRACKS];
    size_t count = 0;
    for (spf_track *track = follower->tracks; track < follower->tracks + follower->count; track++) {
        was_seen[count] = track->seen;
        if (track->seen || now - track->seen_at <= search_time)
            followed[count++] = track;
        track->seen = track->renewed = false;
    }
    spf_patch_match matches[SPF_MAX_TRACKS];
    for (size_t i = 0; i < count; i++) {
        spf_track *track = followed[i];
        SPF_TRY(spf_patch_find(&matches[i], &track->in_frame, frame->grey, track->box,
                               follower->find.isa));
        if (matches[i].similarity >= SPF_PATCH_SAME && !seen_near(follower, matches[i].box)) {
            track->box = matches[i].box;
            track->seen = true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        spf_track *track = followed[i];
        if (!(was_seen[i] || track->seen) || !needs_detector(track, matches[i], now))
            continue;
        SPF_TRY(search_near(follower, frame, track, now));
        if (track->seen && !track->renewed) /* the patch is there, and no face */
            note_detection(track, 0, now);
        *lost |= !seen_near(follower, track->box);
    }
    return SPF_OK;
}

static bool has_changed(spf_follower *follower, const uint8_t *scene, spf_image frame)
{
    float across = (float)frame.width / SPF_SCENE_WIDTH,
          down = (float)frame.height / SPF_SCENE_HEIGHT;
    for (int i = 0; i < SPF_SCENE_WIDTH * SPF_SCENE_HEIGHT; i++) {
        if (abs(scene[i] - follower->scene[i]) < CHANGE)
            continue;
        int x = i % SPF_SCENE_WIDTH, y = i / SPF_SCENE_WIDTH;
        if (!seen_near(follower, (spf_rect){(float)x * across, (float)y * down, across, down}))
            return true;
    }
    return false;
}

static bool any_seen(const spf_follower *follower)
{
    for (size_t i = 0; i < follower->count; i++)
        if (follower->tracks[i].seen)
            return true;
    return false;
}

/* Runs the detector on the whole frame, and tells whether it found a face that was not followed. */
static spf_status scan(bool *found, spf_follower *follower, spf_input_frame *frame, bool may_retry,
                       double now)
{
    spf_find_options find = follower->find;
    find.choice = SPF_FACE_ALL;
    find.second_try &= may_retry || now - follower->retried_at >= retry_period;
    if (find.second_try)
        follower->retried_at = now;
    spf_image image;
    SPF_TRY(spf_input_frame_for(&image, frame, &find));
    spf_detection faces[SPF_MAX_TRACKS];
    size_t count;
    SPF_TRY(spf_detect(faces, &count, SPF_MAX_TRACKS, &image, &find));
    for (size_t i = 0; i < count; i++)
        if (!seen_near(follower, spf_box_rect(faces[i].box))) {
            SPF_TRY(take_detection(follower, frame, &faces[i], now));
            *found = true;
        }
    return SPF_OK;
}

static spf_status scan_if_due(spf_follower *follower, spf_input_frame *frame, bool urgent,
                              double now)
{
    double waited = follower->has_scanned && !urgent ? now - follower->scanned_at : INFINITY;
    if (waited < follower->scan_period)
        return SPF_OK;
    uint8_t scene[sizeof follower->scene];
    SPF_TRY(spf_resample((spf_grey){scene, SPF_SCENE_WIDTH, SPF_SCENE_HEIGHT, SPF_SCENE_WIDTH},
                         frame->grey, spf_image_rect(frame->grey), follower->find.isa));
    bool changed = has_changed(follower, scene, frame->grey);
    if (!changed)
        follower->scan_period = shortest_scan_period;
    if (!changed && waited < quiet_period)
        return SPF_OK;

    bool found = false;
    SPF_TRY(scan(&found, follower, frame, waited >= retry_period, now));
    memcpy(follower->scene, scene, sizeof scene);
    follower->has_scanned = true;
    follower->scanned_at = now;
    follower->scan_period =
        found || !changed
            ? shortest_scan_period
            : SPF_CLAMP(2 * follower->scan_period, shortest_scan_period,
                        any_seen(follower) ? longest_scan_period : longest_when_empty);
    return SPF_OK;
}

/* Higher for the face to prefer. The one chosen so far has a bonus, so that two do not alternate.
 */
static float priority_of(const spf_track *track, spf_image frame, spf_face_choice choice)
{
    spf_rect box = track->box;
    float bonus = track->chosen ? 0.2F * box.width : 0;
    if (choice == SPF_FACE_LARGEST)
        return bonus + box.width;
    return bonus - hypotf(box.x + (box.width - (float)frame.width) / 2,
                          box.y + (box.height - (float)frame.height) / 2);
}

static void choose(spf_follower *follower, spf_image frame)
{
    spf_face_choice choice = follower->find.choice;
    spf_track *best = NULL, *end = follower->tracks + follower->count;
    for (spf_track *track = follower->tracks; track < end; track++)
        if (track->seen &&
            (!best || priority_of(track, frame, choice) > priority_of(best, frame, choice)))
            best = track;
    for (spf_track *track = follower->tracks; track < end; track++)
        track->chosen = choice == SPF_FACE_ALL ? track->seen : track == best;
}

static void forget_old_tracks(spf_follower *follower, double now)
{
    for (size_t i = follower->count; i-- > 0;) {
        spf_track *track = &follower->tracks[i];
        if (track->seen) {
            track->seen_at = now;
        } else if (now - track->seen_at > follower->linger) {
            spf_view_clear(&track->view);
            *track = follower->tracks[--follower->count];
        }
    }
}

spf_status spf_follower_step(spf_follower *follower, spf_input_frame *frame, double now)
{
    bool lost = false;
    spf_status status = follow_tracks(&lost, follower, frame, now);
    if (status == SPF_OK)
        status = scan_if_due(follower, frame, lost, now);
    forget_old_tracks(follower, now);
    choose(follower, frame->grey);
    return status;
}

const spf_track *spf_follower_find(const spf_follower *follower, uint64_t id)
{
    for (size_t i = 0; i < follower->count; i++)
        if (follower->tracks[i].id == id)
            return &follower->tracks[i];
    return NULL;
}

void spf_follower_clear(spf_follower *follower)
{
    while (follower->count > 0)
        spf_view_clear(&follower->tracks[--follower->count].view);
    follower->has_scanned = false;
}
