/* The network detector works in two steps, because YuNet's time grows with the pixels that it is
 * given, and it notices a face at a size far below that at which it places landmarks well.
 *
 *   1. Proposals come from the photo shrunk until the smallest face wanted has 14 pixels.
 *   2. Each is cut out upright at 48 pixels, and run again. That gives the landmarks and the
 *      confidence, which clutter seldom earns twice.
 *
 * For 640 x 480 that is a seventh of the pixels. A model that takes only one size costs the same
 * for any picture, so it gets the photo as large as fits, and step 2 only where that is too small.
 * The thresholds were chosen on `rooms`, `webcam`, Caltech and LFW. */
#include "detect/network/network.h"

#include "core/util.h"
#include "detect/crop.h"
#include "detect/network/yunet.h"

/* Sizes in the pixels that the network sees. */
enum {
    SMALLEST_SEEN = 14,
    LARGEST_SEEN = 192, /* a larger face is left to the next level */
    LEVEL_STEP = 8,
    TILE = 1024, /* bounds the network's memory; tiles overlap by the largest face */
    LARGEST_VIEW = 160
};

/* A square picture around one face. */
typedef struct view_kind {
    int side, face;
    bool brighten;
} view_kind;

/* YuNet needs more pixels for a face that the photo's edge cuts off. */
static const view_kind usual_view = {96, 48, false}, close_view = {LARGEST_VIEW, 112, true};

/* Confidences. Nearly all faces get 0.85 or more. */
static const float least_in_crop = 0.3F, least_proposal = 0.5F, least_face = 0.6F,
                   least_close = 0.75F;

/* The most roll, in radians, at which landmarks from step 1 are good enough. */
static const float upright = 0.35F;

typedef struct search {
    const spf_model *model;
    spf_image photo;
    spf_isa isa;
} search;

static spf_status propose_in_tile(spf_yunet_faces *out, const search *job, spf_box tile,
                                  float scale)
{
    spf_planes picture;
    SPF_TRY(spf_planes_create(&picture, tile.width, tile.height));
    spf_rect area = {(float)tile.x * scale, (float)tile.y * scale, (float)tile.width * scale,
                     (float)tile.height * scale};
    spf_status status = spf_planes_resample(picture, job->photo, area, job->isa);
    if (status == SPF_OK)
        status = spf_yunet_run(out, job->model, picture,
                               (spf_affine){scale, 0, area.x, 0, scale, area.y}, least_proposal);
    free(picture.of[0].pixels);
    return status;
}

/* `scale` is the photo's pixels to one of the level's. */
static spf_status propose_in_level(spf_yunet_faces *out, const search *job, float scale)
{
    int width = SPF_MAX((int)((float)job->photo.width / scale), 1);
    int height = SPF_MAX((int)((float)job->photo.height / scale), 1);
    int side = job->model->width ? SPF_MIN(job->model->width, job->model->height) : TILE;
    int step = side - LARGEST_SEEN;
    for (int y = 0; y == 0 || y + LARGEST_SEEN < height; y += step)
        for (int x = 0; x == 0 || x + LARGEST_SEEN < width; x += step) {
            spf_box tile = {x, y, SPF_MIN(side, width - x), SPF_MIN(side, height - y)};
            SPF_TRY(propose_in_tile(out, job, tile, scale));
        }
    return SPF_OK;
}

static spf_status propose(spf_yunet_faces *out, const search *job, const spf_find_options *options)
{
    float longer = (float)SPF_MAX(job->photo.width, job->photo.height);
    float shorter = (float)SPF_MIN(job->photo.width, job->photo.height);
    float largest = fminf((float)options->max_size, shorter);
    float scale = (float)options->min_size / SMALLEST_SEEN;
    if (job->model->width) {
        scale = fminf(scale, longer / (float)job->model->width);
        return propose_in_level(out, job, fmaxf(scale, 1));
    }
    scale = fmaxf(scale, 1);
    SPF_TRY(propose_in_level(out, job, scale));
    while (largest / scale > LARGEST_SEEN) {
        scale *= LEVEL_STEP;
        SPF_TRY(propose_in_level(out, job, scale));
    }
    return SPF_OK;
}

/* YuNet misses a face whose edge is smeared outwards, so what lies outside the photo is black. */
static void blank_outside(spf_planes view, spf_affine map, spf_image photo)
{
    for (int y = 0; y < view.of[0].height; y++)
        for (int x = 0; x < view.of[0].width; x++) {
            float across = map.xx * ((float)x + 0.5F) + map.xy * ((float)y + 0.5F) + map.x0;
            float down = map.yx * ((float)x + 0.5F) + map.yy * ((float)y + 0.5F) + map.y0;
            if (across < 0 || down < 0 || across > (float)photo.width || down > (float)photo.height)
                for (int i = 0; i < 3; i++)
                    spf_grey_row(view.of[i], y)[x] = 0;
        }
}

