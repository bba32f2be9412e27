/* From a file to its faces. The cascade wants grey and the network colour, which costs more to
 * decode. But the network finds tiny faces and reads about 100 pixels of one, so a large JPEG is
 * first decoded small, and again at the usual size only if that shows a small face or none. */
#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "io/decode.h"

/* Shrinking leaves the smallest face that a caller asks for this many pixels. */
enum { SMALLEST_FACE = 24 };

/* For the network: the least pixels in a preview and in a cropped face's image, and the least
 * width of a face that is taken from a preview. */
enum { PREVIEW_PIXELS = 300000, CROP_PIXELS = 50000, SERVING_FACE = 80 };

/* At full size, since averaging would blend the labels. Transparent parts are background. */
static spf_status load_mask(spf_photo *out, const char *path)
{
    spf_status status =
        spf_fail_at(path, spf_decoding_load(out, (spf_decoding){.backdrop = 0}, path));
    return status == SPF_OK ? SPF_OK : SPF_FAIL(status, "its mask %s", spf_last_error());
}

static int shrunk(int size, double scale)
{
    return size > 0 ? (int)ceil(size / scale) : size;
}

static spf_decoding usual_decoding(const spf_find_options *find)
{
    spf_decoding job = spf_decoding_start(NULL);
    job.options.colour = find->detector == SPF_DETECTOR_NETWORK;
    if (job.options.colour && find->cropped)
        job.options.min_pixels = CROP_PIXELS;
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

/* Looks in a preview for faces as small as spf_faces_find() would in the usual image. They serve
 * if there are some, and all are large enough in it. Otherwise *out stays empty. */
static spf_status find_in_preview(spf_faces *out, const spf_photo *preview, const spf_image *mask,
                                  spf_find_options find)
{
    if (find.min_size == 0 && find.max_size == 0)
        find.min_size = SPF_MAX(40, SPF_MIN(preview->width, preview->height) / 32);
    /* Where the largest is wanted, one of half the size that serves can neither win nor rival it.
     */
    if (find.max_size == 0 && (find.choice == SPF_FACE_LARGEST || find.choice == SPF_FACE_DOMINANT))
        find.min_size = SPF_MAX(find.min_size, (int)preview->scale * SERVING_FACE / 2);
    find.upright = false;
    SPF_TRY(find_faces(out, preview, mask, find));
    for (size_t i = 0; i < out->count; i++)
        if (spf_face_box(out->items[i]).width < SERVING_FACE * preview->scale)
            spf_faces_clear(out);
    return SPF_OK;
}

static spf_status decode_and_find(spf_faces *out, const void *bytes, size_t size,
                                  const spf_image *mask, const spf_find_options *options)
{
    spf_find_options find = options ? *options : spf_find_defaults();
    spf_decoding usual = usual_decoding(&find), first = usual;
    bool previews =
        usual.options.colour && !find.cropped && spf_kind_of(bytes, size) == SPF_KIND_JPEG;
    first.options.min_pixels = previews ? PREVIEW_PIXELS : usual.options.min_pixels;
    spf_photo photo;
    SPF_TRY(spf_decoding_run(&photo, first, bytes, size));
    spf_status status = spf_decoding_plan(&usual, photo.width, photo.height);
    if (status == SPF_OK && photo.scale > usual.photo.scale) {
        status = find_in_preview(out, &photo, mask, find);
        spf_photo_clear(&photo);
        if (status != SPF_OK || out->count > 0)
            return status;
        spf_faces_clear(out);
        status = spf_decoding_run(&photo, usual, bytes, size);
    }
    if (status == SPF_OK)
        status = find_faces(out, &photo, mask, find);
    spf_photo_clear(&photo);
    return status;
}

spf_status spf_faces_load(spf_faces *out, const char *path, const char *mask_path,
                          const spf_find_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_faces){0};
    SPF_REQUIRE(path);
    spf_bytes file;
    spf_photo mask = {0};
    spf_status status = spf_photo_read(&file, path);
    if (status == SPF_OK && mask_path)
        status = load_mask(&mask, mask_path);
    if (status == SPF_OK)
        status =
            decode_and_find(out, file.data, file.size, mask_path ? &mask.image : NULL, options);
    spf_bytes_clear(&file);
    spf_photo_clear(&mask);
    return spf_fail_at(path, status);
}

spf_status spf_faces_decode(spf_faces *out, const void *bytes, size_t size,
                            const spf_find_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_faces){0};
    SPF_REQUIRE(bytes);
    return decode_and_find(out, bytes, size, NULL, options);
}
