/* From a file to an upright photo. The file is held in memory while it is decoded. Baseline JPEG,
 * PNG that is not interlaced, PGM and PPM need little more than that and the shrunk photo; the
 * other kinds may be unpacked whole first. */
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "io/decode.h"

/* What JPEG's transform can shrink by. Other formats follow, so that they give the same faces. */
enum { MAX_SHRINK = 8 };

spf_load_options spf_load_defaults(void)
{
    return (spf_load_options){.min_pixels = 2000000};
}

void spf_photo_clear(spf_photo *photo)
{
    if (!photo)
        return;
    free(photo->pixels);
    *photo = (spf_photo){0};
}

spf_status spf_decoding_plan(spf_decoding *job, int64_t width, int64_t height)
{
    if (width < 1 || height < 1)
        return SPF_FAIL(SPF_ERR_DAMAGED, "the image has no pixels");
    if (width > SPF_MAX_SIDE || height > SPF_MAX_SIDE || width * height > SPF_MAX_PIXELS)
        return SPF_FAIL(
            SPF_ERR_LIMIT, "%lld x %lld pixels is past the limit of %d megapixels and %d a side",
            (long long)width, (long long)height, SPF_MAX_PIXELS / 1000000, SPF_MAX_SIDE);
    int shrink = 1;
    for (int next = 2; job->options.min_pixels && next <= job->max_shrink; next *= 2)
        if ((size_t)((width / next) * (height / next)) >= job->options.min_pixels)
            shrink = next;
    job->photo.width = (int)width;
    job->photo.height = (int)height;
    job->photo.scale = shrink;
    return SPF_OK;
}

uint32_t spf_header_field(const spf_decoding *job, size_t at, int bit, int bits)
{
    uint64_t word = 0;
    for (size_t i = 0; i < 5 && at + i < job->size; i++)
        word |= (uint64_t)job->bytes[at + i] << 8 * i;
    return (uint32_t)(word >> bit & ((UINT64_C(1) << bits) - 1));
}

spf_status spf_decoding_unreadable(const spf_decoding *job)
{
    return SPF_FAIL(SPF_ERR_DAMAGED, "the %s image is truncated, damaged or of a rare kind",
                    spf_kind_name(job->kind));
}

spf_status spf_decoding_allocate(spf_decoding *job, int width, int height)
{
    int stride = job->options.colour ? 3 * width : width;
    job->photo.pixels = spf_alloc((size_t)height, (size_t)stride);
    if (!job->photo.pixels)
        return SPF_FAIL_MEMORY();
    job->photo.image = (spf_image){job->photo.pixels, width, height, stride,
                                   job->options.colour ? SPF_PIXEL_RGB : SPF_PIXEL_GREY};
    return SPF_OK;
}

/* Fills the photo from pixels that lie `right` and `down` bytes apart. It goes in narrow columns,
 * so that a quarter turn finds the rows it reads still in the cache. */
static inline void gather(spf_photo *to, const uint8_t *corner, ptrdiff_t right, ptrdiff_t down,
                          size_t depth)
{
    enum { COLUMNS = 64 };
    const spf_image image = to->image;
    for (int left = 0; left < image.width; left += COLUMNS)
        for (int y = 0; y < image.height; y++) {
            uint8_t *row = to->pixels + y * image.stride;
            for (int x = left; x < SPF_MIN(left + COLUMNS, image.width); x++)
                memcpy(row + (size_t)x * depth, corner + y * down + x * right, depth);
        }
}