/* Replaces the face by the best one around this pose, or sets its confidence to 0. */
static spf_status run_view(spf_yunet_face *face, const search *job, spf_pose pose, view_kind kind)
{
    uint8_t pixels[3 * LARGEST_VIEW * LARGEST_VIEW];
    spf_planes view = spf_planes_over(pixels, kind.side, kind.side);
    float middle = (float)kind.side / 2;
    spf_affine to_photo = spf_affine_similarity(middle, middle, pose.x, pose.y,
                                                pose.size / (float)kind.face, pose.roll);
    SPF_TRY(spf_planes_warp(view, job->photo, to_photo, job->isa));
    int margin = (kind.side - kind.face) / 2;
    if (kind.brighten)
        spf_planes_brighten(view, (spf_box){margin, margin, kind.face, kind.face});
    blank_outside(view, to_photo, job->photo);
    spf_yunet_faces seen = {0};
    spf_status status = spf_yunet_run(&seen, job->model, view, to_photo, least_in_crop);
    face->confidence = 0;
    for (size_t i = 0; i < seen.count; i++)
        if (seen.items[i].confidence > face->confidence &&
            spf_poses_overlap(seen.items[i].box, pose))
            *face = seen.items[i];
    free(seen.items);
    return status;
}

static spf_status refine(spf_yunet_face *face, const search *job)
{
    spf_pose pose = face->box;
    pose.roll = face->pose.roll;
    return run_view(face, job, pose, usual_view);
}

/* Takes the whole image for one face. */
static spf_status find_close(spf_yunet_face *face, const search *job)
{
    float width = (float)job->photo.width, height = (float)job->photo.height;
    spf_pose whole = {width / 2, height / 2, fminf(width, height), 0};
    return run_view(face, job, whole, close_view);
}

static spf_status confirm(spf_yunet_faces *faces, const search *job,
                          const spf_find_options *options)
{
    size_t kept = 0;
    for (size_t i = 0; i < faces->count; i++) {
        spf_yunet_face face = faces->items[i];
        if (face.box.size < 0.6F * (float)options->min_size)
            continue;
        if (!job->model->width || face.seen_size < (float)usual_view.face ||
            fabsf(face.pose.roll) > upright)
            SPF_TRY(refine(&face, job));
        if (face.confidence >= least_face &&
            spf_size_fits(face.box.size, (float)options->min_size, (float)options->max_size))
            faces->items[kept++] = face;
    }
    faces->count = kept;
    spf_yunet_suppress(faces);
    return SPF_OK;
}

static spf_status report(spf_detections *out, const spf_yunet_face *face, spf_image photo)
{
    spf_pose pose = face->pose;
    pose.size = fmaxf(pose.size, 1);
    spf_detection found = spf_detection_at(pose, face->confidence, photo);
    found.has_landmarks = true;
    found.landmarks = face->landmarks;
    return spf_detections_add(out, found);
}

static spf_status find_all(spf_detections *out, spf_yunet_faces *faces, const search *job,
                           const spf_find_options *options)
{
    SPF_TRY(propose(faces, job, options));
    spf_yunet_suppress(faces);
    if (faces->count > SPF_MAX_FACES)
        return SPF_FAIL_TOO_MANY_FACES();
    SPF_TRY(confirm(faces, job, options));
    for (size_t i = 0; i < faces->count; i++)
        SPF_TRY(report(out, &faces->items[i], job->photo));
    if (out->count > 0 || !options->second_try)
        return SPF_OK;
    spf_yunet_face close = {0};
    SPF_TRY(find_close(&close, job));
    bool fits = close.confidence >= least_close &&
                spf_size_fits(close.box.size, (float)options->min_size, (float)options->max_size);
    return fits ? report(out, &close, job->photo) : SPF_OK;
}

spf_status spf_network_find(spf_detections *out, const spf_model *model, spf_image photo,
                            const spf_find_options *options)
{
    spf_yunet_faces faces = {0};
    spf_status status = find_all(out, &faces, &(search){model, photo, options->isa}, options);
    free(faces.items);
    return status;
}

static spf_status find(spf_detections *out, spf_image photo, const spf_find_options *options)
{
    const spf_model *model;
    SPF_TRY(spf_model_open(&model, SPF_MODEL_DETECTOR));
    return spf_network_find(out, model, photo, options);
}

const spf_detector_class spf_network_detector = {.colour = true, .find = find};

spf_status spf_network_locate(spf_pose *pose, spf_image crop, spf_isa isa)
{
    search job = {.photo = crop, .isa = isa};
    SPF_TRY(spf_model_open(&job.model, SPF_MODEL_DETECTOR));
    spf_yunet_face face = {0};
    SPF_TRY(find_close(&face, &job));
    if (face.confidence > 0 && face.seen_size < (float)usual_view.face)
        SPF_TRY(refine(&face, &job));
    if (face.confidence >= least_close) {
        *pose = face.pose;
        return SPF_OK;
    }
    float odds;
    return spf_crop_locate(pose, &odds, crop);
}
