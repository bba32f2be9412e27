/* The public calls that find faces: they run a detector, choose among its faces and have them cut
 * out. */
#include <spectroface/face.h>

#include "core/util.h"
#include "detect/check.h"
#include "detect/detector.h"
#include "face/classifier.h"

/* By default faces are found from 40 pixels, below which they cannot be recognised. That is lowered
 * to a quarter of a small photo's shorter side, and raised to 1/32 of a large one's, which
 * still finds the back row of a group and keeps the work the same for any number of megapixels. */
enum { USUAL_MIN_SIZE = 40, SMALL_PHOTO_FACES = 4, LARGE_PHOTO_FACES = 32 };

/* A dominant face has twice the area of any other. */
static const float dominance = 1.414F;

static const spf_detector_class *const detectors[] = {
    [SPF_DETECTOR_CASCADE] = &spf_cascade_detector,
    [SPF_DETECTOR_NETWORK] = &spf_network_detector,
};

static spf_find_options with_sizes(spf_find_options options, spf_image photo)
{
    int side = SPF_MIN(photo.width, photo.height);
    int usual = SPF_CLAMP(USUAL_MIN_SIZE, side / LARGE_PHOTO_FACES, side / SMALL_PHOTO_FACES);
    if (!options.max_size)
        options.max_size = 2 * side;
    if (!options.min_size)
        options.min_size = SPF_MIN(usual, options.max_size);
    return options;
}

static int larger_first(const void *left, const void *right)
{
    spf_box a = ((const spf_detection *)left)->box, b = ((const spf_detection *)right)->box;
    return 4 * SPF_ORDER(b.width, a.width) + 2 * SPF_ORDER(a.y, b.y) + SPF_ORDER(a.x, b.x);
}

static float off_centre(const spf_detection *face, spf_image photo)
{
    spf_pose pose = spf_detection_pose(face);
    return hypotf(pose.x - (float)photo.width / 2, pose.y - (float)photo.height / 2);
}

static spf_status choose(spf_detections *faces, spf_image photo, spf_face_choice choice)
{
    if (faces->count < 2)
        return SPF_OK;
    spf_detection *items = faces->items;
    qsort(items, faces->count, sizeof *items, larger_first);
    if (choice == SPF_FACE_DOMINANT &&
        (float)items[0].box.width < dominance * (float)items[1].box.width)
        return SPF_FAIL(SPF_ERR_FACE, "the photo has %zu faces and none is clearly the largest",
                        faces->count);
    for (size_t i = 1; choice == SPF_FACE_CENTER && i < faces->count; i++)
        if (off_centre(&items[i], photo) < off_centre(&items[0], photo))
            items[0] = items[i];
    if (choice != SPF_FACE_ALL)
        faces->count = 1;
    return SPF_OK;
}

/* The photo as the detector wants it, and the faces chosen in it. Release with clear(). */
typedef struct job {
    spf_image photo;
    uint8_t *owned;
    spf_detections faces;
} job;

static void clear(job *done)
{
    free(done->faces.items);
    free(done->owned);
}

static spf_status run_detector(job *out, spf_image photo, const spf_find_options *options)
{
    const spf_detector_class *detector = detectors[options->detector];
    *out = (job){.photo = photo};
    if (!detector->colour)
        SPF_TRY(spf_image_to_grey(&out->photo, &out->owned, &photo));
    spf_find_options sized = with_sizes(*options, photo);
    SPF_TRY(detector->find(&out->faces, out->photo, &sized));
    return choose(&out->faces, photo, options->choice);
}

static spf_status check_arguments(spf_find_options *out, const spf_image *photo,
                                  const spf_find_options *options)
{
    SPF_TRY(spf_find_options_check(out, options));
    if (out->max_size && out->max_size < out->min_size)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "the largest face size, %d, is below the smallest, %d",
                        out->max_size, out->min_size);
    return spf_image_check(photo);
}

spf_status spf_detect(spf_detection *out, size_t *count, size_t capacity, const spf_image *photo,
                      const spf_find_options *options)
{
    SPF_REQUIRE(count);
    *count = 0;
    SPF_REQUIRE(out || capacity == 0);
    spf_find_options find;
    SPF_TRY(check_arguments(&find, photo, options));
    if (find.cropped) {
        if (capacity > 0)
            out[(*count)++] = (spf_detection){.box = {0, 0, photo->width, photo->height}};
        return SPF_OK;
    }
    job found;
    spf_status status = run_detector(&found, *photo, &find);
    for (size_t i = 0; status == SPF_OK && i < SPF_MIN(found.faces.count, capacity); i++)
        out[(*count)++] = found.faces.items[i];
    clear(&found);
    return status;
}