static spf_status turn_upright(spf_decoding *job)
{
    int code = job->orientation;
    if (code < 2 || code > 8)
        return SPF_OK;
    bool transposed = code >= 5;
    bool from_right = code == 2 || code == 3 || code == 7 || code == 8;
    bool from_bottom = code == 3 || code == 4 || code == 6 || code == 7;

    spf_photo stored = job->photo;
    spf_image image = stored.image;
    ptrdiff_t depth = job->options.colour ? 3 : 1;
    ptrdiff_t along = from_right ? -depth : depth;
    ptrdiff_t across = from_bottom ? -image.stride : image.stride;
    const uint8_t *corner = image.pixels + (from_right ? (image.width - 1) * depth : 0) +
                            (from_bottom ? (image.height - 1) * image.stride : 0);
    if (transposed) {
        job->photo.width = stored.height;
        job->photo.height = stored.width;
    }
    spf_status status = spf_decoding_allocate(job, transposed ? image.height : image.width,
                                              transposed ? image.width : image.height);
    ptrdiff_t right = transposed ? across : along, down = transposed ? along : across;
    if (status == SPF_OK && depth == 1) /* a constant depth makes each copy one instruction */
        gather(&job->photo, corner, right, down, 1);
    else if (status == SPF_OK)
        gather(&job->photo, corner, right, down, 3);
    free(stored.pixels);
    return status;
}

static spf_status check_head(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return SPF_FAIL(SPF_ERR_FORMAT, "the file is empty");
    if (spf_kind_of(bytes, size) == SPF_KIND_NONE)
        return SPF_FAIL(SPF_ERR_FORMAT,
                        "not a JPEG, PNG, GIF, PGM, PPM, BMP, TIFF, WebP, HEIC or AVIF image");
    return SPF_OK;
}

static spf_status run_decoder(spf_decoding *job)
{
    static spf_status (*const decoders[])(spf_decoding *) = {
        [SPF_KIND_JPEG] = spf_decode_jpeg, [SPF_KIND_PNG] = spf_decode_png,
        [SPF_KIND_PNM] = spf_decode_pnm,   [SPF_KIND_GIF] = spf_decode_vips,
        [SPF_KIND_BMP] = spf_decode_bmp,   [SPF_KIND_TIFF] = spf_decode_vips,
        [SPF_KIND_WEBP] = spf_decode_vips, [SPF_KIND_HEIC] = spf_decode_vips,
        [SPF_KIND_AVIF] = spf_decode_vips, [SPF_KIND_SVG] = spf_decode_vips,
    };
    if (job->kind == SPF_KIND_NONE) {
        SPF_TRY(check_head(job->bytes, job->size));
        job->kind = spf_kind_of(job->bytes, job->size);
    }
    SPF_TRY(decoders[job->kind](job));
    return turn_upright(job);
}

spf_decoding spf_decoding_start(const spf_load_options *options)
{
    return (spf_decoding){.options = options ? *options : spf_load_defaults(),
                          .max_shrink = MAX_SHRINK,
                          .backdrop = 255};
}

spf_status spf_decoding_run(spf_photo *out, spf_decoding job, const void *bytes, size_t size)
{
    job.bytes = bytes;
    job.size = size;
    spf_status status = run_decoder(&job);
    free(job.rows.sums);
    if (status != SPF_OK)
        spf_photo_clear(&job.photo);
    *out = job.photo;
    return status;
}

spf_status spf_photo_read(spf_bytes *out, const char *path)
{
    return spf_file_read(out, path, SPF_MAX_PHOTO_BYTES, check_head);
}

spf_status spf_decoding_load(spf_photo *out, spf_decoding job, const char *path)
{
    spf_bytes file;
    SPF_TRY(spf_photo_read(&file, path));
    spf_status status = spf_decoding_run(out, job, file.data, file.size);
    spf_bytes_clear(&file);
    return status;
}

spf_status spf_photo_decode(spf_photo *out, const void *bytes, size_t size,
                            const spf_load_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_photo){0};
    SPF_REQUIRE(bytes);
    return spf_decoding_run(out, spf_decoding_start(options), bytes, size);
}

spf_status spf_photo_load(spf_photo *out, const char *path, const spf_load_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_photo){0};
    SPF_REQUIRE(path);
    return spf_fail_at(path, spf_decoding_load(out, spf_decoding_start(options), path));
}
