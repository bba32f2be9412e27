/* The public calls that find faces. The work is done, in this order, by pyramid.c, scan.c,
 * sighting.c, look.c, confirm.c and retry.c; this file chooses among the faces and has them cut
 * out. */
#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "detect/cascade.h"
#include "detect/sighting.h"

/* By default faces are found from 40 pixels, below which they cannot be recognised. That is lowered
 * to a quarter of a small photo's shorter side, and raised to 1/32 of a large one's, which
 * still finds the back row of a group and keeps the work the same for any number of megapixels. */
enum { USUAL_MIN_SIZE = 40, SMALL_PHOTO_FACES = 4, LARGE_PHOTO_FACES = 32 };

/* A window may reach a tenth of its side past the photo's edge. */
enum { BORDER = 2 };

/* A dominant face has twice the area of any other. */
static const float dominance = 1.414F;

static spf_scope scope_of(spf_image photo, const spf_find_options *options)
{
    int side = SPF_MIN(photo.width, photo.height);
    int largest = options->max_size ? options->max_size : 2 * side;
    int usual = SPF_CLAMP(USUAL_MIN_SIZE, side / LARGE_PHOTO_FACES, side / SMALL_PHOTO_FACES);
    int smallest = options->min_size ? options->min_size : SPF_MIN(usual, largest);
    return (spf_scope){(float)SPF_MAX(smallest, SPF_WINDOW), (float)largest, BORDER, options->isa};
}

static int larger_first(const void *left, const void *right)
{
    spf_pose a = ((const spf_sighting *)left)->pose, b = ((const spf_sighting *)right)->pose;
    return 4 * SPF_ORDER(b.size, a.size) + 2 * SPF_ORDER(a.y, b.y) + SPF_ORDER(a.x, b.x);
}

static float off_centre(spf_pose pose, spf_image photo)
{
    return hypotf(pose.x - (float)photo.width / 2, pose.y - (float)photo.height / 2);
}

static spf_status choose(spf_sightings *faces, spf_image photo, spf_face_choice choice)
{
    if (faces->count < 2)
        return SPF_OK;
    spf_sighting *items = faces->items;
    qsort(items, faces->count, sizeof *items, larger_first);
    if (choice == SPF_FACE_DOMINANT && items[0].pose.size < dominance * items[1].pose.size)
        return SPF_FAIL(SPF_ERR_FACE, "the photo has %zu faces and none is clearly the largest",
                        faces->count);
    for (size_t i = 1; choice == SPF_FACE_CENTER && i < faces->count; i++)
        if (off_centre(items[i].pose, photo) < off_centre(items[0].pose, photo))
            items[0] = items[i];
    if (choice != SPF_FACE_ALL)
        faces->count = 1;
    return SPF_OK;
}

/* Leaves the chosen faces of a grey photo in finds->sure. */
static spf_status find_chosen(spf_finds *finds, spf_image photo, const spf_find_options *options)
{
    spf_scope scope = scope_of(photo, options);
    SPF_TRY(spf_finds_add(finds, photo, scope, (spf_bar){.least = 2 * SPF_NEAR_SUPPORT}));
    if (finds->sure.count == 0 && options->second_try)
        SPF_TRY(spf_finds_retry(finds, photo, scope));
    bool wants_subject = finds->sure.count == 0 || options->choice == SPF_FACE_CENTER;
    if (wants_subject && finds->doubtful.support > 0)
        SPF_TRY(spf_finds_keep(finds, finds->doubtful));
    return choose(&finds->sure, photo, options->choice);
}

/* The centre is kept inside the photo, so that the box always overlaps it. */
static spf_detection detection_of(spf_sighting face, spf_image photo)
{
    float x = SPF_CLAMP(face.pose.x, 0, (float)photo.width);
    float y = SPF_CLAMP(face.pose.y, 0, (float)photo.height);
    int side = (int)lrintf(face.pose.size);
    spf_box box = {(int)lrintf(x - (float)side / 2), (int)lrintf(y - (float)side / 2), side, side};
    return (spf_detection){box, face.pose.roll * (float)(180 / SPF_PI), face.support};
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

    spf_image grey;
    uint8_t *owned;
    SPF_TRY(spf_image_to_grey(&grey, &owned, photo));
    spf_finds finds = {0};
    spf_status status = find_chosen(&finds, grey, &find);
    for (size_t i = 0; status == SPF_OK && i < SPF_MIN(finds.sure.count, capacity); i++)
        out[(*count)++] = detection_of(finds.sure.items[i], grey);
    free(finds.sure.items);
    free(owned);
    return status;
}

/* With `faces` NULL the whole photo is the one face. */
static spf_status cut_faces(spf_faces *out, const spf_sightings *faces, const spf_image *photo,
                            const spf_image *mask, const spf_find_options *options)
{
    size_t count = faces ? faces->count : 1;
    out->items = spf_alloc(count, sizeof(spf_face *));
    if (!out->items)
        return SPF_FAIL_MEMORY();
    for (; out->count < count; out->count++) {
        spf_detection where;
        if (faces)
            where = detection_of(faces->items[out->count], *photo);
        SPF_TRY(spf_face_cut(&out->items[out->count], photo, mask, faces ? &where : NULL, options));
    }
    return SPF_OK;
}

spf_status spf_faces_find(spf_faces *out, const spf_image *photo, const spf_image *mask,
                          const spf_find_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_faces){0};
    spf_find_options find;
    SPF_TRY(check_arguments(&find, photo, options));

    spf_image grey;
    uint8_t *owned;
    SPF_TRY(spf_image_to_grey(&grey, &owned, photo));
    spf_finds finds = {0};
    spf_status status = find.cropped ? SPF_OK : find_chosen(&finds, grey, &find);
    if (status == SPF_OK)
        status = cut_faces(out, find.cropped ? NULL : &finds.sure, &grey, mask, &find);
    if (status != SPF_OK)
        spf_faces_clear(out);
    free(finds.sure.items);
    free(owned);
    return status;
}