/* With `where` NULL the whole photo is the one face. */
static spf_status cut_faces(spf_faces *out, const spf_detection *where, size_t count,
                            spf_image photo, const spf_image *mask, const spf_find_options *options)
{
    out->items = spf_alloc(count, sizeof(spf_face *));
    if (!out->items)
        return SPF_FAIL_MEMORY();
    for (; out->count < count; out->count++)
        SPF_TRY(spf_face_cut(&out->items[out->count], &photo, mask,
                             where ? &where[out->count] : NULL, options));
    return SPF_OK;
}

static spf_status find_as_is(spf_faces *out, spf_image photo, const spf_image *mask,
                             const spf_find_options *options)
{
    *out = (spf_faces){0};
    job found = {0};
    spf_status status = options->cropped ? cut_faces(out, NULL, 1, photo, mask, options)
                                         : run_detector(&found, photo, options);
    if (status == SPF_OK && !options->cropped)
        status = cut_faces(out, found.faces.items, found.faces.count, found.photo, mask, options);
    if (status != SPF_OK)
        spf_faces_clear(out);
    clear(&found);
    return status;
}

/* How surely the first face is an upright one. */
static spf_status first_odds(float *out, const spf_faces *faces)
{
    *out = -INFINITY;
    return faces->count ? spf_face_odds(out, faces->items[0]) : SPF_OK;
}

/* Takes a face in a photo that was turned clockwise back to the photo as it was. */
static void turn_back(spf_detection *face, spf_box photo, int quarters)
{
    for (; quarters > 0; quarters--) {
        spf_box box = face->box;
        face->box = (spf_box){box.y, photo.width - box.x - box.width, box.height, box.width};
        face->roll -= 90;
        for (int k = 0; k < SPF_LANDMARKS && face->has_landmarks; k++) {
            float x = face->landmarks.x[k];
            face->landmarks.x[k] = face->landmarks.y[k];
            face->landmarks.y[k] = (float)photo.width - x;
        }
        photo = (spf_box){0, 0, photo.height, photo.width};
    }
}

/* A masked face can have better odds upside down, but the detector is then less sure of it. */
static bool less_confident(const spf_faces *turned, const spf_faces *faces)
{
    return faces->count > 0 &&
           turned->items[0]->found.confidence < faces->items[0]->found.confidence - 0.05F;
}

/* Replaces the faces by those of the turned photo, if their odds are above *best. */
static spf_status try_turn(spf_faces *faces, float *best, spf_image photo, int quarters,
                           const spf_find_options *options)
{
    uint8_t *owned;
    SPF_TRY(spf_image_turn(&photo, &owned, photo, quarters));
    spf_faces turned;
    float odds = -INFINITY;
    spf_status status = find_as_is(&turned, photo, NULL, options);
    free(owned);
    if (status == SPF_OK)
        status = first_odds(&odds, &turned);
    if (status == SPF_OK && odds > *best && !less_confident(&turned, faces)) {
        spf_box whole = spf_rect_in_photo(spf_image_rect(photo), options->scale);
        for (size_t i = 0; i < turned.count; i++)
            turn_back(&turned.items[i]->found, whole, quarters);
        spf_faces worse = *faces;
        *faces = turned;
        turned = worse;
        *best = odds;
    }
    spf_faces_clear(&turned);
    return status == SPF_ERR_FACE ? SPF_OK : status;
}

/* A photo is turned only for a sure face, and one clearly surer than any that it shows as it is. */
static spf_status turn_upright(spf_faces *faces, spf_image photo, const spf_find_options *options)
{
    float best;
    SPF_TRY(first_odds(&best, faces));
    if (best >= SPF_ODDS_SURE)
        return SPF_OK;
    best = fmaxf(best + 1, SPF_ODDS_LIKELY + 1);
    for (int quarters = 1; quarters < 4; quarters++)
        SPF_TRY(try_turn(faces, &best, photo, quarters, options));
    return SPF_OK;
}

spf_status spf_faces_find(spf_faces *out, const spf_image *photo, const spf_image *mask,
                          const spf_find_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_faces){0};
    spf_find_options find;
    SPF_TRY(check_arguments(&find, photo, options));
    SPF_TRY(find_as_is(out, *photo, mask, &find));
    spf_status status = find.upright && !mask ? turn_upright(out, *photo, &find) : SPF_OK;
    if (status != SPF_OK)
        spf_faces_clear(out);
    return status;
}
