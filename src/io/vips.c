/* Decoding through libvips.
 *
 * We name the loader ourselves and give it bytes, so libvips guesses no format and never reads
 * `photo[1]` as a path with options. The pixels are pulled in strips on the calling thread, which
 * keeps a large photo out of memory and leaves the other cores to the batch. libvips has one error
 * buffer for all threads, so its words could be another file's: we report our own. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem() */
#include <dlfcn.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "io/decode.h"
#include "io/libvips.h"

enum { STRIP_ROWS = 16 };

/* A GIF is unpacked whole, at four bytes a pixel, however few bytes the file has. */
enum { MAX_GIF_PIXELS = 64000000 };

static const char *const loaders[] = {
    [SPF_KIND_GIF] = "gifload_source",   [SPF_KIND_AVIF] = "heifload_source",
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

/* The loader takes memory for all the pixels as it opens a file, so the size is read first. */
static spf_status plan_webp(spf_decoding *job)
{
    switch (spf_header_field(job, 15, 0, 8)) {
    case 'X':
        return spf_decoding_plan(job, spf_header_field(job, 24, 0, 24) + 1,
                                 spf_header_field(job, 27, 0, 24) + 1);
    case 'L':
        return spf_decoding_plan(job, spf_header_field(job, 21, 0, 14) + 1,
                                 spf_header_field(job, 22, 6, 14) + 1);
    default:
        return spf_decoding_plan(job, spf_header_field(job, 26, 0, 14),
                                 spf_header_field(job, 28, 0, 14));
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
        result = lib->vips_call(loaders[job->kind], source, &line->next, "access",
                                VIPS_ACCESS_SEQUENTIAL, "fail_on", VIPS_FAIL_ON_ERROR,
                                shrink > 1 ? "scale" : NULL, 1 / shrink, NULL);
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
    return (spf_row_layout){image->Xsize, image->Ysize, image->Bands,
                            image->Bands == 2 || image->Bands > 3,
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

/* Since iOS 18 a photo has an HDR item of the type "tmap", which older libheif takes for damage. */
static spf_status explain_refusal(const spf_decoding *job)
{
    enum { METADATA_BYTES = 1 << 16, LIBHEIF_1_18 = 0x01120000 };
    bool has_hdr = job->kind == SPF_KIND_HEIC &&
                   memmem(job->bytes, SPF_MIN(job->size, METADATA_BYTES), "tmap", 4);
    void *libheif = has_hdr ? dlopen("libheif.so.1", RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!libheif)
        return spf_decoding_unreadable(job);
    uint32_t (*version)(void) = (uint32_t(*)(void))dlsym(libheif, "heif_get_version_number");
    bool old = version && version() < LIBHEIF_1_18;
    dlclose(libheif);
    if (!old)
        return spf_decoding_unreadable(job);
    return SPF_FAIL(SPF_ERR_FORMAT,
                    "a HEIC photo from a recent iPhone needs libheif 1.18 or later; on Debian 12, "
                    "\"apt install -t bookworm-backports libheif1 libheif-plugin-libde265\", or "
                    "else export the photo as JPEG");
}

static spf_status run(pipeline *line, spf_decoding *job)
{
    if (!line->lib->vips_type_find("VipsOperation", loaders[job->kind]))
        return SPF_FAIL(SPF_ERR_FORMAT, "this system's libvips does not read %s images",
                        spf_kind_name(job->kind));
    if (!open_image(line, job))
        return explain_refusal(job);
    if (job->kind != SPF_KIND_WEBP)
        SPF_TRY(spf_decoding_plan(job, line->image->Xsize, line->image->Ysize));
    if (job->kind == SPF_KIND_GIF && job->photo.width * job->photo.height > MAX_GIF_PIXELS)
        return SPF_FAIL(SPF_ERR_LIMIT, "%d x %d pixels is past a GIF's limit of %d megapixels",
                        job->photo.width, job->photo.height, MAX_GIF_PIXELS / 1000000);
    job->orientation = line->lib->vips_image_get_orientation(line->image);
    if (!convert(line))
        return spf_decoding_unreadable(job);
    SPF_TRY(spf_rows_start(job, layout_of(line->image, job)));
    return pull_rows(line, job) ? SPF_OK : spf_decoding_unreadable(job);
}

spf_status spf_decode_vips(spf_decoding *job)
{
    if (job->kind == SPF_KIND_WEBP)
        SPF_TRY(plan_webp(job));
    pipeline line = {0};
    SPF_TRY(spf_libvips_get(&line.lib));
    spf_status status = run(&line, job);
    if (line.image)
        line.lib->g_object_unref(line.image);
    if (status != SPF_OK)
        line.lib->vips_error_clear();
    return status;
}
