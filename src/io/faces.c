/* From a file to its faces. */
#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "io/decode.h"

/* Shrinking leaves the smallest face that a caller asks for this many pixels. */
enum { SMALLEST_FACE = 24 };

/* At full size, since averaging would blend the labels. Transparent parts are background. */
static spf_status load_mask(spf_photo *out, const char *path)
{
    spf_status status =
        spf_blame(path, spf_decoding_load(out, (spf_decoding){.backdrop = 0}, path));
    return status == SPF_OK ? SPF_OK : SPF_FAIL(status, "its mask %s", spf_last_error());
}

static int shrunk(int size, double scale)
{
    return size > 0 ? (int)ceil(size / scale) : size;
}

static spf_decoding plan_decoding(const spf_find_options *find)
{
    spf_decoding job = spf_decoding_start(NULL);
    int smallest = find->min_size > 0 ? find->min_size : find->max_size;
    if (smallest > 0)
        job.max_shrink = SPF_MIN(smallest / SMALLEST_FACE, job.max_shrink);
    return job;
}

static spf_status find_faces(spf_faces *out, const spf_photo *photo, const spf_image *mask,
                             spf_find_options find)
{
    find.scale = photo->scale;
    find.min_size = shrunk(find.min_size, photo->scale);
    find.max_size = shrunk(find.max_size, photo->scale);
    return spf_faces_find(out, &photo->image, mask, &find);
}

spf_status spf_faces_load(spf_faces *out, const char *path, const char *mask_path,
                          const spf_find_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_faces){0};
    SPF_REQUIRE(path);
    spf_find_options find = options ? *options : spf_find_defaults();
    spf_photo photo = {0}, mask = {0};
    spf_status status = spf_decoding_load(&photo, plan_decoding(&find), path);
    if (status == SPF_OK && mask_path)
        status = load_mask(&mask, mask_path);
    if (status == SPF_OK)
        status = find_faces(out, &photo, mask_path ? &mask.image : NULL, find);
    spf_photo_clear(&photo);
    spf_photo_clear(&mask);
    return spf_blame(path, status);
}

spf_status spf_faces_decode(spf_faces *out, const void *bytes, size_t size,
                            const spf_find_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_faces){0};
    SPF_REQUIRE(bytes);
    spf_find_options find = options ? *options : spf_find_defaults();
    spf_photo photo;
    SPF_TRY(spf_decoding_run(&photo, plan_decoding(&find), bytes, size));
    spf_status status = find_faces(out, &photo, NULL, find);
    spf_photo_clear(&photo);
    return status;
}
