/* Decoding through libvips.
 *
 * We name the loader ourselves and give it bytes, so libvips guesses no format and never reads
 * `photo[1]` as a path with options. The pixels are pulled in strips on the calling thread, which
 * keeps a large photo out of memory and leaves the other cores to the batch. libvips has one error
 * buffer for all threads, so its words could be another file's: we report our own. */
#include <pthread.h>

#include "core/error.h"
#include "core/util.h"
#include "io/decode.h"
#include "io/libvips.h"

enum { STRIP_ROWS = 16 };

/* A GIF is unpacked whole, at four bytes a pixel, however few bytes the file has. */
enum { MAX_GIF_PIXELS = 64000000 };

static const char *const loaders[] = {
    [SPF_KIND_GIF] = "gifload_source",   [SPF_KIND_BMP] = "magickload_buffer",
    [SPF_KIND_TIFF] = "tiffload_source", [SPF_KIND_WEBP] = "webpload_source",
    [SPF_KIND_HEIC] = "heifload_source", [SPF_KIND_SVG] = "svgload_source",
};

/* An operation writes `next` from `image`. Each image holds on to those that it is made from. */
typedef struct pipeline {
    const spf_libvips *lib;
    VipsImage *image, *next;
} pipeline;

/* Takes an operation's result and moves on to its output. */
static bool advance(pipeline *line, int result)
{
    if (result != 0)
        return false;
    if (line->image)
        line->lib->g_object_unref(line->image);
    line->image = line->next;
    return true;
}

/* A little-endian number of up to 32 bits, which starts `bit` bits into the file's byte `at`. */
static uint32_t field(const spf_decoding *job, size_t at, int bit, int bits)
{
    uint64_t word = 0;
    for (size_t i = 0; i < 5 && at + i < job->size; i++)
        word |= (uint64_t)job->bytes[at + i] << 8 * i;
    return (uint32_t)(word >> bit & ((UINT64_C(1) << bits) - 1));
}

/* The loaders of BMP and WebP take memory for all the pixels as they open a file, so those sizes
 * are read here first. */
static spf_status plan_bmp(spf_decoding *job)
{
    if (job->bytes[14] == 12)
        return spf_decoding_plan(job, field(job, 18, 0, 16), field(job, 20, 0, 16));
    return spf_decoding_plan(job, field(job, 18, 0, 32), llabs((int32_t)field(job, 22, 0, 32)));
}

static spf_status plan_webp(spf_decoding *job)
{
    switch (field(job, 15, 0, 8)) {
    case 'X':
        return spf_decoding_plan(job, field(job, 24, 0, 24) + 1, field(job, 27, 0, 24) + 1);
    case 'L':
        return spf_decoding_plan(job, field(job, 21, 0, 14) + 1, field(job, 22, 6, 14) + 1);
    default:
        return spf_decoding_plan(job, field(job, 26, 0, 14), field(job, 28, 0, 14));
    }
}

static bool open_image(pipeline *line, const spf_decoding *job)
{
    double shrink = job->kind == SPF_KIND_WEBP ? job->photo.scale : 1;
    const spf_libvips *lib = line->lib;
    VipsBlob *blob = lib->vips_blob_new(NULL, job->bytes, job->size);
    VipsSource *source = lib->vips_source_new_from_blob(blob);
    int result = -1;
    if (source) {
        /* The options end at the first NULL, so only WebP's loader hears of a scale. */
        result =
            lib->vips_call(loaders[job->kind], job->kind == SPF_KIND_BMP ? (void *)blob : source,
                           &line->next, "access", VIPS_ACCESS_SEQUENTIAL, "fail_on",
                           VIPS_FAIL_ON_ERROR, shrink > 1 ? "scale" : NULL, 1 / shrink, NULL);
        lib->g_object_unref(source);
    }
    lib->vips_area_unref((VipsArea *)blob);
    return advance(line, result);
}

/* Leaves grey or RGB of eight bits, and any further bands. */
static bool convert(pipeline *line)
{
    VipsInterpretation space =
        line->image->Bands > 2 ? VIPS_INTERPRETATION_sRGB : VIPS_INTERPRETATION_B_W;
    if (line->image->Type != space &&
        !advance(line, line->lib->vips_colourspace(line->image, &line->next, space, NULL)))
        return false;
    return line->image->BandFmt == VIPS_FORMAT_UCHAR;
}

static spf_row_layout layout_of(const VipsImage *image, const spf_decoding *job)
{
    /* Under BMP's old headers a fourth byte is padding, which ImageMagick takes for alpha. */
    bool padded = job->kind == SPF_KIND_BMP && job->bytes[14] <= 40;
    return (spf_row_layout){image->Xsize, image->Ysize, image->Bands,
                            !padded && (image->Bands == 2 || image->Bands > 3),
                            job->kind == SPF_KIND_WEBP ? 1 : (int)job->photo.scale};
}

static bool pull_rows(const pipeline *line, spf_decoding *job)
{
    int width = line->image->Xsize, height = line->image->Ysize;
    VipsRegion *region = line->lib->vips_region_new(line->image);
    bool pulled = region;
    for (int top = 0; pulled && top < height; top += STRIP_ROWS) {
        VipsRect strip = {0, top, width, SPF_MIN(STRIP_ROWS, height - top)};
        pulled = line->lib->vips_region_prepare(region, &strip) == 0;
        for (int y = top; pulled && y < top + strip.height; y++)
            spf_rows_add(job, region->data + (ptrdiff_t)(y - region->valid.top) * region->bpl);
    }
    if (region)
        line->lib->g_object_unref(region);
    return pulled;
}

static spf_status unreadable(const spf_decoding *job)
{
    return SPF_FAIL(SPF_ERR_DAMAGED, "the %s image is truncated, damaged or of a rare kind",
                    spf_kind_name(job->kind));
}

static spf_status run(pipeline *line, spf_decoding *job)
{
    if (!line->lib->vips_type_find("VipsOperation", loaders[job->kind]))
        return SPF_FAIL(SPF_ERR_FORMAT, "this system's libvips does not read %s images",
                        spf_kind_name(job->kind));
    if (!open_image(line, job))
        return unreadable(job);
    if (job->kind != SPF_KIND_WEBP)
        SPF_TRY(spf_decoding_plan(job, line->image->Xsize, line->image->Ysize));
    if (job->kind == SPF_KIND_GIF && job->photo.width * job->photo.height > MAX_GIF_PIXELS)
        return SPF_FAIL(SPF_ERR_LIMIT, "%d x %d pixels is past a GIF's limit of %d megapixels",
                        job->photo.width, job->photo.height, MAX_GIF_PIXELS / 1000000);
    job->orientation = line->lib->vips_image_get_orientation(line->image);
    if (!convert(line))
        return unreadable(job);
    SPF_TRY(spf_rows_start(job, layout_of(line->image, job)));
    return pull_rows(line, job) ? SPF_OK : unreadable(job);
}

static spf_status decode(spf_decoding *job)
{
    pipeline line = {0};
    SPF_TRY(spf_libvips_get(&line.lib));
    spf_status status = run(&line, job);
    if (line.image)
        line.lib->g_object_unref(line.image);
    if (status != SPF_OK)
        line.lib->vips_error_clear();
    return status;
}

typedef struct errand {
    spf_decoding *job;
    spf_status status;
    char message[SPF_ERROR_SIZE];
} errand;

static void *run_errand(void *argument)
{
    errand *self = argument;
    self->status = decode(self->job);
    g_strlcpy(self->message, spf_last_error(), sizeof self->message);
    return NULL;
}

/* ImageMagick indexes its buffers by OpenMP's thread number, and aborts when called from a team
 * that is larger than it expects. A new thread belongs to no team. */
static spf_status decode_on_new_thread(spf_decoding *job)
{
    errand self = {.job = job};
    pthread_t thread;
    int code = pthread_create(&thread, NULL, run_errand, &self);
    if (code != 0)
        return spf_fail_errno(code);
    pthread_join(thread, NULL);
    return self.status == SPF_OK ? SPF_OK : SPF_FAIL(self.status, "%s", self.message);
}

spf_status spf_decode_vips(spf_decoding *job)
{
    if (job->kind == SPF_KIND_BMP) {
        SPF_TRY(plan_bmp(job));
        return decode_on_new_thread(job);
    }
    if (job->kind == SPF_KIND_WEBP)
        SPF_TRY(plan_webp(job));
    return decode(job);
}
